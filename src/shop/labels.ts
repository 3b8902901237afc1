// Items as customers and models read them: "Boots (size: 12, waterproof: no)".
// Terms and ledger entries keep the shorter `fullName`, because a proposal whose terms change is void.
// So names are labelled last, from the catalogue, and the labels are never stored.

import type { Language } from "../lang/language.ts";
import type { ShopData } from "./data.ts";
import { fullName, unsaidOptions } from "./decisions/order.ts";
import type { Goods } from "./entry.ts";
import type { Product } from "./records.ts";

const SIGNS = { added: "+ ", removed: "− " };
const MAX_LISTED = 10;

type Named = Pick<Goods, "sku" | "name">;

export function labelledName(product: Pick<Product, "name" | "options">): string {
  const labels = unsaidOptions(product).map(([option, value]) => `${option}: ${value}`);
  return labels.length > 0 ? `${product.name} (${labels.join(", ")})` : product.name;
}

/** Reads the products of those order lines or goods. An item that has left the catalogue keeps the name that it has. */
export async function labelsFor(data: ShopData, items: readonly Goods[]) {
  const skus = items.flatMap(({ sku, replacement }) => [sku ?? [], replacement?.sku ?? []].flat());
  const products = new Map((await data.products([...new Set(skus)])).map((product) => [product.sku, product]));

  function variantOf({ sku, name }: Named): Pick<Product, "name" | "options"> {
    const product = sku === null ? undefined : products.get(sku);
    return product ? { name: withoutValues(name, product), options: product.options } : { name, options: {} };
  }
  const name = (item: Named) => labelledName(variantOf(item));
  return {
    products: [...products.values()],
    name,
    /** With no options, for where there is no room. */
    shortName: (item: Named) => variantOf(item).name,
    /** With its quantity, and what replaces it. */
    goods: ({ replacement, ...item }: Goods) =>
      goodsText({ ...item, name: name(item), replacement: replacement && { ...replacement, name: name(replacement) } }),
  };
}

export type Labels = Awaited<ReturnType<typeof labelsFor>>;

/** A line of text for each, with its options labelled. */
export async function labelledGoods(data: ShopData, goods: readonly Goods[]): Promise<string[]> {
  return goods.map((await labelsFor(data, goods)).goods);
}

/** For where items are only described, and nobody agrees to them: the first few, and how many more there are. */
export function shortList(items: readonly string[], { phrases }: Language): string[] {
  const leftOut = items.length - MAX_LISTED;
  return leftOut > 1 ? [...items.slice(0, MAX_LISTED), phrases.shop.andMore(leftOut)] : [...items];
}

export function goodsText({ quantity, name, replacement, change }: Goods): string {
  return `${change ? SIGNS[change] : ""}${quantity} × ${name}${replacement ? ` → ${replacement.name}` : ""}`;
}

/** Takes off the values that `fullName` added to a stored name, even if the product has been renamed since. */
function withoutValues(stored: string, { name, options }: Product): string {
  const candidates = [name, stored.slice(0, stored.lastIndexOf(" ("))];
  return candidates.find((candidate) => fullName({ name: candidate, options }) === stored) ?? stored;
}
