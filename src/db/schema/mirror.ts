/**
 * A record holds from the import numbered `since` up to the one numbered `until`. An import writes under the next
 * number, which readers do not see, and publishes by raising `shop.published`.
 */
type Version = { id: string; since: number; until: number | null; record: string };

type OrderColumns = {
  order_key: string;
  alias_key: string | null;
  customer_id: string | null;
  placed_at: number | null;
};

/** The shop's records as its files gave them. Only an import writes here; `record` is the whole record, as JSON. */
export interface MirrorTables {
  /** One row. `catalogue_version` changes whenever a product does. */
  shop: {
    currency: string | null;
    currency_basis: "named" | "assumed" | "unknown";
    catalogue_version: number;
    published: number;
  };
  /** `search` is the name and the address, as staff's searches match them. */
  customers: { id: string; email: string | null; search: string; record: string };
  products: { sku: string; family: string | null; record: string };
  orders: OrderColumns & { id: string; record: string };
  customer_versions: Version & { email: string | null; search: string };
  product_versions: Version & { family: string | null };
  order_versions: Version & OrderColumns;
}

/** A table of versions, and the view of those that are published. */
function versioned(table: string, columns: string, view: string, shown: string): string[] {
  return [
    `create table ${table} (
      id text not null, since integer not null, until integer, ${columns}, record text not null,
      primary key (id, since))`,
    `create index ${table}_by_since on ${table} (since)`,
    `create index ${table}_by_until on ${table} (until) where until is not null`,
    `create view ${view} as select ${shown}, record from ${table}
      where (select published from shop) between since and coalesce(until - 1, 2147483647)`,
  ];
}

export const MIRROR_SCHEMA = [
  "create table shop (currency text, catalogue_version integer not null, published integer not null)",
  "insert into shop values (null, 0, 0)",
  ...versioned("customer_versions", "email text, search text not null", "customers", "id, email, search"),
  "create index customers_by_email on customer_versions (email)",
  ...versioned("product_versions", "family text", "products", "id as sku, family"),
  "create index products_by_family on product_versions (family)",
  ...versioned(
    "order_versions",
    "order_key text not null, alias_key text, customer_id text, placed_at bigint",
    "orders",
    "id, order_key, alias_key, customer_id, placed_at",
  ),
  "create index orders_by_customer on order_versions (customer_id, order_key)",
];

/** Lets an index in memory read the products that have changed, a page at a time. */
export const PRODUCT_CHANGES_SCHEMA = [
  "drop index product_versions_by_since",
  "create index product_versions_by_since on product_versions (since, id)",
];
