// The catalogue in the order of its names, for staff. The database has no column of names, so they are kept in memory.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type Page, type Paging, pageOf } from "../../db/paging.ts";
import { searchable } from "../../db/search.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { ShopRecords } from "../../shop/data.ts";
import type { Product } from "../../shop/records.ts";

/** `text` is the name, the options and the SKU, as searches match them. */
type Entry = { sku: string; text: string };
type Index = { entries: Entry[]; familySizes: Map<string, number> };

/** `variants` counts the products of its family, itself included. */
export type ListedProduct = Product & { variants: number };

export class ProductList {
  readonly #data: ShopRecords;
  #latest: { version: number; index: Promise<Index> } | undefined;

  constructor(data: ShopRecords) {
    this.#data = data;
  }

  /** The products that have every word of `search`. Their stock is read afresh, since each sale in chat changes it. */
  async page(search: string, { limit, after }: Paging): Promise<Page<ListedProduct> & { total: number }> {
    const { entries, familySizes } = await this.#index();
    const found = matching(entries, search);
    const start = after === undefined ? 0 : found.findIndex(({ sku }) => sku === after) + 1;
    if (after !== undefined && start === 0)
      throw new GuichetError("bad_input", "after: it must be the next of an earlier page");

    const { items, next } = pageOf(found.slice(start, start + limit + 1), limit, ({ sku }) => sku);
    const products = await this.#data.products(items.map(({ sku }) => sku));
    const bySku = new Map(products.map((product) => [product.sku, product]));
    const listed = items.flatMap(({ sku }) => {
      const product = bySku.get(sku);
      return product ? { ...product, variants: familySizes.get(product.family ?? "") ?? 1 } : [];
    });
    return { items: listed, next, total: found.length };
  }

  async #index(): Promise<Index> {
    const version = await this.#data.catalogueVersion();
    if (this.#latest?.version === version) return this.#latest.index;
    const index = indexOf(this.#data);
    this.#latest = { version, index };
    return index.catch((error) => {
      this.#latest = undefined;
      throw error;
    });
  }
}

async function indexOf(data: ShopRecords): Promise<Index> {
  const entries: Entry[] = [];
  const familySizes = new Map<string, number>();
  for await (const products of data.catalogue()) {
    for (const { sku, name, options, family } of products) {
      entries.push({ sku, text: searchable([name, ...Object.values(options), sku].join("\n")) });
      if (family) familySizes.set(family, (familySizes.get(family) ?? 0) + 1);
    }
    // SQLite's calls never wait, so without this a large catalogue would keep customers waiting.
    await yieldToOthers();
  }
  return { entries: entries.sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text)), familySizes };
}

/** A whole SKU comes first, ahead of the longer ones that contain it. */
function matching(entries: Entry[], search: string): Entry[] {
  const asked = searchable(search).trim();
  if (asked === "") return entries;
  const words = [...new Set(asked.split(/\s+/))];
  const found = entries.filter(({ text }) => words.every((word) => text.includes(word)));
  const lastLine = `\n${asked}`;
  const isThatSku = ({ text }: Entry) => text.endsWith(lastLine);
  return [...found.filter(isThatSku), ...found.filter((entry) => !isThatSku(entry))];
}
