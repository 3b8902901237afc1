import { messageOf } from "../../base/errors.ts";
import { type Check, failed, ok, warning } from "../../desk/check.ts";
import { CONFIG_FILE } from "../../desk/config.ts";
import { folderSources } from "./folder.ts";
import type { Source } from "./library.ts";
import { CRAWL_LIMITS } from "./site/client.ts";
import { siteSource } from "./site/crawl.ts";
import type { SiteSettings } from "./site/settings.ts";

/** A whole crawl takes minutes, and its first pages show whether it works. */
const SAMPLE_PAGES = 3;
const SAMPLE_LIMITS = { ...CRAWL_LIMITS, requestMs: 5_000, totalMs: 15_000 };

/** Only what would stop a command fails: the desk runs without a site or a PDF that it cannot read. */
export async function checkHelp(folder: string | undefined, sites: readonly SiteSettings[]): Promise<Check> {
  const problems: string[] = [];
  async function countPages(source: Source | undefined, enough = Number.POSITIVE_INFINITY): Promise<number> {
    let count = 0;
    try {
      for await (const _page of source?.read(new AbortController().signal, (it) => problems.push(it)) ?? [])
        if (++count === enough) break;
    } catch (error) {
      problems.push(`${source?.name} cannot be read: ${messageOf(error)}`);
    }
    return count;
  }

  const found: string[] = [];
  try {
    if (folder !== undefined) found.push(pages(await countPages(folderSources(folder)[0])));
  } catch (error) {
    return failed(error, `Correct that page, or the folder that ${CONFIG_FILE} names under help.`);
  }
  const samples = sites.map(async (site) => {
    const count = await countPages(siteSource(site, SAMPLE_LIMITS), SAMPLE_PAGES);
    return `${count === SAMPLE_PAGES ? "at least " : ""}${pages(count)} at ${site.url}`;
  });
  found.push(...(await Promise.all(samples)));
  if (problems.length === 0) return ok(found.join(", "));
  return warning(problems.join("; "), `Correct that file or site, or its entry under help_sites in ${CONFIG_FILE}.`);
}

function pages(count: number): string {
  return count === 1 ? "1 page" : `${count} pages`;
}
