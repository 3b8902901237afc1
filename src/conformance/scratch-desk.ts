// A real desk with only the modules that reach a platform, under rules that leave every request to the connector.
import { FEATURES, loadFeatures, parseConfig } from "../app/features.ts";
import { openDeskStore } from "../db/store.ts";
import { createDesk, type Desk, type DeskSettings } from "../desk/desk.ts";
import type { Module } from "../desk/module.ts";
import { extensions, extensionsWith } from "../modules/extensions/index.ts";
import type { DeskSetup } from "./harness.ts";

export type ScratchDesk = { desk: Desk; close(): Promise<void> };

type Surroundings = Required<Pick<DeskSettings, "now" | "onError" | "onWarning">>;

const NO_LIMIT = 1e9;
const RULES = {
  orders: { max_total: NO_LIMIT, max_unpaid: NO_LIMIT },
  problems: { damaged: { remedies: ["replace"] }, max_claims: NO_LIMIT },
  refunds: { approve_above: { per_order: NO_LIMIT, per_customer_30_days: NO_LIMIT, per_shop_day: NO_LIMIT } },
};

export async function openScratchDesk(file: string, setup: DeskSetup, around: Surroundings): Promise<ScratchDesk> {
  const config = parseConfig({ ...setup.config, ...RULES });
  // The process's own variables are not read, since they could name a live service.
  const env = (name: string) => setup.env?.[name] || undefined;
  const features = await loadFeatures(
    { config, env, isServer: false, isDemo: false, onWarning: around.onWarning, now: around.now },
    FEATURES.map((feature) => (feature === extensions ? extensionsWith(setup.extensions ?? []) : feature)),
  );
  const store = await openDeskStore(file);
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= store.close().finally(features.close));
  try {
    const modules = features.modulesOn(store).filter(reachesPlatform);
    return { desk: createDesk({ store, modules, settings: { config, ...around } }), close };
  } catch (error) {
    await close();
    throw error;
  }
}

function reachesPlatform({ connector, sync, isOffered }: Module): boolean {
  return Boolean(connector ?? sync) && (isOffered?.() ?? true);
}
