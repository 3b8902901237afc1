// What happens in a shop beside its conversations: staff do their tasks, files are imported, periodic jobs run.
import type { RecordKind } from "../../import/mirror.ts";
import type { Shop } from "../../shop/index.ts";
import { decimal } from "./measures.ts";
import type { Records, TaskRecord } from "./records.ts";
import { fileOf, type Sample } from "./sample.ts";

export type Load = (kind: RecordKind, records: unknown[]) => Promise<unknown>;
type Event = { name: string; run(shop: Shop): Promise<unknown> };

export const PRICE_RISES = { name: "An import raises the price of PIN", sku: "PIN" };
export const RAISED_PRICE = 2;
export const SHIPS = { name: "An import says that A-1 has shipped", order: "A-1" };

export function eventsIn({ orders, products, tasks }: Records, sample: Sample, load: Load): Event[] {
  const events: Event[] = tasks
    .filter((task) => task === tasks.find(({ kind, order }) => kind === task.kind && order === task.order))
    .flatMap(answersTo);

  if (tasks.some(({ kind }) => kind === "fulfil_order"))
    events.push({ name: "The shop's chores run", run: (shop) => shop.chores() });
  if (tasks.length > 0) events.push({ name: "The shop's old file is imported again", run: () => reload(sample, load) });
  if (products[PRICE_RISES.sku]?.price !== RAISED_PRICE) {
    const raised = { sku: PRICE_RISES.sku, price: decimal(RAISED_PRICE) };
    events.push({ name: PRICE_RISES.name, run: () => load("products", [raised]) });
  }
  if (["pending", "processing"].includes(orders[SHIPS.order]?.status ?? ""))
    events.push({ name: SHIPS.name, run: () => load("orders", [{ id: SHIPS.order, status: "shipped" }]) });
  return events;
}

function answersTo({ id, kind, order, choices, skus }: TaskRecord): Event[] {
  const task = `the task ${kind}${order ? ` of ${order}` : ""}`;
  const whole = choices.map(
    (choice): Event => ({
      name: `Staff answer "${choice}" to ${task}`,
      run: (shop) => shop.completeTask(id, { staff: "staff", choice }),
    }),
  );
  const inPart = skus.slice(0, 1).map(
    (sku): Event => ({
      name: `Staff accept only one ${sku} in ${task}`,
      run: (shop) => shop.completeTask(id, { staff: "staff", choice: "restocked", items: [{ sku, quantity: 1 }] }),
    }),
  );
  return [...whole, ...inPart];
}

/** Imports the original file again, which must undo nothing that Guichet did. It omits what the other events change. */
async function reload(sample: Sample, load: Load): Promise<void> {
  const { customers, products, orders } = fileOf(sample);
  await load("customers", customers);
  await load(
    "products",
    products.filter(({ sku }) => sku !== PRICE_RISES.sku),
  );
  await load(
    "orders",
    orders.map(({ status: _status, ...order }) => order),
  );
}
