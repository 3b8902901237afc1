// The questions that the pages still do not answer, in groups, the most asked first.
import { setImmediate as breathe } from "node:timers/promises";
import { serialQueue } from "../../../base/queues.ts";
import type { Sql } from "../../../db/database.ts";
import type { Desk } from "../../../desk/desk.ts";
import { wordsOf } from "../../../lang/words.ts";
import type { FreshLibrary } from "../library.ts";
import type { HelpIndex } from "../search.ts";
import { Grouper, type Wording } from "./groups.ts";
import { readSigns } from "./record.ts";
import { passageHash, type Question } from "./turns.ts";

/** Only the latest are read, which bounds the work of a list. */
export const MAX_QUESTIONS = 500;

export type Asked = Question & { conversation_id: string; position: number; asked_at: number };
/** The times that one wording was asked, the latest first. */
export type SameWords = Wording & { asked: Asked[] };

export class UnansweredList {
  readonly #desk: Desk;
  readonly #freshLibrary: FreshLibrary;
  readonly #grouper = new Grouper();
  readonly #inTurn = serialQueue();
  /** The hash of each query's best passage, or null if it has none. It holds until a page changes. */
  #searched: { index?: HelpIndex; best: Map<string, string | null> } = { best: new Map() };

  constructor(desk: Desk, freshLibrary: FreshLibrary) {
    this.#desk = desk;
    this.#freshLibrary = freshLibrary;
  }

  /** One list is made at a time, so that each has what the one before has worked out. */
  read() {
    return this.#inTurn(async () => {
      const { store, shop } = this.#desk;
      await readSigns(this.#desk);
      const latest = await latestQuestions(store.database.sql);
      const wordings = this.#byWording(await this.#stillUnanswered(latest));
      const { by, groups } = await this.#grouper.group(wordings, shop.meaning);
      return { by, groups: mostAskedFirst(groups, (group) => group), isPartial: latest.length === MAX_QUESTIONS };
    });
  }

  /** A question is answered once its search puts first a passage that the customer has not been given. */
  async #stillUnanswered(questions: readonly Asked[]): Promise<Asked[]> {
    const { store, shop } = this.#desk;
    const index = await (await this.#freshLibrary(store.database.sql)).index(shop);
    const known = this.#searched.index === index ? this.#searched.best : undefined;
    const best = new Map<string, string | null>();
    const unanswered: Asked[] = [];
    for (const question of questions) {
      const key = `${question.language} ${question.query}`;
      let hash = best.has(key) ? best.get(key) : known?.get(key);
      if (hash === undefined) {
        const [passage] = await index.search(question.query, shop.languages.get(question.language));
        hash = passage ? passageHash(passage) : null;
        await breathe();
      }
      best.set(key, hash);
      if (hash === null || question.passages.includes(hash)) unanswered.push(question);
    }
    this.#searched = { index, best };
    return unanswered;
  }

  /** The most asked come first, so that they start the groups and name them. */
  #byWording(questions: readonly Asked[]): SameWords[] {
    const wordings = new Map<string, SameWords>();
    for (const question of questions) {
      const key = wordsOf(question.text).join(" ");
      const language = this.#desk.shop.languages.get(question.language);
      const wording = wordings.get(key) ?? { text: question.text, language, asked: [] };
      wording.asked.push(question);
      // It may become a page's title, so the one with a question mark is the better.
      if (question.text.endsWith("?")) wording.text = question.text;
      wordings.set(key, wording);
    }
    return mostAskedFirst([...wordings.values()], (wording) => [wording]);
  }
}

/** A customer who asks three times counts once. */
export function conversationsIn(wordings: readonly SameWords[]): number {
  return new Set(wordings.flatMap(({ asked }) => asked.map(({ conversation_id }) => conversation_id))).size;
}

function mostAskedFirst<Item>(items: readonly Item[], wordingsOf: (item: Item) => SameWords[]): Item[] {
  const counted = items.map((item) => ({ item, count: conversationsIn(wordingsOf(item)) }));
  return counted.sort((a, b) => b.count - a.count).map(({ item }) => item);
}

function latestQuestions(db: Sql): Promise<Asked[]> {
  return db
    .selectFrom("help_questions")
    .selectAll()
    .where("reason", "is not", null)
    .where("is_dismissed", "=", 0)
    .orderBy("asked_at", "desc")
    .limit(MAX_QUESTIONS)
    .$narrowType<Question>()
    .execute();
}
