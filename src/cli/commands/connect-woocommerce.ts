import { writeFileSync } from "node:fs";
import { secretSetting } from "../../app/env.ts";
import { urlSetting } from "../../app/server-settings.ts";
import { connectorState } from "../../db/connector-state.ts";
import type { Desk } from "../../desk/desk.ts";
import { storedKeys } from "../../modules/woocommerce/keys.ts";
import { type Answers, connect, disconnect } from "../../modules/woocommerce/setup/connect.ts";
import { pluginZip } from "../../modules/woocommerce/setup/plugin.ts";
import { GuichetError } from "../../runtime/index.ts";
import { askerFor, type ConnectFlags, requireOwnShop } from "../connect/ask.ts";
import { print, remark } from "../output.ts";
import { setting } from "../settings.ts";
import { withDesk } from "../setup.ts";
import { syncShop } from "../sync.ts";

interface Flags extends ConnectFlags {
  site?: string;
  key?: string;
  plugin?: string;
  disconnect?: boolean;
}

/** Does what is left to do, so it is safe to run again, and goes on with a sync that was cut short. */
export async function run(flags: Flags): Promise<void> {
  if (flags.plugin !== undefined) return writePlugin(flags.plugin);
  requireOwnShop();
  const secret = secretSetting(setting, "GUICHET_SECRET");
  if (flags.disconnect) return forget(secret);

  const { site, currency, findings } = await withDesk(async (desk) =>
    connect({ desk, secret }, await gatherAnswers(flags, desk, secret)),
  );
  print(`Connected to ${site}, in ${currency}.`);
  for (const { what, fix } of findings) remark(`warning: ${what}. ${fix}`);
  // A desk that is opened now has the keys.
  await withDesk((desk) => syncShop(desk, flags.resync ? "all" : "changes")).catch((error) => {
    const isAnotherSyncing = error instanceof GuichetError && error.code === "busy";
    if (!isAnotherSyncing || flags.resync) throw error;
    print("A running server is syncing the shop. The console shows how far it has got, under Settings, WooCommerce.");
  });
  print(
    "",
    "To show the widget and sign customers in, upload Guichet's plugin in WordPress, under Plugins, Add New.",
    "Download it in the console, or run: guichet connect woocommerce --plugin guichet.zip",
  );
}

async function gatherAnswers(flags: Flags, { store }: Desk, secret: string | undefined): Promise<Answers> {
  const { ask, askSecret } = askerFor(flags);
  const { keys } = await storedKeys(connectorState(store.database), secret);
  const site = await ask(flags.site ?? keys?.site, "--site", "The shop's address, such as https://shop.example");
  // A stored key is not filled in here, since `connect` alone knows whether the site is still the same.
  const keepsKey = keys !== undefined && flags.key === undefined && !flags.secretStdin;
  const key = keepsKey ? undefined : await ask(flags.key, "--key", "The consumer key, which starts with ck_");
  return {
    site,
    consumerKey: key,
    consumerSecret: key && (await askSecret(undefined, "The consumer secret, which starts with cs_")),
    deskUrl: await ask(
      flags.url ?? urlSetting(setting) ?? keys?.deskUrl,
      "--url",
      "Where the shop will reach Guichet, such as https://help.shop.example",
    ),
  };
}

async function writePlugin(file: string): Promise<void> {
  writeFileSync(file, await pluginZip());
  print(`Wrote ${file}. Upload it in WordPress, under Plugins, Add New.`);
}

async function forget(secret: string | undefined): Promise<void> {
  const areRemoved = await withDesk(async (desk) => {
    const { keys, isUnreadable } = await storedKeys(connectorState(desk.store.database), secret);
    if (!keys && !isUnreadable) throw new GuichetError("bad_input", "no WooCommerce shop is connected");
    return disconnect({ desk, secret });
  });
  print("Disconnected. The records that were synced stay. Revoke the key in WooCommerce.");
  if (!areRemoved)
    remark("warning: Guichet's webhooks are still there: delete them under WooCommerce, Settings, Advanced");
}
