// What the attempts at a platform's tasks share. Few calls take an idempotency key, so each is sent under the task's mark.
import { MINUTE_MS } from "../../base/time.ts";
import type { Attempt, ConnectorTask, TaskReport } from "../../shop/tasks/connector.ts";
import { hasOutcome } from "../error.ts";
import type { Link } from "../link.ts";

export type LinkedTask = ConnectorTask & Pick<Attempt, "markSent" | "unmarkSent"> & { link: Link };

export const OPEN: TaskReport = { status: "open" };
export const NOW_UNKNOWN = "the order is now in an unknown status";

/** How long a platform is given to show the effect of a call whose answer was lost. */
const GRACE_MS = 10 * MINUTE_MS;

/** Makes the call unless any process has. `then` reads its answer. */
export async function sendOnce<Answer>(
  { markSent, unmarkSent }: LinkedTask,
  call: () => Promise<Answer>,
  then: (answer: Answer) => TaskReport | Promise<TaskReport>,
): Promise<TaskReport> {
  if (!(await markSent())) return OPEN;
  let answer: Answer;
  try {
    answer = await call();
  } catch (error) {
    if (hasOutcome(error, "refused")) return { status: "failed", cause: error.message };
    if (hasOutcome(error, "unclear")) return { status: "unknown", cause: error.message };
    if (hasOutcome(error, "not_run")) await unmarkSent();
    throw error;
  }
  return then(answer);
}

/** Hands a task to staff unsent. It takes the mark, since another process may be about to send it. */
export async function giveUp({ markSent }: LinkedTask, cause: string): Promise<TaskReport> {
  return (await markSent()) ? { status: "failed", cause } : OPEN;
}

/** For an order that the platform no longer shows. */
export async function withoutOrder(task: LinkedTask): Promise<TaskReport> {
  const cause = `${task.link.title} does not show this order: it was deleted, or Guichet may no longer read it`;
  return task.sent ? { status: "unknown", cause } : giveUp(task, cause);
}

/** Waiting will not end a refusal to let us in, so staff take the task at once. Any other error is thrown again. */
export async function afterDenial(task: LinkedTask, error: unknown): Promise<TaskReport> {
  const { sent, ref } = task;
  // With a `ref`, the platform has accepted the request, and goes on with it whether or not we can watch.
  if (!hasOutcome(error, "refused") || ref) throw error;
  if (sent) return { status: "unknown", cause: `an earlier try may have gone through, and now ${error.message}` };
  return giveUp(task, `it was not sent, since ${error.message}`);
}

/** For a call that was sent, and of which the platform shows nothing yet. */
export function awaiting(
  { link, sent }: LinkedTask,
  cause = `no answer came, and ${link.title} shows no effect`,
): TaskReport {
  return link.now() - (sent?.at ?? link.now()) < GRACE_MS ? OPEN : { status: "unknown", cause };
}
