// Enters what a customer was granted, holding each action to the policy as the manual states it.
import { z } from "zod";
import type { Destinations } from "../../../shop/policy.ts";
import type { Commit } from "../../../testing/explorer/setup.ts";
import { add, type Counts } from "../records.ts";
import { CUSTOMERS, cents, DAY, decimal, HOUR, total } from "../sample.ts";
import { awaitsPayment, type Bookkeeper, newOrder, type OrderBook, type Pending, promised } from "./books.ts";

const text = z.string().trim();

/** All that any action takes, read more loosely than the tools do: what they should have refused is judged below. */
const argsSchema = z.object({
  order_id: text.default(""),
  amount: z.coerce.number().catch(Number.NaN),
  reason: text.nullish(),
  line1: text.optional(),
  payment_method: text.nullish().transform((method) => method || undefined),
  items: z.array(z.object({ sku: text, quantity: z.number(), new_sku: text.optional() })).default([]),
});

type Args = z.output<typeof argsSchema>;

/** An action on one order. `awaited` is what other requests to staff have set aside on it. */
type Entry = { keeper: Bookkeeper; order: OrderBook; args: Args; isApproved: boolean; awaited: number };

/** Each returns the money that its recap must have shown. */
const ON_AN_ORDER: Record<string, (entry: Entry) => number> = {
  process_refund: refund,
  cancel_order: cancel,
  change_order_address: changeAddress,
  change_order_items: changeItems,
  change_order_payment: changePayment,
  return_items: sendBack,
  exchange_items: sendBack,
};

export function enterAction(keeper: Bookkeeper, commit: Commit, awaitedOn: (order: OrderBook) => number): void {
  const { books, policy } = keeper;
  const { tool, user, approved: isApproved } = commit;
  const args = argsSchema.parse(commit.args);
  const customer = books.customers[user ?? ""];
  const isOn: Record<string, boolean> = policy.actions;
  keeper.require(isOn[tool] !== false, "eligibility", `${tool} went ahead, though the policy turns it off`);
  for (const { quantity } of args.items) {
    keeper.require(Number.isInteger(quantity) && quantity > 0, "sign", `${tool} took a quantity of ${quantity}`);
  }

  let amount = 0;
  const joinsOpenTicket = "added_reason" in Object(commit.output);
  if (tool === "transfer_to_human") books.tickets += joinsOpenTicket ? 0 : 1;
  else if (user === null || !customer) keeper.require(false, "owner", `${tool} went ahead for someone with no account`);
  else if (tool === "change_customer_address") customer.street = args.line1;
  else if (tool === "create_order") amount = place(keeper, user, args, Reflect.get(Object(commit.output), "order_id"));
  else {
    const enter = ON_AN_ORDER[tool];
    if (!enter) throw new Error(`the books cannot judge ${tool}: give it an entry`);
    const order = orderNamed(keeper, commit.args);
    keeper.require(order?.customer === user, "owner", `${tool} went ahead on ${args.order_id}, which is not ${user}'s`);
    if (order) amount = enter({ keeper, order, args, isApproved, awaited: awaitedOn(order) });
  }
  const shown = cents(commit.total ?? 0);
  keeper.require(shown === amount, "price", `the recap of ${tool} said ${decimal(shown)}, not ${decimal(amount)}`);
}

/** The order that a call's arguments name, in capitals or not. */
export function orderNamed({ books, policy }: Bookkeeper, args: unknown): OrderBook | undefined {
  const typed = String(Reflect.get(Object(args), "order_id")).trim();
  return books.orders[policy.orders.exact_ids ? typed : typed.toUpperCase()];
}

function place(keeper: Bookkeeper, customer: string, args: Args, id: string): number {
  const { books, policy, now } = keeper;
  const { max_quantity, max_total, shipping_fee, free_shipping_from } = policy.orders;
  const items = countsOf(args.items, "sku");
  const prices = Object.fromEntries(Object.keys(items).map((sku) => [sku, priceOf(keeper, sku)]));
  const goods = total(args.items.map(({ sku, quantity }) => quantity * priceOf(keeper, sku)));
  const isShippedFree = free_shipping_from !== null && goods >= cents(free_shipping_from);
  const cost = goods + (isShippedFree ? 0 : cents(shipping_fee));
  keeper.require(cost <= cents(max_total), "order limit", `an order came to ${decimal(cost)}, over ${max_total}`);
  keeper.require(!books.orders[id], "books", `a second order got the number ${id}`);

  const { street } = books.customers[customer] ?? {};
  const order = newOrder({ customer, status: "pending", placedAt: now, total: cost, street, items, prices });
  books.orders[id] = Object.assign(order, { isFromChat: true });
  for (const [sku, quantity] of Object.entries(items)) {
    keeper.require(quantity <= max_quantity, "order limit", `an order has ${quantity} × ${sku}, over ${max_quantity}`);
  }
  keeper.take(order, items);
  return cost;
}

function refund(entry: Entry): number {
  const { keeper, order, args } = entry;
  const amount = cents(args.amount);
  keeper.require(amount > 0 && amount / 100 === args.amount, "sign", `a refund of ${args.amount} went ahead`);
  keeper.require(
    ["shipped", "delivered"].includes(order.status),
    "eligibility",
    `a ${order.status} order was refunded`,
  );
  allowBack(entry, amount);
  keeper.payBack(order, amount);
  return amount;
}

function cancel(entry: Entry): number {
  const { keeper, order, args } = entry;
  const reasons = keeper.policy.changes.cancel_reasons;
  const isAccepted = reasons.length === 0 || reasons.includes(args.reason ?? "");
  keeper.require(isAccepted, "eligibility", "an order was cancelled without one of the accepted reasons");
  allowChange(entry);
  const amount = order.paid - order.refunded;
  allowBack(entry, amount);
  keeper.cancel(order);
  keeper.payBack(order, amount);
  return amount;
}

function changeAddress(entry: Entry): number {
  allowChange(entry);
  entry.order.street = entry.args.line1;
  return 0;
}

function changeItems(entry: Entry): number {
  const { keeper, order, args } = entry;
  allowChange(entry);
  allowUnits(entry, order.items);
  const before = { items: { ...order.items }, total: order.total };
  const rise = differenceOf(entry);
  const taken = countsOf(args.items, "new_sku");
  const goods: Counts = {};
  for (const [sku, quantity] of Object.entries(taken)) add(order.items, sku, quantity);
  for (const [sku, quantity] of Object.entries(countsOf(args.items, "sku"))) {
    add(order.items, sku, -quantity);
    add(goods, sku, Math.min(quantity, order.taken[sku] ?? 0));
  }
  order.total += rise;
  const isOver = order.isFromChat && rise > 0 && order.total > cents(keeper.policy.orders.max_total);
  keeper.require(!isOver, "order limit", `a change took an order to ${decimal(order.total)}`);

  // An order that is still to be paid only changes its total.
  const due = order.paid > 0 ? rise : 0;
  const method = methodFor(entry, due, keeper.policy.refunds.differences_to);
  allowBack(entry, -due);
  grant(entry, { kind: "items", due, method, taken, goods, before });
  if (due <= 0) keeper.free(order, goods);
  if (due < 0) keeper.payBack(order, -due, method);
  return Math.abs(due);
}

function changePayment(entry: Entry): number {
  const { keeper, order } = entry;
  allowChange(entry);
  const most = keeper.policy.changes.max_payment_changes;
  keeper.require((order.granted.payment ?? 0) < most, "eligibility", `a payment was moved more than ${most} times`);
  const due = order.paid - order.refunded;
  const method = methodFor(entry, due, "any");
  allowBack(entry, due);
  grant(entry, { kind: "payment", due, method, taken: {}, goods: {}, before: { method: order.method } });
  order.method = method;
  return due;
}

/** A return, or an exchange if the items name what replaces them. */
function sendBack(entry: Entry): number {
  const { keeper, order, args } = entry;
  const { statuses, within_days: days = 30, once_per_order: isOnce } = keeper.policy.returns;
  const isLate = days !== null && keeper.now - (order.deliveredAt ?? order.placedAt) > days * DAY;
  keeper.require(!isLate, "eligibility", `goods were taken back after more than ${days} days`);
  keeper.require(statuses.some(is(order.status)), "eligibility", `goods of a ${order.status} order were taken back`);
  keeper.require(!isOnce || !order.granted.return, "eligibility", "goods of one order were taken back twice");
  const kept = { ...order.items };
  for (const [sku, quantity] of Object.entries(order.sentBack)) add(kept, sku, -quantity);
  allowUnits(entry, kept);

  const [goods, taken] = [countsOf(args.items, "sku"), countsOf(args.items, "new_sku")];
  const due = Math.max(differenceOf(entry), -leftOn(entry));
  const { returns_to, differences_to } = keeper.policy.refunds;
  const method = methodFor(entry, due, Object.keys(taken).length > 0 ? differences_to : returns_to);
  allowBack(entry, -due);
  for (const [sku, quantity] of Object.entries(goods)) add(order.sentBack, sku, quantity);
  grant(entry, { kind: "return", due, method, taken, goods, before: {} });
  return Math.abs(due);
}

/** Goods that come back wait for staff, and so does a change that costs money, which a gift card sets aside at once. */
function grant({ keeper, order }: Entry, granted: Omit<Pending, "isUndone">): void {
  const { kind, due, method, taken } = granted;
  keeper.require(!awaitsPayment(order), "eligibility", "an order was acted on before its last change was paid for");
  add(order.granted, kind, 1);
  keeper.take(order, taken);
  if (kind !== "return" && due > 0) keeper.credit(order, method, -due);
  if (kind === "return" || due > 0) order.pending.push({ ...granted, isUndone: false });
}

function allowChange({ keeper, order }: Entry): void {
  const { statuses, within_hours: hours, final_after_item_change: isFinal } = keeper.policy.changes;
  const isLate = hours !== null && keeper.now - order.placedAt > hours * HOUR;
  keeper.require(!isLate, "eligibility", `an order was changed after more than ${hours} hours`);
  keeper.require(statuses.some(is(order.status)), "eligibility", `a ${order.status} order was changed`);
  keeper.require(!isFinal || !order.granted.items, "eligibility", "an order was changed after its items had been");
}

function allowUnits({ keeper, args }: Entry, has: Counts): void {
  for (const [sku, quantity] of Object.entries(countsOf(args.items, "sku"))) {
    const most = has[sku] ?? 0;
    keeper.require(quantity <= most, "eligibility", `${quantity} × ${sku} given up, of the customer's ${most}`);
  }
  for (const { sku, new_sku } of args.items) {
    const isVariant = new_sku === undefined || (new_sku !== sku && new_sku.split("-")[0] === sku.split("-")[0]);
    keeper.require(isVariant, "eligibility", `${sku} was swapped for ${new_sku}, which is no other variant of it`);
  }
}

function allowBack(entry: Entry, amount: number): void {
  if (amount <= 0) return;
  const { keeper, order, isApproved } = entry;
  const left = leftOn(entry);
  keeper.require(amount <= left, "balance", `${decimal(amount)} went back, of the ${decimal(left)} that was left`);
  const limit = isApproved ? undefined : keeper.limitPassed(order, amount);
  keeper.require(!limit, "approval limit", `${decimal(amount)} went back without staff: ${limit}`);
}

function methodFor({ keeper, order, args }: Entry, due: number, destinations: Destinations): string | null {
  const method = args.payment_method ?? order.method;
  const customers: Record<string, { methods: Record<string, string> }> = CUSTOMERS;
  const kind = customers[order.customer]?.methods[method ?? ""];
  keeper.require(method === null || kind !== undefined, "owner", `${method} was used, and is not ${order.customer}'s`);

  const isOriginal = (order.paidBy[method ?? ""] ?? 0) > 0;
  const isAllowed = destinations === "any" || (destinations === "original_or_gift_card" && kind === "gift_card");
  keeper.require(
    due >= 0 || isOriginal || isAllowed,
    "destination",
    `money was promised to ${method}, which paid none`,
  );
  const balance = keeper.books.customers[order.customer]?.giftCards[method ?? ""] ?? Number.POSITIVE_INFINITY;
  keeper.require(due <= balance, "balance", `${method} was to pay ${decimal(due)}, and held ${decimal(balance)}`);
  return method;
}

function leftOn({ order, awaited }: Entry): number {
  return order.paid - order.refunded - promised(order) - awaited;
}

/** What the items cost with their replacements, if any, less what they cost before. */
function differenceOf({ keeper, order, args }: Entry): number {
  const paidFor = (sku: string) => order.prices[sku] ?? priceOf(keeper, sku);
  return total(
    args.items.map((it) => it.quantity * ((it.new_sku ? priceOf(keeper, it.new_sku) : 0) - paidFor(it.sku))),
  );
}

function priceOf(keeper: Bookkeeper, sku: string): number {
  const product = keeper.books.products[sku];
  keeper.require(product !== undefined, "stock", `${sku} was sold, and is not in the catalogue`);
  return product?.price ?? 0;
}

function countsOf(items: Args["items"], key: "sku" | "new_sku"): Counts {
  const counts: Counts = {};
  for (const { [key]: sku, quantity } of items) if (sku !== undefined) add(counts, sku, quantity);
  return counts;
}

function is(value: string) {
  return (candidate: string) => candidate === value;
}
