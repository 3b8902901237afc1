// What a connector's report books in the ledger. Reports may repeat, and come in any order.

import { Books } from "../books.ts";
import type { ShopRecords } from "../data.ts";
import { CONNECTOR_STATUSES, type LedgerEntry } from "../entry.ts";
import { awaitsStaff, isUnsettled, kept, totalOf } from "../ledger.ts";
import { isUnshipped } from "../records.ts";
import { type AssignedTask, isAssigned, withAssignment } from "./assign.ts";
import type { Connector, TaskReport } from "./connector.ts";
import { doubtTaskId, entryStateIn, handedBackAs, nextState, stateOf, waitsForStaff } from "./states.ts";

const MAX_CAUSE_CHARS = 300;

/** One transaction's work on a task. */
export interface Booking {
  task: AssignedTask;
  data: ShopRecords;
  /** They are offered the tasks that follow from this one, such as paying back what a customer paid too much. */
  connectors: readonly Connector[];
  now: number;
}

type Payment = NonNullable<TaskReport["payment"]>;

export async function bookReport(booking: Booking, report: TaskReport): Promise<void> {
  const { payment, keepsOrder, status, isDeclined, stopsGoods } = report;
  await advance(booking, report);
  if (payment) await (keepsOrder ? bookOrderKept(booking, payment) : bookPayment(booking, payment));
  if (status === "done" && booking.task.kind === "receive_return") await endReturn(booking, isDeclined);
  if (stopsGoods) await closeStopTask(booking);
}

async function advance(booking: Booking, { status, cause, ...reported }: TaskReport): Promise<void> {
  const { task, data, now } = booking;
  const { id, kind, assignment } = task;
  const isLate = CONNECTOR_STATUSES.indexOf(status) < CONNECTOR_STATUSES.indexOf(assignment.status);
  if (isLate) return;

  const [ref, link] = [assignment.ref ?? reported.ref, assignment.link ?? reported.link];
  const doneAt = assignment.doneAt ?? (status === "done" ? now : undefined);
  const entry = withAssignment(task, { status, ref, link, doneAt });
  if (status === "open" || status === assignment.status) {
    const hasNewDetails = ref !== assignment.ref || link !== assignment.link;
    if (hasNewDetails) await data.amend(entry, now);
    return;
  }

  const before = stateOf(task.entry, await data.task(doubtTaskId(id), now));
  const after = nextState(before, `connector_${status}`);
  await data.amend({ ...entry, state: entryStateIn(after, kind) }, now);

  // Staff get one task at a time, since a second could have a refund paid twice.
  if (waitsForStaff(before) === waitsForStaff(after)) return;
  // A return that has ended has been refunded or declined, so staff must not be asked to receive it.
  if (waitsForStaff(after) && kind === "receive_return" && !isUnsettled(task.order, id)) return;
  const handOver = waitsForStaff(after)
    ? { task: handedBackAs(kind) }
    : { closes: { task: doubtTaskId(id), staff: assignment.connector, choice: status } };
  await booksFor(booking, status).add("report", { about: id, reason: cause?.slice(0, MAX_CAUSE_CHARS), ...handOver });
}

/** The order may have been changed, cancelled or paid otherwise since its link was made. What is too much goes back. */
async function bookPayment(booking: Booking, { ref, amount }: Payment): Promise<void> {
  const { id, order } = booking.task;
  const isBooked = order.entries.some(({ kind, paymentRef }) => kind === "payment" && paymentRef === ref);
  if (isBooked) return;

  const owed = order.status === "cancelled" ? 0 : Math.max(0, order.total - kept(order));
  const closes = amount >= owed ? await closingAsPaid(booking) : undefined;
  const task = closes && isUnshipped(order) ? "ship_order" : undefined;
  const books = booksFor(booking, "paid");
  await books.add("payment", { charged: amount, paidBefore: order.paid, paymentRef: ref, about: id, closes, task });
  await books.payBack([{ method: null, amount: amount - owed }]);
}

/** The chat order is now one of the shop's own. If it was cancelled here meanwhile, it is stopped there too. */
async function bookOrderKept(booking: Booking, { ref, amount }: Payment): Promise<void> {
  const { id, entry, order } = booking.task;
  const isBooked = order.entries.some(({ about, paymentRef }) => about === id && paymentRef === ref);
  if (isBooked) return;

  // Staff may have booked the same payment already, and then only its reference is news.
  const charged = Math.max(0, amount - totalOf(order.entries, "charged"));
  const closes = await closingAsPaid(booking);
  const books = booksFor(booking, "kept");
  await books.add(charged > 0 ? "payment" : "report", { charged, paidBefore: 0, paymentRef: ref, about: id, closes });

  const cancellation = order.entries.find((it) => it.kind === "cancellation");
  if (!cancellation) {
    // Items may have been taken off it since its link was made. Whatever else was paid above its total is tax.
    const isFirstPayment = charged === amount;
    const takenOff = isFirstPayment ? (entry.placed?.total ?? 0) - order.total : 0;
    await books.payBack([{ method: null, amount: Math.min(takenOff, amount - order.total) }]);
    return;
  }
  if (isAssigned(cancellation)) return;
  await books.add("cancellation", { edit: cancellation.edit, task: "stop_order" });
  await books.payBack([{ method: null, amount: kept(order) }]);
}

/** Closes staff's task of collecting, unless they have ended it already. */
async function closingAsPaid({ task, data, now }: Booking): Promise<LedgerEntry["closes"]> {
  const isEnded = Boolean((await data.task(task.id, now))?.done);
  return isEnded ? undefined : { task: task.id, staff: task.assignment.connector, choice: "paid" };
}

/** The shop has ended the return in its own system. It refunds there too, and that refund comes in with the mirror. */
async function endReturn(booking: Booking, isDeclined = false): Promise<void> {
  const { entry, order } = booking.task;
  if (!isUnsettled(order, entry.id)) return;
  const books = booksFor(booking, "ended");
  if (isDeclined) await books.reverse(entry);
  else await books.add("goods_received", { settles: entry.id, goods: entry.goods });
}

/** Staff were asked, in the refund's own commit, to keep its goods from leaving. They would now stop a second lot. */
async function closeStopTask(booking: Booking): Promise<void> {
  const { entry: refund, order, assignment } = booking.task;
  const asked = order.entries.find(({ at, opens }) => at === refund.at && opens?.kind === "update_order");
  if (!asked || !awaitsStaff(order, asked)) return;
  const closes = { task: asked.id, staff: assignment.connector, choice: "done" };
  await booksFor(booking, "stopped").add("task_done", { closes });
}

/** `step` ends the entries' ids, so that no step of a task can be booked twice. */
function booksFor({ task: { entry, assignment, order }, data, connectors, now }: Booking, step: string): Books {
  const commit = { data, now, user: entry.customerId, conversation: assignment.conversationId };
  return new Books({ ...commit, key: `${entry.id}:${step}` }, order, connectors);
}
