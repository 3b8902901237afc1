// The settings in force: guichet.yaml, with what was last saved in the console laid over it.
import type { z } from "zod";
import type { Database } from "../../db/database.ts";
import { GuichetError } from "../../runtime/index.ts";
import { offeredAmong } from "../assistant.ts";
import { type Config, EDITABLE_SHAPE } from "../config.ts";
import type { Module } from "../module.ts";
import { type Fields, faultsIn, fieldsOf, type Overrides, overridden } from "./fields.ts";
import { addVersion, newestVersion, type SettingsVersion } from "./versions.ts";

interface Options {
  database: Database;
  file: Config;
  modules: readonly Module[];
  now(): number;
  /** Builds again whatever is made from the settings, and returns how to put that in force. */
  prepare(config: Config): () => void;
}

export class LiveSettings {
  readonly fields: Fields;
  readonly file: Config;
  readonly #options: Options;
  #saved: SettingsVersion | undefined;
  /** What the assistant was last built with. */
  #offered: string;

  constructor(options: Options) {
    this.#options = options;
    this.file = options.file;
    this.#offered = offeredNames(options.modules);
    this.fields = fieldsOf(Object.assign({}, EDITABLE_SHAPE, ...options.modules.map(({ editable }) => editable)));
  }

  /** Undefined until something has been saved. */
  get saved(): SettingsVersion | undefined {
    return this.#saved;
  }

  /** Takes up what any server has saved. It runs before each request and each job, so none goes by an older policy. */
  async refresh(): Promise<void> {
    const { database, modules, prepare } = this.#options;
    for (const { refresh } of modules) await refresh?.(database.sql);
    const newest = await newestVersion(database.sql, this.#saved?.version);
    // Calls overlap, and their answers come in any order.
    const saved = newest && newest.version > (this.#saved?.version ?? 0) ? newest : this.#saved;
    const offered = offeredNames(modules);
    if (saved === this.#saved && offered === this.#offered) return;
    const putInForce = prepare(overridden(this.file, saved?.overrides ?? {}, this.fields));
    putInForce();
    this.#saved = saved;
    this.#offered = offered;
  }

  /** What would be in force with these overrides in place of the saved ones. Throws `bad_input` for the first fault. */
  with(overrides: Overrides): Config {
    const [fault] = faultsIn(overrides, this.fields);
    if (fault) throw new GuichetError("bad_input", `${fault.path}: ${fault.message}`);
    return overridden(this.file, overrides, this.fields);
  }

  /** `after` is the version that the author was looking at, or 0. */
  async save(overrides: Overrides, { author, after }: { author: string; after: number }): Promise<void> {
    const { database, now, prepare } = this.#options;
    const config = this.with(overrides);
    try {
      // Settings that no server could start on must never be stored.
      prepare(config);
    } catch (cause) {
      throw cause instanceof GuichetError ? new GuichetError("bad_input", cause.message, { cause }) : cause;
    }
    // During a deploy, a newer server may have saved settings that this one does not know.
    const unknown = Object.entries(this.#saved?.overrides ?? {}).filter(([path]) => !this.fields.has(path));
    const all = { ...Object.fromEntries(unknown), ...overrides };
    await addVersion(database, { version: after + 1, overrides: all, author, savedAt: now() });
    await this.refresh();
  }
}

function offeredNames(modules: readonly Module[]): string {
  return offeredAmong(modules)
    .map(({ name }) => name)
    .join();
}

/** The values of a module's `editable` settings. Read them at each use, since they change while a server runs. */
export function ownSettings<Shape extends z.ZodRawShape>({ config }: { config: object }, _shape: Shape) {
  // The feature gave the same shape as its `settings`, so the file's values were parsed with it too.
  return config as z.output<z.ZodObject<Shape>>;
}
