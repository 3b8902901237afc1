import { HOUR_MS } from "../../base/time.ts";
import { failed, ok, type Verdict, warning } from "../../cli/doctor/checks.ts";
import { withStore } from "../../cli/setup.ts";
import { shopifyCredentials, shopifyOn } from "./settings.ts";

const CONNECT = "Run: guichet connect shopify";

/** Undefined for a shop that does not use it. Nothing is written to Shopify. */
export async function checkShopify(hasDatabase: boolean): Promise<Verdict | undefined> {
  try {
    const app = shopifyCredentials();
    if (!app) return undefined;
    if (!hasDatabase) return warning("not checked, since that needs the database", "Mend the database first.");
    const standing = await withStore(async (store) => (await shopifyOn(store, app, 0)).inspect());
    const { missingScopes, missingWebhooks, syncedAsOf } = standing;
    if (missingScopes.length > 0)
      return failed(
        `the app lacks the scopes ${missingScopes.join(", ")}`,
        "Add them to the app, and approve it in the shop.",
      );
    if (missingWebhooks.length > 0) return warning(`no webhook for ${missingWebhooks.join(", ")}`, CONNECT);
    if (syncedAsOf === null) return warning("the first sync has not ended", CONNECT);
    const synced = `synced as of ${new Date(syncedAsOf).toISOString()}`;
    if (Date.now() - syncedAsOf > HOUR_MS) return warning(synced, "Start guichet serve, or look in its log.");
    return ok(`${app.shop}, ${synced}${standing.seesAllOrders ? "" : "; orders of the last 60 days only"}`);
  } catch (error) {
    return failed(error, "docs/shopify.md says how to set up the app and the GUICHET_SHOPIFY_ settings.");
  }
}
