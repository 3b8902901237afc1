// What the app needs in Shopify: its scopes, and its webhooks.

import { syncedAsOf } from "../../platform/sync/catch-up.ts";
import { GuichetError } from "../../runtime/index.ts";
import { Denied } from "./api.ts";
import type { Connection } from "./connection.ts";
import { MOVE_SUBSCRIPTION, refusalIn, SUBSCRIBE } from "./mutations.ts";
import { CUSTOMERS, SHOP, SUBSCRIPTIONS } from "./queries.ts";

const SCOPES = [
  "read_products",
  "read_inventory",
  "read_customers",
  "read_fulfillments",
  "write_orders",
  "write_returns",
  "write_draft_orders",
  "write_app_proxy",
];

const TOPICS = `ORDERS_CREATE ORDERS_UPDATED REFUNDS_CREATE ORDER_TRANSACTIONS_CREATE FULFILLMENTS_UPDATE
  RETURNS_CLOSE RETURNS_DECLINE RETURNS_CANCEL PRODUCTS_CREATE PRODUCTS_UPDATE PRODUCTS_DELETE INVENTORY_LEVELS_UPDATE
  CUSTOMERS_CREATE CUSTOMERS_UPDATE CUSTOMERS_DELETE`.split(/\s+/);

const WEBHOOK_PATH = "/v1/webhooks/shopify";

export interface Standing {
  name: string;
  currency: string;
  /** The storefront's origin. */
  site: string;
  missingScopes: string[];
  /** Without `read_all_orders`, Shopify shows only 60 days of them. */
  seesAllOrders: boolean;
  missingWebhooks: string[];
  syncedAsOf: number | null;
}

/** Only reads. */
export async function inspect(shopify: Connection): Promise<Standing> {
  const { shop, currentAppInstallation: app } = await shopify.api.run(SHOP).catch((error) => {
    throw error instanceof Denied ? new GuichetError("bad_setting", error.message, { cause: error }) : error;
  });
  const granted = app.accessScopes.flatMap(({ handle }) => [handle, handle.replace(/^write_/, "read_")]);
  const missingScopes = SCOPES.filter((scope) => !granted.includes(scope));
  // Shopify may withhold customers' names and addresses, whatever the scopes.
  if (missingScopes.length === 0) await shopify.api.run(CUSTOMERS.list, { first: 1 });
  const subscribed = (await subscriptions(shopify)).map(({ topic }) => topic);
  return {
    name: shop.name,
    currency: await shopify.currency(),
    site: new URL(shop.primaryDomain.url).origin,
    missingScopes,
    seesAllOrders: granted.includes("read_all_orders"),
    missingWebhooks: TOPICS.filter((topic) => !subscribed.includes(topic)),
    syncedAsOf: await syncedAsOf(shopify),
  };
}

/** Points every topic at the desk. Those that already do are left alone. */
export async function subscribe(shopify: Connection, deskUrl: string): Promise<void> {
  const uri = deskUrl + WEBHOOK_PATH;
  const existing = await subscriptions(shopify);
  for (const topic of TOPICS) {
    const ofTopic = existing.filter((it) => it.topic === topic);
    if (ofTopic.some((it) => it.uri === uri)) continue;
    const { result } = await (ofTopic[0]
      ? shopify.api.run(MOVE_SUBSCRIPTION, { id: ofTopic[0].id, uri })
      : shopify.api.run(SUBSCRIBE, { topic, uri }));
    const cause = refusalIn(result);
    if (cause) throw new GuichetError("bad_setting", `Shopify will not send ${topic} to ${uri}: ${cause}`);
  }
}

async function subscriptions({ api }: Connection) {
  return (await api.run(SUBSCRIPTIONS)).webhookSubscriptions.nodes.filter(({ uri }) => uri.endsWith(WEBHOOK_PATH));
}
