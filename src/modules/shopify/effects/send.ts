// What the attempts at Shopify's tasks share. Most of Shopify's mutations take no idempotency key, so each is sent under the task's mark.
import type { Attempt, ConnectorTask, TaskReport } from "../../../shop/tasks/connector.ts";
import { Denied, NotRun } from "../api.ts";
import type { Connection } from "../connection.ts";
import { type Mutation, refusalIn } from "../mutations.ts";

export type ShopifyTask = ConnectorTask & Pick<Attempt, "markSent" | "unmarkSent"> & { shopify: Connection };

export const OPEN: TaskReport = { status: "open" };
export const HIDDEN = "Shopify does not show this order: it was deleted, or is too old for the app's scopes";

/** How long Shopify is given to show the effect of a call whose answer was lost. */
const GRACE_MS = 10 * 60_000;

/** Sends the mutation unless any process has. `then` reads the answer, if it was accepted. */
export async function sendOnce<Result>(
  { shopify, markSent, unmarkSent }: ShopifyTask,
  [mutation, variables]: [Mutation<Result>, object],
  then: (result: Result) => TaskReport | Promise<TaskReport>,
): Promise<TaskReport> {
  if (!(await markSent())) return OPEN;
  const answer = await shopify.api.run(mutation, variables).catch(async (error) => {
    if (error instanceof Denied) return error.message;
    if (error instanceof NotRun) await unmarkSent();
    throw error;
  });
  if (typeof answer === "string") return { status: "failed", cause: answer };
  const cause = refusalIn(answer.result);
  return cause ? { status: "failed", cause } : then(answer.result);
}

/** Hands a task to staff unsent. It takes the mark, since another process may be about to send it. */
export async function giveUp({ markSent }: ShopifyTask, cause: string): Promise<TaskReport> {
  return (await markSent()) ? { status: "failed", cause } : OPEN;
}

/** Waiting will not end a denial, so staff take the task at once. Any other error is thrown again. */
export async function afterDenial(task: ShopifyTask, error: unknown): Promise<TaskReport> {
  const { sent, ref } = task;
  // With a `ref`, Shopify has accepted the request, and goes on with it whether or not the app can watch.
  if (!(error instanceof Denied) || ref) throw error;
  if (sent) return { status: "unknown", cause: `an earlier try may have gone through, and now ${error.message}` };
  return giveUp(task, `it was not sent, since ${error.message}`);
}

/** For a call that was sent, and of which Shopify shows nothing yet. */
export function awaiting(
  { shopify, sent }: ShopifyTask,
  cause = "no answer came, and Shopify shows no effect",
): TaskReport {
  return shopify.now() - (sent?.at ?? shopify.now()) < GRACE_MS ? OPEN : { status: "unknown", cause };
}
