import { destination } from "pino";
import { z } from "zod";
import { type DeskStore, openDeskStore } from "../db/store.ts";
import { createDesk } from "../desk/desk.ts";
import type { Extension } from "../modules/extensions/extension.ts";
import { extensions, extensionsWith } from "../modules/extensions/index.ts";
import { GuichetError, type Model } from "../runtime/index.ts";
import { createLog } from "../server/log.ts";
import { startServer } from "../server/server.ts";
import type { ExtensionData } from "../shop/data.ts";
import type { Shop } from "../shop/shop.ts";
import { type Env, embeddingSetting, modelSetting } from "./env.ts";
import { FEATURES, loadFeatures, parseConfig } from "./features.ts";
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
  /** It is replaced when settings are saved in the console, so read it at each use. */
  shop: Shop;
  /** For `guichet/import`, and for reading or writing an extension's storage. */
  store: SqlStore & { data: ExtensionData };
  /** Takes no new requests, gives the work under way 8 s to end, and closes the database. */
  stop(): Promise<void>;
}

const aModel = z.looseObject({ modelId: z.string() }, "expected a model object, not its name").optional();
const optionsSchema = z.strictObject({
  database: z.string().min(1),
  config: z.looseObject({}).optional(),
  env: z.object({}).catchall(z.string().optional()).optional(),
  extensions: z.array(z.unknown()).optional(),
  model: aModel,
  fallback: aModel,
});

export async function start(options: DeskOptions): Promise<RunningDesk> {
  const [issue] = optionsSchema.safeParse(options).error?.issues ?? [];
  if (issue)
    throw new GuichetError("bad_setting", `startDesk's ${issue.path.join(".") || "options"}: ${issue.message}`);
  const env: Env = (name) => (options.env ?? process.env)[name] || undefined;
  const model = options.model ?? modelSetting(env, "GUICHET_MODEL");
  const fallback = options.fallback ?? modelSetting(env, "GUICHET_FALLBACK_MODEL");
  const reviewer = modelSetting(env, "GUICHET_REVIEW_MODEL");
  const config = parseConfig(options.config);
  const { address, logLevel, secret, url, ...serverOptions } = serverSettings(env, { isDemo: false });
  const log = createLog(logLevel, destination(2));
  const embeddings = embeddingSetting(env);
  const settings = { config, model, fallback, reviewer, embeddings, secret, url: () => url, ...loggingTo(log) };

  const features = await loadFeatures(
    { config, env, isServer: true, isDemo: false, onWarning: settings.onWarning },
    FEATURES.map((feature) => (feature === extensions ? extensionsWith(options.extensions ?? []) : feature)),
  );
  let store: DeskStore | undefined;
  const close = () => features.close().finally(embeddings?.close).finally(store?.close);
  try {
    store = await openDeskStore(options.database, { keepsJournals: true });
    const desk = createDesk({ store, settings, modules: features.modulesOn(store) });
    const server = await startServer({ desk, log, ...serverOptions }, address);
    let stopping: Promise<void> | undefined;
    const stop = () => (stopping ??= server.stop().then(close));
    return {
      url: server.origin,
      get shop() {
        return desk.shop;
      },
      store: desk.store,
      stop,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
