import { MINUTE_MS } from "../base/time.ts";
import { sweepAbandonedImport } from "../db/mirror.ts";
import type { Module } from "./module.ts";

/** Expires approvals, sweeps interrupted external actions and imports, and cancels the chat orders that stayed unpaid. */
export const shopUpkeep: Module = {
  name: "shop-upkeep",
  periodic: {
    shop_upkeep: { everyMs: MINUTE_MS, run: ({ shop }) => shop.chores() },
    sweep_imports: { everyMs: MINUTE_MS, isDueAtStart: true, run: ({ store }) => sweepAbandonedImport(store.database) },
  },
};
