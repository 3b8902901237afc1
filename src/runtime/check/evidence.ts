// What a reply may rest on: tool results, what code or staff have said, and the developer's instructions.
// The user's words back an id, a quantity or their own budget, never a price. The model's own words back nothing.
import { type Events, type JournalEvent, MAIN } from "../journal/events.ts";
import { historyStart } from "../journal/queries.ts";
import { lastIndexWhere } from "../journal/readings.ts";
import { isRecord, type Json } from "../json.ts";
import { type Reader, type Sentence, sentencesOf } from "./sentences.ts";

const LATEST_MESSAGES = 8;
/** These count even if the model's history has been trimmed to fewer. */
const LATEST_EVENTS = 200;

export interface Source {
  from: "user" | "result" | "refusal" | "code";
  value: unknown;
  /** Of the call. */
  args?: Json;
}

/** One plain value, or one list, within a result. `key` is the name of the nearest field that holds it. */
export type Field = { key: string; value: unknown };

export class Evidence {
  readonly journal: Events;
  /** The end of the journal, which is all that counts as evidence. */
  readonly events: Events;
  readonly reader: Reader;
  /** Newest first. */
  readonly sources: Source[];
  readonly #usersLatest: Source[];
  readonly #sentences = new Map<string, Sentence[]>();

  constructor(journal: Events, instructions: string, reader: Reader) {
    this.journal = journal;
    this.events = recentIn(journal);
    this.reader = reader;
    this.sources = this.events.map(sourceOf).filter((source) => source !== undefined);
    this.sources.reverse().push({ from: "code", value: instructions });
    this.#usersLatest = this.sources.filter(({ from }) => from === "user").slice(0, LATEST_MESSAGES);
  }

  sentencesOf(text: string): Sentence[] {
    const sentences = this.#sentences.get(text) ?? sentencesOf(text, this.reader);
    this.#sentences.set(text, sentences);
    return sentences;
  }

  /** The sentences of every text in a value. A single word, such as a SKU, is none. */
  proseIn(value: unknown): Sentence[] {
    return fieldsOf(value).flatMap((field) =>
      typeof field.value === "string" && /[\s€$£¥]/.test(field.value) ? this.sentencesOf(field.value) : [],
    );
  }

  /** The sentences of a source if it is one of the user's latest messages. Older ones say little of what they want now. */
  usersLatestIn(source: Source): Sentence[] {
    return this.#usersLatest.includes(source) ? this.proseIn(source.value) : [];
  }

  gather<Item>(glean: (source: Source) => Item[]): Known<Item> {
    return new Known(this.sources, glean);
  }
}

/** A true reply mostly rests on the last few sources, so the others are read only if need be, and only once. */
export class Known<Item> {
  readonly #items = new Set<Item>();
  readonly #unread: Iterator<Source>;
  readonly #glean: (source: Source) => Item[];

  constructor(sources: readonly Source[], glean: (source: Source) => Item[]) {
    this.#unread = sources.values();
    this.#glean = glean;
  }

  has(item: Item): boolean {
    this.#readUntil(() => this.#items.has(item));
    return this.#items.has(item);
  }

  /** Distinct items, newest first. */
  latest(limit = Number.POSITIVE_INFINITY): Item[] {
    this.#readUntil(() => this.#items.size >= limit);
    const items: Item[] = [];
    for (const item of this.#items) if (items.push(item) >= limit) break;
    return items;
  }

  #readUntil(isEnough: () => boolean): void {
    while (!isEnough()) {
      const { done, value } = this.#unread.next();
      if (done) return;
      for (const item of this.#glean(value)) this.#items.add(item);
    }
  }
}

export function fieldsOf(value: unknown, key = "", fields: Field[] = []): Field[] {
  if (isRecord(value)) {
    for (const [name, inner] of Object.entries(value)) fieldsOf(inner, name, fields);
    return fields;
  }
  if (Array.isArray(value)) for (const item of value) fieldsOf(item, key, fields);
  fields.push({ key, value });
  return fields;
}

/**
 * What the model is still shown. If it states something older, it has guessed. The last briefing and the proposals
 * that are decided late go with it, since the model is told of those too.
 */
function recentIn(journal: Events): Events {
  const start = Math.min(historyStart(journal, MAIN), journal.length - LATEST_EVENTS);
  if (start <= 0) return journal;
  const recent = journal.slice(start);
  const decided = new Set(recent.flatMap((it) => (it.type === "held" || it.type === "committed" ? it.proposal : [])));
  const older = [...decided].map((id) =>
    journal.findLastIndex((it) => it.type === "proposed" && it.proposal.id === id),
  );
  const kept = [...older, lastBriefing(journal)].filter((position) => position < start).sort((a, b) => a - b);
  return [...kept.flatMap((position) => journal[position] ?? []), ...recent];
}

const lastBriefing = lastIndexWhere((event) => event.type === "noted" && event.isBriefing === true);

function sourceOf(event: JournalEvent): Source | undefined {
  switch (event.type) {
    case "message":
      return { from: "user", value: event.channel === undefined ? event.text : withoutLinks(event.text) };
    case "delegated":
      // A task is to a sub-agent what a message is to the main one.
      return { from: "user", value: event.task };
    case "said":
      return event.by === "model" ? undefined : { from: "code", value: event.text };
    case "noted":
      return event.isBriefing && { from: "code", value: event.text };
    case "committed":
      return { from: "result", value: event.effect.output };
    case "called":
      if (event.outcome.status === "ok") return { from: "result", value: event.outcome.output, args: event.args };
      if (event.outcome.status !== "refused") return undefined;
      return { from: "refusal", value: event.outcome.message, args: event.args };
    default:
      return undefined;
  }
}

/** A forger could otherwise have the model pass a link of theirs to the user whose address they write under. */
function withoutLinks(text: string): string {
  return text.replace(/\S+/g, (word) => (/:\/\/|www\.|\.[a-z]{2,7}\//i.test(word) ? "" : word));
}
