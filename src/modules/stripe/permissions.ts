import Stripe from "stripe";
import { isRefusal } from "./shared.ts";

/**
 * What the key may not write. Stripe has no route that lists a key's permissions, but it checks them before it reads a
 * request's parameters. An empty request can create nothing, so it gets a 403 without the permission and a 400 with it.
 */
export async function missingPermissions(stripe: Stripe): Promise<string[]> {
  const emptyRequests = {
    refunds: () => stripe.refunds.create({}),
    "Checkout Sessions": () => stripe.checkout.sessions.create({}),
  };
  const missing: string[] = [];
  for (const [resource, send] of Object.entries(emptyRequests)) {
    try {
      await send();
    } catch (error) {
      if (error instanceof Stripe.errors.StripePermissionError) missing.push(resource);
      else if (!isRefusal(error)) throw error;
    }
  }
  return missing;
}
