import { hasCredentials, parseHttpUrl } from "../../base/url.ts";
import { LIMITS } from "../limits.ts";
import { badValue } from "../messages/index.ts";
import type { ImportOptions } from "../options.ts";
import type { Reading } from "../source.ts";

/** `/tea.jpg` or `media/tea.jpg`. A bare `tea.jpg` does not tell its folder, and `shop.example/tea` is not a path. */
const PATH = /^[^.:/\s]*\//;

export function checkSite({ site }: ImportOptions): void {
  if (site === undefined) return;
  const url = parseHttpUrl(site);
  const isSite = url && !hasCredentials(url) && !/[?#]/.test(site);
  if (!isSite) throw badValue({ option: "site" }, site, { code: "not_a_site" });
}

/** A link as it is stored. These end up on the shop's pages, so any other text leaves the field as it was. */
export function readLink(
  { options: { site }, warnings }: Reading,
  text: string | null | undefined,
  { noun, id, field }: { noun: "product" | "order"; id: string; field: string },
): string | null | undefined {
  if (!text) return text === undefined ? undefined : null;
  const isPath = PATH.test(text);
  const url = isPath && site ? URL.parse(text, site.replace(/\/*$/, "/")) : parseHttpUrl(text);
  if (url && !hasCredentials(url) && url.href.length <= LIMITS.urlLength) return url.href;
  warnings.count(id, { code: isPath && !site ? `${noun}_link_is_path` : `${noun}_link_unusable`, field });
  return undefined;
}
