// Comparing texts by meaning. Every caller can do without it: with no model, or one that fails or is too busy, the
// answer is undefined and the caller goes by words.
import { cosine, type EmbeddingModel, embed } from "./embeddings.ts";

const TIMEOUT_MS = 20_000;
const REST_AFTER_FAILURE_MS = 30_000;
/** With this many texts already waiting for the model, a customer is better served by words than by a queue. */
const MAX_WAITING = 64;
/** An index is built in steps of this size, so that customers' messages get their turn in between. */
const TEXTS_PER_STEP = 16;
/** A search waits for an index that has at most this many texts left to embed, which takes a few seconds. */
const MAX_TEXTS_WAITED_FOR = 1_000;

/** Each model has a range of cosines of its own. These pairs, which mean the same, show where that range lies. */
const PARAPHRASES = [
  ["The train leaves at noon.", "Der Zug fährt um zwölf Uhr mittags ab."],
  ["How do I bake bread at home?", "What is a recipe for a home-made loaf?"],
  ["My dog is afraid of storms.", "Thunder frightens my puppy."],
  ["The museum is closed on Mondays.", "Le musée n'ouvre pas le lundi."],
];

/** The cosines that a model gives to texts that are unrelated, and to texts that mean the same. */
type Range = { unrelated: number; same: number };

export class Meaning {
  readonly #model: EmbeddingModel | undefined;
  readonly #onError: (error: unknown) => void;
  #range: Range | undefined;
  #waiting = 0;
  #restingUntil = 0;

  constructor(model: EmbeddingModel | undefined, onError: (error: unknown) => void) {
    this.#model = model;
    this.#onError = onError;
  }

  get isAvailable(): boolean {
    return (
      this.#model !== undefined && performance.now() >= this.#restingUntil && (this.#model.isInstalled?.() ?? true)
    );
  }

  async vectorsOf(texts: readonly string[], { isBackground = false } = {}): Promise<Float32Array[] | undefined> {
    if (!this.#model || !this.isAvailable || this.#waiting >= MAX_WAITING) return undefined;
    this.#waiting += texts.length;
    try {
      this.#range ??= rangeOf(await embedInTime(this.#model, PARAPHRASES.flat(), isBackground));
      return await embedInTime(this.#model, texts, isBackground);
    } catch (error) {
      // One outage is reported once, and a model that was closed on purpose is no outage.
      if (this.isAvailable) this.#onError(error);
      this.#restingUntil = performance.now() + REST_AFTER_FAILURE_MS;
      return undefined;
    } finally {
      this.#waiting -= texts.length;
    }
  }

  /** About 0 for the vectors of unrelated texts and about 1 for those of paraphrases, whichever the model. */
  closeness(a: Float32Array, b: Float32Array): number {
    const { unrelated = 0, same = 1 } = this.#range ?? {};
    return (cosine(a, b) - unrelated) / (same - unrelated);
  }

  /** Nothing is embedded before the first use. The texts that an `earlier` index has are not embedded again. */
  index(texts: readonly string[], earlier?: MeaningIndex): MeaningIndex {
    return new MeaningIndex(this, texts, { earlier });
  }
}

/** A distinct text, and at how many positions of an index it stands. */
type Entry = { text: string; uses: number; vector?: Float32Array };

interface IndexOptions {
  earlier?: MeaningIndex;
  /** While the index has more distinct texts than this, it embeds nothing and answers undefined. */
  maxTexts?: number;
}

export class MeaningIndex {
  readonly #meaning: Meaning;
  readonly #maxTexts: number;
  readonly #byPosition: Entry[] = [];
  readonly #byText = new Map<string, Entry>();
  readonly #missing = new Set<Entry>();
  #building: Promise<void> | undefined;
  #isReplaced = false;

  constructor(meaning: Meaning, texts: readonly string[], { earlier, maxTexts }: IndexOptions) {
    this.#meaning = meaning;
    this.#maxTexts = maxTexts ?? Number.POSITIVE_INFINITY;
    for (const [position, text] of texts.entries()) this.set(position, text);
    if (!earlier) return;
    earlier.#isReplaced = true;
    for (const entry of this.#missing) {
      entry.vector = earlier.#byText.get(entry.text)?.vector;
      if (entry.vector) this.#missing.delete(entry);
    }
  }

  get distinctTexts(): number {
    return this.#byText.size;
  }

  get isOverfull(): boolean {
    return this.#byText.size > this.#maxTexts;
  }

  /** Replaces the text at a position, or adds one at the end. A text that no position has any more is forgotten. */
  set(position: number, text: string): void {
    const entry = this.#byText.get(text) ?? { text, uses: 0 };
    entry.uses++;
    this.#byText.set(text, entry);
    if (!entry.vector) this.#missing.add(entry);

    const replaced = this.#byPosition[position];
    this.#byPosition[position] = entry;
    if (!replaced || --replaced.uses > 0) return;
    this.#byText.delete(replaced.text);
    this.#missing.delete(replaced);
  }

  /** One for each text, in order. An index that is large, or not built within `patienceMs`, answers undefined. */
  async vectors(patienceMs = TIMEOUT_MS): Promise<Float32Array[] | undefined> {
    if (this.isOverfull) return undefined;
    if (this.#missing.size > 0 && this.#meaning.isAvailable) {
      this.#building ??= this.#build().finally(() => {
        this.#building = undefined;
      });
      if (this.#missing.size <= MAX_TEXTS_WAITED_FOR) await atMost(patienceMs, this.#building);
    }
    if (this.#missing.size > 0) return undefined;
    return this.#byPosition.map(({ vector }) => vector).filter((vector) => vector !== undefined);
  }

  /** How close the query is to each text, in order. */
  async closeness(query: string): Promise<Float32Array | undefined> {
    const known = await this.vectors();
    const [asked] = (known && (await this.#meaning.vectorsOf([query]))) ?? [];
    return known && asked && Float32Array.from(known, (vector) => this.#meaning.closeness(asked, vector));
  }

  /** It stops at the first failure. The next search takes it up from there. */
  async #build(): Promise<void> {
    while (this.#missing.size > 0 && !this.#isReplaced && !this.isOverfull) {
      const step: Entry[] = [];
      for (const entry of this.#missing) if (step.push(entry) === TEXTS_PER_STEP) break;
      const texts = step.map(({ text }) => text);
      const vectors = await this.#meaning.vectorsOf(texts, { isBackground: true });
      if (!vectors) return;
      for (const [index, entry] of step.entries()) {
        entry.vector = vectors[index];
        this.#missing.delete(entry);
      }
    }
  }
}

/** It gives up by itself, since a model may ignore its signal. */
function embedInTime(model: EmbeddingModel, texts: readonly string[], isBackground: boolean): Promise<Float32Array[]> {
  return new Promise((resolve, reject) => {
    const timeout = new AbortController();
    const giveUp = () => {
      timeout.abort(new DOMException(`the embedding model took over ${TIMEOUT_MS / 1000} s`, "TimeoutError"));
      reject(timeout.signal.reason);
    };
    // Unlike `setTimeout`, this does not keep the program from ending.
    const deadline = AbortSignal.timeout(TIMEOUT_MS);
    deadline.addEventListener("abort", giveUp);
    embed(model, texts, { abortSignal: timeout.signal, isBackground })
      .then(resolve, reject)
      .finally(() => deadline.removeEventListener("abort", giveUp));
  });
}

/** Its timer also keeps the program from ending, which a build in the background does not. */
function atMost(ms: number, work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** The vectors come in pairs that mean the same. */
function rangeOf(vectors: readonly Float32Array[]): Range {
  const [same, unrelated]: [number[], number[]] = [[], []];
  for (const [first, a] of vectors.entries()) {
    for (const [second, b] of vectors.slice(0, first).entries()) {
      const isPair = Math.floor(first / 2) === Math.floor(second / 2);
      (isPair ? same : unrelated).push(cosine(a, b));
    }
  }
  const range = { same: mean(same), unrelated: mean(unrelated) };
  if (range.same > range.unrelated) return range;
  throw new Error("the embedding model does not tell paraphrases from unrelated sentences");
}

function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
