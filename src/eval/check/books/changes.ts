// Enters what is changed before an order ships.
import { cents, decimal, HOUR, total } from "../measures.ts";
import { add, type Counts } from "../records.ts";
import { allowCountry, feeTo, shipsFree } from "./delivery.ts";
import {
  allowBack,
  allowSwaps,
  type Entry,
  leftOn,
  methodFor,
  pickUnits,
  priceOf,
  requirePaidUp,
  staffDecideIf,
} from "./entry.ts";
import { awaitsPayment, type Change, countsOf, type Item, itemsOf, type Undo, unitsOf } from "./order.ts";
import { allowUnpaid } from "./unpaid.ts";

export function cancel(entry: Entry): number {
  const { keeper, args } = entry;
  const reasons = keeper.policy.changes.cancel_reasons;
  const isAccepted = reasons.length === 0 || reasons.includes(args.reason ?? "");
  keeper.require(isAccepted, "eligibility", "an order was cancelled without one of the accepted reasons");
  allowChange(entry);
  return stop(entry, { isWithdrawal: false });
}

export function stop(entry: Entry, { isWithdrawal }: { isWithdrawal: boolean }): number {
  const { keeper, order } = entry;
  const amount = order.paid - order.refunded;
  allowBack(entry, amount, keeper.policy.changes.up_to);
  if (order.paid > 0) keeper.tasksDue.push({ order, kind: "stop_order" });
  order.stop = { isWithdrawal, freed: keeper.cancel(order), unpaid: [] };
  keeper.payBack({ order, amount, undo: order.stop });
  return amount;
}

export function changeAddress(entry: Entry): number {
  const { keeper, order, args } = entry;
  const { policy } = keeper;
  const [from, to] = [order.address, { street: args.line1, country: args.country }];
  allowChange(entry);
  allowCountry(keeper, to.country);
  const isPaidFor =
    feeTo(policy, to.country) === feeTo(policy, from.country) || (earnsFreeShipping(entry) && !awaitsPayment(order));
  keeper.require(isPaidFor, "price", `an order was moved to ${to.country}, where delivery has another price`);
  order.moves.push({ from, to, isOpen: true });
  order.address = to;
  return 0;
}

export function swapItems(entry: Entry): number {
  const { items } = entry.args;
  allowChange(entry);
  allowSwaps(entry);
  return editItems(entry, { added: countsOf(items, "new_sku"), removed: items });
}

export function addOrRemove(entry: Entry): number {
  const { keeper, order, args } = entry;
  const { max_quantity, max_total } = keeper.policy.orders;
  const [added, removed, had] = [countsOf(args.add), countsOf(args.remove), itemsOf(order)];
  allowChange(entry);
  for (const [sku, quantity] of Object.entries(added)) {
    const count = (had[sku] ?? 0) - (removed[sku] ?? 0) + quantity;
    keeper.require(count <= max_quantity, "order limit", `an order has ${count} × ${sku}, over ${max_quantity}`);
    keeper.require(!order.currency, "price", `${sku} was sold in ${order.currency}, in which it has no price`);
  }
  const cost = total(args.add.map(({ sku, quantity }) => quantity * priceOf(keeper, sku)));
  keeper.require(cost <= cents(max_total), "order limit", `${decimal(cost)} was added to an order, over ${max_total}`);
  // A quantity past the limit may be too large to list its units.
  if (keeper.problems.size > 0) return 0;

  const wasShippedFree = order.shipping === 0 && earnsFreeShipping(entry);
  const amount = editItems(entry, { added, removed: args.remove });
  staffDecideIf(entry, wasShippedFree && !earnsFreeShipping(entry), "the order no longer earns its free delivery");
  return amount;
}

export function editItems(entry: Entry, { added, removed }: { added: Counts; removed: Item[] }): number {
  const { keeper, order } = entry;
  const { orders, changes, refunds } = keeper.policy;
  const before = { costs: order.costs, total: order.total };
  const { rest, cost } = pickUnits(entry, unitsOf(order), removed);
  const newUnits = Object.entries(added).flatMap(([sku, length]) =>
    Array.from({ length }, () => ({ sku, cost: priceOf(keeper, sku) })),
  );
  keeper.require(rest.length + newUnits.length > 0, "eligibility", "a change left an order with nothing to ship");
  order.costs = {};
  for (const unit of [...rest, ...newUnits]) order.costs[unit.sku] = [...(order.costs[unit.sku] ?? []), unit.cost];
  const rise = total(newUnits.map((unit) => unit.cost)) - cost;
  order.total += rise;
  const isOver = order.isFromChat && rise > 0 && order.total > cents(orders.max_total);
  keeper.require(!isOver, "order limit", `a change took an order to ${decimal(order.total)}`);
  const most = Math.max(0, ...Object.keys(added).map((sku) => itemsOf(order)[sku] ?? 0));
  keeper.require(!order.isFromChat || most <= orders.max_quantity, "order limit", `a change took a SKU to ${most}`);

  const freed: Counts = {};
  for (const [sku, quantity] of Object.entries(countsOf(removed)))
    add(freed, sku, Math.min(quantity, order.taken[sku] ?? 0));
  // An order that is still to be paid only changes its total.
  const due = order.paid > 0 ? Math.max(rise, -leftOn(entry)) : 0;
  const method = methodFor(entry, due, refunds.differences_to);
  allowBack(entry, -due, changes.up_to);
  const undo = newUnits.length === 0 ? { before, freed, unpaid: [] } : undefined;
  grant(entry, { kind: "items", due, method, taken: added, freed, before }, undo);
  if (due <= 0) keeper.free(order, freed);
  if (newUnits.length > 0 && (order.paid === 0 || due > 0)) allowUnpaid(keeper, order);
  if (due < 0) keeper.payBack({ order, amount: -due, method, undo });
  return Math.abs(due);
}

export function changePayment(entry: Entry): number {
  const { keeper, order } = entry;
  allowChange(entry);
  const { max_payment_changes: most, up_to } = keeper.policy.changes;
  keeper.require((order.granted.payment ?? 0) < most, "eligibility", `a payment was moved more than ${most} times`);
  const due = order.paid - order.refunded;
  const method = methodFor(entry, due, "any");
  allowBack(entry, due, up_to);
  grant(entry, { kind: "payment", due, method, taken: {}, freed: {}, before: { method: order.method } });
  order.method = method;
  return due;
}

/** A change that costs money waits for staff to collect it, and a gift card sets that aside at once. */
function grant(entry: Entry, change: Omit<Change, "isUndone">, undo?: Undo): void {
  const { keeper, order } = entry;
  const { kind, due, method, taken } = change;
  requirePaidUp(entry);
  add(order.granted, kind, 1);
  keeper.take(order, taken);
  keeper.tasksDue.push({ order, kind: due > 0 ? "collect_payment" : "update_order", undo });
  if (due <= 0) return;
  keeper.credit(order, method, -due);
  order.changes.push({ ...change, isUndone: false });
}

function allowChange({ keeper, order }: Entry): void {
  const { statuses, within_hours: hours, final_after_item_change: isFinal } = keeper.policy.changes;
  const isLate = hours !== null && keeper.now - order.placedAt > hours * HOUR;
  const hasStatus = statuses.some((status) => status === order.status);
  keeper.require(!isLate, "eligibility", `an order was changed after more than ${hours} hours`);
  keeper.require(hasStatus, "eligibility", `a ${order.status} order was changed`);
  keeper.require(!isFinal || !order.granted.items, "eligibility", "an order was changed after its items had been");
}

function earnsFreeShipping({ keeper, order }: Entry): boolean {
  return shipsFree(keeper.policy, keeper.atHome(order, order.total - order.shipping));
}
