import type { Mirror } from "../import/mirror.ts";
import type { Store } from "../runtime/index.ts";
import type { ShopData } from "../shop/data.ts";
import { openReactingStore } from "./open.ts";

/** A durable store for the runtime, whose `data` is a shop. */
export interface SqlStore extends Store<ShopData> {
  /** For `guichet/import`. */
  readonly mirror: Mirror;
  close(): Promise<void>;
}

/** Opens a SQLite file, `:memory:` or a `postgres://` URL, creating and migrating its tables if need be. */
export function openStore(location: string): Promise<SqlStore> {
  return openReactingStore(location);
}
