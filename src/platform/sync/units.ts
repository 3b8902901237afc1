// A platform takes refunded units off an order, and the ledger takes off those that have had a remedy. The mirror has
// to leave out a unit exactly when the ledger does not, or it would get a second remedy, or use up its neighbour's.
import { keyOf } from "../../shop/decisions/goods.ts";
import type { Goods, LedgerEntry } from "../../shop/entry.ts";
import { remediesOf } from "../../shop/remedied.ts";
import { isAssigned } from "../../shop/tasks/assign.ts";

type Named = { sku: string | null; name: string };

export interface Line extends Named {
  id: string;
  /** As it was sold. */
  quantity: number;
  /** Less what has been refunded or removed. */
  currentQuantity: number;
  unfulfilledQuantity: number;
}

/** Units of one line that the platform has refunded, or expects back. */
export interface Removal {
  lineId: string;
  quantity: number;
  at: number;
  /** Unset while the units are only expected back, and so still on the order. */
  refundId?: string;
  returnId?: string;
  hadLeft: boolean;
}

/** What the ledger and the platform have on one order. */
export interface History {
  isCancelled: boolean;
  removals: readonly Removal[];
  /** Its entries in the ledger. */
  ours: readonly LedgerEntry[];
  /** The platform's id for the refund that it has made for that entry. */
  refundIdOf(entry: LedgerEntry): string | undefined;
  /** Whether that refund, as it was sent, takes units that have not left off the order. */
  cancelsUnits?(entry: LedgerEntry): boolean;
}

/** A line with the number of its units that the mirror keeps, and of those that have not left. */
export type Counted<Of> = { line: Of; quantity: number; unshipped: number };

/** A platform's times may stop at the second. */
export const TIME_STEP_MS = 1_000;

/** One product may be on several lines, or in several parcels. Each call takes up to `most` of its units that are left. */
export function unitsOf(goods: readonly Goods[]): (line: Named, most: number) => number {
  const left = new Map<string, number>();
  for (const item of goods) left.set(keyOf(item), (left.get(keyOf(item)) ?? 0) + item.quantity);
  return (line, most) => {
    const units = left.get(keyOf(line)) ?? 0;
    left.set(keyOf(line), Math.max(0, units - most));
    return Math.min(units, most);
  };
}

/** What staff removed, refunded or expect back on the platform is left out, unless the ledger accounts for it. */
export function countUnits<Of extends Line>(lines: readonly Of[], history: History): Counted<Of>[] {
  const inLedger = ledgerShare(history);
  return lines.map((line) => {
    let [quantity, unshipped] = [line.currentQuantity, line.unfulfilledQuantity];
    for (const removal of history.removals.filter(({ lineId }) => lineId === line.id)) {
      const accountedFor = inLedger(line, removal);
      quantity += accountedFor - (removal.refundId ? 0 : removal.quantity);
      if (!removal.hadLeft) unshipped += accountedFor;
    }
    quantity = history.isCancelled ? line.quantity : Math.max(0, Math.min(quantity, line.quantity));
    return { line, quantity, unshipped: Math.min(unshipped, quantity) };
  });
}

/** Each call says how many of a removal's units the ledger accounts for. No unit of a remedy is counted twice. */
function ledgerShare(history: History): (line: Line, removal: Removal) => number {
  const { ours, refundIdOf } = history;
  const entries = ours.filter(({ state }) => state !== "failed");
  const leftToStaff = remediesOf({ entries }).flatMap(({ entry, goods }) => {
    const receipt = entries.find(({ settles }) => settles === entry.id);
    if (entry.remedy === "replace" || isSettledByUs(history, entries, receipt ?? entry)) return [];
    return { entry, isRefundDue: entry.kind === "claim" || receipt !== undefined, take: unitsOf(goods) };
  });

  return (line, removal) => {
    const refund = removal.refundId && ours.find((entry) => refundIdOf(entry) === removal.refundId);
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

/** Whether our own refund leaves staff nothing to do on the platform about the goods of that claim or receipt. */
function isSettledByUs(history: History, entries: readonly LedgerEntry[], { at, opens }: LedgerEntry): boolean {
  // The refund is booked in the same commit.
  const refund = entries.find((entry) => entry.kind === "refund" && entry.at === at && isAssigned(entry));
  if (!refund || opens?.kind === "ship_exchange") return false;
  const isMade = history.refundIdOf(refund) !== undefined;
  if (opens?.kind === "update_order") return isMade && (history.cancelsUnits?.(refund) ?? false);
  return isMade || refund.errand?.status === "open";
}
