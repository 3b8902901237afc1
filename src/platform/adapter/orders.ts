// Brings a platform's orders into the mirror, and says what they show of our tasks.
import type { OrderPatch } from "../../import/source.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import type { PresentOrder } from "../../shop/ledger.ts";
import { orderKey } from "../../shop/records.ts";
import type { TaskUpdate } from "../../shop/tasks/connector.ts";
import type { PlatformOrder } from "../records.ts";
import { type Identity, sortOrders, updatesOn } from "../sync/orders.ts";
import { type Connection, customerIdOf, idFor, refIn } from "./connection.ts";
import { orderRecord } from "./order-record.ts";
import { refundReport } from "./refunds.ts";
import { checked, orderSchema } from "./schemas.ts";

type Reading = { order: PlatformOrder | undefined; updates: TaskUpdate[] };

export async function importOrders(link: Connection, all: PlatformOrder[]): Promise<TaskUpdate[]> {
  for (const order of all) checkedOrder(order);
  const { byId, namesakes, updates } = await sortOrders(link, all, (order) => identityOf(link, order));
  // An entry is booked before the platform hears of it, so all of ours that these orders show are among these.
  const entries = await link.entriesOf([...byId.keys()]);

  const orders: OrderPatch[] = [];
  for (const [id, order] of byId) {
    const ours = entries.filter(({ orderId }) => orderId === id);
    const sale = ours.find(({ placed }) => placed);
    if (sale && !(await isTakenOver(link, order, id))) {
      const hasChanged = order.status === "cancelled" || ours.some(({ edit }) => edit);
      if (hasChanged && sale.errand?.status === "open") updates.push({ task: sale.id });
      continue;
    }
    orders.push(orderRecord(link, order, id, ours));
    const news = {
      ref: idFor(link, order.ref),
      isCancelled: order.status === "cancelled" && !order.shippedAt,
      payment: order.paid > 0 ? order.paid : undefined,
      refundReport: (entry: LedgerEntry) => refundReport(link, order, entry),
    };
    updates.push(...updatesOn(link, ours, news));
  }
  await link.publish({ orders });
  return namesakes.length > 0 ? [...updates, ...(await importOrders(link, namesakes))] : updates;
}

export function checkedOrder(order: PlatformOrder): PlatformOrder {
  return checked(orderSchema, order, `the order ${order?.number}`);
}

/** Reads an order, and brings the mirror up to it. */
async function refreshOrder(link: Connection, ref: string): Promise<Reading> {
  // It must be the shop that this database mirrors, even to say that it has no such order.
  await link.currency();
  const order = await link.platform.orders.read(ref);
  return { order, updates: order ? await importOrders(link, [order]) : [] };
}

/** For the order that a task's request names. */
export async function readOrder(link: Connection, id: string): Promise<PlatformOrder | undefined> {
  return (await refreshOrder(link, refIn(link, id) ?? id)).order;
}

/** For a webhook. The mirror cannot be searched by ref, so a deletion shows at once only if the ref is the number too. */
export async function refreshNamedOrder(link: Connection, ref: string): Promise<TaskUpdate[]> {
  const [namesake] = await link.data.orders([ref], link.now());
  return refreshKnownOrder(link, ref, namesake?.paymentRef === idFor(link, ref) ? namesake : undefined);
}

export async function refreshOwnOrder(link: Connection, typed: string, known: PresentOrder | undefined) {
  const ref = refIn(link, known?.paymentRef);
  if (ref !== undefined) return refreshKnownOrder(link, ref, known);
  const sale = known?.entries.find(({ placed }) => placed);
  if (!sale) return importOrders(link, await search(link, known?.id ?? typed));
  const made = sale.errand?.connector === link.name ? sale.errand.ref : undefined;
  return made === undefined ? [] : (await refreshOrder(link, made)).updates;
}

/** Nothing more can be known of an order that the platform has deleted, so nothing may be done with it. */
async function refreshKnownOrder(link: Connection, ref: string, known: PresentOrder | undefined) {
  const { order, updates } = await refreshOrder(link, ref);
  if (known && !order) {
    const { id, currency = await link.currency() } = known;
    await link.publish({ orders: [{ id, status: "unknown", currency }] });
  }
  return updates;
}

/** Whose each hit is does not matter here: the mirror shows an order only to its own customer. */
async function search({ platform }: Connection, typed: string): Promise<PlatformOrder[]> {
  const key = orderKey(typed);
  const hits = key === "" ? [] : ((await platform.orders.search?.(typed)) ?? []);
  return hits.filter((order) => orderKey(checkedOrder(order).number) === key);
}

/** An order placed in chat stays Guichet's until its customer has paid, or has chosen a way to pay later. */
export function isAwaitingPayment({ paid, paymentLink, status }: PlatformOrder): boolean {
  return paid === 0 && (Boolean(paymentLink) || status === "cancelled");
}

async function isTakenOver(link: Connection, order: PlatformOrder, id: string): Promise<boolean> {
  if (!isAwaitingPayment(order)) return true;
  const [ours] = await link.data.orders([id], link.now());
  return ours?.paymentRef === idFor(link, order.ref);
}

function identityOf(link: Connection, { ref, number, customer, mark, total, status }: PlatformOrder): Identity {
  return {
    ref: idFor(link, ref),
    number,
    customerId: customerIdOf(customer),
    marks: mark ? [mark] : [],
    total,
    isCancelled: status === "cancelled",
  };
}
