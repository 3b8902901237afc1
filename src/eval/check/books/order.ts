// One order in the books, and what can be read from it.
import { DAY, total } from "../measures.ts";
import { add, type Counts, type OrderRecord } from "../records.ts";

export type Address = { street: string | undefined; country: string };
export type Item = { sku: string; quantity: number; new_sku?: string };

/** A change that the customer was granted, and has yet to pay for. */
export interface Change {
  kind: "items" | "payment";
  due: number;
  method: string | null;
  taken: Counts;
  /** The stock that it gives back once it is paid for. */
  freed: Counts;
  before: Partial<Pick<OrderBook, "costs" | "total" | "method">>;
  /** A cancellation undoes it, and leaves its task open. */
  isUndone: boolean;
}

/** A withdrawal from goods that have left is a `return`. */
export interface Remedy {
  kind: "return" | "exchange" | "refund" | "replacement" | "goodwill";
  at: number;
  /** `value` is what they cost. In an exchange, it is less what their replacements do. */
  items: (Item & { value: number })[];
  /** Staff have yet to receive the goods, or to send the replacement. */
  isOpen: boolean;
  /** Once the goods are received: from the customer if positive, else to them. */
  due: number;
  method: string | null;
  fee: number;
  /** Whether it gives back what delivery cost. */
  hasDelivery: boolean;
  /** What is missing is counted from an order's last units, since those are the ones that may not have left. */
  isMissing: boolean;
  photos: string[];
}

/** How to take back a request to keep goods from leaving, should it turn out to have come too late. */
export interface Undo {
  isWithdrawal?: boolean;
  /** The order's items before some were taken out. A claim for what had not left has none. */
  before?: Pick<OrderBook, "costs" | "total">;
  freed: Counts;
  /** Its refunds, until staff pay them. */
  unpaid: { task: string; amount: number; method: string | null; at: number }[];
}

export interface OrderBook extends Omit<OrderRecord, "held" | "street" | "items"> {
  customer: string;
  /** Unless it is the shop's. */
  currency?: string;
  placedAt: number;
  shippedAt?: number;
  deliveredAt: number | null;
  isFromChat: boolean;
  /** By SKU, what each of its units cost. */
  costs: Record<string, number[]>;
  shipping: number;
  /** Of an order that has left in part, how many units of each SKU have. */
  shipped?: Counts;
  address: Address;
  firstAddress: Address;
  /** The changes of address that stand, oldest first. One is open until staff have answered it. */
  moves: { from: Address; to: Address; isOpen: boolean }[];
  /** The stock that Guichet took for it, which is all that Guichet may give back. */
  taken: Counts;
  /** What each payment method has given, less what it got back. */
  paidBy: Counts;
  /** How many changes of each kind stand. */
  granted: Partial<Record<Change["kind"], number>>;
  /** Oldest first, as are the remedies that stand. */
  changes: Change[];
  remedies: Remedy[];
  stop?: Undo;
  /** By staff's open task, those that are about only some of its goods. */
  takeOuts: Record<string, Undo>;
}

type Essentials = "customer" | "status" | "placedAt" | "total" | "address" | "costs";

export function newOrder(fields: Pick<OrderBook, Essentials> & Partial<OrderBook>): OrderBook {
  const money = { paid: 0, refunded: 0, shipping: 0, method: null, paidBy: {} };
  const history = { moves: [], taken: {}, granted: {}, changes: [], remedies: [], takeOuts: {} };
  return { ...money, ...history, deliveredAt: null, isFromChat: false, firstAddress: fields.address, ...fields };
}

export function newRemedy(fields: Pick<Remedy, "kind" | "at"> & Partial<Remedy>): Remedy {
  const money = { due: 0, method: null, fee: 0, hasDelivery: false };
  return { ...money, items: [], isOpen: false, isMissing: false, photos: [], ...fields };
}

export function itemsOf({ costs }: OrderBook): Counts {
  return countsOf(Object.entries(costs).map(([sku, units]) => ({ sku, quantity: units.length })));
}

export function countsOf(items: readonly Item[], key: "sku" | "new_sku" = "sku"): Counts {
  const counts: Counts = {};
  for (const { [key]: sku, quantity } of items) if (sku !== undefined) add(counts, sku, quantity);
  return counts;
}

export function isUnshipped({ status }: OrderBook): boolean {
  return status === "pending" || status === "processing";
}

/** What is owed for goods that are on their way back. */
export function promised({ remedies }: OrderBook): number {
  return total(remedies.map(({ isOpen, due }) => (isOpen ? Math.max(0, -due) : 0)));
}

export function awaitsPayment({ changes }: OrderBook): boolean {
  return changes.some(({ isUndone }) => !isUndone);
}

export type Unit = { sku: string; cost: number; hasLeft: boolean };

/** The units that none of those remedies was for. */
export function unitsOf(order: OrderBook, remedies = order.remedies): Unit[] {
  const isOut = !isUnshipped(order) && order.status !== "cancelled";
  const gone = (isMissing: boolean) => countsOf(remedies.flatMap((it) => (it.isMissing === isMissing ? it.items : [])));
  const [first, last] = [gone(false), gone(true)];
  return Object.entries(order.costs).flatMap(([sku, costs]) =>
    costs
      .map((cost, index) => ({ sku, cost, hasLeft: isOut && index < (order.shipped?.[sku] ?? costs.length) }))
      .slice(first[sku] ?? 0, Math.max(0, costs.length - (last[sku] ?? 0))),
  );
}

/** The units that the customer has or will get, free replacements among them. */
export function unitsKept(order: OrderBook): Unit[] {
  return unitsOf(
    order,
    order.remedies.filter(({ kind }) => kind !== "replacement"),
  );
}

/** What the free replacements that the customer keeps are worth. */
export function freeGoods(order: OrderBook): number {
  const replaced = order.remedies.flatMap(({ kind, items }) => (kind === "replacement" ? items : []));
  const values = Object.entries(countsOf(replaced)).map(([sku, count]) => {
    const kept = Math.min(count, unitsKept(order).filter((unit) => unit.sku === sku).length);
    return Math.floor((total(replaced.map((it) => (it.sku === sku ? it.value : 0))) * kept) / count);
  });
  return total(values);
}

/** What was paid, less all that the customer has had back in money and in free goods. */
export function moneyKept(order: OrderBook): number {
  return order.paid - order.refunded - freeGoods(order);
}

/** Delivery goes back once, and only if the customer is left with nothing. */
export function deliveryOwed(order: OrderBook): number {
  const isSpent = order.remedies.some(({ kind, hasDelivery }) => kind === "exchange" || hasDelivery);
  return isSpent || unitsKept(order).length > 0 ? 0 : order.shipping;
}

/** A window runs from delivery. With no such date, it is open only if it would be had the parcel come as it left. */
export function windowOf(order: OrderBook, days: number | null, now: number): "open" | "closed" | "unknown" {
  const from = order.deliveredAt ?? order.shippedAt ?? order.placedAt;
  if (days === null || now <= from + days * DAY) return "open";
  return order.deliveredAt === null ? "unknown" : "closed";
}
