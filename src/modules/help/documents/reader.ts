// HTML, PDF and sitemaps are read in a thread, so that a huge or broken one cannot hold up the customers' turns.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import type { Page } from "../passages.ts";

export interface RawDocument {
  format: "html" | "pdf" | "sitemap";
  bytes: Uint8Array;
  /** The title of a page that has none. */
  name: string;
  /** Where it was fetched, and the encoding that the server named. */
  url?: string;
  charset?: string;
}

export interface ReadDocument {
  /** Undefined if there is no text. */
  page?: Page;
  links: string[];
  /** The sitemaps that a sitemap index lists. */
  sitemaps?: string[];
  /** What the page asks of robots, such as `noindex`. */
  robots?: string;
}

export const MAX_BYTES = { html: 3_000_000, pdf: 10_000_000, sitemap: 10_000_000 };

const TIMEOUT_MS = 20_000;
const MAX_HEAP_MB = 256;
/** From `src` or `dist` alike, since Node 20 cannot run TypeScript. */
const THREAD = new URL("../../../../dist/modules/help/documents/thread.js", import.meta.url);

/** It reads one document at a time. The thread starts with the first. */
export class DocumentReader {
  readonly #signal: AbortSignal;
  #thread: Worker | undefined;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  async read(document: RawDocument): Promise<ReadDocument> {
    const answer = await this.#ask(document);
    if (typeof answer === "string") throw new Error(answer);
    return answer;
  }

  close(): void {
    void this.#thread?.terminate();
    this.#thread = undefined;
  }

  async #ask(document: RawDocument): Promise<ReadDocument | string> {
    this.#thread ??= new Worker(THREAD, { execArgv: [], resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB } })
      // A thread that fails with nobody waiting for it must not end the process.
      .on("error", () => {});
    this.#thread.postMessage(document);
    const timeout = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const [answer] = await once(this.#thread, "message", { signal: AbortSignal.any([this.#signal, timeout]) });
      return answer;
    } catch (error) {
      this.close();
      throw timeout.aborted ? new Error(`it took over ${TIMEOUT_MS / 1000} s to read`) : error;
    }
  }
}
