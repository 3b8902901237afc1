// An order placed in chat becomes one of Shopify's when its draft is paid. It keeps its id here, so there is still one.
import { createHash } from "node:crypto";
import type { LedgerEntry } from "../../../shop/entry.ts";
import type { Connection } from "../connection.ts";
import { gid } from "../ids.ts";
import type { OrderNode } from "../queries.ts";

const TAG = /^guichet-(G-\d+)-[\da-f]{8}$/;

/** A draft passes its tags on to its order, and customers cannot set one. The hash tells this database's G-1001 from another's. */
export function tagFor({ id, orderId }: LedgerEntry): string {
  return `guichet-${orderId}-${createHash("sha256").update(id).digest("hex").slice(0, 8)}`;
}

/** Our ids for those of the orders that were placed in chat, by Shopify's. */
export async function chatOrderIds(shopify: Connection, nodes: OrderNode[]): Promise<Map<string, string>> {
  // The pairing is stored, since staff can remove a tag.
  const stored = await shopify.state.recall(nodes.map(keyOf));
  const ids = new Map<string, string>();
  for (const node of nodes) {
    const id = stored.get(keyOf(node)) ?? (await claimedBy(shopify, node));
    if (typeof id !== "string" || [...ids.values()].includes(id)) continue;
    if (!stored.has(keyOf(node))) await shopify.state.remember(keyOf(node), id);
    ids.set(node.id, id);
  }
  return ids;
}

/** An order that staff duplicate has the tag too, so it counts only for the first. */
async function claimedBy({ entriesOf, data, now }: Connection, node: OrderNode): Promise<string | undefined> {
  const tagged = await entriesOf(node.tags.flatMap((tag) => TAG.exec(tag)?.[1] ?? []));
  const sale = tagged.find((entry) => entry.placed && node.tags.includes(tagFor(entry)));
  const order = sale && (await data.assignedTask(sale.id, now()))?.order;
  if (!order || node.customer?.id !== gid("Customer", order.customerId ?? "")) return undefined;
  return (order.paymentRef ?? node.id) === node.id ? order.id : undefined;
}

function keyOf({ id }: OrderNode): string {
  return `shopify ${id}`;
}
