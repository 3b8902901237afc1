// What every part of the module works with: Shopify's API on one side, and our mirror and ledger on the other.

import { holdsOn } from "../../db/shop-queries.ts";
import type { DeskStore } from "../../db/store.ts";
import { type Link, linkTo } from "../../platform/link.ts";
import type { Locale } from "../../runtime/index.ts";
import type { Currency } from "../../shop/money.ts";
import { Api, type Background } from "./api.ts";
import { SHOP } from "./queries.ts";
import { type Credentials, Tokens } from "./token.ts";

export const NAME = "shopify";

export interface ConnectionOptions extends Credentials {
  store: DeskStore;
  /** Of the notes that staff read in Shopify. Default: English. */
  staffLanguage?: Locale;
  /** The origin of a test double. */
  url?: string;
  fetch?: typeof fetch;
  now?(): number;
}

export interface Connection extends Link {
  api: Api;
  /** The requests about these orders that wait for staff's approval. A null currency is the shop's. */
  holdsOn(orderIds: string[]): Promise<{ order_id: string; currency: Currency | null }[]>;
  /** Set during a sync. */
  background?: Background;
}

export function connectToShopify(options: ConnectionOptions): Connection {
  const { store, url, staffLanguage = "en", now = Date.now, fetch: base = fetch } = options;
  // A redirect would take the token, or the secret, elsewhere.
  const fetcher: typeof fetch = (to, init) =>
    base(url ? new URL(new URL(String(to)).pathname, url) : to, { ...init, redirect: "error" });

  let currency: Currency | undefined;
  async function shop() {
    currency ??= (await api.run(SHOP)).shop.currencyCode;
    return { id: options.shop, currency };
  }
  const link = linkTo({ name: NAME, title: "Shopify", store, staffLanguage, now, shop });
  const api: Api = new Api(options.shop, new Tokens({ ...options, state: link.state, fetch: fetcher, now }), fetcher);
  return {
    ...link,
    api,
    holdsOn: async (ids) => (ids.length > 0 ? holdsOn(store.database.sql, { ids, now: now() }) : []),
  };
}
