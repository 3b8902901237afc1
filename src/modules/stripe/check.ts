import { failed, ok, type Verdict, warning } from "../../cli/doctor/checks.ts";
import { ENV_FILE, stripeSetting } from "../../cli/settings.ts";
import { parseConfig } from "../../desk/config.ts";

/** Undefined for a shop that does not use it. */
export async function checkStripe(): Promise<Verdict | undefined> {
  try {
    const stripe = await stripeSetting(parseConfig({}));
    if (!stripe) return undefined;
    const missing = await stripe.missingPermissions();
    if (missing.length > 0) {
      const fix = "Give it those permissions in Stripe's dashboard, or put a secret key in GUICHET_STRIPE_KEY.";
      return failed(`the key cannot write ${missing.join(" or ")}`, fix);
    }
    if (stripe.hear) return ok("the key can write refunds and Checkout Sessions, and webhooks are accepted");
    const fix = `Add the endpoint /v1/webhooks/stripe in Stripe, and set GUICHET_STRIPE_WEBHOOK_SECRET in ${ENV_FILE}.`;
    return warning("no webhook, so a refund that fails after it succeeded goes unseen", fix);
  } catch (error) {
    return failed(error, "Check GUICHET_STRIPE_KEY, and that Stripe can be reached from here.");
  }
}
