import { type Check, failed, warning } from "../../desk/check.ts";
import type { CheckSetup } from "../../desk/feature.ts";
import { checkSyncAge } from "../../platform/sync/health.ts";
import { connectToShopify } from "./connection.ts";
import { shopifyCredentials, shopifyOptions } from "./settings.ts";
import { inspect } from "./setup.ts";

const CONNECT = "Run: guichet connect shopify";

/** Undefined for a shop that does not use it. Nothing is written to Shopify. */
export async function checkShopify(setup: CheckSetup): Promise<Check | undefined> {
  try {
    const app = shopifyCredentials(setup.env);
    if (!app) return undefined;
    if (!setup.hasDatabase) return warning("not checked, since that needs the database", "Mend the database first.");
    const standing = await inspect(connectToShopify({ ...shopifyOptions(app, setup), store: setup.store }));
    const { missingScopes, missingWebhooks, syncedAsOf } = standing;
    if (missingScopes.length > 0)
      return failed(
        `the app lacks the scopes ${missingScopes.join(", ")}`,
        "Add them to the app, and approve it in the shop.",
      );
    if (missingWebhooks.length > 0) return warning(`no webhook for ${missingWebhooks.join(", ")}`, CONNECT);
    const about = standing.seesAllOrders ? app.shop : `${app.shop}, with orders of the last 60 days only`;
    return checkSyncAge(syncedAsOf, about, CONNECT);
  } catch (error) {
    return failed(error, "docs/shopify.md says how to set up the app and the GUICHET_SHOPIFY_ settings.");
  }
}
