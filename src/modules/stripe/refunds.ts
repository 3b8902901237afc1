// A refund is sent under one key for as long as that lives, then looked for by our id, then left to a person.
import Stripe from "stripe";
import { z } from "zod";
import type { ErrandFile, Report, SentMark, Work } from "../../shop/errands/connector.ts";
import { toStripe } from "./amounts.ts";
import { causeOf, isDenial, isRefusal, KEY_LIFE_MS, OUR_ID } from "./shared.ts";

/** The first try is alone for this long, so that no other can have gone through if Stripe denies it. */
const FIRST_TRY_MS = 10_000;

const requestSchema = z.object({
  payment: z.string(),
  amount: z.int().positive(),
  /** Whether the errand's `sent` records its first try. Without it, a stored refund may have been tried unrecorded. */
  marksFirstTry: z.boolean().default(false),
});
type RefundRequest = z.output<typeof requestSchema>;

type Payment = { payment_intent: string } | { charge: string };

export function planRefund({ entry: { paymentRef: payment, refunded }, currency }: Work): RefundRequest | undefined {
  const amount = toStripe(refunded, currency);
  return amount && payment && /^(pi|ch|py)_\w+$/.test(payment) ? { payment, amount, marksFirstTry: true } : undefined;
}

export async function carryRefund(stripe: Stripe, { entry }: ErrandFile, now: number, mark: SentMark): Promise<Report> {
  const { id, errand } = entry;
  if (errand.ref) return refundReport(await stripe.refunds.retrieve(errand.ref));
  const { payment, amount, marksFirstTry } = requestSchema.parse(errand.request);
  const on = payment.startsWith("pi_") ? { payment_intent: payment } : { charge: payment };

  if (now - entry.at >= KEY_LIFE_MS) {
    // Stripe may yet complete a request that it answered with a 500, so finding nothing proves nothing.
    return (await find(stripe, on, id)) ?? { status: "unknown", cause: "no answer came, and no such refund was found" };
  }

  const startedAt = performance.now();
  const isTurnOfAnother = errand.sent ? now - errand.sent.at < FIRST_TRY_MS : !(await mark.set());
  if (isTurnOfAnother) return { status: "open" };
  try {
    const metadata = { [OUR_ID]: id };
    return refundReport(await stripe.refunds.create({ ...on, amount, metadata }, { idempotencyKey: id }));
  } catch (error) {
    const isOnlyTry = marksFirstTry && !errand.sent && performance.now() - startedAt < FIRST_TRY_MS;
    if (isDenial(error) && isOnlyTry) return { status: "failed", cause: causeOf(error) };
    return afterError(error, () => find(stripe, on, id));
  }
}

/** An error does not show what became of the refund: another try may have made it, and the key replays a 500 for good. */
async function afterError(error: unknown, lookUp: () => Promise<Report | undefined>): Promise<Report> {
  if (isRefusal(error)) return (await lookUp()) ?? { status: "failed", cause: causeOf(error) };
  if (isDenial(error)) {
    const cause = `an earlier try may have gone through, and Stripe denied the last: ${causeOf(error)}`;
    return (await lookUp()) ?? { status: "unknown", cause };
  }
  const found = error instanceof Stripe.errors.StripeAPIError ? await lookUp() : undefined;
  if (found) return found;
  throw error;
}

async function find(stripe: Stripe, on: Payment, id: string): Promise<Report | undefined> {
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

export function refundReport({ id: ref, status, failure_reason }: Stripe.Refund): Report {
  if (status === "failed" || status === "canceled") return { status: "failed", ref, cause: failure_reason ?? status };
  return { status: status === "succeeded" ? "done" : "open", ref };
}
