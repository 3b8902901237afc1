// What staff's answer to a task books in the ledger. Each function returns what the customer is to be told, if anything.
import type { Books } from "../books.ts";
import { givenBack } from "../decisions/items.ts";
import type { Item } from "../decisions/order.ts";
import { sharesOf } from "../decisions/payment.ts";
import type { LedgerEntry } from "../entry.ts";
import { isUnsettled, kept, type PresentOrder } from "../ledger.ts";
import { sum } from "../money.ts";
import type { Policy } from "../policy.ts";
import { type Customer, isUnshipped } from "../records.ts";
import type { Wording } from "../wording.ts";
import { amountOf, type Choice, type TaskDetails } from "./kinds.ts";
import { changeDoneText } from "./notices.ts";
import { settleReturn, withdrawAfterAll } from "./returns.ts";

export interface Answer {
  task: TaskDetails;
  choice: Choice;
  /** Of a return, those that staff accept. Default: all. */
  items: readonly Item[] | undefined;
  policy: Policy;
  order: PresentOrder;
  customer: Customer | undefined;
  books: Books;
  wording: Wording;
  /** The order with what has been booked since. */
  reread(): Promise<PresentOrder>;
}

type Told = Promise<string | undefined>;

export async function bookAnswer(answer: Answer): Told {
  const { task, choice, order, books, wording } = answer;
  const { notices } = wording.phrases;
  switch (task.kind) {
    case "pay_refund":
    case "settle_refund":
      // The connector's task is now done, and its own notice tells the customer.
      if (choice === "found") return undefined;
      return (choice === "dropped" ? notices.refundDropped : notices.paidBack)(
        order.id,
        wording.money(task.entry?.refunded ?? 0),
      );
    case "settle_change":
      if (choice === "not_done")
        return task.entry?.ground === "withdrawal" ? withdrawAfterAll(answer) : notices.changeDropped(order.id);
      return task.entry && changeDoneText(task.entry, order, wording);
    case "stop_order":
      return task.entry && settleStop(answer, task.entry);
    case "update_order":
      return task.entry && settleUpdate(answer, task.entry);
    case "fulfil_order":
      return settleChatOrder(answer);
    case "collect_payment":
      return task.entry && settleCharge(answer, task.entry);
    case "receive_return":
      return task.entry && settleReturn(answer, task.entry);
    case "ship_order":
      if (!isUnshipped(order)) return undefined;
      await bookShipment(books, order);
      return notices.shipped(order.id);
    case "ship_exchange":
      return choice === "shipped" ? notices.replacementShipped(order.id) : undefined;
    case "ship_replacement":
      if (choice === "shipped") return notices.replacementShipped(order.id);
      if (task.entry) await books.reverse(task.entry);
      return wording.remedies.claim.replacementDropped(order.id);
    case "check_refund_overlap":
      return settleOverlap(answer);
    default:
      return undefined;
  }
}

async function settleStop(answer: Answer, cancellation: LedgerEntry): Told {
  const { choice, order, books, wording } = answer;
  if (choice === "done") return changeDoneText(cancellation, order, wording);
  const uncancelled = await answer.reread();
  if (isUnshipped(uncancelled)) await bookShipment(books, uncancelled);
  return cancellation.ground === "withdrawal" ? withdrawAfterAll(answer) : wording.remedies.tooLateToCancel(order.id);
}

async function settleUpdate(answer: Answer, update: LedgerEntry): Told {
  const { choice, order, books, wording } = answer;
  const isAddress = update.kind === "address_change";
  if (choice === "done") return isAddress ? changeDoneText(update, order, wording) : undefined;
  if (isAddress) return wording.remedies.tooLateToMove(order.id);
  if (isUnshipped(order)) await bookShipment(books, order);
  return wording.remedies.tooLateToRemove(order.id);
}

function bookShipment(books: Books, { status }: PresentOrder): Promise<LedgerEntry> {
  return books.add("shipment", { edit: { from: { status }, to: { status: "shipped" } } });
}

async function settleChatOrder(answer: Answer): Told {
  const { task, choice, order, books, wording } = answer;
  if (choice === "not_paid") {
    if (order.paid > 0 || !isUnshipped(order)) return undefined;
    await books.cancel(order, { reason: "unpaid" });
    return wording.phrases.notices.cancelledUnpaid(order.id);
  }
  const amount = amountOf(task) ?? 0;
  if (order.status === "cancelled") return returnLatePayment(answer, amount, null, order.paid);
  const ships = isUnshipped(order) ? "ship_order" : undefined;
  await books.add("payment", { charged: amount, paidBefore: order.paid, task: ships });
  return wording.phrases.notices.paid(order.id);
}

async function settleCharge(answer: Answer, change: LedgerEntry): Told {
  const { choice, order, books, wording } = answer;
  const { id, kind, due = 0, method = null, paidBefore = order.paid, goods } = change;
  const isOpen = isUnsettled(order, id);
  if (choice === "not_paid" || order.status === "cancelled" || !isOpen) {
    if (isOpen) await books.reverse(change);
    if (choice === "paid") return returnLatePayment(answer, due, method, paidBefore);
    return order.status === "cancelled" ? undefined : wording.phrases.notices.changeUndone(order.id);
  }
  const task = kind === "item_change" ? "update_order" : undefined;
  const others = order.entries.filter((entry) => entry.id !== id);
  const stock = givenBack(others, goods ?? []);
  await books.add("payment", { charged: due, method, paidBefore, settles: id, goods, stock, task });
  if (kind === "payment_change") {
    // Only now that the new method has paid do the earlier ones get their money back.
    const surplus = Math.min(due, kept(await answer.reread()) - due);
    await books.payBack(sharesOf(order, Math.max(0, surplus)));
  }
  return wording.phrases.notices.paid(order.id);
}

/** Staff had collected it before they saw the cancellation. */
async function returnLatePayment(answer: Answer, paid: number, method: string | null, paidBefore: number): Told {
  const { order, books, wording } = answer;
  await books.receive({ method, amount: paid }, paidBefore);
  const amount = Math.min(paid, kept(await answer.reread()));
  const payouts = await books.payBack([{ method, amount }]);
  return amount > 0 ? wording.refund(order.id, payouts) : undefined;
}

async function settleOverlap({ task, choice, order, books }: Answer): Promise<undefined> {
  // Two imports may each have asked about the same refund, so no more is taken off than Guichet's refunds still add up to.
  const amount = Math.min(task.amount ?? 0, sum(order.entries.map((entry) => entry.refunded)));
  if (choice === "ours" && amount > 0) await books.add("refund_overlap", { refunded: -amount });
}
