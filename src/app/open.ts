// From the owner's settings to a store or a desk.
import { type DeskStore, openDeskStore } from "../db/store.ts";
import { createDesk, type DeskSettings, KERNEL_MODULES } from "../desk/desk.ts";
import { reactionsOf } from "../desk/events/reactions.ts";
import type { Feature, FeatureSetup } from "../desk/feature.ts";
import type { Module } from "../desk/module.ts";
import { closeModules, loadModules, parseConfig } from "./features.ts";

/** A store that keeps the inbox, the reports and the queues of mail and webhooks in step, as a desk's does. */
export async function openReactingStore(location: string): Promise<DeskStore> {
  const store = await openDeskStore(location);
  const modules = await loadModules({
    config: parseConfig({}),
    env: () => undefined,
    store,
    isServer: false,
    isDemo: false,
  });
  return store.withReactions({ inTransaction: reactionsOf([...KERNEL_MODULES, ...modules]) });
}

export interface DeskParts extends Omit<DeskSettings, "config"> {
  /** Added to those that the settings call for. */
  modules?: readonly Module[];
  features?: readonly Feature[];
}

/** `close` waits for the work that the desk has started. It leaves the store open. */
export async function openDesk(setup: FeatureSetup, { modules: added = [], features, ...settings }: DeskParts) {
  const { store, config } = setup;
  const modules = [...(await loadModules(setup, features)), ...added];
  try {
    const desk = createDesk({ store, modules, settings: { ...settings, config } });
    return { desk, close: () => desk.outbox.idle().finally(() => closeModules(modules)) };
  } catch (error) {
    await closeModules(modules);
    throw error;
  }
}
