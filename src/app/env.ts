// Reading the environment's variables. A bad one is refused by name.
import { type FeatureSetup, naming } from "../desk/feature.ts";
import { embeddingModelByName, modelByName } from "../models/by-name.ts";
import { meaningModel } from "../models/meaning/local.ts";
import { type EmbeddingModel, GuichetError, type Model } from "../runtime/index.ts";

export type Env = FeatureSetup["env"];

const MIN_SECRET_CHARS = 32;

export function secretSetting(env: Env, name: string): string | undefined {
  const secret = env(name);
  if (secret !== undefined && secret.length < MIN_SECRET_CHARS) {
    throw new GuichetError("bad_setting", `${name} must have at least ${MIN_SECRET_CHARS} characters`);
  }
  return secret;
}

export function numberSetting(env: Env, name: string, fallback: number, most: number): number {
  const text = env(name) ?? String(fallback);
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new GuichetError("bad_setting", `${name} must be a whole number up to ${most}, not "${text}"`);
}

export function choiceSetting<Choice extends string>(
  env: Env,
  name: string,
  choices: readonly Choice[],
): Choice | undefined {
  const text = env(name);
  const choice = choices.find((it) => it === text);
  if (text === undefined || choice) return choice;
  throw new GuichetError("bad_setting", `${name} must be one of ${choices.join(", ")}, not "${text}"`);
}

export function modelSetting(
  env: Env,
  name: `GUICHET_${"" | "FALLBACK_" | "CUSTOMER_" | "REVIEW_"}MODEL`,
): Model | undefined {
  const model = env(name);
  return model === undefined
    ? undefined
    : naming(`${name} (with _URL and _KEY)`, () =>
        modelByName(model, { url: env(`${name}_URL`), key: env(`${name}_KEY`) }),
      );
}

export const EMBEDDING_MODEL = "GUICHET_EMBEDDING_MODEL";

/** A hosted model if one is named, no model for `none`, and otherwise the meaning model, once it is downloaded. */
export function embeddingSetting(env: Env): (EmbeddingModel & { close?(): void }) | undefined {
  const name = env(EMBEDDING_MODEL);
  if (name === undefined) return meaningModel({ cache: env("GUICHET_CACHE") });
  if (name === "none") return undefined;
  return naming(`${EMBEDDING_MODEL} (with _URL and _KEY)`, () =>
    embeddingModelByName(name, { url: env(`${EMBEDDING_MODEL}_URL`), key: env(`${EMBEDDING_MODEL}_KEY`) }),
  );
}
