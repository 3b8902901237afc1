// Opens what a command works on, and closes it afterwards.
import { existsSync } from "node:fs";
import { embeddingSetting, modelSetting } from "../app/env.ts";
import { loadFeatures } from "../app/features.ts";
import { openReactingStore } from "../app/open.ts";
import { type DeskStore, openDeskStore } from "../db/store.ts";
import { createDesk, type Desk, type DeskSettings } from "../desk/desk.ts";
import type { Module } from "../desk/module.ts";
import { GuichetError } from "../runtime/index.ts";
import { demoConfig, fillDemo } from "./demo/shop.ts";
import { remark } from "./output.ts";
import { readConfig, setting } from "./settings.ts";

export const DEFAULT_DATABASE = "guichet.db";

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

/** Undefined for a SQLite file that is not there yet, since opening it would make it. */
export function existingDatabase(): string | undefined {
  const location = databaseLocation();
  return location && (location.includes("://") || existsSync(location)) ? location : undefined;
}

export async function withStore<T>(
  work: (store: DeskStore) => Promise<T>,
  options: { create?: boolean } = {},
): Promise<T> {
  const location = databaseLocation(options);
  const store = await openReactingStore(location ?? ":memory:", { keepsJournals: true });
  try {
    if (location === undefined) {
      await fillDemo(store);
      remark("This is a scratch demo shop, and nothing is kept. For your own, run: guichet init");
    }
    return await work(store);
  } finally {
    await store.close();
  }
}

interface DeskSetup extends Partial<Omit<DeskSettings, "config">> {
  isServer?: boolean;
  /** Added to those that the settings call for. */
  modules?: readonly Module[];
  /** In place of the database that the settings name. */
  openStore?: typeof withStore;
}

export async function withDesk<T>(
  work: (desk: Desk) => Promise<T>,
  { openStore = withStore, isServer = false, modules = [], ...given }: DeskSetup = {},
): Promise<T> {
  const isDemo = databaseLocation() === undefined;
  const config = isDemo ? demoConfig() : readConfig();
  const embeddings = embeddingSetting(setting);
  const settings: DeskSettings = {
    config,
    embeddings,
    model: modelSetting(setting, "GUICHET_MODEL"),
    fallback: modelSetting(setting, "GUICHET_FALLBACK_MODEL"),
    reviewer: modelSetting(setting, "GUICHET_REVIEW_MODEL"),
    onError: (error, { source }) =>
      remark(`guichet: ${source} failed: ${error instanceof Error ? error.message : JSON.stringify(error)}`),
    onWarning: (warning) => remark(`warning: ${warning}`),
    ...given,
  };
  const features = await loadFeatures({ config, env: setting, isServer, isDemo, onWarning: settings.onWarning });
  return openStore(async (store) => {
    const desk = createDesk({ store, settings, modules: [...features.modulesOn(store), ...modules] });
    await desk.settings.refresh();
    return work(desk).finally(() => desk.outbox.idle());
  }).finally(() => features.close().finally(embeddings?.close));
}

/** An empty database in memory, for building a desk without touching the shop's. */
export async function withEmptyStore<T>(work: (store: DeskStore) => Promise<T>): Promise<T> {
  const store = await openDeskStore(":memory:");
  return work(store).finally(store.close);
}

/** The code of the language that `--locale` names. Extensions add languages, so only the desk can tell. */
export function languageAsked({ languages }: Desk["shop"], locale: string | undefined): string | undefined {
  if (locale === undefined) return undefined;
  const language = languages.find(locale);
  if (language) return language.code;
  const known = languages.all.map(({ code }) => code).join(", ");
  throw new GuichetError("bad_input", `--locale must be one of ${known}, not "${locale}"`);
}
