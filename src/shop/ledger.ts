// What Guichet did is kept apart from the mirror of the shop's records, and the present state is derived from both.
// That is why importing the shop's files again cannot undo a refund or a sale.
import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../base/group.ts";
import { EDITABLE, type Editable, type Goods, type LedgerEntry, type StockMove } from "./entry.ts";
import { type Money, sum } from "./money.ts";
import type { Customer, Order, OrderStatus } from "./records.ts";
import { replacedValue } from "./remedied.ts";

/** The shop's daily limit is one sum, and an import publishes under this lock, so money moves one commit at a time. */
export const MONEY_LOCK = "refunds";

/** The money and the units that a request sets aside while staff decide. Format 1 did not say when it was made. */
export type HeldRequest = { amount: number; goods: Goods[]; askedAt: number | null };

export type Hold = HeldRequest & Money & { id: string; orderId: string; customerId: string; until: number };

export type PresentOrder = Order & {
  /** Promised to the customer and not paid yet: it waits for staff, for returned goods or for the payment service. */
  held: number;
  /** What waits for staff's approval. */
  requests: HeldRequest[];
  /** What the units that were replaced free of charge had cost. That much cannot be refunded as well. */
  replaced: number;
  statusInFiles: OrderStatus;
  /** What the shop's own records show as refunded, which may include refunds that were made here. */
  refundedInFiles: number;
  /** How far its refunds, made or under way, pass what was paid. Only an import can bring that about. */
  overRefunded: number;
  /** Its entries that have not failed, oldest first. */
  entries: LedgerEntry[];
};

export function presentOrder(mirrored: Order, all: readonly LedgerEntry[], requests: HeldRequest[] = []): PresentOrder {
  const entries = all.filter((entry) => entry.state !== "failed");
  const paid = mirrored.paid + totalOf(entries, "charged") - paidInBoth(mirrored, entries);
  const order = { ...mirrored, ...edited(mirrored, entries) };
  const refunded = mirrored.refunded + totalOf(entries, "refunded");
  const beingPaid = totalOf(entries, "refunded", "pending");
  return {
    ...order,
    status: entries.some(({ kind, state }) => kind === "cancellation" && state === "done") ? "cancelled" : order.status,
    paid,
    refunded: Math.min(refunded, paid),
    held: sum(requests.map(({ amount }) => amount)) + promised(entries) + beingPaid,
    requests,
    replaced: replacedValue({ lines: order.lines, entries }),
    statusInFiles: mirrored.status,
    refundedInFiles: mirrored.refunded,
    overRefunded: Math.max(0, refunded + beingPaid - paid),
    entries,
  };
}

export function presentCustomer(mirrored: Customer, all: readonly LedgerEntry[]): Customer {
  const entries = all.filter((entry) => entry.state !== "failed");
  const changes = entries.flatMap((entry) => entry.balances);
  const paymentMethods = mirrored.paymentMethods.map((method) => {
    if (method.balance === null) return method;
    const moved = sum(changes.filter((change) => change.method === method.id).map(({ change }) => change));
    return { ...method, balance: method.balance + moved };
  });
  const moves = entries.filter((entry) => entry.kind === "customer_address");
  return { ...mirrored, ...edited({ address: mirrored.address }, moves), paymentMethods };
}

/**
 * The last edit of a field stands for as long as the shop's files show a value that Guichet has already seen there.
 * So an old file undoes nothing, and a later change in the shop's own system wins.
 */
function edited(mirrored: Partial<Editable>, entries: readonly LedgerEntry[]): Partial<Editable> {
  const standing = EDITABLE.flatMap((field) => {
    const seen = valuesOf(field, entries);
    return seen.some((value) => isDeepStrictEqual(value, mirrored[field])) ? [[field, seen.at(-1)]] : [];
  });
  return Object.fromEntries(standing);
}

/** What a field was before and after each edit, oldest first. An edit that a connector made shows in the mirror. */
export function valuesOf<Field extends keyof Editable>(field: Field, entries: readonly LedgerEntry[]) {
  return entries
    .filter(({ state, errand }) => state === "done" && errand?.status !== "done")
    .flatMap(({ edit }) => (edit?.to[field] === undefined ? [] : [edit.from[field], edit.to[field]]));
}

/** The cancellation or other edit that the shop's own system has been asked for, and has not made yet. */
export function requestedEdit({ entries }: PresentOrder): LedgerEntry | undefined {
  return entries.find(({ edit, state }) => edit && state === "pending");
}

/** Whether the entry gave staff a task that they have not ended. */
export function awaitsStaff({ entries }: PresentOrder, { id, opens }: LedgerEntry): boolean {
  return opens !== undefined && !entries.some(({ closes }) => closes?.task === id);
}

/** A rise of `paid` in the shop's files is taken to be the payments booked here, so that none counts twice. */
export function paidInBoth(mirrored: Order, entries: readonly LedgerEntry[]): number {
  const before = entries.find((entry) => entry.kind === "payment")?.paidBefore ?? mirrored.paid;
  return Math.max(0, Math.min(mirrored.paid - before, totalOf(entries, "charged")));
}

export function totalOf(entries: readonly LedgerEntry[], field: "charged" | "refunded", state = "done"): number {
  return sum(entries.map((entry) => (entry.state === state ? entry[field] : 0)));
}

/** The changes that wait for a payment, and the returns and exchanges that wait for their goods. */
export function unsettled(entries: readonly LedgerEntry[]): LedgerEntry[] {
  return entries.filter(({ id, due }) => due !== undefined && !entries.some((entry) => entry.settles === id));
}

export function isUnsettled(order: PresentOrder, entryId: string): boolean {
  return unsettled(order.entries).some(({ id }) => id === entryId);
}

/** What goes back once returned goods arrive. */
export function promised(entries: readonly LedgerEntry[]): number {
  return sum(unsettled(entries).map(({ due = 0 }) => Math.max(0, -due)));
}

/** The customer's money that the shop still has, promised or not. */
export function kept(order: PresentOrder): number {
  return Math.max(0, order.paid - order.refunded - totalOf(order.entries, "refunded", "pending"));
}

/** What the shop's own system has refunded, apart from the entries here. */
export function refundedOutside(order: PresentOrder): number {
  return order.refunded - totalOf(order.entries, "refunded");
}

/**
 * How much of this refund staff have said that the shop's own files already show. Each such answer is a negative
 * `refund_overlap` entry, and is put down to the order's other refunds first.
 */
export function partInFiles({ entries }: PresentOrder, refund: LedgerEntry): number {
  const others = sum(entries.map((entry) => (entry.id === refund.id ? 0 : entry.refunded)));
  return Math.min(refund.refunded, Math.max(0, -others));
}

export function refundable(order: PresentOrder): number {
  return Math.max(0, order.paid - order.refunded - order.held - order.replaced);
}

/** One move for each SKU whose stock changes. */
export function netMoves(moves: readonly StockMove[]): StockMove[] {
  return [...groupBy(moves, (move) => move.sku)]
    .map(([sku, own]) => ({ sku, change: sum(own.map((move) => move.change)) }))
    .filter((move) => move.change !== 0);
}
