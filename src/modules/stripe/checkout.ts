// An order placed in chat is paid on a Checkout page. Staff keep the task of collecting, in case it is not.
import type Stripe from "stripe";
import { z } from "zod";
import { isUnshipped } from "../../shop/records.ts";
import type { ConnectorTask, NewTask, TaskReport } from "../../shop/tasks/connector.ts";
import { fromStripe, toStripe } from "./amounts.ts";
import { causeOf, isDenial, isRefusal, KEY_LIFE_MS, OUR_ID } from "./shared.ts";

const requestSchema = z.object({
  name: z.string(),
  description: z.string(),
  amount: z.int().positive(),
  currency: z.string(),
  returnTo: z.string().nullable(),
});
type CheckoutRequest = z.output<typeof requestSchema>;

const MAX_DESCRIPTION_CHARS = 500;

export function planCheckout({ order, currency }: NewTask, returnTo: string | null): CheckoutRequest | undefined {
  const amount = toStripe(order.total, currency);
  const goods = order.lines.map(({ quantity, name }) => `${quantity} × ${name}`).join(", ");
  const description = [...goods].slice(0, MAX_DESCRIPTION_CHARS).join("");
  return amount ? { name: order.id, description, amount, currency: currency.toLowerCase(), returnTo } : undefined;
}

export async function attemptCheckout(stripe: Stripe, task: ConnectorTask, now: number): Promise<TaskReport> {
  const { entry, order, currency, ref } = task;
  const request = requestSchema.parse(task.request);
  const isStillOwed = isUnshipped(order) && toStripe(order.total - order.paid, currency) === request.amount;

  if (ref) {
    const session = await stripe.checkout.sessions.retrieve(ref);
    const isOutdated = session.status === "open" && !isStillOwed;
    return sessionReport(isOutdated ? await stripe.checkout.sessions.expire(ref) : session);
  }
  // Nobody has been given a link, so a page that an earlier try made cannot be paid.
  if (!isStillOwed || now - entry.at >= KEY_LIFE_MS) return { status: "failed", cause: "no link was made in time" };
  try {
    return sessionReport(
      await stripe.checkout.sessions.create(paramsOf(entry.id, request), { idempotencyKey: entry.id }),
    );
  } catch (error) {
    if (isRefusal(error) || isDenial(error)) return { status: "failed", cause: causeOf(error) };
    throw error;
  }
}

/** One line for the whole order, so that the page asks for exactly the total that the customer confirmed. */
function paramsOf(id: string, request: CheckoutRequest): Stripe.Checkout.SessionCreateParams {
  const { name, description, amount, currency, returnTo } = request;
  return {
    mode: "payment",
    line_items: [{ quantity: 1, price_data: { currency, unit_amount: amount, product_data: { name, description } } }],
    // Refunds are worked out in the shop's currency.
    adaptive_pricing: { enabled: false },
    client_reference_id: name,
    metadata: { [OUR_ID]: id },
    success_url: returnTo ?? undefined,
  };
}

export function sessionReport(session: Stripe.Checkout.Session): TaskReport {
  const { id: ref, status, url, payment_intent: intent, amount_total: total, currency } = session;
  if (session.payment_status === "paid" && intent && total && currency) {
    const payment = {
      ref: typeof intent === "string" ? intent : intent.id,
      amount: fromStripe(total, currency.toUpperCase()),
    };
    return { status: "done", ref, payment };
  }
  return status === "expired"
    ? { status: "failed", ref, cause: status }
    : { status: "open", ref, link: url ?? undefined };
}
