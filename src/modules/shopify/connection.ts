// What every part of the module works with: Shopify's API on one side, and our mirror and ledger on the other.

import { type ConnectorState, connectorState } from "../../db/connector-state.ts";
import { entriesOf } from "../../db/ledger.ts";
import { holdsOn } from "../../db/shop-queries.ts";
import type { DeskStore } from "../../db/store.ts";
import { importLive } from "../../import/import.ts";
import type { LiveRecords } from "../../import/source.ts";
import { GuichetError, type Locale } from "../../runtime/index.ts";
import type { ShopRecords } from "../../shop/data.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import type { Currency } from "../../shop/money.ts";
import { Api, type Background } from "./api.ts";
import { SHOP } from "./queries.ts";
import { type Credentials, Tokens } from "./token.ts";

export const NAME = "shopify";
const BOUND_TO = "shopify shop";

export interface ConnectionOptions extends Credentials {
  store: DeskStore;
  /** Of the notes that staff read in Shopify. Default: English. */
  staffLanguage?: Locale;
  /** The origin of a test double. */
  url?: string;
  fetch?: typeof fetch;
  now?(): number;
}

export interface Connection {
  api: Api;
  data: ShopRecords;
  state: ConnectorState;
  staffLanguage: Locale;
  now(): number;
  entriesOf(orderIds: string[]): Promise<LedgerEntry[]>;
  /** The requests about these orders that wait for staff's approval. A null currency is the shop's. */
  holdsOn(orderIds: string[]): Promise<{ order_id: string; currency: Currency | null }[]>;
  /** The shop's, once it is sure that this database mirrors no other shop. */
  currency(): Promise<Currency>;
  /** Imports records into the mirror. */
  publish(records: Omit<LiveRecords, "currency">): Promise<void>;
  /** Set during a sync. */
  background?: Background;
  warn?(warning: string): void;
}

export function connectToShopify(options: ConnectionOptions): Connection {
  const { shop, store, url, staffLanguage = "en", now = Date.now, fetch: base = fetch } = options;
  // A redirect would take the token, or the secret, elsewhere.
  const fetcher: typeof fetch = (to, init) =>
    base(url ? new URL(new URL(String(to)).pathname, url) : to, { ...init, redirect: "error" });
  const state = connectorState(store.database);
  const api = new Api(shop, new Tokens({ ...options, state, fetch: fetcher, now }), fetcher);

  let currency: Currency | undefined;
  let isBound = false;
  return {
    api,
    data: store.data,
    state,
    staffLanguage,
    now,
    entriesOf: (orderIds) => entriesOf(store.database.sql, "order_id", orderIds),
    holdsOn: async (ids) => (ids.length > 0 ? holdsOn(store.database.sql, { ids, now: now() }) : []),
    async currency() {
      if (currency) return currency;
      const bound = (await state.recall([BOUND_TO])).get(BOUND_TO) ?? shop;
      if (bound !== shop) throw new GuichetError("bad_setting", `this database mirrors ${bound}, and not ${shop}`);
      currency = (await api.run(SHOP)).shop.currencyCode;
      return currency;
    },
    async publish(records) {
      if (Object.values(records).every((list) => list.length === 0)) return;
      const { warnings } = await importLive(store, "Shopify", { ...records, currency: await this.currency() });
      for (const warning of warnings) this.warn?.(warning);
      if (!isBound) await state.remember(BOUND_TO, shop);
      isBound = true;
    },
  };
}
