// What catalogues share about a product's categories, its picture and its page.
import type { ImportOptions } from "../options.ts";
import type { ProductPatch } from "../source.ts";
import type { Row } from "../table/row.ts";

export type Showcase = Pick<ProductPatch, "categories" | "image" | "url">;

/** Between the names of a list, and between the levels of `Clothing > Shirts`. A backslash keeps a comma in a name. */
const SEPARATOR = /(?<!\\),|[;|>\n]/;
const NEXT_LINK = /[,;|](?=\s|\/|https?:)|\s(?=https?:)/;

/** Undefined if the table has none of these columns. Each level of a path counts, so that a rule can name any of them. */
export function categoriesIn(cells: (string | null | undefined)[]): string[] | undefined {
  if (cells.every((cell) => cell === undefined)) return undefined;
  const names = cells.flatMap((cell) => cell?.replaceAll("&amp;", "&").split(SEPARATOR) ?? []);
  return names.map((name) => name.replaceAll("\\,", ",").trim()).filter(Boolean);
}

/** The first of a list of addresses. One may itself hold commas, as `/w_200,h_200/tea.jpg` does. */
export function firstLink(row: Row, field: string): string | null | undefined {
  const list = row.textIfAny(field);
  return list ? list.split(NEXT_LINK, 1)[0]?.trim() : list;
}

/** The address at which a platform serves `path`. Undefined unless the owner has said where their site is. */
export function onSite({ site }: ImportOptions, path: string): string | undefined {
  return site && `${site.replace(/\/+$/, "")}/${path}`;
}

/** A variant has its product's categories and page, and its picture too unless it has one of its own. */
export function inherit(own: Showcase, parent: Showcase | undefined): Showcase {
  if (!parent) return own;
  return {
    categories: parent.categories ? [...parent.categories, ...(own.categories ?? [])] : own.categories,
    image: own.image ?? parent.image,
    url: parent.url,
  };
}
