// What a search names as a whole: a conversation, a ticket, a customer, an order or a parcel.
import { sql } from "kysely";
import type { Sql } from "../../../db/database.ts";
import { holds, parcelKey } from "../../../db/search.ts";
import { orderKey } from "../../../shop/records.ts";
import type { Passage } from "./passages.ts";

/** The search leads to the conversations whose `column` is `key`. */
export interface Reference extends Passage {
  column: "id" | "user_id";
  key: string;
}

/** Several orders may share a number, or a placeholder in place of a tracking number. */
const MAX_ORDERS = 100;

export async function referencesIn(db: Sql, search: string): Promise<Reference[]> {
  const ticket = db.selectFrom("tickets").select(["id", "conversation_id"]).where("id", "=", search.toUpperCase());
  const [tickets, orders, parcels] = await Promise.all([
    ticket.execute(),
    ordersNumbered(db, search),
    ordersTracked(db, search),
  ]);
  const ofBuyer = (source: Passage["source"], text: string, key: string | null): Reference[] =>
    key === null ? [] : [{ source, text, column: "user_id", key }];
  return [
    { source: "id", text: search, column: "id", key: search },
    { source: "id", text: search, column: "user_id", key: search },
    ...tickets.map((it): Reference => ({ source: "ticket", text: it.id, column: "id", key: it.conversation_id })),
    ...orders.flatMap(({ id, customer_id: buyer }) => ofBuyer("order", id ?? search, buyer)),
    ...parcels.flatMap(({ customer_id: buyer }) => ofBuyer("tracking", search, buyer)),
  ];
}

async function ordersNumbered(db: Sql, search: string) {
  const key = orderKey(search);
  if (key === "") return [];
  const imported = db
    .selectFrom("orders")
    .select(["id", "customer_id"])
    .where((eb) => eb.or({ order_key: key, alias_key: key }));
  // An order that was placed in the chat is only in the ledger until an import brings it.
  const placed = db
    .selectFrom("ledger")
    .select(["order_id as id", "customer_id"])
    .where("order_id", "=", key.replace(/^g/, "G-"))
    .where("kind", "=", "order");
  return [...(await imported.limit(MAX_ORDERS).execute()), ...(await placed.execute())];
}

async function ordersTracked(db: Sql, search: string) {
  const key = parcelKey(search);
  if (key === "") return [];
  const versions = db.selectFrom("order_versions").select("id");
  const withOneParcel = versions.where("parcel_keys", "=", key);
  const withSeveral = versions
    .where(sql<boolean>`parcel_keys like '% %'`)
    .where(holds(sql`' ' || parcel_keys || ' '`, ` ${key} `));
  const found = await withOneParcel.unionAll(withSeveral).limit(MAX_ORDERS).execute();
  const ids = found.map(({ id }) => id);
  // An import that is not yet published is in the versions, and not among the orders.
  return ids.length === 0 ? [] : db.selectFrom("orders").select("customer_id").where("id", "in", ids).execute();
}
