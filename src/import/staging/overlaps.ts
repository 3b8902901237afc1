// A file that raises an order's `refunded` may be showing a refund that was made here. Only staff can tell.
// This runs as the import is published, under the refunds' lock, so a refund booked during the import counts too.

import { groupBy } from "../../base/group.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import { presentOrder } from "../../shop/ledger.ts";
import { sum, toDecimal } from "../../shop/money.ts";
import type { Order, StaffTask } from "../../shop/records.ts";
import { overlapQuestion } from "../../shop/tasks/kinds.ts";
import type { Place } from "../messages/index.ts";
import type { EntriesOf } from "../mirror.ts";
import type { Stage } from "./stage.ts";

const ORDERS_PER_QUERY = 500;

/** An order on which a file leaves less to refund than before: its `refunded` rose, or its `paid` fell. */
export interface ReducedOrder {
  where: Place;
  order: Order;
  /** How much the file adds to its `refunded`. */
  rise: number;
  /** False for an entry that the file is known to include, or to leave out. */
  mayBeInFile(entry: LedgerEntry): boolean;
}

/** Warns of each doubt, and returns the tasks in which staff settle them. */
export async function checkOverlaps(stage: Stage, entriesOf: EntriesOf): Promise<StaffTask[]> {
  const tasks: StaffTask[] = [];
  for (let from = 0; from < stage.reduced.length; from += ORDERS_PER_QUERY) {
    const batch = stage.reduced.slice(from, from + ORDERS_PER_QUERY);
    const booked = groupBy(await entriesOf(batch.map(({ order }) => order.id)), (entry) => entry.orderId);
    for (const reduced of batch) {
      const ours = (booked.get(reduced.order.id) ?? []).filter(({ state }) => state !== "failed");
      warnOfExcess(stage, reduced, ours);
      const task = overlapTask(stage, reduced, ours);
      if (task) tasks.push(task);
    }
  }
  return tasks;
}

function overlapTask(
  { currency, warnings }: Stage,
  { where, order, rise, mayBeInFile }: ReducedOrder,
  ours: LedgerEntry[],
): StaffTask | undefined {
  const amount = Math.min(rise, sum(ours.filter(mayBeInFile).map((entry) => entry.refunded)));
  if (amount <= 0) return undefined;
  warnings.add({ code: "refund_to_check", id: order.id, amount: toDecimal(amount, order.currency ?? currency) }, where);
  return overlapQuestion(order, amount, Date.now());
}

function warnOfExcess({ currency, warnings }: Stage, { where, order }: ReducedOrder, ours: LedgerEntry[]): void {
  const { overRefunded } = presentOrder(order, ours);
  if (overRefunded === 0 || !ours.some((entry) => entry.refunded > 0)) return;
  const amount = toDecimal(overRefunded, order.currency ?? currency);
  warnings.add({ code: "over_refunded", id: order.id, amount }, where);
}
