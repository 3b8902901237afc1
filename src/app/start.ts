import { destination } from "pino";
import { openDeskStore } from "../db/store.ts";
import type { Extension } from "../modules/extensions/extension.ts";
import { extensions, extensionsWith } from "../modules/extensions/index.ts";
import type { Model } from "../runtime/index.ts";
import { createLog } from "../server/log.ts";
import { startServer } from "../server/server.ts";
import type { ExtensionData } from "../shop/data.ts";
import type { Shop } from "../shop/shop.ts";
import { type Env, modelSetting } from "./env.ts";
import { closeModules, FEATURES, parseConfig } from "./features.ts";
import { openDesk } from "./open.ts";
import { loggingTo, serverSettings } from "./server-settings.ts";
import type { SqlStore } from "./store.ts";

export interface DeskOptions {
  /** A SQLite file, `:memory:` or a `postgres://` URL. It is created and migrated if need be. */
  database: string;
  /** What `guichet.yaml` would hold. */
  config?: Record<string, unknown>;
  /** The variables that `guichet serve` reads, such as `PORT` and `GUICHET_SECRET`. Default: `process.env`. */
  env?: Record<string, string | undefined>;
  /** Added to those that `config` names. */
  extensions?: readonly Extension[];
  /** In place of the models that the variables name. */
  model?: Model;
  fallback?: Model;
}

export interface RunningDesk {
  /** Where it listens, such as `http://127.0.0.1:8080`. */
  url: string;
  shop: Shop;
  /** For `guichet/import`, and for reading or writing an extension's storage. */
  store: SqlStore & { data: ExtensionData };
  /** Takes no new requests, gives the work under way 8 s to end, and closes the database. */
  stop(): Promise<void>;
}

export async function start({ database, env: variables = process.env, ...options }: DeskOptions): Promise<RunningDesk> {
  const env: Env = (name) => variables[name] || undefined;
  const { model = modelSetting(env, "GUICHET_MODEL"), fallback = modelSetting(env, "GUICHET_FALLBACK_MODEL") } =
    options;
  const config = parseConfig(options.config);
  const { address, logLevel, secret, ...server } = serverSettings(env, { isDemo: false });
  const log = createLog(logLevel, destination(2));
  const features = FEATURES.map((feature) =>
    feature === extensions ? extensionsWith(options.extensions ?? []) : feature,
  );

  const store = await openDeskStore(database);
  let opened: Awaited<ReturnType<typeof openDesk>> | undefined;
  try {
    const setup = { store, config, env, isServer: true, isDemo: false };
    opened = await openDesk(setup, { model, fallback, secret, features, ...loggingTo(log) });
    const { desk } = opened;
    const { origin, stop } = await startServer({ desk, log, ...server }, address);
    let stopping: Promise<void> | undefined;
    // The desk's own `close` would wait for work that `stop` has just given up on.
    const shutDown = () =>
      stop()
        .then(() => closeModules(desk.modules))
        .finally(store.close);
    return { url: origin, shop: desk.shop, store: desk.store, stop: () => (stopping ??= shutDown()) };
  } catch (error) {
    await opened?.close();
    await store.close();
    throw error;
  }
}
