import { hasCredentials, parseHttpUrl } from "../../base/url.ts";
import { LIMITS } from "../limits.ts";
import type { ImportOptions } from "../options.ts";
import { badInput, quote } from "../report.ts";
import type { Reading } from "../source.ts";

/** `/tea.jpg` or `media/tea.jpg`. A bare `tea.jpg` does not tell its folder, and `shop.example/tea` is not a path. */
const PATH = /^[^.:/\s]*\//;

export function checkSite({ site }: ImportOptions): void {
  if (site === undefined) return;
  const url = parseHttpUrl(site);
  const isSite = url && !hasCredentials(url) && !/[?#]/.test(site);
  if (!isSite) throw badInput("--site", `${quote(site)} is not a site's address, such as https://shop.example`);
}

/** A link as it is stored. These end up on the shop's pages, so any other text leaves the field as it was. */
export function readLink(
  { options: { site }, warnings }: Reading,
  text: string | null | undefined,
  { noun, id, field }: { noun: string; id: string; field: string },
): string | null | undefined {
  if (!text) return text === undefined ? undefined : null;
  const isPath = PATH.test(text);
  const url = isPath && site ? URL.parse(text, site.replace(/\/*$/, "/")) : parseHttpUrl(text);
  if (url && !hasCredentials(url) && url.href.length <= LIMITS.urlLength) return url.href;
  const problem = isPath && !site ? "is only a path: name the shop's site with --site" : "is not a usable web address";
  warnings.count(noun, id, `whose ${field} is not read, since it ${problem}`);
  return undefined;
}
