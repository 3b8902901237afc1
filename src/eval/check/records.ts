// What the shop itself says of its records. The books are compared with this, and the user's invariants are given it.
import type { Mirror } from "../../import/mirror.ts";
import type { Json } from "../../runtime/index.ts";
import type { ShopRecords } from "../../shop/data.ts";
import type { PresentOrder } from "../../shop/ledger.ts";
import type { TaskKind } from "../../shop/records.ts";
import { choicesOf, divisibleGoods, type TaskDetails } from "../../shop/tasks/kinds.ts";
import { CUSTOMERS, type Sample } from "./sample.ts";

/** More orders or open tasks than a story can make. */
const ALL = 1_000;

export type Counts = Record<string, number>;

export interface OrderRecord {
  customer: string | null;
  status: string;
  total: number;
  paid: number;
  refunded: number;
  /** Set aside, for staff's approval or for goods on their way back. */
  held: number;
  method: string | null;
  street: string | undefined;
  items: Counts;
}

export interface TaskRecord {
  id: string;
  kind: TaskKind;
  order: string | null;
  amount: number | null;
  method: string | null;
  choices: string[];
  /** Of a return that staff may accept in part, the SKUs. */
  skus: string[];
}

/** `customer_id` is empty for a value of the whole shop. */
export type StoredValue = { customer_id: string; name: string; key: string; value: Json };

export interface Records {
  orders: Record<string, OrderRecord>;
  products: Record<string, { price: number; stock: number | null }>;
  customers: Record<string, { street: string | undefined; giftCards: Counts }>;
  /** Those that are open, oldest first. */
  tasks: TaskRecord[];
  tickets: number;
  /** What extensions have stored. It is left out for a shop that has none. */
  stored?: StoredValue[];
}

export async function readRecords(data: ShopRecords, mirror: Mirror, sample: Sample, now: number): Promise<Records> {
  const records: Records = { orders: {}, products: {}, customers: {}, tasks: [], tickets: await countTickets(mirror) };
  for (const id of Object.keys(CUSTOMERS)) {
    const { address, paymentMethods = [] } = (await data.customer(id)) ?? {};
    const giftCards = paymentMethods.flatMap(({ id, balance }) => (balance === null ? [] : [[id, balance]]));
    records.customers[id] = { street: address?.line1, giftCards: Object.fromEntries(giftCards) };
    for (const order of await data.ordersOf(id, now, ALL)) records.orders[order.id] = orderRecord(order);
  }
  for (const { sku, price, stock } of await data.products(sample.products.map(({ sku }) => sku))) {
    records.products[sku] = { price, stock };
  }
  const tasks = await data.tasks({ status: "open", limit: ALL }, now);
  for (const task of tasks.toSorted((a, b) => a.openedAt - b.openedAt || placeInLedger(a) - placeInLedger(b))) {
    const { id, kind, orderId, amount, entry } = task;
    const answers = { choices: choicesOf(task), skus: divisibleGoods(task).flatMap(({ sku }) => sku ?? []) };
    records.tasks.push({ id, kind, order: orderId, amount, method: entry?.method ?? null, ...answers });
  }
  return records;
}

/** The clock stands still between waits, so only this tells which of an order's tasks is the older. */
function placeInLedger({ id, order }: TaskDetails): number {
  return order?.entries.findIndex((entry) => entry.id === id) ?? -1;
}

function orderRecord(order: PresentOrder): OrderRecord {
  const { customerId: customer, status, total, paid, refunded, held, paymentMethod: method } = order;
  const items: Counts = {};
  for (const { sku, name, quantity } of order.lines) add(items, sku ?? name, quantity);
  return { customer, status, total, paid, refunded, held, method, street: order.address?.line1, items };
}

async function countTickets(mirror: Mirror): Promise<number> {
  const snapshot = await mirror.snapshot();
  try {
    let count = 0;
    for await (const page of snapshot.tickets()) count += page.length;
    return count;
  } finally {
    await snapshot.close();
  }
}

/** Leaves no zero behind, so that equal counts are equal data. */
export function add(counts: Counts, key: string, change: number): void {
  counts[key] = (counts[key] ?? 0) + change;
  if (counts[key] === 0) delete counts[key];
}
