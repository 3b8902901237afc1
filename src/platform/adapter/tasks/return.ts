// A return is opened on the platform, where staff receive it. The task follows it until it ends.
import { DAY_MS, MINUTE_MS } from "../../../base/time.ts";
import { toDecimal } from "../../../shop/money.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { returnNote } from "../../notes.ts";
import type { PlatformOrder } from "../../records.ts";
import { moneyRequestSchema } from "../../tasks/money.ts";
import { awaiting, giveUp, OPEN, sendOnce, withoutOrder } from "../../tasks/send.ts";
import type { PlatformTask } from "../connection.ts";
import { readOrder } from "../orders.ts";
import { madeFor } from "../refunds.ts";
import { allItems } from "./items.ts";
import { isRefundedOnPlatform } from "./refund.ts";

/** By then the calls that began a return have ended, so nobody else is about to finish it. */
const STALLED_MS = MINUTE_MS;
/** How long staff are given to refund goods that they have received. */
const REFUND_DUE_MS = DAY_MS;

export async function attemptReturn(task: PlatformTask): Promise<TaskReport> {
  const { link, entry, currency } = task;
  const { order: id } = moneyRequestSchema.parse(task.request);
  const order = await readOrder(link, id);
  if (!order) return withoutOrder(task);
  const found = await returnReport(task, order);
  if (found) return found;
  if (task.sent) {
    const unfinished = madeFor(link, entry, order.returns);
    if (!unfinished) return awaiting(task);
    const waiting = awaiting(task, `${link.title} has it half made: finish it there, or cancel it`);
    const isStalled = link.now() - unfinished.at >= STALLED_MS;
    if (!isStalled || waiting.status !== "open") return waiting;
  }

  const items = allItems(task, order);
  if (!items) return giveUp(task, `it was not sent, since ${link.title} no longer has all of these items on the order`);
  const note = returnNote(entry, link.staffLanguage, (amount) => `${toDecimal(amount, currency)} ${currency}`);
  const open = async () => link.platform.openReturn?.(order, { note, items });
  const confirm = async () => (await returnReport(task, (await readOrder(link, id)) ?? order)) ?? OPEN;
  return task.sent ? open().then(confirm) : sendOnce(task, open, confirm);
}

/** Undefined while the platform shows no finished return for that task. */
async function returnReport(task: PlatformTask, order: PlatformOrder): Promise<TaskReport | undefined> {
  const { link, entry } = task;
  const ours = madeFor(link, entry, order.returns);
  if (!ours || ours.status === "unfinished") return undefined;
  const { ref, status, receivedAt } = ours;
  if (status === "open") return { ...OPEN, ref };
  if (status === "declined") return { status: "done", ref, isDeclined: true };
  // Among several returns, a refund that staff made could be for another.
  const isRefunded = order.returns?.length === 1 && (await isRefundedOnPlatform(task, order));
  if (entry.due === 0 || isRefunded) return { status: "done", ref };
  if (receivedAt && link.now() - receivedAt < REFUND_DUE_MS) return { ...OPEN, ref };
  return { status: "failed", ref, cause: `${link.title} has received the goods, and shows no refund for them` };
}
