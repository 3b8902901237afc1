// Keeps the pages of every source, and an index of them. Nothing is read before the first search, or `start`.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../base/errors.ts";
import { MINUTE_MS } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import type { Language } from "../../lang/language.ts";
import { locationOf, type Page, type Passage } from "./passages.ts";
import { HelpIndex, type SearchAids } from "./search.ts";

export interface Source {
  name: string;
  /** Undefined for one that is read only once. */
  refreshMs?: number;
  /** It warns of what it leaves out, and throws if the whole reading is no good. */
  read(signal: AbortSignal, warn: (warning: string) => void): AsyncIterable<Page>;
}

/** Gives the library once it has what any server has saved. */
export type FreshLibrary = (db: Sql) => Promise<Library>;

/** So long after the first reading began, searches stop waiting for it and use the pages that it has so far. */
const FIRST_READING_WAIT_MS = 5_000;
const RETRY_MS = 5 * MINUTE_MS;

export class Library {
  readonly #pages: Map<Source, Page[]>;
  readonly #failures = new Map<Source, string>();
  readonly #warn: (warning: string) => void;
  readonly #closing = new AbortController();
  #written: readonly Page[] = [];
  /** Undefined until it has started. */
  #aids: SearchAids | undefined;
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
    if (this.#aids) return;
    this.#aids = aids;
    if (this.#written.length > 0) this.#prepareIndex(aids);
    this.#firstReading = Promise.race([
      Promise.all([...this.#pages.keys()].map((source) => this.#keepFresh(source, aids))),
      sleep(FIRST_READING_WAIT_MS, undefined, { ref: false }),
    ]);
  }

  async search(query: string, language: Language, aids: SearchAids): Promise<Passage[]> {
    return (await this.index(aids)).search(query, language);
  }

  /** It is the same object until a page changes. */
  async index(aids: SearchAids): Promise<HelpIndex> {
    this.start(aids);
    await this.#firstReading;
    return this.#currentIndex(aids);
  }

  /** What has been read of each source so far, replaced pages included, and why its last reading failed. */
  async contents(aids: SearchAids): Promise<{ name: string; pages: readonly Page[]; failure?: string }[]> {
    this.start(aids);
    await this.#firstReading;
    return [...this.#pages].map(([source, pages]) => ({
      name: source.name,
      pages,
      failure: this.#failures.get(source),
    }));
  }

  /** Takes all the pages that were written in the console. The next search has them. */
  setWritten(pages: readonly Page[]): void {
    this.#written = pages;
    this.#isIndexStale = true;
    if (this.#aids) this.#prepareIndex(this.#aids);
  }

  close(): void {
    this.#closing.abort();
  }

  async #keepFresh(source: Source, aids: SearchAids): Promise<void> {
    const isRead = await this.#read(source);
    const { signal } = this.#closing;
    if (signal.aborted) return;
    this.#prepareIndex(aids);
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
      this.#failures.delete(source);
      return true;
    } catch (error) {
      this.#failures.set(source, messageOf(error));
      this.#warn(`${source.name} cannot be read${hadPages ? ", so its last pages are kept" : ""}: ${messageOf(error)}`);
      return false;
    }
  }

  #prepareIndex(aids: SearchAids): void {
    this.#currentIndex(aids)
      .then((index) => index.warm())
      .catch((error) => this.#warn(messageOf(error)));
  }

  /** Indexes are built one after the other, so that each takes over the vectors of the one before. */
  #currentIndex(aids: SearchAids): Promise<HelpIndex> {
    if (this.#index && !this.#isIndexStale) return this.#index;
    this.#isIndexStale = false;
    const replaced = new Set(this.#written.map(({ written }) => written?.replaces));
    const read = [...this.#pages.values()].flat().filter((page) => !replaced.has(locationOf(page)));
    const pages = [...this.#written, ...read];
    const earlier = Promise.resolve(this.#index).catch(() => undefined);
    this.#index = earlier.then((index) => HelpIndex.build(pages, aids, index));
    return this.#index;
  }
}
