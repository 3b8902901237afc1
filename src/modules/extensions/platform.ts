// An extension's platform is the shop's own code, which may hang, so each of its calls has a time limit.
import { connectorState } from "../../db/connector-state.ts";
import type { DeskStore } from "../../db/store.ts";
import type { Check } from "../../desk/check.ts";
import type { Module } from "../../desk/module.ts";
import { PlatformError } from "../../platform/error.ts";
import type { Platform } from "../../platform/platform.ts";
import { syncedAsOf } from "../../platform/sync/catch-up.ts";
import { checkSyncAge } from "../../platform/sync/health.ts";
import { GuichetError } from "../../runtime/index.ts";
import { inTime } from "./in-time.ts";

export const OPTIONAL_METHODS = [
  "webhook",
  "refund",
  "cancel",
  "changeAddress",
  "openReturn",
  "replace",
  "createOrder",
  "addNote",
] as const satisfies (keyof Platform)[];

export async function moduleOfPlatform(platform: Platform): Promise<Module> {
  const { platformModule } = await import("../../platform/adapter/module.ts");
  const { name, title } = platform;

  function timed<Owner extends object>(owner: Owner, methods: readonly (keyof Owner & string)[], prefix = "") {
    const limited = methods.flatMap((method) => {
      const run = owner[method];
      if (typeof run !== "function") return [];
      const what = `${prefix}${method} of ${name}`;
      const call = async (input: unknown[]) => inTime(what, run.apply(owner, input));
      return [[method, (...input: unknown[]) => call(input).catch((error) => Promise.reject(named(what, error)))]];
    });
    return Object.fromEntries(limited) as Owner;
  }

  return platformModule({
    ...timed(platform, ["shop", ...OPTIONAL_METHODS]),
    name,
    title,
    products: timed(platform.products, ["list", "read"], "products."),
    customers: timed(platform.customers, ["list", "read"], "customers."),
    orders: timed(platform.orders, ["list", "read", "search"], "orders."),
  });
}

/** For `guichet doctor`. It throws if the platform cannot be reached. */
export async function checkPlatform(platform: Platform, store: DeskStore): Promise<Check> {
  const { name, title = name } = platform;
  await inTime(`shop of ${name}`, platform.shop());
  return checkSyncAge(await syncedAsOf({ name, state: connectorState(store.database) }), title, "Run: guichet sync");
}

/** A bare "fetch failed" would not tell the owner whose call it was, or why. */
function named(what: string, error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof PlatformError || error instanceof GuichetError) return error;
  const why = error.cause instanceof Error ? ` (${error.cause.message})` : "";
  return new Error(`${what} failed: ${error.message}${why}`, { cause: error });
}
