import { GuichetError, type Store } from "../runtime/index.ts";
import type { ShopData, ShopRecords } from "./data.ts";
import { buildShop, type Shop, type ShopOptions } from "./shop.ts";

export type { RefundRequest, RefundResult } from "./coordinator.ts";
export type { PolicyInput as Policy } from "./policy.ts";
export type { Task } from "./tasks/describe.ts";
export type { TaskAnswer, TaskPage, TaskQuery } from "./tasks/index.ts";
export type { Shop, ShopData, ShopOptions };

export function createShop({ store, ...options }: ShopOptions): Shop {
  if (hasLedger(store)) return buildShop({ store, ...options }, []);
  throw new GuichetError("bad_definition", "a shop books into a ledger, so its store must come from openStore");
}

function hasLedger(store: Store<ShopData>): store is Store<ShopRecords> {
  return "book" in Object(store?.data);
}
