// The units that Shopify has refunded, or expects back.
import type { Removal } from "../../../platform/sync/units.ts";
import type { LedgerEntry } from "../../../shop/entry.ts";
import type { Connection } from "../connection.ts";
import { type LineNode, type OrderNode, REFUNDED_UNITS, RETURNING_UNITS } from "../queries.ts";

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

async function refundedUnits({ api, background }: Connection, { id }: OrderNode): Promise<Removal[]> {
  const all = (await api.run(REFUNDED_UNITS, { id }, background)).order?.refunds ?? [];
  return all.flatMap((refund) => {
    const origin = { at: Date.parse(refund.createdAt ?? ""), refundId: refund.id, returnId: refund.return?.id };
    return refund.refundLineItems.nodes.map(({ lineItem, quantity, restockType }) => {
      return { ...origin, lineId: lineItem.id, quantity, hadLeft: restockType !== "CANCEL" };
    });
  });
}

async function returningUnits({ api, background }: Connection, { id }: OrderNode): Promise<Removal[]> {
  const all = (await api.run(RETURNING_UNITS, { id }, background)).order?.returns.nodes ?? [];
  const open = all.filter(({ status }) => status === "REQUESTED" || status === "OPEN");
  return open.flatMap(({ id: returnId, createdAt, returnLineItems }) => {
    const origin = { at: Date.parse(createdAt), returnId, hadLeft: true };
    return returnLineItems.nodes.flatMap(({ fulfillmentLineItem: item, quantity, refundedQuantity }) =>
      item ? { ...origin, lineId: item.lineItem.id, quantity: quantity - refundedQuantity } : [],
    );
  });
}
