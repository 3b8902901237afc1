// How far each request has really got. The ledger counts a refund or a cancellation from when it is booked, so that
// nothing is given twice. A customer is told that it has happened only once someone has paid it or stopped the parcel.

import type { Goods, LedgerEntry } from "./entry.ts";
import { awaitsStaff, type PresentOrder, partInFiles, requestedEdit, unsettled } from "./ledger.ts";
import { sum } from "./money.ts";
import type { OrderStatus } from "./records.ts";

/** `requested` waits for staff's approval, `approved` for staff to pay it, and `being_paid` for the payment service. */
export const REFUND_STATES = ["requested", "awaiting_return", "approved", "being_paid", "paid"] as const;

export const RETURN_STATES = ["awaiting_items", "received", "partly_accepted", "refused"] as const;
export const SHIPMENT_STATES = ["to_ship", "ordered", "shipped", "not_sent"] as const;

/** `at` is when it came to that state, if that is known. */
type Progress<State> = { state: State; at: number | null };

export type RefundProgress = Progress<(typeof REFUND_STATES)[number]> & { amount: number };
export type ReturnProgress = Progress<(typeof RETURN_STATES)[number]> & { entry: LedgerEntry; goods: Goods[] };
export type ReplacementProgress = Progress<(typeof SHIPMENT_STATES)[number]> & { goods: Goods[] };

/** The cancellation or new address that neither staff nor the shop's own system have confirmed yet. */
export function unconfirmedEdit(order: PresentOrder): LedgerEntry | undefined {
  const withStaff = (kind: LedgerEntry["kind"]) =>
    order.entries.findLast((entry) => entry.kind === kind && awaitsStaff(order, entry));
  const cancellation = order.statusInFiles === "cancelled" ? undefined : withStaff("cancellation");
  return (
    requestedEdit(order) ?? cancellation ?? (order.status === "cancelled" ? undefined : withStaff("address_change"))
  );
}

export function confirmedStatus(order: PresentOrder): OrderStatus {
  const isOnlyRequested = order.status === "cancelled" && unconfirmedEdit(order)?.kind === "cancellation";
  return isOnlyRequested ? order.statusInFiles : order.status;
}

export function isAllPaidBack(order: PresentOrder): boolean {
  return refundsOf(order).every(({ state }) => state === "paid");
}

export function refundsOf(order: PresentOrder): RefundProgress[] {
  const booked = order.entries.filter(({ kind }) => kind === "refund").map((entry) => progressOfRefund(order, entry));
  const counted = sum(booked.map(({ state, amount }) => (state === "being_paid" ? 0 : amount)));
  const all: RefundProgress[] = [
    // The shop's own records give their refunds as one sum, with no date.
    { state: "paid", amount: order.refunded - counted, at: null },
    ...booked,
    ...unsettled(order.entries).map(({ due = 0, at }) => ({ state: "awaiting_return" as const, amount: -due, at })),
    ...order.requests.map(({ amount, askedAt }) => ({ state: "requested" as const, amount, at: askedAt })),
  ];
  return all.filter(({ amount }) => amount > 0);
}

function progressOfRefund(order: PresentOrder, refund: LedgerEntry): RefundProgress {
  const { refunded: amount, at } = refund;
  if (refund.state === "pending") return { state: "being_paid", amount, at };
  if (awaitsStaff(order, refund)) return { state: "approved", amount: amount - partInFiles(order, refund), at };
  return { state: "paid", amount, at: staffAnswerTo(order, refund)?.at ?? refund.errand?.doneAt ?? null };
}

export function returnsOf(order: PresentOrder): ReturnProgress[] {
  const requests = order.entries.filter(({ kind }) => kind === "return" || kind === "exchange");
  return requests.map((entry) => {
    const { goods = [] } = entry;
    const end = order.entries.find(({ settles }) => settles === entry.id);
    if (!end) return { entry, goods, state: "awaiting_items", at: entry.at };
    if (end.kind === "reversal") return { entry, goods, state: "refused", at: end.at };
    const accepted = end.goods ?? goods;
    const count = (all: Goods[]) => sum(all.map(({ quantity }) => quantity));
    return {
      entry,
      goods: accepted,
      state: count(accepted) < count(goods) ? "partly_accepted" : "received",
      at: end.at,
    };
  });
}

/** Free replacements, and those of exchanges whose goods have come back. */
export function replacementsOf(order: PresentOrder): ReplacementProgress[] {
  const isShipment = ({ remedy, opens }: LedgerEntry) => remedy === "replace" || opens?.kind === "ship_exchange";
  return order.entries.filter(isShipment).map((entry) => {
    const { goods = [], errand: assignment } = entry;
    const answer = staffAnswerTo(order, entry);
    if (answer) return { goods, state: answer.closes?.choice === "shipped" ? "shipped" : "not_sent", at: answer.at };
    return { goods, state: assignment?.status === "done" ? "ordered" : "to_ship", at: assignment?.doneAt ?? entry.at };
  });
}

/** Staff have the entry's own task, or the one with which a connector handed it back. */
function staffAnswerTo({ entries }: PresentOrder, { id }: LedgerEntry): LedgerEntry | undefined {
  const tasks = [id, ...entries.flatMap((entry) => (entry.kind === "report" && entry.about === id ? entry.id : []))];
  return entries.findLast(({ kind, closes }) => kind === "task_done" && tasks.includes(closes?.task ?? ""));
}
