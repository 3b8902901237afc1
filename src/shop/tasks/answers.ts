// What staff's answer to a task books in the ledger. Each function returns what the customer is to be told, if anything.
import type { Books } from "../books.ts";
import { givenBack } from "../decisions/change.ts";
import { covers, sharesOf } from "../decisions/payment.ts";
import type { LedgerEntry } from "../entry.ts";
import { isUnsettled, kept, type PresentOrder } from "../ledger.ts";
import { sum } from "../money.ts";
import { type Customer, isUnshipped } from "../records.ts";
import type { Wording } from "../wording.ts";
import { amountOf, type Choice, type TaskDetails } from "./kinds.ts";
import { changeDoneText } from "./notices.ts";

interface Answer {
  task: TaskDetails;
  choice: Choice;
  order: PresentOrder;
  customer: Customer | undefined;
  books: Books;
  wording: Wording;
  /** The order with what has been booked since. */
  reread(): Promise<PresentOrder>;
}

type Notice = Promise<string | undefined>;

export async function bookAnswer(answer: Answer): Notice {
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
      if (choice === "not_done") return notices.changeDropped(order.id);
      return task.entry && changeDoneText(task.entry, order, wording);
    case "fulfil_order":
      return settleChatOrder(answer);
    case "collect_payment":
      return task.entry && settleCharge(answer, task.entry);
    case "receive_return":
      return task.entry && settleReturn(answer, task.entry);
    case "ship_order":
      if (!isUnshipped(order)) return undefined;
      await books.add("shipment", { edit: { from: { status: order.status }, to: { status: "shipped" } } });
      return notices.shipped(order.id);
    case "ship_exchange":
      return choice === "shipped" ? notices.replacementShipped(order.id) : undefined;
    case "check_refund_overlap":
      return settleOverlap(answer);
    default:
      return undefined;
  }
}

async function settleChatOrder(answer: Answer): Notice {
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

async function settleCharge(answer: Answer, change: LedgerEntry): Notice {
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
async function returnLatePayment(answer: Answer, paid: number, method: string | null, paidBefore: number): Notice {
  const { order, books, wording } = answer;
  await books.receive({ method, amount: paid }, paidBefore);
  const amount = Math.min(paid, kept(await answer.reread()));
  const payouts = await books.payBack([{ method, amount }]);
  return amount > 0 ? wording.refund(order.id, payouts) : undefined;
}

async function settleReturn({ choice, order, customer, books, wording }: Answer, request: LedgerEntry): Notice {
  const { notices } = wording.phrases;
  if (choice === "refused") {
    await books.reverse(request);
    return notices.returnRefused(order.id);
  }
  const { id, kind, goods = [], due = 0, method = null } = request;
  const stock = goods.flatMap(({ sku, quantity }) => (sku && choice === "restocked" ? { sku, change: quantity } : []));
  const task = kind === "exchange" ? "ship_exchange" : undefined;
  await books.add("goods_received", { settles: id, goods, stock, task });
  const received = notices.received(order.id);
  if (choice === "already_refunded") return received;

  // If the gift card has been spent in the meantime, staff must have collected the difference another way.
  const isCovered = covers(
    customer?.paymentMethods.find((it) => it.id === method),
    due,
  );
  await books.receive({ method: isCovered ? method : null, amount: Math.max(0, due) }, order.paid);
  const amount = Math.min(-due, kept(order));
  const payouts = await books.payBack([{ method, amount }]);
  return amount > 0 ? `${received} ${wording.refund(order.id, payouts)}` : received;
}

async function settleOverlap({ task, choice, order, books }: Answer): Promise<undefined> {
  // Two imports may each have asked about the same refund, so no more is taken off than Guichet's refunds still add up to.
  const amount = Math.min(task.amount ?? 0, sum(order.entries.map((entry) => entry.refunded)));
  if (choice === "ours" && amount > 0) await books.add("refund_overlap", { refunded: -amount });
}
