import { unitsIn } from "../../../shop/decisions/goods.ts";
import type { Goods } from "../../../shop/entry.ts";
import type { LineUnits } from "../../platform.ts";
import type { PlatformOrder } from "../../records.ts";
import { unitsOf } from "../../sync/units.ts";
import type { PlatformTask } from "../connection.ts";
import { linesOf } from "../order-record.ts";

/** The lines that hold these goods. Units that the platform has already refunded are left out. */
export function itemsFor(task: PlatformTask, order: PlatformOrder, goods: readonly Goods[]): LineUnits[] {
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
