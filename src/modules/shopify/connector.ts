import { serialQueue } from "../../base/queues.ts";
import { DAY_MS } from "../../base/time.ts";
import type { LiveRecords } from "../../import/source.ts";
import { GuichetError, type Json } from "../../runtime/index.ts";
import type { ShopData } from "../../shop/data.ts";
import type { Heard, Report, Work } from "../../shop/errands/connector.ts";
import type { Currency } from "../../shop/money.ts";
import type { StaffTask } from "../../shop/records.ts";
import { Api } from "./api.ts";
import { carryChange, planChange } from "./effects/changes.ts";
import { carryDraft, planDraft } from "./effects/draft.ts";
import { carryRefund, moneyRequest, planRefund } from "./effects/refund.ts";
import { carryReturn } from "./effects/return.ts";
import { afterDenial, type Visit } from "./effects/send.ts";
import { gid, isGid, isShopifyCustomer } from "./ids.ts";
import { type Link, NAME } from "./link.ts";
import type { LiveShop, LiveStore } from "./live.ts";
import { SHOP } from "./queries.ts";
import { inspect, type Standing, subscribe } from "./setup.ts";
import { customerIn, recordIn } from "./signatures.ts";
import { catchUp } from "./sync/catch-up.ts";
import { refreshCustomer } from "./sync/customers.ts";
import { refreshOrder, refreshOwnOrder } from "./sync/orders.ts";
import { familiesOf, refreshProducts, refreshStock } from "./sync/products.ts";
import { type Credentials, Tokens } from "./token.ts";

interface ShopifyOptions extends Credentials {
  store: { data: ShopData; live: LiveStore };
  /** The importer, which returns its warnings. */
  importRecords(records: LiveRecords): Promise<{ warnings: string[] }>;
  /** For how long a draft holds its stock. */
  unpaidDays: number;
  /** The origin of a test double. */
  url?: string;
  fetch?: typeof fetch;
  now?(): number;
}

export interface ShopifyConnector extends LiveShop {
  inspect(): Promise<Standing>;
  subscribe(deskUrl: string): Promise<void>;
}

const BOUND_TO = "shopify shop";

const CARRIERS: Partial<Record<StaffTask["kind"], (visit: Visit) => Promise<Report>>> = {
  pay_refund: carryRefund,
  stop_order: carryChange,
  update_order: carryChange,
  receive_return: carryReturn,
  fulfil_order: carryDraft,
};

export function shopifyConnector(options: ShopifyOptions): ShopifyConnector {
  const link = linkTo(options);
  // Unlike orders, products and customers have no version in the mirror, so one reading must not overtake another.
  const inTurn = serialQueue();
  return {
    name: NAME,
    plan: (work) => plan(work, options.unpaidDays * DAY_MS),
    carry(file, _now, mark) {
      const carry = CARRIERS[file.entry.errand.task];
      if (!carry) throw new Error(`Shopify cannot do the task ${file.entry.errand.task}`);
      const visit = { ...file, link, mark };
      return carry(visit).catch((error) => afterDenial(visit, error));
    },
    recordIn: (webhook) => recordIn(options, webhook),
    customerIn: (query, now) => customerIn(options, query, now),

    async refresh(id): Promise<Heard[]> {
      if (isGid("Order", id)) return (await refreshOrder(link, id)).heard;
      if (isGid("Customer", id)) await inTurn(() => refreshCustomer(link, id));
      else await inTurn(() => (isGid("Product", id) ? refreshProducts(link, [id]) : refreshStock(link, id)));
      return [];
    },
    refreshOrder: (customerId, typed, known) => refreshOwnOrder(link, customerId, typed, known),
    async refreshBasket(customerId, products) {
      if (isShopifyCustomer(customerId)) await refreshCustomer(link, gid("Customer", customerId));
      await refreshProducts(link, familiesOf(products));
    },
    catchUp: (run) => catchUp(link, run),
    inspect: () => inspect(link),
    subscribe: (deskUrl) => subscribe(link, deskUrl),
  };
}

/** The mirror keeps Shopify's id for an order as its `paymentRef`. Any other order is left to others. */
function plan(work: Work, reserveMs: number): Json | undefined {
  const { task, entry, order } = work;
  if (task === "fulfil_order") return planDraft(work, reserveMs);
  const id = order.paymentRef;
  if (!isGid("Order", id)) return undefined;
  if (task === "pay_refund") return planRefund(id, work);
  if (task === "stop_order" || task === "update_order") return planChange(id, work);
  return task === "receive_return" && entry.kind === "return" ? moneyRequest(id, order) : undefined;
}

function linkTo(options: ShopifyOptions): Link {
  const { shop, store, url, now = Date.now, fetch: base = fetch } = options;
  // A redirect would take the token, or the secret, elsewhere.
  const fetcher: typeof fetch = (to, init) =>
    base(url ? new URL(new URL(String(to)).pathname, url) : to, { ...init, redirect: "error" });
  const api = new Api(shop, new Tokens({ ...options, state: store.live, fetch: fetcher, now }), fetcher);

  let currency: Currency | undefined;
  let isBound = false;
  return {
    api,
    data: store.data,
    state: store.live,
    now,
    async currency() {
      if (currency) return currency;
      const bound = (await store.live.recall([BOUND_TO])).get(BOUND_TO) ?? shop;
      if (bound !== shop) throw new GuichetError("bad_setting", `this database mirrors ${bound}, and not ${shop}`);
      currency = (await api.run(SHOP)).shop.currencyCode;
      return currency;
    },
    async publish(records) {
      if (Object.values(records).every((list) => list.length === 0)) return;
      const { warnings } = await options.importRecords({ ...records, currency: await this.currency() });
      for (const warning of warnings) this.warn?.(warning);
      if (!isBound) await store.live.remember(BOUND_TO, shop);
      isBound = true;
    },
  };
}
