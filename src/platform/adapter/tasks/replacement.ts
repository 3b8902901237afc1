// A replacement is a free order on the platform, which staff ship like any other.
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../../base/errors.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { hasOutcome } from "../../error.ts";
import { replacementMark } from "../../marks.ts";
import { replacementNote } from "../../notes.ts";
import type { PlatformOrder } from "../../records.ts";
import { replacementReport } from "../../sync/replacements.ts";
import { moneyRequestSchema, overtaken } from "../../tasks/money.ts";
import { awaiting, giveUp, NOW_UNKNOWN, OPEN, sendOnce, withoutOrder } from "../../tasks/send.ts";
import type { PlatformTask } from "../connection.ts";
import { addressRecord } from "../order-record.ts";
import { checkedOrder, readOrder } from "../orders.ts";
import { allItems } from "./items.ts";
import { findMadeOrder } from "./marked-order.ts";
import { refundedOnPlatform } from "./refund.ts";

export async function attemptReplacement(task: PlatformTask): Promise<TaskReport> {
  const { link, entry } = task;
  if (!task.sent) return create(task);
  const mark = replacementMark(entry);
  const lookFirst = `before you send anything, look in ${link.title} for a free order with the mark ${mark}`;
  try {
    const made = await findMadeOrder(task, mark);
    return made ? reportOn(task, made) : awaiting(task, `it may have been ordered: ${lookFirst}`);
  } catch (error) {
    // Staff must be told what to look for, or the goods could be sent twice.
    const isStillWaiting = !hasOutcome(error, "refused") && awaiting(task).status === "open";
    if (isStillWaiting) throw error;
    return { status: "unknown", cause: `${lookFirst}: ${messageOf(error)}` };
  }
}

async function create(task: PlatformTask): Promise<TaskReport> {
  const { link, entry } = task;
  const order = await readOrder(link, moneyRequestSchema.parse(task.request).order);
  if (!order) return withoutOrder(task);
  if (order.status === "unknown") return giveUp(task, `it was not ordered, since ${NOW_UNKNOWN}`);
  if ((await refundedOnPlatform(task, order)) > 0) return giveUp(task, `it was not ordered, since ${overtaken(task)}`);
  if (!order.address || !isDeepStrictEqual(addressRecord(order.address), task.order.address))
    return giveUp(task, `it was not ordered, since ${link.title} has no address for it, or another`);
  const items = allItems(task, order);
  if (!items)
    return giveUp(task, `it was not ordered, since ${link.title} no longer has all of these items on the order`);

  const note = replacementNote(entry, link.staffLanguage, order.number).trim();
  return sendOnce(
    task,
    async () => link.platform.replace?.(order, { mark: replacementMark(entry), note, items }),
    (made) => (made ? reportOn(task, checkedOrder(made)) : OPEN),
  );
}

function reportOn({ link }: PlatformTask, { ref, number, status, total }: PlatformOrder): TaskReport {
  if (total > 0 && status !== "cancelled")
    return {
      status: "unknown",
      ref,
      cause: `it was made as the order ${number}, which is not free: mend or cancel that`,
    };
  return { ...replacementReport(link, status === "cancelled"), ref };
}
