// The questions that the pages still do not answer, in groups, the most asked first.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { serialQueue } from "../../../base/queues.ts";
import type { Sql } from "../../../db/database.ts";
import type { Desk } from "../../../desk/desk.ts";
import { wordsOf } from "../../../lang/words.ts";
import type { FreshLibrary } from "../library.ts";
import type { HelpIndex } from "../search.ts";
import { groupQuestions, type Wording } from "./groups.ts";
import { readSigns } from "./record.ts";
import { passageHash, type Question } from "./turns.ts";
import { MAX_WAIT_MS, QuestionVectors, type Vectors } from "./vectors.ts";

/** Only the latest are read, which bounds the work of a list. */
export const MAX_QUESTIONS = 500;

export type Asked = Question & { conversation_id: string; position: number; asked_at: number };
/** The times that one wording was asked, the latest first. */
export type SameWords = Wording & { asked: Asked[] };

export class UnansweredList {
  readonly #desk: Desk;
  readonly #freshLibrary: FreshLibrary;
  readonly #vectors = new QuestionVectors();
  readonly #inTurn = serialQueue();
  /** The hash of each query's best passage, or null if it has none. It holds until a page or the way of searching changes. */
  #searched: { index?: HelpIndex; isByMeaning?: boolean; best: Map<string, string | null> } = { best: new Map() };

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
      const index = await (await this.#freshLibrary(store.database.sql)).index(shop);
      const texts = latest.flatMap(({ text, query }) => [text, query]);
      const [vectors, isIndexWarm] = await Promise.all([
        this.#vectors.of(texts, shop.meaning),
        index.warm(MAX_WAIT_MS),
      ]);
      const unanswered = await this.#stillUnanswered(latest, index, isIndexWarm ? vectors : undefined);
      const { by, groups } = await groupQuestions(this.#byWording(unanswered), shop.meaning, vectors);
      return { by, groups: mostAskedFirst(groups, (group) => group), isPartial: latest.length === MAX_QUESTIONS };
    });
  }

  /** A question is answered once its search puts first a passage that the customer has not been given. */
  async #stillUnanswered(questions: readonly Asked[], index: HelpIndex, vectors?: Vectors): Promise<Asked[]> {
    const isByMeaning = vectors !== undefined;
    const isSameSearch = this.#searched.index === index && this.#searched.isByMeaning === isByMeaning;
    const known = isSameSearch ? this.#searched.best : undefined;
    const best = new Map<string, string | null>();
    const unanswered: Asked[] = [];
    for (const question of questions) {
      const key = `${question.language} ${question.query}`;
      let hash = best.has(key) ? best.get(key) : known?.get(key);
      if (hash === undefined) {
        const language = this.#desk.shop.languages.get(question.language);
        const [passage] = await index.searchWith(question.query, language, vectors?.get(question.query));
        hash = passage ? passageHash(passage) : null;
        await yieldToOthers();
      }
      best.set(key, hash);
      if (hash === null || question.passages.includes(hash)) unanswered.push(question);
    }
    this.#searched = { index, isByMeaning, best };
    return unanswered;
  }

  /** The most asked come first, so that they name their groups. */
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
