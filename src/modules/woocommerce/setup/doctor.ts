import { connectorState } from "../../../db/connector-state.ts";
import { type Check, failed, warning } from "../../../desk/check.ts";
import type { CheckSetup } from "../../../desk/feature.ts";
import { fieldsOf, overridden } from "../../../desk/settings/fields.ts";
import { newestVersion } from "../../../desk/settings/versions.ts";
import { syncedAsOf } from "../../../platform/sync/catch-up.ts";
import { checkSyncAge } from "../../../platform/sync/health.ts";
import { storedKeys } from "../keys.ts";
import { NAME, woocommerceSettings } from "../settings.ts";
import { lastSyncNote } from "../sync-state.ts";
import { Obstacle } from "./findings.ts";
import { inspect } from "./inspect.ts";

const SYNC = "Run: guichet sync";

/** Undefined for a shop that does not use it. Nothing is written to the site. */
export async function checkWooCommerce({ store, env, config: file }: CheckSetup): Promise<Check | undefined> {
  const state = connectorState(store.database);
  const { keys, isUnreadable } = await storedKeys(state, env("GUICHET_SECRET"));
  if (isUnreadable)
    return failed(
      "GUICHET_SECRET is not the one that sealed the keys",
      "Put the earlier secret back, or run: guichet connect woocommerce",
    );
  if (!keys) return undefined;
  try {
    const shopify = env("GUICHET_SHOPIFY_SHOP");
    if (shopify) throw new Obstacle("other_platform", `Shopify (${shopify})`);
    const saved = await newestVersion(store.database.sql);
    const config = overridden(file, saved?.overrides ?? {}, fieldsOf(woocommerceSettings));
    const { findings } = await inspect(keys, config, {});
    const { failure } = (await lastSyncNote(state)) ?? {};
    if (failure) return warning(`the last sync stopped: ${failure}`, SYNC);

    const said = findings.map(({ what }) => what).join("; ");
    // Most shops have a way of paying that cannot refund, and there is nothing to mend in that.
    const fixes = new Set(findings.filter(({ code }) => code !== "no_refunds").map(({ fix }) => fix));
    if (fixes.size > 0) return warning(findings.map(({ what }) => what).join("\n"), [...fixes].join("\n"));
    return checkSyncAge(await syncedAsOf({ name: NAME, state }), said ? `${keys.site} (${said})` : keys.site, SYNC);
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    return failed(error.finding.what, error.finding.fix);
  }
}
