import Stripe from "stripe";
import { HOUR_MS } from "../../base/time.ts";

/** Stripe keeps an idempotency key for 24 hours, after which the same request would take effect again. */
export const KEY_LIFE_MS = 23 * HOUR_MS;

/** The metadata field that holds the id of our ledger entry, which is also the idempotency key. */
export const OUR_ID = "guichet_id";

/** Whether Stripe has said no to the request itself, and so to every try of it. */
export function isRefusal(error: unknown): error is Stripe.errors.StripeError {
  return error instanceof Stripe.errors.StripeInvalidRequestError || error instanceof Stripe.errors.StripeCardError;
}

/** Whether the API key is wrong, revoked or lacks a permission. This try had no effect, but an earlier one may have. */
export function isDenial(error: unknown): error is Stripe.errors.StripeError {
  const { StripeAuthenticationError, StripePermissionError } = Stripe.errors;
  return error instanceof StripeAuthenticationError || error instanceof StripePermissionError;
}

export function causeOf({ code, message }: Stripe.errors.StripeError): string {
  return [code, message].filter(Boolean).join(": ");
}
