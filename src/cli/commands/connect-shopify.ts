import { CONFIG_FILE } from "../../desk/config.ts";
import { connectToShopify } from "../../modules/shopify/connection.ts";
import { shopifyOptions, VARIABLES } from "../../modules/shopify/settings.ts";
import { inspect, type Standing, subscribe } from "../../modules/shopify/setup.ts";
import type { Credentials } from "../../modules/shopify/token.ts";
import { siteOf } from "../../modules/woocommerce/setup/connect.ts";
import { GuichetError } from "../../runtime/index.ts";
import { requireOwnShop } from "../connect/ask.ts";
import { type Flags, gatherAnswers } from "../connect/shopify.ts";
import { saveToEnvFile } from "../env-file.ts";
import { columns, print, remark } from "../output.ts";
import { readConfig, setting } from "../settings.ts";
import { withDesk, withStore } from "../setup.ts";
import { syncShop } from "../sync.ts";

/** Does what is left to do, so it is safe to run again, and goes on with a sync that was cut short. */
export async function run(flags: Flags): Promise<void> {
  requireOwnShop();
  const config = readConfig();
  const { app, url } = await gatherAnswers(flags);
  const options = shopifyOptions(app, { config, env: setting });

  const standing = await withStore(async (store) => {
    const shopify = connectToShopify({ ...options, store });
    const other = await siteOf(store, setting("GUICHET_SECRET"));
    if (other) throw new GuichetError("bad_setting", `this database mirrors one shop, on WooCommerce: ${other}`);
    const found = await inspect(shopify);
    if (found.missingScopes.length > 0) {
      const fix = "add them to a new version of the app, release it, and approve it in the shop";
      throw new GuichetError("bad_setting", `the app lacks the scopes ${found.missingScopes.join(", ")}: ${fix}`);
    }
    await subscribe(shopify, url);
    return found;
  });
  keep(app);
  print(`Connected to ${standing.name} (${app.shop}), in ${standing.currency}.`);
  await withDesk((desk) => syncShop(desk, flags.resync ? "all" : "changes"));

  for (const warning of warningsOn(standing, config.origins)) remark(`warning: ${warning}`);
  print(
    "",
    "In the app's settings, add an app proxy:",
    ...columns([
      ["  Prefix and subpath", "apps, guichet"],
      ["  Proxy URL", `${url}/v1/proxy/shopify`],
    ]),
    "",
    "Paste this before </body> in the theme's layout/theme.liquid, then start guichet serve again:",
    `  <script src="${url}/widget.js" data-wait defer onload="Guichet.identify(`,
    "    {% if customer %}async () => (await (await fetch('/apps/guichet/token')).json()).token{% else %}null{% endif %}",
    '  )"></script>',
  );
}

/** Writes only the settings that differ, so a host that sets them all needs no file. */
function keep(app: Credentials): void {
  const settings = [
    [VARIABLES.shop, app.shop],
    [VARIABLES.clientId, app.clientId],
    [VARIABLES.clientSecret, app.clientSecret],
  ] as const;
  const changed = settings.filter(([name, value]) => setting(name) !== value);
  if (changed.length === 0) return;
  saveToEnvFile(Object.fromEntries(changed));
  Object.assign(process.env, Object.fromEntries(changed));
}

function warningsOn({ seesAllOrders, site }: Standing, origins: readonly string[]): string[] {
  return [
    !seesAllOrders && "without the scope read_all_orders, Shopify shows only the orders of the last 60 days",
    !origins.includes(site) && `the widget will not show on ${site} until that is among the origins in ${CONFIG_FILE}`,
    !setting("GUICHET_SECRET") && "customers cannot sign in until GUICHET_SECRET is set",
  ].filter((warning) => warning !== false);
}
