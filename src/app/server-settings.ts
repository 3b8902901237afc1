// What a server reads beyond the desk's own settings. `guichet doctor` reads it too, so both refuse the same mistakes.

import { randomBytes } from "node:crypto";
import type { Logger } from "pino";
import { hasCredentials, parseHttpUrl } from "../base/url.ts";
import type { DeskSettings } from "../desk/desk.ts";
import { GuichetError } from "../runtime/index.ts";
import { isLoopback } from "../server/demo.ts";
import { CAPACITY } from "../server/load.ts";
import { LOG_LEVELS } from "../server/log.ts";
import { choiceSetting, type Env, numberSetting, secretSetting } from "./env.ts";

export function serverSettings(env: Env, { isDemo }: { isDemo: boolean }) {
  const address = { host: env("HOST") ?? "127.0.0.1", port: numberSetting(env, "PORT", 8080, 65_535) };
  const [secret, adminToken] = [secretSetting(env, "GUICHET_SECRET"), secretSetting(env, "GUICHET_ADMIN_TOKEN")];
  const demo = isDemo ? { secret: secret ?? randomBytes(32).toString("hex") } : undefined;
  const isFitToExpose = !demo && secret && adminToken;
  if (!isLoopback(address.host) && !isFitToExpose) {
    const needs = "a database, GUICHET_SECRET and GUICHET_ADMIN_TOKEN";
    throw new GuichetError("bad_setting", `serving on ${address.host} needs ${needs}: run guichet init`);
  }
  return {
    address,
    adminToken,
    demo,
    secret: demo?.secret ?? secret,
    url: urlSetting(env),
    proxies: numberSetting(env, "GUICHET_PROXIES", 0, 10),
    capacity: { turns: numberSetting(env, "GUICHET_MAX_TURNS", CAPACITY.turns, 10_000) },
    logLevel: choiceSetting(env, "GUICHET_LOG_LEVEL", LOG_LEVELS) ?? (demo ? "warn" : "info"),
  };
}

/** Without a slash at its end. */
export function urlSetting(env: Env): string | undefined {
  const text = env("GUICHET_URL");
  if (text === undefined) return undefined;
  const url = parseHttpUrl(text);
  if (url && !hasCredentials(url) && !url.search && !url.hash)
    return `${url.origin}${url.pathname}`.replace(/\/+$/, "");
  throw new GuichetError(
    "bad_setting",
    "GUICHET_URL must be where customers reach Guichet, such as https://help.shop.example",
  );
}

/** Sends what the desk reports to the server's log. */
export function loggingTo(log: Logger): Pick<DeskSettings, "onError" | "onWarning"> {
  return {
    onError: (err, where) => log.error({ err, ...where }, `${where.source} failed`),
    onWarning: (warning) => log.warn(warning),
  };
}
