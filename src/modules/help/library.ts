// Keeps the pages of every source, and an index of them. Nothing is read before the first search, or `start`.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../base/errors.ts";
import { MINUTE_MS } from "../../base/time.ts";
import type { Language } from "../../lang/language.ts";
import type { Page, Passage } from "./passages.ts";
import { HelpIndex, type SearchAids } from "./search.ts";

export interface Source {
  name: string;
  /** Undefined for one that is read only once. */
  refreshMs?: number;
  /** It warns of what it leaves out, and throws if the whole reading is no good. */
  read(signal: AbortSignal, warn: (warning: string) => void): AsyncIterable<Page>;
}

/** So long after the first reading began, searches stop waiting for it and use the pages that it has so far. */
const FIRST_READING_WAIT_MS = 5_000;
const RETRY_MS = 5 * MINUTE_MS;

export class Library {
  readonly #pages: Map<Source, Page[]>;
  readonly #warn: (warning: string) => void;
  readonly #closing = new AbortController();
  #firstReading: Promise<unknown> | undefined;
  #index: Promise<HelpIndex> | undefined;
  #isIndexStale = true;

  constructor(sources: readonly Source[], onWarning?: (warning: string) => void) {
    this.#pages = new Map(sources.map((source) => [source, []]));
    this.#warn = (warning) => {
      if (!this.#closing.signal.aborted) onWarning?.(`help: ${warning}`);
    };
  }

  /** Reads the sources, keeps them fresh and prepares the index, all in the background. */
  start(aids: SearchAids): void {
    this.#firstReading ??= Promise.race([
      Promise.all([...this.#pages.keys()].map((source) => this.#keepFresh(source, aids))),
      sleep(FIRST_READING_WAIT_MS, undefined, { ref: false }),
    ]);
  }

  async search(query: string, language: Language, aids: SearchAids): Promise<Passage[]> {
    this.start(aids);
    await this.#firstReading;
    return (await this.#currentIndex(aids)).search(query, language);
  }

  close(): void {
    this.#closing.abort();
  }

  async #keepFresh(source: Source, aids: SearchAids): Promise<void> {
    const isRead = await this.#read(source);
    const { signal } = this.#closing;
    if (signal.aborted) return;
    this.#currentIndex(aids)
      .then((index) => index.warm())
      .catch((error) => this.#warn(messageOf(error)));
    if (source.refreshMs === undefined) return;
    sleep(Math.min(source.refreshMs, isRead ? Infinity : RETRY_MS), undefined, { signal, ref: false }).then(
      () => this.#keepFresh(source, aids),
      () => {},
    );
  }

  async #read(source: Source): Promise<boolean> {
    const hadPages = Boolean(this.#pages.get(source)?.length);
    const pages: Page[] = [];
    const publish = () => {
      this.#pages.set(source, pages);
      this.#isIndexStale = true;
    };
    try {
      for await (const page of source.read(this.#closing.signal, this.#warn)) {
        pages.push(page);
        // Some pages are better than none, but the last good ones are better than some.
        if (!hadPages) publish();
      }
      if (hadPages) publish();
      return true;
    } catch (error) {
      this.#warn(`${source.name} cannot be read${hadPages ? ", so its last pages are kept" : ""}: ${messageOf(error)}`);
      return false;
    }
  }

  /** Indexes are built one after the other, so that each takes over the vectors of the one before. */
  #currentIndex(aids: SearchAids): Promise<HelpIndex> {
    if (this.#index && !this.#isIndexStale) return this.#index;
    this.#isIndexStale = false;
    const pages = [...this.#pages.values()].flat();
    const earlier = Promise.resolve(this.#index).catch(() => undefined);
    this.#index = earlier.then((index) => HelpIndex.build(pages, aids, index));
    return this.#index;
  }
}
