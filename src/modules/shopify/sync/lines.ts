import type { LedgerEntry } from "../../../shop/entry.ts";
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
