// What the errands share. Most of Shopify's mutations take no idempotency key, so each is sent under the errand's mark.
import type { ErrandFile, Report, SentMark } from "../../../shop/errands/connector.ts";
import { Denied, NotRun } from "../api.ts";
import type { Link } from "../link.ts";
import { type Mutation, refusalIn } from "../mutations.ts";

/** An errand, as one visit sees it. */
export type Visit = ErrandFile & { link: Link; mark: SentMark };

export const OPEN: Report = { status: "open" };
export const HIDDEN = "Shopify does not show this order: it was deleted, or is too old for the app's scopes";

/** How long Shopify is given to show the effect of a call whose answer was lost. */
const GRACE_MS = 10 * 60_000;

/** Sends the mutation unless any process has. `then` reads the answer, if it was accepted. */
export async function sendOnce<Result>(
  { link, mark }: Visit,
  [mutation, variables]: [Mutation<Result>, object],
  then: (result: Result) => Report | Promise<Report>,
): Promise<Report> {
  if (!(await mark.set())) return OPEN;
  const answer = await link.api.run(mutation, variables).catch(async (error) => {
    if (error instanceof Denied) return error.message;
    if (error instanceof NotRun) await mark.clear();
    throw error;
  });
  if (typeof answer === "string") return { status: "failed", cause: answer };
  const cause = refusalIn(answer.result);
  return cause ? { status: "failed", cause } : then(answer.result);
}

/** Hands an errand to staff unsent. It takes the mark, since another process may be about to send it. */
export async function giveUp({ mark }: Visit, cause: string): Promise<Report> {
  return (await mark.set()) ? { status: "failed", cause } : OPEN;
}

/** Waiting will not end a denial, so staff take the errand at once. Any other error is thrown again. */
export async function afterDenial(visit: Visit, error: unknown): Promise<Report> {
  const { sent, ref } = visit.entry.errand;
  // With a `ref`, Shopify has accepted the request, and goes on with it whether or not the app can watch.
  if (!(error instanceof Denied) || ref) throw error;
  if (sent) return { status: "unknown", cause: `an earlier try may have gone through, and now ${error.message}` };
  return giveUp(visit, `it was not sent, since ${error.message}`);
}

/** For a call that was sent, and of which Shopify shows nothing yet. */
export function awaiting({ link, entry }: Visit, cause = "no answer came, and Shopify shows no effect"): Report {
  return link.now() - (entry.errand.sent?.at ?? link.now()) < GRACE_MS ? OPEN : { status: "unknown", cause };
}
