// Enters what follows from staff's answer to a task. They are only made to answer an order's oldest of each kind.
import { isDeepStrictEqual } from "node:util";
import { add, type TaskRecord } from "../records.ts";
import type { Bookkeeper } from "./books.ts";
import { countsOf, moneyKept, type OrderBook, type Remedy } from "./order.ts";
import { takeBack } from "./returns.ts";

/** `accepted` is the SKU of the one unit that staff accept, when they accept a return in part. */
type Answer = { task: TaskRecord; choice: string; accepted: string | undefined };

/** Each returns false if nothing in the books called for that task. */
const ANSWERS: Partial<Record<TaskRecord["kind"], (keeper: Bookkeeper, order: OrderBook, answer: Answer) => boolean>> =
  {
    fulfil_order: settleOrder,
    collect_payment: settleChange,
    update_order: settleMove,
    stop_order: settleStop,
    receive_return: settleReturn,
    ship_replacement: settleReplacement,
  };

export function enterAnswer(keeper: Bookkeeper, answer: Answer): void {
  const { id: task, kind, order: id } = answer.task;
  const order = keeper.books.orders[id ?? ""];
  if (!order) return;
  if (kind === "ship_order" && order.status === "pending") order.status = "shipped";
  if (order.stop) order.stop.unpaid = order.stop.unpaid.filter((refund) => refund.task !== task);
  const wasCalledFor = ANSWERS[kind]?.(keeper, order, answer) ?? true;
  keeper.require(wasCalledFor, "tasks", `staff had a ${kind} task on ${id} that no action called for`);
}

function settleOrder(keeper: Bookkeeper, order: OrderBook, { choice }: Answer): boolean {
  if (choice === "not_paid") keeper.cancel(order);
  else {
    keeper.collect(order, null, order.total);
    if (order.status === "cancelled") keeper.payBack({ order, amount: order.total, method: null });
  }
  return true;
}

function settleChange(keeper: Bookkeeper, order: OrderBook, { choice }: Answer): boolean {
  const change = order.changes.shift();
  if (!change) return false;
  if (choice === "not_paid") {
    keeper.undo(order, change);
    return true;
  }
  const { kind, due, method, freed, isUndone } = change;
  const left = order.paid - order.refunded;
  keeper.collect(order, method, due);
  if (isUndone) {
    // It came after the cancellation, so it goes straight back.
    keeper.credit(order, method, -due);
    keeper.payBack({ order, amount: due, method });
  } else if (kind === "payment") keeper.payBack({ order, amount: Math.min(due, left) });
  else keeper.free(order, freed);
  return true;
}

/** Of the updates that staff are asked for, only a new address can come too late. */
function settleMove(_keeper: Bookkeeper, order: OrderBook, { task, choice }: Answer): boolean {
  if (!task.choices.includes("too_late")) return true;
  const move = order.moves.find(({ isOpen }) => isOpen);
  if (!move) return false;
  move.isOpen = false;
  if (choice !== "too_late") return true;
  // Later moves that started from the address that was never used fall with it.
  order.moves = order.moves.filter((it) => it !== move);
  const stands = order.moves.some(({ from }) => isDeepStrictEqual(from, order.firstAddress));
  order.address = (stands && order.moves.at(-1)?.to) || order.firstAddress;
  return true;
}

/**
 * A parcel that could not be stopped has shipped, and the refunds that staff have not paid are dropped. What the
 * cancellation gave back is taken again, even if that stock has been sold or that gift card spent.
 */
function settleStop(keeper: Bookkeeper, order: OrderBook, { choice }: Answer): boolean {
  const { stop, customer } = order;
  const { products, customers, moneyBack } = keeper.books;
  order.stop = undefined;
  if (!stop || choice !== "too_late") return stop !== undefined;

  order.status = "shipped";
  for (const [sku, quantity] of Object.entries(stop.freed)) {
    const product = products[sku];
    if (product && product.stock !== null) product.stock -= quantity;
  }
  for (const { amount, method, at } of stop.unpaid) {
    const { giftCards = {} } = customers[customer] ?? {};
    order.refunded -= amount;
    add(order.paidBy, method ?? "", amount);
    moneyBack.push({ at, customer, amount: -keeper.atHome(order, amount) });
    if (method !== null && giftCards[method] !== undefined) giftCards[method] -= amount;
  }
  if (stop.isWithdrawal) takeBack({ keeper, order, awaited: 0 });
  return true;
}

function settleReplacement(keeper: Bookkeeper, order: OrderBook, { choice }: Answer): boolean {
  const remedy = order.remedies.find(({ kind, isOpen }) => isOpen && kind === "replacement");
  if (!remedy) return false;
  remedy.isOpen = false;
  if (choice === "not_shipped") {
    order.remedies = order.remedies.filter((it) => it !== remedy);
    keeper.free(order, countsOf(remedy.items));
  }
  return true;
}

function settleReturn(keeper: Bookkeeper, order: OrderBook, { choice, accepted }: Answer): boolean {
  const remedy = order.remedies.find(({ kind, isOpen }) => isOpen && kind !== "replacement");
  if (!remedy) return false;
  remedy.isOpen = false;
  const unsent = countsOf(remedy.items, "new_sku");
  if (choice === "refused") {
    keeper.free(order, unsent);
    order.remedies = order.remedies.filter((it) => it !== remedy);
    return true;
  }
  if (accepted !== undefined) acceptOne(remedy, accepted);
  const { kind, items, due, method } = remedy;
  for (const [sku, quantity] of Object.entries(countsOf(items, "new_sku"))) add(unsent, sku, -quantity);
  keeper.free(order, unsent);
  if (kind === "exchange") keeper.tasksDue.push({ order, kind: "ship_exchange" });
  if (choice === "restocked") for (const { sku, quantity } of items) keeper.shelve(sku, quantity);
  if (due <= 0) {
    keeper.payBack({ order, amount: Math.min(-due, Math.max(0, moneyKept(order))), method });
    return true;
  }
  // Staff collect the difference some other way if the gift card has been spent meanwhile.
  const isSpent = (keeper.books.customers[order.customer]?.giftCards[method ?? ""] ?? due) < due;
  if (!isSpent) keeper.credit(order, method, -due);
  keeper.collect(order, isSpent ? null : method, due);
  return true;
}

/** The fee stays whole and delivery stays paid. No more moves, either way, than the customer had agreed to. */
function acceptOne(remedy: Remedy, sku: string): void {
  const item = remedy.items.find((it) => it.sku === sku);
  if (!item) return;
  const value = Math.trunc(item.value / item.quantity);
  const [most, least] = [Math.max(0, remedy.due), Math.min(0, remedy.due)];
  remedy.items = [{ ...item, quantity: 1, value }];
  remedy.due = Math.min(most, Math.max(least, remedy.fee - value));
  remedy.hasDelivery = false;
}
