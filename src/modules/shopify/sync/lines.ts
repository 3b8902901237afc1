// An order's lines: reading them all, and finding the ledger's goods among them.
import { keyOf } from "../../../shop/decisions/goods.ts";
import type { Goods, LedgerEntry } from "../../../shop/entry.ts";
import { allOf } from "../api.ts";
import type { Connection } from "../connection.ts";
import { type LineNode, MORE_LINES, type OrderNode } from "../queries.ts";
import { withOurSkus } from "./skus.ts";

/** `ours` are the order's entries in the ledger. */
export async function readLines(
  shopify: Connection,
  order: OrderNode,
  ours: readonly LedgerEntry[],
): Promise<LineNode[]> {
  const more = (after: string | null) => shopify.api.run(MORE_LINES, { id: order.id, after }, shopify.background);
  return withOurSkus(await allOf(order.lineItems, async (after) => (await more(after)).order?.lineItems), ours);
}

/** One product may be on several lines, or in several parcels. Each call takes up to `most` of its units that are left. */
export function unitsOf(goods: readonly Goods[]): (line: LineNode, most: number) => number {
  const left = new Map<string, number>();
  for (const item of goods) left.set(keyOf(item), (left.get(keyOf(item)) ?? 0) + item.quantity);
  return (line, most) => {
    const units = left.get(keyOf(line)) ?? 0;
    left.set(keyOf(line), Math.max(0, units - most));
    return Math.min(units, most);
  };
}
