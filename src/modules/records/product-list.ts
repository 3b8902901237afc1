// The catalogue in the order of its names, for staff. The database has no column of names, so they are kept in memory.
import { compareTexts, firstOf } from "../../base/sorting.ts";
import { Tally } from "../../base/tally.ts";
import { type Page, type Paging, pageOf } from "../../db/paging.ts";
import { searchable } from "../../db/search.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { ShopRecords } from "../../shop/data.ts";
import { LiveIndex } from "../../shop/live-index.ts";
import type { Product } from "../../shop/records.ts";

/** `text` is the name, the options and the SKU, as searches match them. */
type Entry = { sku: string; text: string; family: string | null };

/** `variants` counts the products of its family, itself included. */
export type ListedProduct = Product & { variants: number };

export class ProductList {
  readonly #data: ShopRecords;
  readonly #index = new LiveIndex(() => new Names());

  constructor(data: ShopRecords) {
    this.#data = data;
  }

  /** The products that have every word of `search`. Their stock is read afresh, since each sale in chat changes it. */
  async page(search: string, { limit, after }: Paging): Promise<Page<ListedProduct> & { total: number }> {
    const { entries, familySizes } = await this.#index.current(this.#data);
    const asked = searchable(search).trim();
    const words = [...new Set(asked.split(/\s+/))];
    const found = [...entries.values()].filter(({ text }) => words.every((word) => text.includes(word)));
    const last = found.find(({ sku }) => sku === after);
    if (after !== undefined && !last)
      throw new GuichetError("bad_input", "after: it must be the next of an earlier page");

    const compare = orderFor(asked);
    const rest = last ? found.filter((entry) => compare(entry, last) > 0) : found;
    const { items, next } = pageOf(firstOf(rest, limit + 1, compare), limit, ({ sku }) => sku);
    const products = await this.#data.products(items.map(({ sku }) => sku));
    const bySku = new Map(products.map((product) => [product.sku, product]));
    const listed = items.flatMap(({ sku }) => {
      const product = bySku.get(sku);
      return product ? { ...product, variants: familySizes.of(product.family ?? "") || 1 } : [];
    });
    return { items: listed, next, total: found.length };
  }
}

class Names {
  /** By SKU. */
  readonly entries = new Map<string, Entry>();
  readonly familySizes = new Tally();

  put({ sku, name, options, family }: Product): void {
    const formerFamily = this.entries.get(sku)?.family;
    if (formerFamily) this.familySizes.add(formerFamily, -1);
    if (family) this.familySizes.add(family, 1);
    this.entries.set(sku, { sku, family, text: searchable([name, ...Object.values(options), sku].join("\n")) });
  }
}

/** By name, but a whole SKU comes first, ahead of the longer ones that contain it. */
function orderFor(asked: string): (a: Entry, b: Entry) => number {
  const lastLine = `\n${asked}`;
  const rankOf = ({ text }: Entry) => (text.endsWith(lastLine) ? 0 : 1);
  return (a, b) => rankOf(a) - rankOf(b) || compareTexts(a.text, b.text) || compareTexts(a.sku, b.sku);
}
