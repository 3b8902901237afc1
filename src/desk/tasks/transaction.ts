import { MONEY_LOCK } from "../../shop/ledger.ts";
import type { Booking } from "../../shop/tasks/reports.ts";
import type { Desk } from "../desk.ts";

/** Runs `work` on the task as it is now, under the lock on money. Undefined if there is no such task. */
export function withTask<T>(id: string, desk: Desk, work: (booking: Booking) => Promise<T>): Promise<T | undefined> {
  const now = desk.now();
  return desk.store.transaction([MONEY_LOCK], async ({ data }) => {
    const task = await data.assignedTask(id, now);
    return task && work({ task, data, now, connectors: desk.connectors });
  });
}
