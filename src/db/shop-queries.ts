// The reads of the shop that most turns make.
import { sql } from "kysely";
import { compiled } from "./compiled.ts";
import type { Sql } from "./database.ts";

export const shop = compiled((db) => db.selectFrom("shop").select(["currency", "catalogue_version"]));

export const customer = compiled((db, { id }: { id: string }) =>
  db.selectFrom("customers").select("record").where("id", "=", id),
);

export const products = compiled((db, { skus }: { skus: string[] }) =>
  db.selectFrom("products").select("record").where("sku", "in", skus),
);

export const changedProducts = compiled((db, { since, sku, limit }: { since: number; sku: string; limit: number }) => {
  const published = db.selectFrom("shop").select("published");
  return db
    .selectFrom("product_versions")
    .select(["since", "id", "record"])
    .where(sql<boolean>`(since, id) > (${since}, ${sku})`)
    .where("since", "<=", published)
    .where((eb) => eb("until", "is", null).or("until", ">", published))
    .orderBy("since")
    .orderBy("id")
    .limit(limit);
});

export const ordersByKey = compiled((db, { customerId, key }: { customerId: string; key: string }) =>
  db
    .selectFrom("orders")
    .select("record")
    .where("customer_id", "=", customerId)
    .where((eb) => eb.or({ order_key: key, alias_key: key })),
);

export const holdsOn = compiled((db, { ids, now }: { ids: string[]; now: number }) =>
  holds(db, now).where("order_id", "in", ids),
);

export const holdsFor = compiled((db, { customerId, now }: { customerId: string; now: number }) =>
  holds(db, now).where("customer_id", "=", customerId),
);

export const refundedByShop = compiled((db, { since }: { since: number }) => refunded(db, since));

export const refundedTo = compiled((db, { customerId, since }: { customerId: string; since: number }) =>
  refunded(db, since).where("customer_id", "=", customerId),
);

function holds(db: Sql, now: number) {
  return db
    .selectFrom("holds")
    .select(["order_id", "amount", "currency", "goods", "asked_at"])
    .where("until", ">", now);
}

function refunded(db: Sql, since: number) {
  return db
    .selectFrom("ledger")
    .select((eb) => ["currency", eb.fn.sum<number>("refunded").as("amount")])
    .where("at", ">", since)
    .where("refunded", ">", 0)
    .where("state", "!=", "failed")
    .groupBy("currency");
}
