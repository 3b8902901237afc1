import { kept, type LedgerEntry, type PresentOrder } from "../ledger.ts";
import { sum } from "../money.ts";
import type { StaffTask } from "../records.ts";

/** What staff may answer to each kind of task. The first is the usual outcome. */
export const CHOICES = {
  pay_refund: ["paid_back", "dropped", "already_paid"],
  settle_refund: ["found", "paid_back", "dropped", "already_paid"],
  settle_change: ["done", "not_done"],
  collect_payment: ["paid", "not_paid"],
  fulfil_order: ["paid", "not_paid"],
  ship_order: ["shipped", "not_shipped"],
  stop_order: ["done"],
  update_order: ["done"],
  update_customer: ["done"],
  receive_return: ["received", "restocked", "already_refunded", "refused"],
  ship_exchange: ["shipped", "not_shipped"],
  check_refund_overlap: ["ours", "separate"],
} as const satisfies Record<StaffTask["kind"], readonly string[]>;

export type Choice = (typeof CHOICES)[StaffTask["kind"]][number];

/** A task with what it is about, as that is now. */
export type TaskFile = StaffTask & {
  customerId: string | null;
  done: { at: number; by: string; choice: string } | null;
  /** The entry that asked for it. An import's tasks have none. */
  entry: LedgerEntry | undefined;
  /** Why a connector handed it to staff. */
  cause: string | undefined;
  order: PresentOrder | undefined;
  /** The tools of the requests about that order that wait for staff's approval. */
  awaitingApproval: string[];
};

export interface TaskFilter {
  /** Open ones come oldest first, done ones latest first. */
  status: "open" | "done";
  kind?: StaffTask["kind"];
  /** The last task of the page before. */
  after?: string;
  limit: number;
}

export function choicesOf({ kind, entry, order, done }: TaskFile): Choice[] {
  const isCancelled = order?.status === "cancelled";
  const isPayoutStopped = !done && order !== undefined && order.overRefunded > 0;
  // Staff have said that the shop's file shows this refund, so it cannot also have gone unpaid.
  const isInTheFile = sum(order?.entries.map((it) => (it.id === entry?.id ? 0 : it.refunded)) ?? []) < 0;
  const isOffered: Partial<Record<Choice, boolean>> = {
    paid_back: !isPayoutStopped,
    already_paid: isPayoutStopped,
    dropped: (kind === "settle_refund" || isPayoutStopped) && !isInTheFile,
    // Only a refund whose outcome is unknown can turn out to be at the payment service.
    found: entry?.errand?.status === "unknown",
    // Only a connected shop brings such a refund to the mirror by itself.
    already_refunded: entry?.errand !== undefined,
    // A replacement may still be owed, since the customer has sent their goods back.
    shipped: !isCancelled || kind === "ship_exchange",
    not_shipped: isCancelled,
    // It would end the task of a paid order, and open none to ship it.
    not_paid: !(kind === "fulfil_order" && order && !isCancelled && isPaidInFull(order)),
  };
  return CHOICES[kind].filter((choice) => choice === done?.choice || (isOffered[choice] ?? true));
}

export function isPaidByHand(choice: string | undefined): boolean {
  return choice === "paid_back" || choice === "already_paid";
}

export function isPaidInFull({ paid, total }: PresentOrder): boolean {
  return paid > 0 && paid >= total;
}

/** A chat order can change until it is paid, and a return can be refunded elsewhere, so their amounts are read afresh. */
export function amountOf({ kind, amount, entry, order, done }: TaskFile): number | null {
  if (kind === "settle_refund") return entry?.refunded ?? null;
  const refundOnArrival = kind === "receive_return" && !done ? -(entry?.due ?? 0) : 0;
  if (refundOnArrival > 0 && order) return Math.min(refundOnArrival, kept(order));
  if (kind !== "fulfil_order" || !order) return amount;
  return done ? order.total : Math.max(0, order.total - order.paid);
}
