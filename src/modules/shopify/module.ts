import { MINUTE_MS } from "../../base/time.ts";
import type { Desk } from "../../desk/desk.ts";
import { described } from "../../desk/job-handler.ts";
import type { Module } from "../../desk/module.ts";
import { applyUpdates } from "../../desk/tasks/updates.ts";
import { GuichetError } from "../../runtime/index.ts";
import { type Connection, connectToShopify, NAME } from "./connection.ts";
import { ShopifyConnector, type ShopifyOptions } from "./connector.ts";
import { type CatchUp, catchUp } from "./sync/catch-up.ts";
import { REFRESH_JOB, refreshHandler, refreshHook } from "./sync/refresh.ts";

export function shopifyModule(options: ShopifyOptions): Module {
  const shopify = connectToShopify(options);
  const connector = new ShopifyConnector(shopify, options);
  return {
    name: NAME,
    connector,
    onSettings({ orders, staff_language: staffLanguage = "en" }) {
      connector.unpaidDays = orders.unpaid_days;
      shopify.staffLanguage = staffLanguage;
    },
    hooks: (desk) => [refreshHook(shopify, desk)],
    jobs: {
      [REFRESH_JOB]: described(refreshHandler(shopify), ({ payload }) => ({ from: NAME, subject: String(payload) })),
    },
    periodic: {
      shopify_sync: {
        everyMs: MINUTE_MS,
        isDueAtStart: true,
        run: (desk, stopping) => syncIfDue(shopify, desk, stopping),
      },
    },
    routes: async () => (await import("./routes.ts")).proxyRoutes(options),
  };
}

export function sync(shopify: Connection, desk: Desk, run: CatchUp): Promise<void> {
  return catchUp(shopify, run, (updates) => applyUpdates(NAME, updates, desk));
}

async function syncIfDue(shopify: Connection, desk: Desk, signal: AbortSignal): Promise<void> {
  await sync(shopify, desk, { extent: "due", signal, onWarning: desk.onWarning }).catch((error) => {
    const isAnotherSyncing = error instanceof GuichetError && error.code === "busy";
    if (!isAnotherSyncing && !signal.aborted) throw error;
  });
}
