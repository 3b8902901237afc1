// The lines of a platform's order that a task is about.
import { unitsIn } from "../../../shop/decisions/goods.ts";
import type { Goods } from "../../../shop/entry.ts";
import { kept } from "../../../shop/ledger.ts";
import { sum } from "../../../shop/money.ts";
import type { LineUnits, NewRefund } from "../../platform.ts";
import type { PlatformOrder } from "../../records.ts";
import { unitsOf } from "../../sync/units.ts";
import { endsTheSale, moneyRequestSchema, purposeOf } from "../../tasks/money.ts";
import type { PlatformTask } from "../connection.ts";
import { linesOf } from "../order-record.ts";
import { leftOf } from "../refunds.ts";

type RefundItems = Pick<NewRefund, "items" | "shipping" | "restock">;

const NO_ITEMS: RefundItems = { items: [], shipping: 0, restock: false };

/** The lines that hold these goods. Units that the platform has already refunded are left out. */
function itemsFor(task: PlatformTask, order: PlatformOrder, goods: readonly Goods[]): LineUnits[] {
  const take = unitsOf(goods);
  const items = linesOf(order, task.order.entries).map((line) => ({
    line: line.ref,
    quantity: take(line, line.currentQuantity),
  }));
  return items.filter(({ quantity }) => quantity > 0);
}

/** Undefined unless the order still has every unit of the task's goods. */
export function allItems(task: PlatformTask, order: PlatformOrder): LineUnits[] | undefined {
  const { goods = [] } = task.entry;
  const items = itemsFor(task, order, goods);
  return items.length > 0 && unitsIn(items) === unitsIn(goods) ? items : undefined;
}

/** Goods that staff are to hold back are not named, since they take those off the order themselves. */
export function refundItems(task: PlatformTask, order: PlatformOrder): RefundItems {
  const { entry } = task;
  const { goods, isRestocked, asksToStop } = purposeOf(task, moneyRequestSchema.parse(task.request));
  if (goods && asksToStop) return NO_ITEMS;
  if (goods) return { items: itemsFor(task, order, goods), shipping: entry.shipping ?? 0, restock: isRestocked };
  const isLast = kept(task.order) === 0 && entry.refunded === leftOf(order);
  const isCancelled = order.status === "cancelled";
  return isLast && endsTheSale(task, { ...order, isCancelled }) ? remainingItems(task, order) : NO_ITEMS;
}

/** Nothing is restocked: a cancellation has done that already, and otherwise the customer keeps the goods. */
function remainingItems({ entry, order: { entries } }: PlatformTask, order: PlatformOrder): RefundItems {
  const lines = linesOf(order, entries).filter(({ currentQuantity }) => currentQuantity > 0);
  const refunds = entries.filter(({ kind }) => kind === "refund");
  const shippingLeft = Math.max(0, order.shipping - sum(refunds.map(({ shipping = 0 }) => shipping)));
  return {
    items: lines.map(({ ref, currentQuantity }) => ({ line: ref, quantity: currentQuantity })),
    shipping: Math.min(shippingLeft, entry.refunded),
    restock: false,
  };
}
