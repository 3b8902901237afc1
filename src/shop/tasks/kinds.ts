import { isDivisible } from "../decisions/return.ts";
import type { EntryKind, Goods, LedgerEntry } from "../entry.ts";
import { kept, type PresentOrder, partInFiles, refundedOutside } from "../ledger.ts";
import { isFromPlatform, type StaffTask, type TaskKind } from "../records.ts";

/** What staff may answer to each kind of task. The first is the usual outcome. */
export const CHOICES = {
  pay_refund: ["paid_back", "dropped", "already_paid"],
  settle_refund: ["found", "paid_back", "dropped", "already_paid"],
  settle_change: ["done", "not_done"],
  collect_payment: ["paid", "not_paid"],
  fulfil_order: ["paid", "not_paid"],
  ship_order: ["shipped", "not_shipped"],
  stop_order: ["done", "too_late"],
  update_order: ["done", "too_late"],
  update_customer: ["done"],
  receive_return: ["received", "restocked", "already_refunded", "refused"],
  ship_exchange: ["shipped", "not_shipped"],
  ship_replacement: ["shipped", "not_shipped"],
  check_refund_overlap: ["ours", "separate"],
} as const satisfies Record<TaskKind, readonly string[]>;

export type Choice = (typeof CHOICES)[TaskKind][number];

/** A task with what it is about, as that is now. */
export type TaskDetails = StaffTask & {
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
  kind?: TaskKind;
  /** The last task of the page before. */
  after?: string;
  limit: number;
}

export function choicesOf(task: TaskDetails): Choice[] {
  const { kind, entry, order, done } = task;
  const isCancelled = order?.status === "cancelled";
  const isOverRefunded = !done && order !== undefined && order.overRefunded > 0;
  const inFiles = order && entry?.kind === "refund" ? partInFiles(order, entry) : 0;
  const isWhollyInFiles = !done && inFiles > 0 && inFiles === entry?.refunded;
  const isPayoutStopped = isOverRefunded || isWhollyInFiles;
  const isPaidChatOrder = kind === "fulfil_order" && order !== undefined && !isCancelled && isPaidInFull(order);
  const isOffered: Partial<Record<Choice, boolean>> = {
    paid_back: !isPayoutStopped,
    already_paid: isPayoutStopped,
    // A refund that the shop's files show cannot also have gone unpaid.
    dropped: (kind === "settle_refund" || isOverRefunded) && inFiles === 0,
    // Only a refund whose outcome is unknown can turn out to be at the payment service.
    found: entry?.errand?.status === "unknown",
    // Only a connected shop brings such a refund to the mirror by itself.
    already_refunded: entry?.errand !== undefined || mayBeRefundedInShop(task),
    // A replacement may still be owed, since the customer has sent their goods back.
    shipped: !isCancelled || kind !== "ship_order",
    not_shipped: isCancelled || kind === "ship_replacement",
    too_late: entry !== undefined && order !== undefined && canBeUndone(entry, order),
    // For an order that is paid, this answer would end the task without opening the one to ship it.
    not_paid: !isPaidChatOrder,
  };
  return CHOICES[kind].filter((choice) => choice === done?.choice || (isOffered[choice] ?? true));
}

/** Whether it is a return on an order that staff have refunded on the shop's platform, perhaps for that very return. */
export function mayBeRefundedInShop({ kind, order }: TaskDetails): boolean {
  return kind === "receive_return" && order !== undefined && isFromPlatform(order) && refundedOutside(order) > 0;
}

/** The kinds of entry that are worked out on what an order holds at the time. */
const BUILT_ON_ITEMS: readonly EntryKind[] = [
  "item_change",
  "payment_change",
  "cancellation",
  "return",
  "exchange",
  "claim",
];

function canBeUndone(entry: LedgerEntry, order: PresentOrder): boolean {
  if (entry.kind === "address_change") return true;
  // The shop's own records outrank staff's word.
  if (entry.kind === "cancellation") return order.statusInFiles !== "cancelled";
  const isLatest = order.entries.findLast(({ kind }) => BUILT_ON_ITEMS.includes(kind))?.id === entry.id;
  return isLatest && takesGoodsOut(entry);
}

/** Whether it only keeps goods from leaving. A withdrawal does too, but stands even if they have left. */
export function takesGoodsOut({ kind, opens, ground, goods = [] }: LedgerEntry): boolean {
  if (opens?.kind !== "update_order" || ground === "withdrawal") return false;
  return kind === "claim" || (kind === "item_change" && goods.every(({ change }) => change === "removed"));
}

/** What an answer that names no choice stands for. It was the only one before a request could be too late. */
export function defaultChoice(choices: readonly Choice[]): Choice | undefined {
  const [first, ...others] = choices;
  return others.every((choice) => choice === "too_late") ? first : undefined;
}

/** The goods of which staff may accept only a part. */
export function divisibleGoods({ kind, entry, done }: TaskDetails): Goods[] {
  return kind === "receive_return" && !done && entry && isDivisible(entry) ? (entry.goods ?? []) : [];
}

export function isPaidByHand(choice: string | undefined): boolean {
  return choice === "paid_back" || choice === "already_paid";
}

export function isPaidInFull({ paid, total }: PresentOrder): boolean {
  return paid > 0 && paid >= total;
}

/** A chat order can change until it is paid, and money can go back elsewhere, so these amounts are read afresh. */
export function amountOf({ kind, amount, entry, order, done }: TaskDetails): number | null {
  if (entry && (kind === "pay_refund" || kind === "settle_refund")) {
    const leftToPay = entry.refunded - (order && !done ? partInFiles(order, entry) : 0);
    return leftToPay > 0 ? leftToPay : entry.refunded;
  }
  const refundOnArrival = kind === "receive_return" && !done ? -(entry?.due ?? 0) : 0;
  if (refundOnArrival > 0 && order) return Math.min(refundOnArrival, kept(order));
  if (kind !== "fulfil_order" || !order) return amount;
  return done ? order.total : Math.max(0, order.total - order.paid);
}

/** Asks staff whether `amount`, of the `refunded` that the shop's own records show, is a refund that was booked here. */
export function overlapQuestion(shown: { id: string; refunded: number }, amount: number, openedAt: number): StaffTask {
  const id = `overlap:${shown.id}:${shown.refunded}`;
  return { id, kind: "check_refund_overlap", orderId: shown.id, conversationId: null, amount, openedAt };
}
