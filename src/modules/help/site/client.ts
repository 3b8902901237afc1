// The requests of one crawl: one at a time, to one origin, and only where its robots.txt allows.
import { setTimeout as sleep } from "node:timers/promises";
import robotsParser from "robots-parser";
import { decodeText } from "../../../base/decode.ts";
import { messageOf } from "../../../base/errors.ts";
import { limitedTo } from "../../../base/limited.ts";
import { MINUTE_MS } from "../../../base/time.ts";
import { hasCredentials } from "../../../base/url.ts";
import { MAX_BYTES, type RawDocument } from "../documents/reader.ts";

const USER_AGENT = "Guichet";
const MAX_REDIRECTS = 5;
const MAX_ROBOTS_BYTES = 512_000;

export const CRAWL_LIMITS = { pauseMs: 250, requestMs: 15_000, totalMs: 10 * MINUTE_MS, totalBytes: 100_000_000 };
export type CrawlLimits = typeof CRAWL_LIMITS;

/** The site's own answer that there is nothing to read at an address. Any other error may pass. */
export class NotAPage extends Error {}

export class SiteClient {
  readonly #origin: string;
  readonly #limits: CrawlLimits;
  readonly #signal: AbortSignal;
  readonly #endsAt: number;
  #robots: ReturnType<typeof robotsParser.default> | undefined;
  #lastAnswerAt = Number.NEGATIVE_INFINITY;
  #bytes = 0;
  #wasToldToStop = false;

  constructor(origin: string, limits: CrawlLimits, signal: AbortSignal) {
    this.#origin = origin;
    this.#limits = limits;
    this.#signal = signal;
    this.#endsAt = performance.now() + limits.totalMs;
  }

  /** A site without the file allows everything, but one that fails to send it allows nothing. */
  async readRobots(): Promise<void> {
    const url = new URL("/robots.txt", this.#origin);
    const { response } = await this.#follow(url);
    const rules = response.ok ? decodeText(await this.#bodyOf(response, MAX_ROBOTS_BYTES)) : "";
    // The package's types describe a default export that it does not have.
    this.#robots = (robotsParser as unknown as typeof robotsParser.default)(url.href, rules);
  }

  mayRead(url: URL): boolean {
    return this.#isOwn(url) && !this.#robots?.isDisallowed(url.href, USER_AGENT);
  }

  /** `robots` is what the response's headers ask of robots. */
  async get(asked: URL): Promise<RawDocument & { url: string; robots: string }> {
    const { url, response } = await this.#follow(asked);
    if (!response.ok) throw new NotAPage(`it answers ${response.status}`);
    const type = response.headers.get("content-type") ?? "";
    const format = formatOf(type, url);
    if (!format) {
      await response.body?.cancel();
      throw new NotAPage("it is not HTML, a PDF or a sitemap");
    }
    return {
      format,
      bytes: await this.#bodyOf(response, MAX_BYTES[format]),
      name: url.pathname.split("/").findLast(Boolean) ?? url.host,
      url: url.href,
      charset: /charset="?([\w-]+)/i.exec(type)?.[1],
      robots: response.headers.get("x-robots-tag") ?? "",
    };
  }

  /** Only a response that is `ok` has its body left to read. */
  async #follow(first: URL): Promise<{ url: URL; response: Response }> {
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (!this.#isOwn(url)) throw new NotAPage(`it redirects to ${url.origin}, which is another site`);
      if (!this.mayRead(url)) throw new NotAPage("robots.txt forbids it");
      const response = await this.#request(url);
      if (response.ok) return { url, response };
      await response.body?.cancel();
      const { status, headers } = response;
      this.#wasToldToStop ||= status === 429;
      if (status >= 500 || status === 429 || status === 408) throw new Error(`it answers ${status}`);
      const location = status < 400 ? headers.get("location") : null;
      if (location === null) return { url, response };
      url = new URL(location, url);
      url.hash = "";
    }
    throw new NotAPage(`it redirects more than ${MAX_REDIRECTS} times`);
  }

  async #request(url: URL): Promise<Response> {
    const { pauseMs, requestMs, totalMs, totalBytes } = this.#limits;
    const crawlDelayMs = (this.#robots?.getCrawlDelay(USER_AGENT) ?? 0) * 1000;
    const startsAt = Math.max(performance.now(), this.#lastAnswerAt + Math.max(pauseMs, crawlDelayMs));
    if (this.#wasToldToStop) throw new Error("the site asked for fewer requests");
    if (startsAt > this.#endsAt) throw new Error(`the crawl has used its ${totalMs / 1000} s`);
    if (this.#bytes > totalBytes) throw new Error(`the crawl has used its ${totalBytes} bytes`);
    await sleep(Math.max(0, startsAt - performance.now()), undefined, { signal: this.#signal });

    // `AbortSignal.any` would let a plain `AbortSignal.timeout` be collected while the body is still awaited.
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(new Error(`no answer within ${requestMs / 1000} s`)), requestMs).unref();
    const signal = AbortSignal.any([this.#signal, timeout.signal]);
    try {
      return await fetch(url, { redirect: "manual", headers: { "user-agent": USER_AGENT }, signal });
    } catch (error) {
      // What `fetch` says itself is only "fetch failed".
      const { cause = error } = Object(error);
      throw new Error(messageOf(cause) || cause.code, { cause });
    } finally {
      this.#lastAnswerAt = performance.now();
    }
  }

  async #bodyOf(response: Response, maxBytes: number): Promise<Buffer> {
    // A body that fails on the way counts in full.
    this.#bytes += maxBytes;
    const body = Buffer.from(await limitedTo(maxBytes, response).arrayBuffer());
    this.#bytes -= maxBytes - body.length;
    return body;
  }

  #isOwn(url: URL): boolean {
    return url.origin === this.#origin && url.protocol !== "blob:" && !hasCredentials(url);
  }
}

function formatOf(type: string, { pathname }: URL): RawDocument["format"] | undefined {
  if (/html/i.test(type)) return "html";
  if (/\/pdf/i.test(type) || /\.pdf$/i.test(pathname)) return "pdf";
  return /\/xml/i.test(type) || /\.xml(?:\.gz)?$/i.test(pathname) ? "sitemap" : undefined;
}
