// Pays refunds through Stripe, and has orders placed in chat paid on a Checkout page.

import { failed, ok, warning } from "../../desk/check.ts";
import { type Feature, type FeatureSetup, naming } from "../../desk/feature.ts";
import type { StripeConnector } from "./connector.ts";

export const stripe: Feature = {
  name: "stripe",

  async load(setup) {
    const connector = setup.isDemo ? undefined : await connectorFrom(setup);
    return {
      name: "stripe",
      connector,
      onSettings({ origins }) {
        if (connector) connector.returnTo = origins[0];
      },
    };
  },

  async check(setup) {
    try {
      const missing = await (await connectorFrom(setup))?.missingPermissions();
      if (!missing) return undefined;
      if (missing.length > 0) {
        const fix = "Give it those permissions in Stripe's dashboard, or put a secret key in GUICHET_STRIPE_KEY.";
        return failed(`the key cannot write ${missing.join(" or ")}`, fix);
      }
      if (setup.env("GUICHET_STRIPE_WEBHOOK_SECRET"))
        return ok("the key can write refunds and Checkout Sessions, and webhooks are accepted");
      const fix = "Add the endpoint /v1/webhooks/stripe in Stripe, and set GUICHET_STRIPE_WEBHOOK_SECRET in .env.";
      return warning("no webhook, so a refund that fails after it succeeded goes unseen", fix);
    } catch (error) {
      return failed(error, "Check GUICHET_STRIPE_KEY, and that Stripe can be reached from here.");
    }
  },
};

/** Undefined for a shop that does not use Stripe, which then never loads its SDK. */
async function connectorFrom({ env, config }: FeatureSetup): Promise<StripeConnector | undefined> {
  const key = env("GUICHET_STRIPE_KEY");
  if (key === undefined) return undefined;
  const { StripeConnector } = await import("./connector.ts");
  const [url, webhookSecret] = [env("GUICHET_STRIPE_URL"), env("GUICHET_STRIPE_WEBHOOK_SECRET")];
  return naming(
    "GUICHET_STRIPE_URL",
    () => new StripeConnector({ key, url, webhookSecret, returnTo: config.origins[0] }),
  );
}
