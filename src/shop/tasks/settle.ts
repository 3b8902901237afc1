// What follows from staff's word on a task. Each function returns what the customer is to be told, if anything.
import type { Books } from "../books.ts";
import { givenBack } from "../decisions/change.ts";
import { covers, sharesOf } from "../decisions/payment.ts";
import { whenDone } from "../errands/news.ts";
import { kept, type LedgerEntry, type PresentOrder, unsettled } from "../ledger.ts";
import { sum } from "../money.ts";
import { type Customer, isUnshipped } from "../records.ts";
import type { Wording } from "../wording.ts";
import { amountOf, type Choice, type TaskFile } from "./kinds.ts";

interface Settlement {
  task: TaskFile;
  choice: Choice;
  order: PresentOrder;
  customer: Customer | undefined;
  books: Books;
  wording: Wording;
  /** The order with what has been booked since. */
  reread(): Promise<PresentOrder>;
}

type Notice = Promise<string | undefined>;

export async function settle(settlement: Settlement): Notice {
  const { task, choice, order, books, wording } = settlement;
  const { notices } = wording.phrases;
  switch (task.kind) {
    case "pay_refund":
    case "settle_refund":
      // The errand is now done, and has news of its own.
      if (choice === "found") return undefined;
      return (choice === "dropped" ? notices.refundDropped : notices.paidBack)(
        order.id,
        wording.money(task.entry?.refunded ?? 0),
      );
    case "settle_change":
      if (choice === "not_done") return notices.changeDropped(order.id);
      return task.entry && whenDone({ entry: task.entry, order }, wording.phrases);
    case "fulfil_order":
      return settleChatOrder(settlement);
    case "collect_payment":
      return task.entry && settleCharge(settlement, task.entry);
    case "receive_return":
      return task.entry && settleReturn(settlement, task.entry);
    case "ship_order":
      if (!isUnshipped(order)) return undefined;
      await books.add("shipment", { edit: { from: { status: order.status }, to: { status: "shipped" } } });
      return notices.shipped(order.id);
    case "ship_exchange":
      return choice === "shipped" ? notices.replacementShipped(order.id) : undefined;
    case "check_refund_overlap":
      return settleOverlap(settlement);
    default:
      return undefined;
  }
}

async function settleChatOrder(settlement: Settlement): Notice {
  const { task, choice, order, books, wording } = settlement;
  if (choice === "not_paid") {
    if (order.paid > 0 || !isUnshipped(order)) return undefined;
    await books.cancel(order, { reason: "unpaid" });
    return wording.phrases.notices.cancelledUnpaid(order.id);
  }
  const amount = amountOf(task) ?? 0;
  if (order.status === "cancelled") return returnLatePayment(settlement, amount, null, order.paid);
  const ships = isUnshipped(order) ? "ship_order" : undefined;
  await books.add("payment", { charged: amount, paidBefore: order.paid, task: ships });
  return wording.phrases.notices.paid(order.id);
}

async function settleCharge(settlement: Settlement, change: LedgerEntry): Notice {
  const { choice, order, books, wording } = settlement;
  const { id, kind, due = 0, method = null, paidBefore = order.paid, goods } = change;
  const isOpen = unsettled(order.entries).some((entry) => entry.id === id);
  if (choice === "not_paid" || order.status === "cancelled" || !isOpen) {
    if (isOpen) await books.reverse(change);
    if (choice === "paid") return returnLatePayment(settlement, due, method, paidBefore);
    return order.status === "cancelled" ? undefined : wording.phrases.notices.changeUndone(order.id);
  }
  const task = kind === "item_change" ? "update_order" : undefined;
  const others = order.entries.filter((entry) => entry.id !== id);
  const stock = givenBack(others, goods ?? []);
  await books.add("payment", { charged: due, method, paidBefore, settles: id, goods, stock, task });
  if (kind === "payment_change") {
    // Only now that the new method has paid do the earlier ones get their money back.
    const surplus = Math.min(due, kept(await settlement.reread()) - due);
    await books.payBack(sharesOf(order, Math.max(0, surplus)));
  }
  return wording.phrases.notices.paid(order.id);
}

/** Staff had collected it before they saw the cancellation. */
async function returnLatePayment(
  settlement: Settlement,
  paid: number,
  method: string | null,
  paidBefore: number,
): Notice {
  const { order, books, wording } = settlement;
  await books.receive({ method, amount: paid }, paidBefore);
  const amount = Math.min(paid, kept(await settlement.reread()));
  const payouts = await books.payBack([{ method, amount }]);
  return amount > 0 ? wording.refund(order.id, payouts) : undefined;
}

async function settleReturn({ choice, order, customer, books, wording }: Settlement, request: LedgerEntry): Notice {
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

  // A gift card that was spent in the meantime cannot be where staff took the difference from.
  const isCovered = covers(
    customer?.paymentMethods.find((it) => it.id === method),
    due,
  );
  await books.receive({ method: isCovered ? method : null, amount: Math.max(0, due) }, order.paid);
  const amount = Math.min(-due, kept(order));
  const payouts = await books.payBack([{ method, amount }]);
  return amount > 0 ? `${received} ${wording.refund(order.id, payouts)}` : received;
}

async function settleOverlap({ task, choice, order, books }: Settlement): Promise<undefined> {
  // Two imports may each have asked about the same refund of ours, which can only have been counted twice once.
  const amount = Math.min(task.amount ?? 0, sum(order.entries.map((entry) => entry.refunded)));
  if (choice === "ours" && amount > 0) await books.add("refund_overlap", { refunded: -amount });
}
