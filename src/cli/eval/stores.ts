// Making the tables and importing a file take longer than a scripted play, so each play starts from a copy.
import assert from "node:assert/strict";
import { type DeskStore, deskStoreOn, openDeskStore } from "../../db/store.ts";
import type { ShopFixture } from "../../eval/scratch-shop.ts";
import { importFiles, importRecords } from "../../import/index.ts";

/** Returns how to open a store in memory with a shop in it. The caller closes each store. */
export function scratchStores(): (shop: ShopFixture["shop"]) => Promise<DeskStore> {
  /** By the shop's file. The one with no file is empty. */
  const originals = new Map<string | undefined, Promise<DeskStore>>();

  async function copyOf(file?: string): Promise<DeskStore> {
    const original = originals.get(file) ?? storeWith(file);
    originals.set(file, original);
    const { database } = await original;
    assert(database.copy, "a scratch store is on SQLite");
    return deskStoreOn(await database.copy());
  }

  return async (shop) => {
    if (typeof shop === "string") return copyOf(shop);
    const store = await copyOf();
    for (const kind of ["customers", "products", "orders"] as const)
      await importRecords(store, kind, shop[kind] ?? [], { currency: shop.currency });
    return store;
  };
}

async function storeWith(file: string | undefined): Promise<DeskStore> {
  const store = await openDeskStore(":memory:");
  if (file !== undefined) await importFiles(store, [file]);
  return store;
}
