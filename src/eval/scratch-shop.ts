// What an evaluation needs from the layers beside it, and what it reads back from them.
import type { Mirror, RecordKind, Snapshot } from "../import/mirror.ts";
import type { Model, Store } from "../runtime/index.ts";
import type { Shop, ShopData } from "../shop/index.ts";
import type { Variant } from "./scenarios/schema.ts";

/** A scratch shop, behind the same assistant as a real one. */
export interface ScratchShop {
  shop: Shop;
  store: Store<ShopData> & { mirror: Mirror };
  close(): Promise<void>;
}

export interface ShopDependencies {
  model: Model;
  now(): number;
  onError(error: unknown): void;
}

/** `shop` is a file to import, or records shaped as in the shop file. */
export interface ShopFixture extends Pick<Variant, "help" | "policy" | "extensions"> {
  shop: string | ({ currency: string } & Partial<Record<RecordKind, unknown[]>>);
}

export type OpenShop = (fixture: ShopFixture, dependencies: ShopDependencies) => Promise<ScratchShop>;

export async function readAll<Item>(mirror: Mirror, list: (shop: Snapshot) => AsyncIterable<Item[]>): Promise<Item[]> {
  const snapshot = await mirror.snapshot();
  try {
    const items: Item[] = [];
    for await (const page of list(snapshot)) items.push(...page);
    return items;
  } finally {
    await snapshot.close();
  }
}
