// What an order's refunds and returns say of ours, and of those that staff made.
import type { LedgerEntry } from "../../shop/entry.ts";
import { sum, toDecimal } from "../../shop/money.ts";
import type { TaskReport } from "../../shop/tasks/connector.ts";
import type { Link } from "../link.ts";
import { isNoteOf } from "../marks.ts";
import type { PlatformOrder, PlatformRefund } from "../records.ts";

/** The refund or the return that the platform has made for that entry. */
export function madeFor<Made extends { ref: string; note: string | null }>(
  { name }: Link,
  entry: LedgerEntry,
  all: readonly Made[] = [],
): Made | undefined {
  if (entry.errand?.connector !== name) return undefined;
  const { ref } = entry.errand;
  return all.find((made) => (ref ? made.ref === ref : isNoteOf(entry, made.note)));
}

export function refundOf(link: Link, order: PlatformOrder, entry: LedgerEntry): PlatformRefund | undefined {
  if (entry.kind !== "refund") return undefined;
  const marked = madeFor(link, entry, order.refunds);
  if (marked || !awaitsCancellationRefund(link, entry)) return marked;
  return order.refunds.find(({ byCancellation }) => byCancellation);
}

/** Once staff have dropped the entry, a cancellation that they make later is theirs, and so is its refund. */
function awaitsCancellationRefund({ name }: Link, { about, state, errand: assignment }: LedgerEntry): boolean {
  const isUnsent = assignment?.connector === name && !assignment.sent && !assignment.ref;
  return about !== undefined && state !== "failed" && isUnsent;
}

/** Those whose money has gone back, or may have. */
export function paidBack({ refunds }: PlatformOrder): PlatformRefund[] {
  return refunds.filter(({ status }) => status !== "failed");
}

/** What the platform can still refund. */
export function leftOf(order: PlatformOrder): number {
  return Math.max(0, order.paid - sum(paidBack(order).map(({ amount }) => amount)));
}

export function othersRefunds(link: Link, order: PlatformOrder, entries: readonly LedgerEntry[]): PlatformRefund[] {
  const ours = entries.map((entry) => refundOf(link, order, entry));
  return paidBack(order).filter((refund) => !ours.includes(refund));
}

/** Our own refunds are in the ledger, so leaving them out here is what counts them once. */
export function refundedElsewhere(link: Link, order: PlatformOrder, entries: readonly LedgerEntry[]): number {
  return sum(othersRefunds(link, order, entries).map(({ amount }) => amount));
}

/** Undefined while the platform does not say that it has taken the refund on. A line in its books proves nothing. */
export function refundReport(link: Link, order: PlatformOrder, entry: LedgerEntry): TaskReport | undefined {
  const refund = refundOf(link, order, entry);
  if (!refund || refund.status === "booked") return undefined;
  const { ref, status, amount } = refund;
  if (status === "failed") return { status, ref, cause: "the payment provider did not pay it" };
  if (amount !== entry.refunded) {
    const shown = `${toDecimal(amount, order.currency)} ${order.currency}`;
    return { status: "unknown", ref, cause: `${link.title} shows it with another amount: ${shown}` };
  }
  return { status: status === "paid" ? "done" : "open", ref };
}
