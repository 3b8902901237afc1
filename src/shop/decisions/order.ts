import { type Currency, sum } from "../money.ts";
import { limitIn, type Policy } from "../policy.ts";
import type { Address, Product } from "../records.ts";
import { deliversTo, listedFee, shipsFree } from "./delivery.ts";

export type Item = { sku: string; quantity: number };
export type PricedItem = Item & { name: string; unitPrice: number };

export type OrderDecision =
  | { lines: PricedItem[]; shipping: number; total: number }
  | { unknown: string }
  | { refusal: "out_of_stock" | "quantity_limit"; product: Product; most: number }
  | { refusal: "total_limit"; most: number }
  | { refusal: "not_delivered_there" };

/** Prices are the catalogue's, and limits apply to a SKU's whole quantity however many lines it is split over. */
export function decideOrder(
  items: readonly Item[],
  products: readonly Product[],
  { currency, policy, address }: { currency: Currency; policy: Policy; address: Address | null },
): OrderDecision {
  if (address && !deliversTo(policy, address)) return { refusal: "not_delivered_there" };
  const lines: PricedItem[] = [];
  for (const sku of new Set(items.map((item) => item.sku))) {
    const product = products.find((candidate) => candidate.sku === sku);
    if (!product) return { unknown: sku };
    const quantity = sum(items.filter((item) => item.sku === sku).map((item) => item.quantity));
    if (quantity > policy.orders.max_quantity)
      return { refusal: "quantity_limit", product, most: policy.orders.max_quantity };
    if (quantity > onHand(product)) return { refusal: "out_of_stock", product, most: onHand(product) };
    lines.push({ sku, name: fullName(product), quantity, unitPrice: product.price });
  }
  const goods = sum(lines.map((line) => line.quantity * line.unitPrice));
  const shipping = shipsFree(policy, goods, currency) ? 0 : limitIn(currency, listedFee(policy, address));
  const total = goods + shipping;
  const most = limitIn(currency, policy.orders.max_total);
  return total > most ? { refusal: "total_limit", most } : { lines, shipping, total };
}

export function productsBySku(products: readonly Product[]): ReadonlyMap<string | null, Product> {
  return new Map(products.map((product) => [product.sku, product]));
}

export function onHand({ available, stock }: Product): number {
  return available ? (stock ?? Number.POSITIVE_INFINITY) : 0;
}

/**
 * Variants may share a name, so the options that it leaves out are added. This goes into terms and ledger entries, so
 * its form must not change. Customers and models read `labelledName`.
 */
export function fullName(product: Pick<Product, "name" | "options">): string {
  const values = unsaidOptions(product).map(([, value]) => value);
  return values.length > 0 ? `${product.name} (${values.join(", ")})` : product.name;
}

export function unsaidOptions({ name, options }: Pick<Product, "name" | "options">): [string, string][] {
  const words = ` ${name.toLowerCase().replace(/[(),/]/g, " ")} `;
  return Object.entries(options).filter(([, value]) => !words.includes(` ${value.toLowerCase()} `));
}
