import { MINUTE_MS } from "../base/time.ts";
import type { Module } from "./module.ts";

/** Expires approvals, sweeps interrupted external actions, and cancels the chat orders that stayed unpaid. */
export const shopUpkeep: Module = {
  name: "shop-upkeep",
  periodic: { shop_upkeep: { everyMs: MINUTE_MS, run: ({ shop }) => shop.chores() } },
};
