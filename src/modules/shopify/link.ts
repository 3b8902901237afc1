import type { LiveRecords } from "../../import/source.ts";
import type { ShopData } from "../../shop/data.ts";
import type { Currency } from "../../shop/money.ts";
import type { Api, Background } from "./api.ts";
import type { LiveStore } from "./live.ts";

export const NAME = "shopify";

/** What every part of the connector works with. */
export interface Link {
  api: Api;
  data: ShopData;
  state: LiveStore;
  now(): number;
  /** The shop's, once it is sure that this database mirrors no other shop. */
  currency(): Promise<Currency>;
  /** Imports records into the mirror. */
  publish(records: Omit<LiveRecords, "currency">): Promise<void>;
  /** Set during a sync. */
  background?: Background;
  warn?(warning: string): void;
}
