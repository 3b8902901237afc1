// The free order of a replacement is kept out of the mirror, so nothing can be claimed, returned or added on it.
// Its units are accounted for on the order that they replace.
import { createHash } from "node:crypto";
import type { LedgerEntry } from "../../../shop/entry.ts";
import type { TaskReport, TaskUpdate } from "../../../shop/tasks/connector.ts";
import type { Connection } from "../connection.ts";
import { numberOf } from "../ids.ts";
import type { OrderNode } from "../queries.ts";

const TAG_PREFIX = "guichet-replacement-";
const CANCELLED: TaskReport = { status: "failed", cause: "its free order was cancelled in Shopify" };

/** A draft passes its tags on to its order. A tag holds 40 characters, which an entry's id could pass. */
export function replacementTag({ id }: LedgerEntry): string {
  return TAG_PREFIX + createHash("sha256").update(id).digest("hex").slice(0, 16);
}

/** Parts the free orders from the others, and says what they show of their tasks. */
export async function withoutReplacements(shopify: Connection, nodes: OrderNode[]) {
  // The tag is stored, since staff can remove it.
  const stored = await shopify.state.recall(nodes.map(keyOf));
  const orders: OrderNode[] = [];
  const updates: TaskUpdate[] = [];
  for (const node of nodes) {
    const tag = stored.get(keyOf(node)) ?? tagOn(node);
    if (typeof tag !== "string") {
      orders.push(node);
      continue;
    }
    if (!stored.has(keyOf(node))) await shopify.state.remember(keyOf(node), tag);
    updates.push(...(await updatesOf(shopify, node, tag)));
  }
  return { orders, updates };
}

/** An order that staff duplicate and charge for has the tag too, and is a sale like any other. */
function tagOn({ tags, totalPriceSet }: OrderNode): string | undefined {
  return Number(totalPriceSet.shopMoney.amount) === 0 ? tags.find((tag) => tag.startsWith(TAG_PREFIX)) : undefined;
}

async function updatesOf({ data }: Connection, { customer, cancelledAt }: OrderNode, tag: string) {
  const claims = customer ? await data.claimsOf(numberOf(customer.id), 0) : [];
  const claim = claims.find((entry) => replacementTag(entry) === tag);
  const report: TaskReport = cancelledAt ? CANCELLED : { status: "done" };
  return claim && claim.errand?.status !== report.status ? [{ task: claim.id, report }] : [];
}

function keyOf({ id }: OrderNode): string {
  return `shopify replacement ${id}`;
}
