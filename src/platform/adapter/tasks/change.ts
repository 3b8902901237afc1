// Cancellations and new addresses.
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { attemptChange, type Changeable, cancellationReport } from "../../tasks/changes.ts";
import { OPEN, sendOnce } from "../../tasks/send.ts";
import type { PlatformTask } from "../connection.ts";
import { addressRecord } from "../order-record.ts";
import { readOrder } from "../orders.ts";

export function attemptPlatformChange(task: PlatformTask): Promise<TaskReport> {
  const { platform } = task.link;

  async function read(id: string): Promise<Changeable | undefined> {
    const order = await readOrder(task.link, id);
    if (!order) return undefined;
    async function confirmCancellation(): Promise<TaskReport> {
      const after = await read(id);
      return (after && cancellationReport(task, after)) ?? OPEN;
    }
    return {
      status: order.status,
      isCancelled: order.status === "cancelled",
      hasLeft: Boolean(order.shippedAt),
      paid: order.paid,
      address: addressRecord(order.address),
      cancel: () => sendOnce(task, async () => platform.cancel?.(order), confirmCancellation),
      move: (to, confirm) => sendOnce(task, async () => platform.changeAddress?.(order, to), confirm),
    };
  }

  return attemptChange(task, read);
}
