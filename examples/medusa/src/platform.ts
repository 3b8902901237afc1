import type { Platform } from "guichet/desk";
import { changes } from "./changes.ts";
import { type Connection, createClient } from "./client.ts";
import { customers } from "./customers.ts";
import { feedById } from "./feed.ts";
import { hintsSignedWith } from "./hints.ts";
import { ORDER_FIELDS } from "./order-fields.ts";
import { type MedusaOrder, toOrder } from "./orders.ts";
import { products } from "./products.ts";

type Store = { id: string; supported_currencies: { currency_code: string; is_default: boolean }[] };

/** Without a `secret`, it takes no hints. */
export function medusa({ secret, ...connection }: Connection & { secret?: string }): Platform<MedusaOrder> {
  const client = createClient(connection);

  async function shop() {
    const [store] = (await client.get<{ stores: Store[] }>("stores")).stores;
    const currency = store?.supported_currencies.find(({ is_default }) => is_default);
    if (!store || !currency) throw new Error("Medusa's store has no default currency");
    return { id: store.id, currency: currency.currency_code.toUpperCase() };
  }

  return {
    name: "medusa",
    title: "Medusa",
    shop,
    products: products(client, shop),
    customers: customers(client),
    orders: feedById(client, "orders", { fields: ORDER_FIELDS }, toOrder),
    webhook: secret ? hintsSignedWith(secret) : undefined,
    ...changes(client),
  };
}
