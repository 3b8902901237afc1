import type { PlatformOrder } from "../../records.ts";
import { OVERLAP_MS } from "../../sync/catch-up.ts";
import { customerIdOf, type PlatformTask } from "../connection.ts";
import { checkedOrder } from "../orders.ts";

/** The order that a task has made. If its answer was lost, it is among those that have changed since it was sent. */
export async function findMadeOrder(task: PlatformTask, mark: string): Promise<PlatformOrder | undefined> {
  const { link, ref, sent, entry } = task;
  const { orders } = link.platform;
  if (ref !== undefined) return orders.read(ref).then((order) => order && checkedOrder(order));

  const isIt = (order: PlatformOrder) => order.mark === mark && customerIdOf(order.customer) === entry.customerId;
  const since = (sent?.at ?? entry.at) - OVERLAP_MS;
  let cursor: string | null = null;
  do {
    const page = await orders.list({ since, cursor });
    const found = page.records.find(isIt);
    if (found) return checkedOrder(found);
    cursor = page.next;
  } while (cursor !== null);
  return undefined;
}
