// Enters returns, exchanges and withdrawals.
import { cents, DAY, total } from "../measures.ts";
import type { Bookkeeper } from "./books.ts";
import { editItems, stop } from "./changes.ts";
import {
  allowBack,
  allowSwaps,
  allowUnseen,
  type Entry,
  leftOn,
  methodFor,
  pickUnits,
  priceOf,
  requirePaidUp,
  staffDecideIf,
} from "./entry.ts";
import {
  countsOf,
  deliveryOwed,
  freeGoods,
  type Item,
  isUnshipped,
  newRemedy,
  type OrderBook,
  unitsKept,
  unitsOf,
  windowOf,
} from "./order.ts";

/** A return, or an exchange if the items name what replaces them. */
export function sendBack(entry: Entry): number {
  const { keeper, order, args } = entry;
  const { returns, refunds } = keeper.policy;
  const isExchange = args.items.some(({ new_sku }) => new_sku !== undefined);
  allowSendingBack(entry);
  allowSwaps(entry);
  const withCustomer = unitsOf(order).filter(({ hasLeft }) => hasLeft);
  const { items: old, cost } = pickUnits(entry, withCustomer, args.items);
  const items = old.map((it) => ({
    ...it,
    value: it.value - (it.new_sku ? it.quantity * priceOf(keeper, it.new_sku) : 0),
  }));

  const fee = isExchange
    ? feeOn(keeper, order, returns.exchange_fee)
    : Math.min(cost, feeOn(keeper, order, returns.fee));
  const due = Math.max(fee - total(items.map(({ value }) => value)), -leftOn(entry));
  const method = methodFor(entry, due, isExchange ? refunds.differences_to : refunds.returns_to);
  allowBack(entry, -due, returns.up_to);
  keeper.take(order, countsOf(items, "new_sku"));
  const kind = isExchange ? "exchange" : "return";
  order.remedies.push(newRemedy({ kind, at: keeper.now, items, isOpen: true, due, method, fee }));
  keeper.tasksDue.push({ order, kind: "receive_return" });
  return Math.abs(due);
}

/** One of the policy's fees in the order's currency. With no rate, there is none. */
export function feeOn(keeper: Bookkeeper, order: OrderBook, fee: number): number {
  const rate = keeper.rateOf(order);
  return rate === undefined ? 0 : cents(fee / rate);
}

function allowSendingBack(entry: Entry): void {
  const { keeper, order, args } = entry;
  const { statuses, within_days: days = 30, once_per_order: isOnce } = keeper.policy.returns;
  const window = windowOf(order, days, keeper.now);
  keeper.require(window !== "closed", "eligibility", `goods were taken back after more than ${days} days`);
  staffDecideIf(entry, window === "unknown", "the date of delivery is unknown");
  const hasStatus = statuses.some((status) => status === order.status.replace("partly_", ""));
  keeper.require(hasStatus, "eligibility", `goods of a ${order.status} order were taken back`);
  const isFirst = !order.remedies.some(({ kind }) => kind === "return" || kind === "exchange");
  keeper.require(!isOnce || isFirst, "eligibility", "goods of one order were taken back twice");
  const excluded = excludedAmong(keeper, args.items);
  keeper.require(!excluded, "eligibility", `${excluded} was taken back, though the policy excludes it`);
  requirePaidUp(entry);
}

export function withdraw(entry: Entry): number {
  const { keeper, order, args } = entry;
  const { policy, now } = keeper;
  keeper.require(order.status !== "cancelled", "eligibility", "a cancelled order was withdrawn from");
  const items = args.items.length > 0 ? args.items : allKept(order);
  const excluded = excludedAmong(keeper, items);
  staffDecideIf(entry, excluded !== undefined, `the policy excludes ${excluded}`);
  if (isUnshipped(order)) {
    const isWhole = pickUnits(entry, unitsOf(order), items).rest.length === 0;
    return isWhole ? stop(entry, { isWithdrawal: true }) : editItems(entry, { added: {}, removed: items });
  }

  // The period ends with its last day, whatever the hour of delivery.
  const window = windowOf(order, policy.withdrawal?.days ?? null, now - (now % DAY));
  staffDecideIf(entry, order.status === "partly_shipped", "part of the order has yet to leave");
  staffDecideIf(entry, window !== "open", window === "closed" ? "it came late" : "the date of delivery is unknown");
  keeper.require(items.length > 0, "one remedy", "an order was withdrawn from with nothing left of it");
  requirePaidUp(entry);
  const before = structuredClone(order);
  const amount = takeBack(entry, items);
  staffDecideIf(entry, freeGoods(order) < freeGoods(before), "it takes back a free replacement");
  allowUnseen({ ...entry, order: before }, amount, policy.returns.up_to);
  return amount;
}

/** The return that a withdrawal makes: there is no fee, and delivery goes back with the last unit. */
export function takeBack(entry: Pick<Entry, "keeper" | "order" | "awaited">, asked = allKept(entry.order)): number {
  const { keeper, order } = entry;
  const { items, cost } = pickUnits(entry, unitsKept(order), asked);
  const remedy = newRemedy({ kind: "return", at: keeper.now, items, isOpen: true, method: order.method });
  order.remedies.push(remedy);
  const amount = Math.min(cost + deliveryOwed(order), leftOn(entry));
  Object.assign(remedy, { due: -amount, hasDelivery: amount > cost });
  keeper.tasksDue.push({ order, kind: "receive_return" });
  return amount;
}

function allKept(order: OrderBook): Item[] {
  const counts = countsOf(unitsKept(order).map(({ sku }) => ({ sku, quantity: 1 })));
  return Object.entries(counts).map(([sku, quantity]) => ({ sku, quantity }));
}

function excludedAmong({ books }: Bookkeeper, items: readonly Item[]): string | undefined {
  return items.find(({ sku }) => books.products[sku]?.isExcluded)?.sku;
}
