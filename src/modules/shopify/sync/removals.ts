// Shopify takes refunded units off an order, and the ledger takes off those that have had a remedy. The mirror has to
// leave out a unit exactly when the ledger does not, or it would get a second remedy, or use up its neighbour's.
import type { LedgerEntry } from "../../../shop/entry.ts";
import { remediesOf } from "../../../shop/remedied.ts";
import { isAssigned } from "../../../shop/tasks/assign.ts";
import type { Connection } from "../connection.ts";
import { type LineNode, type OrderNode, REFUNDED_UNITS, RETURNING_UNITS } from "../queries.ts";
import { cancelsUnits } from "../requests.ts";
import { unitsOf } from "./lines.ts";
import { refundOf } from "./payments.ts";

/** Units of one line that Shopify has refunded, or expects back. */
export interface Removal {
  lineId: string;
  quantity: number;
  at: number;
  /** Unset while the units are only expected back, and so still on the order. */
  refundId?: string;
  returnId?: string;
  hadLeft: boolean;
}

/** A line with the number of its units that the mirror keeps, and of those that have not left. */
export type CountedLine = { node: LineNode; quantity: number; unshipped: number };

/** Shopify's times stop at the second. */
const TIME_STEP_MS = 1_000;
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

/** What staff removed, refunded or expect back in Shopify is left out, unless the ledger accounts for it. */
export function countUnits(
  order: OrderNode,
  lines: readonly LineNode[],
  removals: readonly Removal[],
  ours: readonly LedgerEntry[],
): CountedLine[] {
  const inLedger = ledgerShare(order, ours);
  return lines.map((node) => {
    let [quantity, unshipped] = [node.currentQuantity, node.unfulfilledQuantity];
    for (const removal of removals.filter(({ lineId }) => lineId === node.id)) {
      const accountedFor = inLedger(node, removal);
      quantity += accountedFor - (removal.refundId ? 0 : removal.quantity);
      if (!removal.hadLeft) unshipped += accountedFor;
    }
    quantity = order.cancelledAt ? node.quantity : Math.max(0, Math.min(quantity, node.quantity));
    return { node, quantity, unshipped: Math.min(unshipped, quantity) };
  });
}

/** Each call says how many of a removal's units the ledger accounts for. No unit of a remedy is counted twice. */
function ledgerShare(order: OrderNode, ours: readonly LedgerEntry[]): (line: LineNode, removal: Removal) => number {
  const entries = ours.filter(({ state }) => state !== "failed");
  const leftToStaff = remediesOf({ entries }).flatMap(({ entry, goods }) => {
    const receipt = entries.find(({ settles }) => settles === entry.id);
    if (entry.remedy === "replace" || isSettledByUs(order, entries, receipt ?? entry)) return [];
    return { entry, isRefundDue: entry.kind === "claim" || receipt !== undefined, take: unitsOf(goods) };
  });

  return (line, removal) => {
    const refund = removal.refundId && ours.find((entry) => refundOf(order, entry)?.id === removal.refundId);
    // A change of items is an edit of the order's lines, so there the mirror has to lose the units too.
    if (refund) return refund.goods?.some(({ change }) => change === "removed") ? 0 : removal.quantity;

    let others = removal.quantity;
    for (const { entry, isRefundDue, take } of leftToStaff) {
      const isItsReturn = removal.returnId !== undefined && removal.returnId === entry.errand?.ref;
      const isSince = removal.at + TIME_STEP_MS > entry.at;
      const isOfItsKind = removal.returnId === undefined ? isRefundDue : entry.kind !== "claim";
      if (isItsReturn || (isSince && isOfItsKind)) others -= take(line, others);
    }
    return removal.quantity - others;
  };
}

/** Whether our own refund leaves staff nothing to do in Shopify about the goods of that claim or receipt. */
function isSettledByUs(order: OrderNode, entries: readonly LedgerEntry[], { at, opens }: LedgerEntry): boolean {
  // The refund is booked in the same commit.
  const refund = entries.find((entry) => entry.kind === "refund" && entry.at === at && isAssigned(entry));
  if (!refund || opens?.kind === "ship_exchange") return false;
  const isMade = refundOf(order, refund) !== undefined;
  return opens?.kind === "update_order" ? isMade && cancelsUnits(refund) : isMade || refund.errand?.status === "open";
}
