// A refund is sent once, and then only looked for by its mark. Whatever cannot be found goes to a person.
import { sum, toDecimal } from "../../../shop/money.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { overlapQuestion } from "../../../shop/tasks/kinds.ts";
import { noteFor } from "../../marks.ts";
import type { PlatformOrder } from "../../records.ts";
import { TIME_STEP_MS } from "../../sync/units.ts";
import { moneyRequestSchema, overtaken, refundedSince } from "../../tasks/money.ts";
import { awaiting, giveUp, NOW_UNKNOWN, OPEN, sendOnce, withoutOrder } from "../../tasks/send.ts";
import type { PlatformTask } from "../connection.ts";
import { readOrder } from "../orders.ts";
import { leftOf, othersRefunds, refundedElsewhere, refundOf, refundReport } from "../refunds.ts";
import { refundItems } from "./items.ts";

export async function attemptRefund(task: PlatformTask): Promise<TaskReport> {
  const { link, entry } = task;
  const { order: id } = moneyRequestSchema.parse(task.request);
  if (!task.sent && waitsItsTurn(task)) return OPEN;
  const order = await readOrder(link, id);
  if (!order) return withoutOrder(task);
  const found = refundReport(link, order, entry);
  if (found) return found;
  if (refundOf(link, order, entry)) return awaiting(task, `${link.title} lists it, but not as paid`);
  if (task.sent) return awaiting(task, `no answer came, and ${link.title} lists no such refund, which proves nothing`);

  const obstacle = await whyNotToSend(task, order);
  if (obstacle) return giveUp(task, `it was not sent, since ${obstacle}`);
  const refund = { mark: noteFor(entry), amount: entry.refunded, ...refundItems(task, order) };
  return sendOnce(
    task,
    async () => link.platform.refund?.(order, refund),
    async () => refundReport(link, (await readOrder(link, id)) ?? order, entry) ?? OPEN,
  );
}

/** Since the customer asked. */
export function refundedOnPlatform(task: PlatformTask, order: PlatformOrder): Promise<number> {
  return refundedSince(task, (ours) => refundedElsewhere(task.link, order, ours));
}

/** A platform may check what is left of an order without a lock, so our refunds of one order go one at a time. */
function waitsItsTurn({ id, order, link }: PlatformTask): boolean {
  const place = order.entries.findIndex((entry) => entry.id === id);
  return order.entries.slice(0, Math.max(0, place)).some(({ kind, errand: assignment }) => {
    const isUnanswered = assignment?.status === "open" && assignment.ref === undefined;
    return kind === "refund" && assignment?.connector === link.name && isUnanswered;
  });
}

async function whyNotToSend(task: PlatformTask, order: PlatformOrder): Promise<string | undefined> {
  const { link, entry, currency } = task;
  if ((await refundedOnPlatform(task, order)) > 0) return overtaken(task);
  if (await askIfReturnIsRefunded(task, order)) return overtaken(task);
  if (order.status === "unknown") return NOW_UNKNOWN;
  if (order.currency !== currency) return `${link.title} has the order in ${order.currency}`;
  const left = leftOf(order);
  return entry.refunded > left
    ? `${link.title} has only ${toDecimal(left, currency)} ${currency} to refund`
    : undefined;
}

/**
 * Where a return is staff's task, they may have refunded it on the platform before they marked it received here. That
 * refund reached the mirror before ours was booked, so no import has asked them whether the two are the same.
 */
async function askIfReturnIsRefunded(task: PlatformTask, order: PlatformOrder): Promise<boolean> {
  const { link, entry } = task;
  const { id } = task.order;
  const { received } = moneyRequestSchema.parse(task.request);
  if (received === undefined) return false;
  const ours = await link.entriesOf([id]);
  const receipt = ours.find((it) => it.id === received);
  const askedAt = ours.find((it) => it.id === receipt?.settles)?.at ?? Number.POSITIVE_INFINITY;
  const since = othersRefunds(link, order, ours).filter(({ at }) => at + TIME_STEP_MS > askedAt);
  const amount = Math.min(entry.refunded, sum(since.map((refund) => refund.amount)));
  if (amount === 0) return false;
  await link.askStaff(overlapQuestion({ id, refunded: refundedElsewhere(link, order, ours) }, amount, link.now()));
  return true;
}
