// Every feature that Guichet ships. A new one is a folder in src/modules, and a line in this list.

import type { DeskStore } from "../db/store.ts";
import { type Config, kernelConfig } from "../desk/config.ts";
import type { Feature, FeatureSetup, Loaded } from "../desk/feature.ts";
import type { Module } from "../desk/module.ts";
import { assist } from "../modules/assist/index.ts";
import { attachments } from "../modules/attachments/index.ts";
import { channelRoutes } from "../modules/channels/index.ts";
import { chat } from "../modules/chat/index.ts";
import { staffConsole } from "../modules/console/index.ts";
import { drafts } from "../modules/drafts/index.ts";
import { extensions } from "../modules/extensions/index.ts";
import type { ExtensionSettings } from "../modules/extensions/settings.ts";
import { fairUse } from "../modules/fair-use/index.ts";
import { firstRun } from "../modules/first-run/index.ts";
import { guide } from "../modules/guide/index.ts";
import { help } from "../modules/help/index.ts";
import { inbox } from "../modules/inbox/index.ts";
import { failedJobs } from "../modules/jobs/index.ts";
import { mailbox } from "../modules/mail/imap/index.ts";
import { mail } from "../modules/mail/index.ts";
import { mcpServer } from "../modules/mcp/index.ts";
import { orders } from "../modules/orders/index.ts";
import { privacy } from "../modules/privacy/index.ts";
import { ratings } from "../modules/ratings/index.ts";
import { records } from "../modules/records/index.ts";
import { rehearsal } from "../modules/rehearsal/index.ts";
import { reports } from "../modules/reports/index.ts";
import { settings } from "../modules/settings/index.ts";
import { shopify } from "../modules/shopify/index.ts";
import { signIn } from "../modules/sign-in/index.ts";
import { staff } from "../modules/staff/index.ts";
import { stripe } from "../modules/stripe/index.ts";
import { tasks } from "../modules/tasks/index.ts";
import { team } from "../modules/team/index.ts";
import { webhooks } from "../modules/webhooks/index.ts";
import { withdrawal } from "../modules/withdrawal/index.ts";
import { woocommerce } from "../modules/woocommerce/index.ts";
import { parseSettings } from "../shop/policy.ts";

/**
 * The order matters only where modules take turns. A message is offered to draft mode before the guide may answer it.
 * A task is offered to platforms, then to extensions, then to Stripe.
 */
export const FEATURES: readonly Feature[] = [
  chat,
  attachments,
  signIn,
  drafts,
  guide,
  help,
  mcpServer,
  staffConsole,
  staff,
  settings,
  firstRun,
  inbox,
  team,
  assist,
  orders,
  tasks,
  records,
  ratings,
  reports,
  rehearsal,
  withdrawal,
  privacy,
  failedJobs,
  fairUse,
  mail,
  mailbox,
  channelRoutes,
  webhooks,
  shopify,
  woocommerce,
  extensions,
  stripe,
];

/** All of `guichet.yaml`. */
export const configSchema = kernelConfig.extend(
  Object.assign({}, ...FEATURES.map(({ settings }) => settings)) as object,
);

/** With the features' keys that commands read too. Each feature gets the type of its own from `defineFeature`. */
export type WholeConfig = Config & ExtensionSettings & { help?: string };

export function parseConfig(input: unknown): WholeConfig {
  return { ...parseSettings<Config>(configSchema, input ?? {}), written: input } as WholeConfig;
}

export interface LoadedFeatures {
  modulesOn(store: DeskStore): Module[];
  close(): Promise<void>;
}

/** Call it before opening the database, so that a bad setting stops a command before it creates or migrates one. */
export async function loadFeatures(setup: FeatureSetup, features = FEATURES): Promise<LoadedFeatures> {
  const loaded: Loaded[] = [];
  async function close(): Promise<void> {
    await Promise.allSettled(loaded.flat().map((module) => "close" in module && module.close?.()));
  }
  try {
    for (const feature of features) loaded.push(await feature.load(setup));
  } catch (error) {
    await close();
    throw error;
  }
  return { modulesOn: (store) => loaded.flatMap((it) => (typeof it === "function" ? it(store) : it)), close };
}

/** The modules of a desk that is given no variables, and so calls no service. */
export async function offlineModules(store: DeskStore, config = parseConfig({})): Promise<Module[]> {
  const features = await loadFeatures({ config, env: () => undefined, isServer: false, isDemo: false });
  return features.modulesOn(store);
}
