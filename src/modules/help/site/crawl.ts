// The shop's own site as a source of help pages: the pages of a sitemap, or those that a page's links lead to.
import { messageOf } from "../../../base/errors.ts";
import { HOUR_MS } from "../../../base/time.ts";
import { DocumentReader, type ReadDocument } from "../documents/reader.ts";
import type { Source } from "../library.ts";
import type { Page } from "../passages.ts";
import { CRAWL_LIMITS, type CrawlLimits, NotAPage, SiteClient } from "./client.ts";
import type { SiteSettings } from "./settings.ts";

/** In links from the first page. */
const MAX_DEPTH = 3;
/** Sitemaps, broken links and pages that may not be indexed cost a request too. */
const REQUESTS_PER_PAGE = 3;
const MAX_SITEMAPS = 20;
const NOT_TEXT = /\.(?:jpe?g|png|gif|webp|avif|svg|ico|css|js|json|zip|mp[34]|webm|atom|rss)$/i;

/** What was found at each address that was asked for. */
type Visits = Map<string, ReadDocument>;
type Step = { url: URL; depth: number };

export function siteSource(site: SiteSettings, limits: CrawlLimits = CRAWL_LIMITS): Source {
  let lastGood: Visits = new Map();
  return {
    name: site.url,
    refreshMs: site.refresh_hours * HOUR_MS,
    async *read(signal, warn) {
      const crawl = new Crawl(site, limits, signal, lastGood);
      yield* crawl.pages(warn);
      lastGood = crawl.visits;
    },
  };
}

class Crawl {
  readonly visits: Visits = new Map();
  readonly #site: SiteSettings;
  readonly #signal: AbortSignal;
  readonly #earlier: Visits;
  readonly #client: SiteClient;
  readonly #reader: DocumentReader;
  readonly #queue: Step[];
  readonly #queued = new Set<string>();
  readonly #failures: string[] = [];
  #paths: readonly string[] | undefined;
  #sitemapCount = 0;
  #isCutShort = false;

  constructor(site: SiteSettings, limits: CrawlLimits, signal: AbortSignal, earlier: Visits) {
    const start = new URL(site.url);
    this.#site = site;
    this.#signal = signal;
    this.#earlier = earlier;
    this.#client = new SiteClient(start.origin, limits, signal);
    this.#reader = new DocumentReader(signal);
    this.#paths = site.paths?.map((path) => new URL(start.origin + path).pathname);
    this.#queue = [{ url: start, depth: 0 }];
    this.#queued.add(start.href);
  }

  /** Nearest first. It throws if the first address cannot be read, or leads to no page. */
  async *pages(warn: (warning: string) => void): AsyncGenerator<Page> {
    const { url: name, max_pages: maxPages } = this.#site;
    // One page often has several addresses.
    const texts = new Set<string>();
    try {
      await this.#client.readRobots().catch((cause) => {
        throw new Error(`robots.txt: ${messageOf(cause)}`, { cause });
      });
      for (const step of this.#queue) {
        if (texts.size === maxPages) {
          this.#isCutShort = true;
          break;
        }
        const page = await this.#visit(step);
        const text = JSON.stringify(page?.sections);
        if (!page || texts.has(text)) continue;
        texts.add(text);
        yield page;
      }
    } finally {
      this.#reader.close();
    }
    const [failure] = this.#failures;
    if (texts.size === 0) throw new Error(failure ?? "it leads to no page that has text and may be indexed");
    if (failure) warn(`${name}: ${this.#failures.length} of its addresses could not be read, such as ${failure}`);
    if (this.#isCutShort) warn(`${name}: it has more pages than were read. Narrow its paths, or raise its max_pages`);
  }

  async #visit({ url, depth }: Step): Promise<Page | undefined> {
    const found = await this.#read(url).catch((error) => {
      if (this.#signal.aborted || url === this.#queue[0]?.url) throw error;
      if (error instanceof NotAPage) return undefined;
      this.#failures.push(`${url}: ${messageOf(error)}`);
      // Its last good copy stands in for it, and leads to the same pages as before.
      return this.#earlier.get(url.href);
    });
    if (!found) return undefined;

    const links = found.sitemaps ? this.#followSitemap(found) : this.#followLinks(found, depth + 1);
    this.visits.set(url.href, { ...found, links });
    return found.page;
  }

  #followSitemap({ links, sitemaps = [] }: ReadDocument): string[] {
    for (const sitemap of sitemaps) {
      if (++this.#sitemapCount > MAX_SITEMAPS) this.#isCutShort = true;
      else this.#enqueue(sitemap, 0, () => true);
    }
    // A sitemap already lists the pages, so they are as deep as a page may be, and only their PDFs are followed.
    return links.filter((link) => this.#enqueue(link, MAX_DEPTH, (url) => this.#isInPaths(url)));
  }

  /** Sites keep their PDFs apart from their pages, so those are read whatever their path. */
  #followLinks({ links }: ReadDocument, depth: number): string[] {
    const isWanted = (url: URL) => /\.pdf$/i.test(url.pathname) || (depth <= MAX_DEPTH && this.#isInPaths(url));
    return links.filter((link) => this.#enqueue(link, depth, isWanted));
  }

  #isInPaths({ pathname }: URL): boolean {
    return !NOT_TEXT.test(pathname) && (this.#paths ?? []).some((path) => pathname.startsWith(path));
  }

  async #read(url: URL): Promise<ReadDocument> {
    const document = await this.#client.get(url);
    this.#queued.add(document.url);
    this.#paths ??= [document.format === "sitemap" ? "/" : new URL(".", document.url).pathname];
    const { page, links, sitemaps, robots = "" } = await this.#reader.read(document);
    // The "none" of "max-image-preview: none" forbids nothing here.
    const asked = `${document.robots},${robots}`.replace(/:\s?none/gi, "");
    const mayIndex = !/\b(?:noindex|none)\b/i.test(asked);
    const mayFollow = !/\b(?:nofollow|none)\b/i.test(asked);
    // Sitemaps are often sent with such a header, which is about the file and not about what it lists.
    return sitemaps ? { links, sitemaps } : { page: mayIndex ? page : undefined, links: mayFollow ? links : [] };
  }

  /** False if the link is not one to follow. */
  #enqueue(link: string, depth: number, isWanted: (url: URL) => boolean): boolean {
    const url = URL.parse(link);
    if (!url || !isWanted(url) || !this.#client.mayRead(url)) return false;
    url.hash = "";
    if (this.#queued.has(url.href)) return true;
    const isFull = this.#queue.length > this.#site.max_pages * REQUESTS_PER_PAGE + MAX_SITEMAPS;
    this.#isCutShort ||= isFull;
    if (isFull) return false;
    this.#queued.add(url.href);
    this.#queue.push({ url, depth });
    return true;
  }
}
