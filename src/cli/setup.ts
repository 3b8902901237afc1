// Opens what a command works on, and closes it afterwards.
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { openDeskStore } from "../db/store.ts";
import { createDesk, type Desk, type DeskOptions } from "../desk/desk.ts";
import type { DeskStore } from "../desk/store.ts";
import { readHelpPages } from "../modules/help/pages.ts";
import { shopifyCredentials, shopifyOn } from "../modules/shopify/settings.ts";
import { GuichetError } from "../runtime/index.ts";
import { remark } from "./output.ts";
import { modelSetting, readConfig, setting, stripeSetting } from "./settings.ts";

export const DEFAULT_DATABASE = "guichet.db";
const demoFile = (name: string) => fileURLToPath(new URL(`../../demo/${name}`, import.meta.url));
const DEMO_CONFIG = { name: "Grain & Fève", help: demoFile("help") };

/** Undefined until there is a database, which only `create` makes. */
export function databaseLocation({ create = false } = {}): string | undefined {
  const location = setting("GUICHET_DB") ?? (create || existsSync(DEFAULT_DATABASE) ? DEFAULT_DATABASE : undefined);
  const isCloudRun = setting("K_SERVICE") ?? setting("CLOUD_RUN_JOB");
  if (isCloudRun && !location?.includes("://")) {
    const why = "the disk vanishes with each instance, and a SQLite file with it";
    throw new GuichetError("bad_setting", `on Cloud Run ${why}: set GUICHET_DB to a postgres:// URL`);
  }
  return location;
}

export async function withStore<T>(
  work: (store: DeskStore) => Promise<T>,
  options: { create?: boolean } = {},
): Promise<T> {
  const location = databaseLocation(options);
  const store = await openDeskStore(location ?? ":memory:");
  try {
    if (location === undefined) {
      await (await import("../import/index.ts")).importFiles(store, [demoFile("shop.json")]);
      remark("This is a scratch demo shop, and nothing is kept. For your own, run: guichet init");
    }
    return await work(store);
  } finally {
    await store.close();
  }
}

interface DeskSetup extends Partial<DeskOptions> {
  /** In place of the database that the settings name. */
  openStore?: typeof withStore;
  watchStore?(store: DeskStore): DeskStore;
}

export async function withDesk<T>(
  work: (desk: Desk) => Promise<T>,
  { openStore = withStore, watchStore = (store) => store, ...options }: DeskSetup = {},
): Promise<T> {
  const config = { ...(databaseLocation() === undefined && DEMO_CONFIG), ...readConfig() };
  const settings = {
    config,
    help: config.help === undefined ? [] : readHelpPages(config.help),
    model: modelSetting("GUICHET_MODEL"),
    fallback: modelSetting("GUICHET_FALLBACK_MODEL"),
    // The demo's orders were never paid for, so no service is asked to do anything about them.
    connectors: databaseLocation() === undefined ? [] : [await stripeSetting(config)].filter((it) => it !== undefined),
  };
  const shopify = databaseLocation() === undefined ? undefined : shopifyCredentials();
  const onError: DeskOptions["onError"] = (error, { source }) =>
    remark(`guichet: ${source} failed: ${error instanceof Error ? error.message : JSON.stringify(error)}`);
  return openStore(async (store) => {
    const liveShop = shopify && (await shopifyOn(store, shopify, config.orders.unpaid_days));
    const desk = createDesk({ store: watchStore(store), onError, liveShop, ...settings, ...options });
    return work(desk).finally(() => desk.errands.idle());
  });
}
