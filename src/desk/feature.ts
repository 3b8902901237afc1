// How a feature gets from the owner's settings to a module. All reading of files and of the environment ends here.

import type { z } from "zod";
import type { DeskStore } from "../db/store.ts";
import { GuichetError } from "../runtime/index.ts";
import type { Check } from "./check.ts";
import type { Config } from "./config.ts";
import type { Module } from "./module.ts";

export interface FeatureSetup<Own = unknown> {
  config: Config & Own;
  /** Reads a variable of the environment. */
  env(name: string): string | undefined;
  /** Only a server sends mail and webhooks, so only it needs their settings. */
  isServer: boolean;
  /** The demo's orders were never paid for, so no service may be asked to do anything about them. */
  isDemo: boolean;
  onWarning?(warning: string): void;
  /** The desk's clock, if that is not the system's. */
  now?(): number;
}

/** Without `hasDatabase`, the store is an empty stand-in. */
export type CheckSetup<Own = unknown> = FeatureSetup<Own> & { store: DeskStore; hasDatabase: boolean };

/** Features load before the database is opened, so a module that must be built on the store comes as a function. */
export type Loaded = Module | Module[] | ((store: DeskStore) => Omit<Module, "close">);

export interface Feature<Shape extends z.ZodRawShape = z.ZodRawShape, Own = unknown> {
  name: string;
  /** Its keys in guichet.yaml. */
  settings?: Shape;
  load(setup: FeatureSetup<Own>): Loaded | Promise<Loaded>;
  /** For `guichet doctor`. Undefined leaves it off the list. */
  check?(setup: CheckSetup<Own>): Promise<Check | undefined>;
}

/** Only infers the type of `config` from `settings`. */
export function defineFeature<Shape extends z.ZodRawShape = Record<never, never>>(
  feature: Feature<Shape, z.output<z.ZodObject<Shape>>>,
) {
  return feature;
}

/** The feature of a module that needs nothing as it loads. Its `editable` settings are in guichet.yaml too. */
export function featureOf(module: Module, check?: Feature["check"]): Feature {
  return { name: module.name, settings: module.editable, load: () => module, check };
}

/** Runs `read`, and puts the name of the setting in front of what it finds wrong. */
export function naming<T>(setting: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof GuichetError)) throw cause;
    throw new GuichetError("bad_setting", `${setting}: ${cause.message}`, { cause });
  }
}
