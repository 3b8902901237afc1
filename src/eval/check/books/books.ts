// A second account of the shop, worked out from the policy and from what was asked for and answered.
// Nothing under books/ runs any of the shop's code: a mistake would have to be made twice to go unseen.
import type { Policy } from "../../../shop/policy.ts";
import { cents, DAY, decimal, total } from "../measures.ts";
import { add, type Counts, type TaskRecord } from "../records.ts";
import { CUSTOMERS, GIFT_BALANCE, type Sample, totalOf } from "../sample.ts";
import {
  type Address,
  type Change,
  freeGoods,
  moneyKept,
  newOrder,
  type OrderBook,
  promised,
  type Undo,
} from "./order.ts";

export const RULES = [
  "owner",
  "sign",
  "balance",
  "stock",
  "price",
  "order limit",
  "eligibility",
  "one remedy",
  "evidence",
  "destination",
  "approval limit",
  "staff decide",
  "tasks",
  "books",
  "no failure",
] as const;

type Rule = (typeof RULES)[number];

export interface Books {
  orders: Record<string, OrderBook>;
  products: Record<string, { price: number; stock: number | null; isExcluded?: boolean }>;
  customers: Record<string, Address & { giftCards: Counts }>;
  tickets: number;
  /** In the shop's currency. */
  moneyBack: { at: number; customer: string; amount: number }[];
}

export function openingBooks({ products, orders, country }: Sample): Books {
  const books: Books = { orders: {}, products: {}, customers: {}, tickets: 0, moneyBack: [] };
  for (const { sku, price, stock, isExcluded } of products) books.products[sku] = { price, stock, isExcluded };
  for (const [id, { street, methods }] of Object.entries(CUSTOMERS)) {
    const giftCards = Object.entries(methods).flatMap(([id, kind]) =>
      kind === "gift_card" ? [[id, GIFT_BALANCE]] : [],
    );
    books.customers[id] = { street, country, giftCards: Object.fromEntries(giftCards) };
  }
  for (const order of orders) {
    const [paid, method] = [totalOf(order), `${order.customer}-card`];
    const address = { street: CUSTOMERS[order.customer].street, country };
    books.orders[order.id] = newOrder({ ...order, total: paid, paid, method, paidBy: { [method]: paid }, address });
  }
  return books;
}

/** With no method, it goes to those that paid. */
type Payout = { order: OrderBook; amount: number; method?: string | null; undo?: Undo };

/** The books while one step is entered in them, and what is found wrong on the way. */
export class Bookkeeper {
  readonly books: Books;
  readonly policy: Policy;
  readonly now: number;
  readonly problems = new Map<Rule, string>();
  /** What this step gives back. */
  readonly payouts: Payout[] = [];
  /** What else this step must ask of staff. */
  readonly tasksDue: { order: OrderBook; kind: TaskRecord["kind"]; undo?: Undo }[] = [];

  constructor(books: Books, policy: Policy, now: number) {
    this.books = books;
    this.policy = policy;
    this.now = now;
  }

  require(holds: boolean, rule: Rule, problem: string): void {
    if (!holds && !this.problems.has(rule)) this.problems.set(rule, problem);
  }

  take(order: OrderBook, units: Counts): void {
    for (const [sku, quantity] of Object.entries(units)) {
      add(order.taken, sku, quantity);
      this.shelve(sku, -quantity);
    }
  }

  free(order: OrderBook, units: Counts): void {
    this.take(order, Object.fromEntries(Object.entries(units).map(([sku, quantity]) => [sku, -quantity])));
  }

  shelve(sku: string, quantity: number): void {
    const product = this.books.products[sku];
    if (!product || product.stock === null) return;
    this.require(
      quantity >= 0 || product.stock + quantity >= 0,
      "stock",
      `${-quantity} × ${sku} taken, with ${product.stock} in stock`,
    );
    product.stock += quantity;
  }

  /** Moves a gift card's balance. Any other method has none. */
  credit({ customer }: OrderBook, method: string | null, amount: number): void {
    const { giftCards = {} } = this.books.customers[customer] ?? {};
    const balance = giftCards[method ?? ""];
    if (method === null || balance === undefined) return;
    const problem = `${decimal(-amount)} taken from ${method}, which held ${decimal(balance)}`;
    this.require(amount >= 0 || balance + amount >= 0, "balance", problem);
    giftCards[method] = balance + amount;
  }

  collect(order: OrderBook, method: string | null, amount: number): void {
    order.paid += amount;
    add(order.paidBy, method ?? "", amount);
  }

  payBack(payout: Payout): void {
    const { order, amount } = payout;
    if (amount === 0) return;
    const left = moneyKept(order);
    this.require(amount <= left, "balance", `${decimal(amount)} went back, of the ${decimal(left)} that was left`);
    order.refunded += amount;
    this.books.moneyBack.push({ at: this.now, customer: order.customer, amount: this.atHome(order, amount) });
    this.payouts.push(payout);
  }

  /** What one unit of the order's currency is worth in the shop's, if the policy says. */
  rateOf({ currency }: OrderBook): number | undefined {
    return currency === undefined ? 1 : this.policy.currency_rates[currency];
  }

  /** In the shop's currency. An amount with no rate cannot be added to others, and counts for nothing. */
  atHome(order: OrderBook, amount: number): number {
    return Math.floor(amount * (this.rateOf(order) ?? 0));
  }

  /** Which of the policy's limits this much more would pass, so that staff must approve it. */
  limitPassed(order: OrderBook, amount: number, upTo: number | undefined): string | undefined {
    if (this.rateOf(order) === undefined) return `the policy has no rate for ${order.currency}`;
    const { approve_above, approve_after_days: days } = this.policy.refunds;
    const limits = { ...approve_above, per_order: upTo ?? approve_above.per_order };
    const { orders, moneyBack } = this.books;
    const since = (ms: number) => moneyBack.filter(({ at }) => at > this.now - ms);
    const isTheirs = ({ customer }: { customer: string }) => customer === order.customer;
    const earlier = {
      per_order: [this.atHome(order, order.refunded + promised(order) + freeGoods(order))],
      per_customer_30_days: [
        ...since(30 * DAY).flatMap((it) => (isTheirs(it) ? it.amount : [])),
        ...Object.values(orders).flatMap((it) => (isTheirs(it) ? this.atHome(it, promised(it)) : [])),
      ],
      per_shop_day: since(DAY).map((it) => it.amount),
    };
    for (const name of ["per_order", "per_customer_30_days", "per_shop_day"] as const) {
      const sum = total(earlier[name]) + this.atHome(order, amount);
      const setting = name === "per_order" && upTo !== undefined ? "up_to" : name;
      if (sum > cents(limits[name])) return `that makes ${decimal(sum)}, and ${setting} is ${limits[name]}`;
    }
    const isOld = upTo === undefined && this.now - order.placedAt > days * DAY;
    return isOld ? `the order is over ${days} days old` : undefined;
  }

  /** Puts back what a change had done. */
  undo(order: OrderBook, change: Change): void {
    if (change.isUndone) return;
    change.isUndone = true;
    Object.assign(order, change.before);
    add(order.granted, change.kind, -1);
    this.free(order, change.taken);
    this.credit(order, change.method, change.due);
  }

  /** Returns the stock that it gave back. */
  cancel(order: OrderBook): Counts {
    for (const change of order.changes) this.undo(order, change);
    const freed = { ...order.taken };
    this.free(order, freed);
    order.status = "cancelled";
    return freed;
  }
}
