import type { Draft, RecordKind, Records } from "../../import/mirror.ts";
import { MONEY_LOCK } from "../../shop/ledger.ts";
import { type Customer, orderKey } from "../../shop/records.ts";
import type { Database } from "../database.ts";
import type { Reactions } from "../events.ts";
import type { Lease } from "../lease.ts";
import { entriesOf, insertEntry, insertTask, stockChanges } from "../ledger.ts";
import { parcelKeys, searchable } from "../search.ts";
import { currencyOf, hasMovedMoney } from "./currency.ts";
import { pages } from "./pages.ts";

const TABLES = { customers: "customer_versions", products: "product_versions", orders: "order_versions" } as const;

/** The columns by which each kind of record is looked up. */
const COLUMNS: { [Kind in RecordKind]: (record: Records[Kind]) => { id: string } } = {
  customers: ({ id, name, email }) => ({
    id,
    email: email?.toLowerCase() ?? null,
    search: searchable(`${name}\n${email ?? ""}`),
  }),
  products: ({ sku, family }) => ({ id: sku, family }),
  orders: ({ id, alias, customerId, placedAt, parcels }) => ({
    id,
    order_key: orderKey(id),
    alias_key: alias === undefined ? null : orderKey(alias),
    customer_id: customerId,
    placed_at: placedAt,
    parcel_keys: parcelKeys(parcels),
  }),
};

export async function openDraft({ sql: db, disk }: Database, lease: Lease, reactions: Reactions): Promise<Draft> {
  const shop = await db.selectFrom("shop").selectAll().executeTakeFirstOrThrow();
  const version = shop.published + 1;
  let catalogueChanged = false;

  return {
    currency: currencyOf(shop),
    hasMovedMoney: () => hasMovedMoney(db),

    async *all(kind) {
      const latest = db.selectFrom(tableOf(kind)).select(["id", "record"]).where("until", "is", null).orderBy("id");
      for await (const rows of pages<{ id: string; record: string }>((last) =>
        latest.where("id", ">", last?.id ?? ""),
      )) {
        yield rows.map(({ record }) => JSON.parse(record));
      }
    },

    async get(kind, ids) {
      if (ids.length === 0) return new Map();
      const rows = await db
        .selectFrom(tableOf(kind))
        .select(["id", "record"])
        .where("id", "in", ids)
        .where("until", "is", null)
        .execute();
      return new Map(rows.map(({ id, record }) => [id, JSON.parse(record)]));
    },

    async put(kind, records) {
      if (records.length === 0) return;
      catalogueChanged ||= kind === "products";
      const table = tableOf(kind);
      const rows = records.map((record) => ({
        ...COLUMNS[kind](record),
        since: version,
        record: JSON.stringify(record),
      }));
      const ids = rows.map(({ id }) => id);
      await lease.write(async (tx) => {
        disk.requireRoom?.(rows.reduce((bytes, { record }) => bytes + record.length, 0));
        const replaced = await tx
          .updateTable(table)
          .set({ until: version })
          .where("id", "in", ids)
          .where("until", "is", null)
          .returning(["id", "since"])
          .execute();
        // Several files of one import may each change a record. The last version stays.
        const restaged = replaced.filter(({ since }) => since === version).map(({ id }) => id);
        if (restaged.length > 0) {
          await tx
            .deleteFrom(table)
            .where("id", "in", restaged)
            // Given the number itself, a planner may walk every staged row for each batch.
            .whereRef("since", "=", "until")
            .execute();
        }
        await tx.insertInto(table).values(rows).execute();
      });
    },

    async customersWith(emails) {
      if (emails.length === 0) return [];
      const rows = await db
        .selectFrom("customer_versions")
        .select("record")
        .where("email", "in", emails)
        .where("until", "is", null)
        .execute();
      return rows.map((row): Customer => JSON.parse(row.record));
    },

    async booked(entryIds) {
      if (entryIds.length === 0) return new Set();
      const rows = await db.selectFrom("ledger").select("id").where("id", "in", entryIds).execute();
      return new Set(rows.map(({ id }) => id));
    },

    entriesOf: (orderIds) => entriesOf(db, "order_id", orderIds),
    stockChanges: (skus) => stockChanges(db, skus),

    publish: ({ currency, entries, tasks, currencyStays }) =>
      // No refund is decided on one version of an order and booked on another.
      lease.write(
        async (tx) => {
          const isCorrection = shop.currency !== null && currency?.code !== shop.currency;
          if (shop.currency && isCorrection && (await hasMovedMoney(tx))) throw currencyStays(shop.currency);
          for (const task of await tasks((ids) => entriesOf(tx, "order_id", ids))) await insertTask(tx, task);
          for (const entry of entries) {
            const isNew = await insertEntry(tx, entry);
            if (isNew) await reactions.inTransaction({ type: "entry_booked", entry, isImported: true }, tx);
          }
          await tx
            .updateTable("shop")
            .set((eb) => ({
              currency: currency?.code,
              currency_basis: currency?.basis,
              published: version,
              catalogue_version: eb("catalogue_version", "+", catalogueChanged || isCorrection ? 1 : 0),
            }))
            .execute();
        },
        [MONEY_LOCK],
      ),
  };
}

function tableOf(kind: RecordKind) {
  return TABLES[kind];
}
