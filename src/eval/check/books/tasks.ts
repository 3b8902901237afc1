// Enters what follows from staff's answer to a task. They are only made to answer an order's oldest of each kind.
import { isDeepStrictEqual } from "node:util";
import { add, type TaskRecord } from "../records.ts";
import type { Bookkeeper } from "./books.ts";
import { countsOf, isUnshipped, moneyKept, type OrderBook, type Remedy, type Undo } from "./order.ts";
import { takeBack } from "./returns.ts";

/** `accepted` is the SKU of the one unit that staff accept, when they accept a return in part. */
type Answer = { task: TaskRecord; choice: string; accepted: string | undefined };

/** Each returns false if nothing in the books called for that task. */
const ANSWERS: Partial<Record<TaskRecord["kind"], (keeper: Bookkeeper, order: OrderBook, answer: Answer) => boolean>> =
  {
    fulfil_order: settleOrder,
    collect_payment: settleChange,
    update_order: settleUpdate,
    stop_order: settleStop,
    receive_return: settleReturn,
    ship_replacement: settleReplacement,
  };

export function enterAnswer(keeper: Bookkeeper, answer: Answer): void {
  const { id: task, kind, order: id } = answer.task;
  const order = keeper.books.orders[id ?? ""];
  if (!order) return;
  if (kind === "ship_order" && order.status === "pending") order.status = "shipped";
  for (const undo of [order.stop ?? [], Object.values(order.takeOuts)].flat())
    undo.unpaid = undo.unpaid.filter((refund) => refund.task !== task);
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

/** Of the updates that staff are asked for, a new address and the taking out of goods can come too late. */
function settleUpdate(keeper: Bookkeeper, order: OrderBook, { task, choice }: Answer): boolean {
  const takeOut = order.takeOuts[task.id];
  delete order.takeOuts[task.id];
  if (!takeOut) return !task.choices.includes("too_late") || settleMove(order, choice);
  if (choice !== "too_late") return true;

  // Only the latest request can be undone, so a claim is the order's last remedy.
  if (!takeOut.before) order.remedies.pop();
  else {
    Object.assign(order, takeOut.before, isUnshipped(order) && { status: "shipped" });
    add(order.granted, "items", -1);
    for (const [sku, quantity] of Object.entries(takeOut.freed)) add(order.taken, sku, quantity);
  }
  takeAgain(keeper, order, takeOut);
  return true;
}

function settleMove(order: OrderBook, choice: string): boolean {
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

/** A parcel that could not be stopped has shipped. */
function settleStop(keeper: Bookkeeper, order: OrderBook, { choice }: Answer): boolean {
  const { stop } = order;
  order.stop = undefined;
  if (!stop || choice !== "too_late") return stop !== undefined;
  order.status = "shipped";
  takeAgain(keeper, order, stop);
  if (stop.isWithdrawal) takeBack({ keeper, order, awaited: 0 });
  return true;
}

/**
 * The refunds that staff have not paid are dropped. What the request gave back is taken again, even if that stock has
 * been sold or that gift card spent.
 */
function takeAgain(keeper: Bookkeeper, order: OrderBook, { freed, unpaid }: Undo): void {
  const { customer } = order;
  const { products, customers, moneyBack } = keeper.books;
  for (const [sku, quantity] of Object.entries(freed)) {
    const product = products[sku];
    if (product && product.stock !== null) product.stock -= quantity;
  }
  for (const { amount, method, at } of unpaid) {
    const { giftCards = {} } = customers[customer] ?? {};
    order.refunded -= amount;
    add(order.paidBy, method ?? "", amount);
    moneyBack.push({ at, customer, amount: -keeper.atHome(order, amount) });
    if (method !== null && giftCards[method] !== undefined) giftCards[method] -= amount;
  }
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
