// The units that Shopify has refunded, or expects back.
import type { Removal } from "../../../platform/sync/units.ts";
import type { LedgerEntry } from "../../../shop/entry.ts";
import { allOf } from "../api.ts";
import type { Connection } from "../connection.ts";
import {
  type LineNode,
  MORE_REFUNDED_UNITS,
  MORE_RETURNING_UNITS,
  type OrderNode,
  REFUNDED_UNITS,
  RETURNING_UNITS,
} from "../queries.ts";

const WITH_NO_OPEN_RETURN = ["NO_RETURN", "RETURNED"];

/** These are read apart, and only where they matter, since they would multiply the cost of each page of orders. */
export async function readRemovals(
  shopify: Connection,
  order: OrderNode,
  lines: readonly LineNode[],
  ours: readonly LedgerEntry[],
): Promise<Removal[]> {
  if (order.cancelledAt) return [];
  const mayBeInLedger = ours.length > 0 && lines.some((line) => line.currentQuantity < line.quantity);
  return [
    ...(mayBeInLedger ? await refundedUnits(shopify, order) : []),
    ...(WITH_NO_OPEN_RETURN.includes(order.returnStatus) ? [] : await returningUnits(shopify, order)),
  ];
}

async function refundedUnits({ api, background }: Connection, order: OrderNode): Promise<Removal[]> {
  const all = (await api.run(REFUNDED_UNITS, { id: order.id }, background)).order?.refunds ?? [];
  const removals: Removal[] = [];
  for (const refund of all) {
    const origin = { at: Date.parse(refund.createdAt ?? ""), refundId: refund.id, returnId: refund.return?.id };
    const more = async (after: string | null) =>
      (await api.run(MORE_REFUNDED_UNITS, { id: refund.id, after }, background)).refund?.refundLineItems;
    for (const { lineItem, quantity, restockType } of await allOf(refund.refundLineItems, more))
      removals.push({ ...origin, lineId: lineItem.id, quantity, hadLeft: restockType !== "CANCEL" });
  }
  return removals;
}

async function returningUnits({ api, background }: Connection, order: OrderNode): Promise<Removal[]> {
  const all = (await api.run(RETURNING_UNITS, { id: order.id }, background)).order?.returns.nodes ?? [];
  const open = all.filter(({ status }) => status === "REQUESTED" || status === "OPEN");
  const removals: Removal[] = [];
  for (const { id, createdAt, returnLineItems } of open) {
    const origin = { at: Date.parse(createdAt), returnId: id, hadLeft: true };
    const more = async (after: string | null) =>
      (await api.run(MORE_RETURNING_UNITS, { id, after }, background)).return?.returnLineItems;
    for (const { fulfillmentLineItem: item, quantity, refundedQuantity } of await allOf(returnLineItems, more))
      if (item) removals.push({ ...origin, lineId: item.lineItem.id, quantity: quantity - refundedQuantity });
  }
  return removals;
}
