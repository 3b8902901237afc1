import { type Currency, sum } from "../money.ts";
import { limitIn, type Policy } from "../policy.ts";
import type { Product } from "../records.ts";

export type Item = { sku: string; quantity: number };
export type PricedItem = Item & { name: string; unitPrice: number };

export type OrderDecision =
  | { lines: PricedItem[]; shipping: number; total: number }
  | { unknown: string }
  | { refusal: "out_of_stock" | "quantity_limit"; product: Product; most: number }
  | { refusal: "total_limit"; most: number };

/** Prices are the catalogue's, and limits apply to a SKU's whole quantity however many lines it is split over. */
export function decideOrder(
  items: readonly Item[],
  products: readonly Product[],
  currency: Currency,
  policy: Policy,
): OrderDecision {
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
  const { shipping_fee: fee, free_shipping_from: freeFrom, max_total } = policy.orders;
  const shipping = freeFrom !== null && goods >= limitIn(currency, freeFrom) ? 0 : limitIn(currency, fee);
  const total = goods + shipping;
  const most = limitIn(currency, max_total);
  return total > most ? { refusal: "total_limit", most } : { lines, shipping, total };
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
