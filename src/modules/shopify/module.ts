import type { Desk } from "../../desk/desk.ts";
import { described } from "../../desk/job-handler.ts";
import type { Module, SyncRequest } from "../../desk/module.ts";
import { periodicSync } from "../../platform/sync/catch-up.ts";
import { refreshHook } from "../../platform/sync/refresh.ts";
import { connectToShopify, NAME } from "./connection.ts";
import { ShopifyConnector, type ShopifyOptions } from "./connector.ts";
import { sync } from "./sync/listings.ts";
import { REFRESH_JOB, refresherOf, refreshHandler } from "./sync/refresh.ts";

export function shopifyModule(options: ShopifyOptions): Module {
  const shopify = connectToShopify(options);
  const connector = new ShopifyConnector(shopify, options);
  const syncShop = (desk: Desk, request: SyncRequest) => sync(shopify, desk, request);
  return {
    name: NAME,
    connector,
    sync: syncShop,
    onSettings({ orders, staff_language: staffLanguage = "en" }) {
      connector.unpaidDays = orders.unpaid_days;
      shopify.staffLanguage = staffLanguage;
    },
    hooks: (desk) => [refreshHook(NAME, refresherOf(shopify), desk)],
    jobs: {
      [REFRESH_JOB]: described(refreshHandler(shopify), ({ payload }) => ({ from: NAME, subject: String(payload) })),
    },
    periodic: { shopify_sync: periodicSync(syncShop) },
    routes: async () => (await import("./routes.ts")).proxyRoutes(options),
  };
}
