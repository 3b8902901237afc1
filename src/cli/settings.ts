// What the environment, `.env` and `guichet.yaml` say. A bad setting stops a command before it has touched anything.
import { existsSync, readFileSync } from "node:fs";
import { populate } from "dotenv";
import { parse, YAMLError } from "yaml";
import { decodeText } from "../base/decode.ts";
import { type Config, parseConfig } from "../desk/config.ts";
import { modelByName } from "../models/index.ts";
import type { SmtpMailer } from "../modules/mail/smtp.ts";
import type { StripeConnector } from "../modules/stripe/connector.ts";
import { GuichetError, type Model } from "../runtime/index.ts";
import { readEnvFile } from "./env-file.ts";
import { remark } from "./output.ts";

export { ENV_FILE } from "./env-file.ts";
export const CONFIG_FILE = "guichet.yaml";
const MIN_SECRET_CHARS = 32;

const envFile = readEnvFile();
// This sets only the variables that the real environment lacks.
populate(process.env, envFile.settings);
for (const warning of envFile.warnings) remark(`warning: ${warning}`);

/** An empty variable is an unset one. */
export function setting(name: string): string | undefined {
  return process.env[name] || undefined;
}

export function secretSetting(name: string): string | undefined {
  const secret = setting(name);
  if (secret !== undefined && secret.length < MIN_SECRET_CHARS) {
    throw new GuichetError("bad_setting", `${name} must have at least ${MIN_SECRET_CHARS} characters`);
  }
  return secret;
}

export function numberSetting(name: string, fallback: number, most: number): number {
  const text = setting(name) ?? String(fallback);
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new GuichetError("bad_setting", `${name} must be a whole number up to ${most}, not "${text}"`);
}

export function choiceSetting<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
  const text = setting(name);
  const choice = choices.find((it) => it === text);
  if (text === undefined || choice) return choice;
  throw new GuichetError("bad_setting", `${name} must be one of ${choices.join(", ")}, not "${text}"`);
}

export function modelSetting(name: `GUICHET_${"" | "FALLBACK_" | "CUSTOMER_"}MODEL`): Model | undefined {
  const model = setting(name);
  return model === undefined
    ? undefined
    : naming(`${name} (with _URL and _KEY)`, () =>
        modelByName(model, { url: setting(`${name}_URL`), key: setting(`${name}_KEY`) }),
      );
}

export async function mailerSetting(): Promise<SmtpMailer | undefined> {
  const url = setting("GUICHET_SMTP_URL");
  if (url === undefined) return undefined;
  const { smtpMailer } = await import("../modules/mail/smtp.ts");
  return naming("GUICHET_SMTP_URL (with GUICHET_MAIL_FROM)", () => smtpMailer(url, setting("GUICHET_MAIL_FROM") ?? ""));
}

export async function stripeSetting(config: Config): Promise<StripeConnector | undefined> {
  const key = setting("GUICHET_STRIPE_KEY");
  if (key === undefined) return undefined;
  const { stripeConnector } = await import("../modules/stripe/connector.ts");
  const [url, webhookSecret] = [setting("GUICHET_STRIPE_URL"), setting("GUICHET_STRIPE_WEBHOOK_SECRET")];
  return naming("GUICHET_STRIPE_URL", () => stripeConnector({ key, url, webhookSecret, returnTo: config.origins[0] }));
}

export function readConfig(): Config {
  return naming(CONFIG_FILE, () =>
    parseConfig(existsSync(CONFIG_FILE) ? parse(decodeText(readFileSync(CONFIG_FILE))) : {}),
  );
}

function naming<T>(source: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    if (!(cause instanceof GuichetError || cause instanceof YAMLError)) throw cause;
    throw new GuichetError("bad_setting", `${source}: ${cause.message.split("\n")[0]?.replace(/:$/, "")}`, { cause });
  }
}
