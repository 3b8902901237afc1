// A return is opened on the platform, where staff receive it. The task follows it until it ends.
import { DAY_MS, MINUTE_MS } from "../../../base/time.ts";
import { toDecimal } from "../../../shop/money.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { returnNote } from "../../notes.ts";
import type { LineUnits } from "../../platform.ts";
import type { PlatformOrder } from "../../records.ts";
import { moneyRequestSchema } from "../../tasks/money.ts";
import { awaiting, giveUp, NOW_UNKNOWN, OPEN, sendOnce, withoutOrder } from "../../tasks/send.ts";
import type { PlatformTask } from "../connection.ts";
import { readOrder } from "../orders.ts";
import { madeFor } from "../refunds.ts";
import { allItems } from "./items.ts";
import { refundedOnPlatform } from "./refund.ts";

/** By then the calls that began a return have ended, so nobody else is about to finish it. */
const STALLED_MS = MINUTE_MS;
/** How long staff are given to refund goods that they have received. */
const REFUND_DUE_MS = DAY_MS;

export async function attemptReturn(task: PlatformTask): Promise<TaskReport> {
  const order = await orderOf(task);
  if (!order) return withoutOrder(task);
  const found = await returnReport(task, order);
  if (found) return found;
  if (task.sent) return afterSending(task, order);

  if (order.status === "unknown") return giveUp(task, `it was not sent, since ${NOW_UNKNOWN}`);
  const items = allItems(task, order);
  if (!items)
    return giveUp(task, `it was not sent, since ${task.link.title} no longer has all of these items on the order`);
  return sendOnce(
    task,
    () => open(task, order, items),
    () => confirm(task),
  );
}

/** The mark is taken already, so a lease keeps two attempts from both finishing a return that was left half made. */
async function afterSending(task: PlatformTask, order: PlatformOrder): Promise<TaskReport> {
  const { link, entry } = task;
  if (!madeFor(link, entry, order.returns)) return awaiting(task);
  const waiting = awaiting(task, `${link.title} has it half made: finish it there, or cancel it`);
  if (!isStalled(task, order) || waiting.status !== "open") return waiting;
  await link.state.alone(`return ${task.id}`, 0, async () => {
    const present = await orderOf(task);
    const items = present && isStalled(task, present) && allItems(task, present);
    if (items) await open(task, present, items);
  });
  return confirm(task);
}

function isStalled({ link, entry }: PlatformTask, { returns }: PlatformOrder): boolean {
  const ours = madeFor(link, entry, returns);
  return ours?.status === "unfinished" && link.now() - ours.at >= STALLED_MS;
}

async function open({ link, entry, currency }: PlatformTask, order: PlatformOrder, items: LineUnits[]): Promise<void> {
  const note = returnNote(entry, link.staffLanguage, (amount) => `${toDecimal(amount, currency)} ${currency}`);
  await link.platform.openReturn?.(order, { note, items });
}

async function confirm(task: PlatformTask): Promise<TaskReport> {
  const order = await orderOf(task);
  return (order && (await returnReport(task, order))) ?? OPEN;
}

function orderOf({ link, request }: PlatformTask): Promise<PlatformOrder | undefined> {
  return readOrder(link, moneyRequestSchema.parse(request).order);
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
  const refunded = order.returns?.length === 1 ? await refundedOnPlatform(task, order) : 0;
  if (refunded >= Math.abs(entry.due ?? 0)) return { status: "done", ref };
  if (receivedAt && link.now() - receivedAt < REFUND_DUE_MS) return { ...OPEN, ref };
  return { status: "failed", ref, cause: `${link.title} has received the goods, and shows no refund that covers them` };
}
