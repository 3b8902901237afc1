// One attempt at a task: ask its connector, book what that reports, and say when to ask again.
import { messageOf, storable } from "../../base/errors.ts";
import { DAY_MS, MINUTE_MS } from "../../base/time.ts";
import type { Job, NewJob } from "../../db/queue/queue.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { Assignment } from "../../shop/entry.ts";
import { partInFiles } from "../../shop/ledger.ts";
import { type AssignedTask, withAssignment } from "../../shop/tasks/assign.ts";
import type { TaskReport } from "../../shop/tasks/connector.ts";
import { bookReport } from "../../shop/tasks/reports.ts";
import type { Desk } from "../desk.ts";
import { LONGEST_RETRY_MS, retryDelayMs } from "../outbox.ts";
import { followUp } from "./follow-up.ts";
import { type Round, roundOf, taskJob } from "./jobs.ts";
import { withTask } from "./transaction.ts";

/** Past either of these, the task goes to staff. */
const MAX_UNREACHABLE_MS = DAY_MS;
const MAX_OPEN_MS = 30 * DAY_MS;
/** A task is never given up this soon after its call went out, so that its connector can look for the effect. */
const SETTLE_MS = 15 * MINUTE_MS;
/**
 * Nobody would notice a payment made at a link that is no longer watched. So a link is given a number of attempts, a
 * month's worth, and time during which the server was off does not count against it.
 */
const MAX_LINK_ROUNDS = MAX_OPEN_MS / LONGEST_RETRY_MS;

/** Returns the job of the next attempt, if the task needs one. */
export async function attemptTask(job: Job, desk: Desk): Promise<NewJob | undefined> {
  const current = roundOf(job);
  const task = await desk.store.data.assignedTask(current.task, desk.now());
  if (!task) return undefined;
  const nextJob = (unreachableSince: number | null) =>
    taskJob({ ...current, round: current.round + 1, unreachableSince }, desk.now() + retryDelayMs(current.round));
  if (waitsForEarlierTask(task)) return nextJob(null);

  const stillOpen = task.assignment.status === "open" ? await askAndBook(task, current, desk) : undefined;
  await followUp(task.id, desk);
  if (!stillOpen) return undefined;
  const { unreachableSince: since, cause = "" } = stillOpen;
  const follows = since === null ? undefined : { error: storable(cause), since, at: desk.now() };
  return { ...nextJob(since), follows };
}

/** Returns nothing once the task is no longer open. */
async function askAndBook(
  task: AssignedTask,
  current: Round,
  desk: Desk,
): Promise<{ unreachableSince: number | null; cause: string | undefined } | undefined> {
  const now = desk.now();
  const { report, isReached } = await ask(task, now, desk);
  const unreachableSince = isReached ? null : (current.unreachableSince ?? now);
  const givesUp = report.status === "open" && isOverdue(task, { ...current, unreachableSince }, now);
  const stillOpen = { unreachableSince, cause: report.cause };
  if (!isReached && !givesUp) return stillOpen;

  const hasEnded = await withTask(task.id, desk, async (booking) => {
    const isGivenUp = givesUp && !wasJustSent(booking.task, now);
    const final: TaskReport = isGivenUp ? { ...report, status: "unknown" } : report;
    if (isOvertaken(task, booking.task, final)) return false;
    await bookReport(booking, final);
    return final.status !== "open";
  });
  return hasEnded ? undefined : stillOpen;
}

async function ask(task: AssignedTask, now: number, desk: Desk): Promise<{ report: TaskReport; isReached: boolean }> {
  // An earlier attempt may have gone through unanswered, so the outcome is unknown and not failed.
  if (mustNotBePaid(task))
    return {
      report: { status: "unknown", cause: "stopped, because of refunds in the shop's own records" },
      isReached: true,
    };

  const { assignment, ...given } = task;
  try {
    const connector = desk.connectors.find(({ name }) => name === assignment.connector);
    if (!connector) throw new GuichetError("bad_setting", `${assignment.connector} is no longer set up`);
    const report = await connector.attempt(given, {
      now,
      markSent: (request = null) => setSent(task.id, { at: desk.now(), request }, desk),
      unmarkSent: async () => void (await setSent(task.id, undefined, desk)),
    });
    return { report, isReached: true };
  } catch (error) {
    desk.onError(error, { conversation: assignment.conversationId ?? "", source: assignment.connector });
    return { report: { status: "open", cause: messageOf(error) }, isReached: false };
  }
}

/** Sets an open task's mark if it has none, or clears it. Returns whether it did. */
async function setSent(id: string, sent: Assignment["sent"], desk: Desk): Promise<boolean> {
  const isSet = await withTask(id, desk, async ({ task, data, now }) => {
    const isTaken = sent !== undefined && task.sent !== undefined;
    if (task.assignment.status !== "open" || isTaken) return false;
    await data.amend(withAssignment(task, { sent }), now);
    return true;
  });
  return isSet ?? false;
}

function waitsForEarlierTask({ entry, order }: AssignedTask): boolean {
  return order.entries.some(({ id, state }) => id === entry.about && state === "pending");
}

/** Once the service has given the refund a `ref`, asking after it pays nothing more, so only an unsent one is stopped. */
function mustNotBePaid({ kind, ref, entry, order }: AssignedTask): boolean {
  const isUnsentRefund = kind === "pay_refund" && ref === undefined;
  const isRefundedElsewhere = order.overRefunded > 0 || partInFiles(order, entry) > 0;
  return isUnsentRefund && isRefundedElsewhere;
}

function isOverdue({ entry, assignment }: AssignedTask, { round, unreachableSince }: Round, now: number): boolean {
  if (assignment.link !== undefined) return round >= MAX_LINK_ROUNDS;
  const isUnreachableTooLong = unreachableSince !== null && now - unreachableSince >= MAX_UNREACHABLE_MS;
  return isUnreachableTooLong || now - entry.at >= MAX_OPEN_MS;
}

function wasJustSent({ sent }: AssignedTask, now: number): boolean {
  return sent !== undefined && now - sent.at < SETTLE_MS;
}

/** Another attempt has made something at the service meanwhile. This report knows nothing of it, and must not end it. */
function isOvertaken(asked: AssignedTask, present: AssignedTask, report: TaskReport): boolean {
  const hasGainedRef = asked.ref === undefined && present.ref !== undefined;
  return hasGainedRef && report.ref === undefined && report.status !== "done";
}
