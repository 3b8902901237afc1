// The kernel: the shop's runtime on a store, and the loops that give each module its turn.

import type { Sql } from "../db/database.ts";
import type { DeskStore } from "../db/store.ts";
import { type EmbeddingModel, GuichetError, type Model } from "../runtime/index.ts";
import { buildShop, type Inherited, type Shop } from "../shop/shop.ts";
import type { Connector } from "../shop/tasks/connector.ts";
import { Access } from "./access.ts";
import { assistantOptions, offeredAmong } from "./assistant.ts";
import { channels } from "./channels/index.ts";
import type { Config } from "./config.ts";
import { Spending } from "./cost/spend.ts";
import { usage } from "./cost/usage.ts";
import { type DeskEvent, reactionsOf } from "./events/reactions.ts";
import { shopEvents } from "./events/shop-events.ts";
import type { Mailer } from "./mail.ts";
import type { FileStore, Module } from "./module.ts";
import { notices } from "./notices.ts";
import { Outbox } from "./outbox.ts";
import { LiveSettings } from "./settings/live.ts";
import { Askers } from "./shares/askers.ts";
import { attemptIfAssigned, connectorTasks } from "./tasks/index.ts";
import { shopUpkeep } from "./upkeep.ts";

export interface DeskSettings {
  /** From guichet.yaml. */
  config: Config;
  model?: Model;
  fallback?: Model;
  /** Reads each of the model's replies before the customer does. */
  reviewer?: Model;
  /** Without it, guided mode, the searches and the reply check go by words alone. */
  embeddings?: EmbeddingModel;
  /** Checks customers' JWTs, and signs links. */
  secret?: string;
  /** Where customers reach the desk, for links. The demo knows that only once it listens. */
  url?(): string | undefined;
  now?(): number;
  newId?(prefix: string): string;
  onError(error: unknown, where: { conversation: string; source: string }): void;
  /** Gets what a module wants the operator to know, such as a record that a sync left out. */
  onWarning?(warning: string): void;
  /** Wraps the store that the desk writes through, as telemetry does. */
  watchStore?(store: DeskStore): DeskStore;
}

export interface Desk extends Pick<DeskSettings, "secret" | "onError" | "onWarning"> {
  /** This and `shop` are replaced when settings are saved in the console, so read both at each use. */
  config: Config;
  shop: Shop;
  settings: LiveSettings;
  now(): number;
  url(): string | undefined;
  store: DeskStore;
  modules: readonly Module[];
  readonly connectors: readonly Connector[];
  mailer: Mailer | undefined;
  files: FileStore | undefined;
  hasModel: boolean;
  access: Access;
  spending: Spending;
  askers: Askers;
  outbox: Outbox<Desk>;
  /** Has the modules react to an event of the transaction `tx`. */
  emit(event: DeskEvent, tx: Sql): Promise<void>;
  /**
   * A desk with the same models and the settings now in force, on another store and with only these modules. It uses
   * this desk's index of products, so `store` must give the same catalogue.
   */
  copyOn(store: DeskStore, modules: readonly Module[]): Desk;
}

interface DeskParts {
  store: DeskStore;
  settings: DeskSettings;
  modules: readonly Module[];
  /** A shop whose indexes are used in place of new ones. */
  inherited?: Inherited;
}

/** What no desk can do without. */
export function kernelModules(askers?: Askers): Module[] {
  return [connectorTasks, notices, channels, shopEvents, usage(askers), shopUpkeep];
}

/** Reads nothing, starts nothing and leaves `store` as it is, so several desks can be built on one. */
export function createDesk(parts: DeskParts): Desk {
  const { settings } = parts;
  const { config, secret, onError, onWarning, now = Date.now, url = () => undefined } = settings;
  const askers = new Askers();
  const modules = [...kernelModules(askers), ...parts.modules];
  const emit = reactionsOf(modules);
  const reacting = parts.store.withReactions({
    inTransaction: emit,
    afterCommit: (event) => attemptIfAssigned(event, desk),
  });
  const store = settings.watchStore?.(reacting) ?? reacting;
  const connectorOf = new Map(modules.map((module) => [module, connectorIn(module, () => desk)]));
  const connectorsInUse = () => offeredAmong(modules).flatMap((module) => connectorOf.get(module) ?? []);
  requireOwnNames(
    modules.flatMap(({ channel }) => channel ?? []),
    "channels",
  );
  function shopWith(config: Config, earlier?: Inherited): Shop {
    const options = assistantOptions(modules, { ...settings, config }, () => desk);
    const connectors = connectorsInUse();
    requireOwnNames(connectors, "connectors");
    return buildShop({ ...options, store }, connectors, earlier);
  }

  const desk: Desk = {
    config,
    secret,
    onError,
    onWarning,
    now,
    url,
    store,
    modules,
    get connectors() {
      return connectorsInUse();
    },
    spending: new Spending(store.database, config, now),
    askers,
    emit,
    mailer: modules.find(({ mailer }) => mailer)?.mailer,
    files: modules.find(({ files }) => files)?.files,
    hasModel: Boolean(settings.model ?? settings.fallback),
    shop: shopWith(config, parts.inherited),
    settings: new LiveSettings({
      database: store.database,
      file: config,
      modules,
      now,
      prepare(changed) {
        const shop = shopWith(changed, desk.shop);
        return () => {
          Object.assign(desk, { shop, config: changed });
          for (const module of modules) module.onSettings?.(changed);
        };
      },
    }),
    access: new Access(store.database, secret, now),
    outbox: new Outbox({
      store,
      jobs: Object.assign({}, ...modules.map(({ jobs }) => jobs)),
      periodic: Object.assign({}, ...modules.map(({ periodic }) => periodic)),
      context: () => desk.settings.refresh().then(() => desk),
      now,
      onError,
    }),
    copyOn: (store, modules) =>
      createDesk({
        store,
        modules,
        settings: { ...settings, config: desk.config, watchStore: undefined },
        inherited: indexesOf(desk.shop),
      }),
  };
  return desk;
}

function connectorIn({ connector }: Module, desk: () => Desk): Connector | undefined {
  return typeof connector === "function" ? connector(desk) : connector;
}

/** Rate limits and resting models are not shared, so that what one shop does never holds up the other's customers. */
function indexesOf({ catalogue, kept: { languages, meaning, claimsByMeaning } }: Shop): Inherited {
  return { catalogue, kept: { languages, meaning, claimsByMeaning } };
}

/** A task names its connector, and a message its channel, so two of one name could each send it. */
function requireOwnNames(named: readonly { name: string }[], kind: string): void {
  const twin = named.find(({ name }, index) => named.findIndex((it) => it.name === name) < index);
  if (twin) throw new GuichetError("bad_definition", `two ${kind} are named ${twin.name}`);
}
