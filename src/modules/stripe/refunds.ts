// A refund is sent under one key for as long as that lives, then looked for by our id, then left to a person.
import Stripe from "stripe";
import { z } from "zod";
import type { Attempt, ConnectorTask, NewTask, TaskReport } from "../../shop/tasks/connector.ts";
import { toStripe } from "./amounts.ts";
import { causeOf, isDenial, isRefusal, KEY_LIFE_MS, OUR_ID } from "./shared.ts";

/** Other attempts wait this long after the first. If Stripe denies the first within that time, nothing was paid. */
const FIRST_TRY_MS = 10_000;

const requestSchema = z.object({
  payment: z.string(),
  amount: z.int().positive(),
  /** Format 1 did not mark a refund's first attempt, so one of its refunds may have been sent without a mark. */
  marksFirstTry: z.boolean().default(false),
});
type RefundRequest = z.output<typeof requestSchema>;

type Payment = { payment_intent: string } | { charge: string };

export function planRefund({ entry: { paymentRef: payment, refunded }, currency }: NewTask): RefundRequest | undefined {
  const amount = toStripe(refunded, currency);
  const isStripePayment = payment !== undefined && /^(pi|ch|py)_\w+$/.test(payment);
  return amount && isStripePayment ? { payment, amount, marksFirstTry: true } : undefined;
}

export async function attemptRefund(
  stripe: Stripe,
  task: ConnectorTask,
  { now, markSent }: Attempt,
): Promise<TaskReport> {
  const { id, entry, sent, ref } = task;
  if (ref) return refundReport(await stripe.refunds.retrieve(ref));
  const { payment, amount, marksFirstTry } = requestSchema.parse(task.request);
  const on = payment.startsWith("pi_") ? { payment_intent: payment } : { charge: payment };

  if (now - entry.at >= KEY_LIFE_MS) {
    // Stripe may yet complete a request that it answered with a 500, so finding nothing proves nothing.
    return (await find(stripe, on, id)) ?? { status: "unknown", cause: "no answer came, and no such refund was found" };
  }

  const startedAt = performance.now();
  const isAnotherSending = sent ? now - sent.at < FIRST_TRY_MS : !(await markSent());
  if (isAnotherSending) return { status: "open" };
  try {
    const metadata = { [OUR_ID]: id };
    return refundReport(await stripe.refunds.create({ ...on, amount, metadata }, { idempotencyKey: id }));
  } catch (error) {
    const isOnlyAttempt = marksFirstTry && !sent && performance.now() - startedAt < FIRST_TRY_MS;
    if (isDenial(error) && isOnlyAttempt) return { status: "failed", cause: causeOf(error) };
    return afterError(error, () => find(stripe, on, id));
  }
}

/** An error does not show that nothing was paid: another attempt may have succeeded, and Stripe replays a 500 for good. */
async function afterError(error: unknown, lookUp: () => Promise<TaskReport | undefined>): Promise<TaskReport> {
  if (isRefusal(error)) return (await lookUp()) ?? { status: "failed", cause: causeOf(error) };
  if (isDenial(error)) {
    const cause = `an earlier try may have gone through, and Stripe denied the last: ${causeOf(error)}`;
    return (await lookUp()) ?? { status: "unknown", cause };
  }
  const found = error instanceof Stripe.errors.StripeAPIError ? await lookUp() : undefined;
  if (found) return found;
  throw error;
}

async function find(stripe: Stripe, on: Payment, id: string): Promise<TaskReport | undefined> {
  try {
    for await (const refund of stripe.refunds.list({ ...on, limit: 100 })) {
      if (refund.metadata?.[OUR_ID] === id) return refundReport(refund);
    }
  } catch (error) {
    // Stripe knows no such payment, or will not show it to this key. Asking again would not help.
    if (!isRefusal(error) && !isDenial(error)) throw error;
  }
  return undefined;
}

export function refundReport({ id: ref, status, failure_reason }: Stripe.Refund): TaskReport {
  if (status === "failed" || status === "canceled") return { status: "failed", ref, cause: failure_reason ?? status };
  return { status: status === "succeeded" ? "done" : "open", ref };
}
