// How close each passage is to a question in meaning.
import { setTimeout as sleep } from "node:timers/promises";
import type { Meaning, MeaningIndex } from "../../base/meaning.ts";
import { type Passage, statementsOf } from "./passages.ts";

/** The local model takes some minutes for this many, and their vectors 30 MB. */
const MAX_TEXTS = 20_000;
/** A search waits this long for an index that is being built, and then goes by words. */
const MAX_WAIT_MS = 5_000;

export class MeaningSearch {
  readonly #meaning: Meaning;
  readonly #index: MeaningIndex;
  /** How many texts each passage has in the index: itself as a whole, and then its statements. */
  readonly #counts: number[];

  constructor(meaning: Meaning, passages: readonly Passage[], earlier?: MeaningSearch) {
    const texts = passages.length > MAX_TEXTS ? [] : textsOf(passages);
    this.#meaning = meaning;
    this.#counts = texts.map(({ length }) => length);
    this.#index = meaning.index(texts.flat(), earlier ? earlier.#index : undefined);
  }

  /** Returns whether every passage is embedded by the end of the wait. */
  async warm(patienceMs?: number): Promise<boolean> {
    return (await this.#index.vectors(patienceMs)) !== undefined;
  }

  /** For each passage, the mean of the closeness of the whole and of its closest statement. Undefined with no model. */
  async match(query: string | Float32Array): Promise<number[] | undefined> {
    const vectors = await Promise.race([this.#index.vectors(), sleep(MAX_WAIT_MS, undefined, { ref: false })]);
    if (!vectors?.length) return undefined;
    const asked = typeof query === "string" ? (await this.#meaning.vectorsOf([query]))?.[0] : query;
    if (!asked) return undefined;
    const closeness = Float32Array.from(vectors, (vector) => this.#meaning.closeness(asked, vector));
    let end = 0;
    return this.#counts.map((count) => {
      end += count;
      const [whole = 0, ...statements] = closeness.subarray(end - count, end);
      return statements.length > 0 ? (whole + Math.max(...statements)) / 2 : whole;
    });
  }
}

/** The model reads only the start of a text, and a detail is lost in a long one, so each statement is embedded too. */
function textsOf(passages: readonly Passage[]): string[][] {
  let room = MAX_TEXTS - passages.length;
  return passages.map((passage) => {
    const { page, heading, text } = passage;
    const statements = room > 0 ? statementsOf(passage).slice(0, room) : [];
    room -= statements.length;
    return [`${page.title}: ${heading ?? ""}. ${text}`, ...statements.map((it) => `${heading ?? page.title}: ${it}`)];
  });
}
