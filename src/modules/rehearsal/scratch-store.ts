// The shop as a rehearsal sees it. Whatever is written here stays in memory.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Sql } from "../../db/database.ts";
import { type DeskStore, openDeskStore } from "../../db/store.ts";
import { inBatches } from "../../import/batches.ts";
import type { Json } from "../../runtime/index.ts";
import type { ShopRecords } from "../../shop/data.ts";

/** An empty mirror shows the records of import 0. */
const PUBLISHED = { since: 0, until: null };

export interface ScratchShop {
  store: DeskStore;
  /** Forgets what the last ticket stored, and copies this one's customer if they are new here. */
  prepareFor(customer: string | null): Promise<void>;
}

/** Customers are copied as tickets need them. What belongs to the whole shop may be large, so it is read in place. */
export async function openScratchShop(real: DeskStore): Promise<ScratchShop> {
  const memory = await openDeskStore(":memory:");
  const copied = new Set<string>();
  const stored = new Map<string, Json | undefined>();
  const { currency, products, variants, catalogue, catalogueVersion, changedProducts, refundedSince } = real.data;

  const storage: ShopRecords["storage"] = (name, customer) => {
    const { get } = real.data.storage(name, customer);
    const slotOf = (key: string) => JSON.stringify([name, customer, key]);
    return {
      get: async (key) => (stored.has(slotOf(key)) ? stored.get(slotOf(key)) : get(key)),
      set: async (key, value) => void stored.set(slotOf(key), value),
      delete: async (key) => void stored.set(slotOf(key), undefined),
    };
  };

  const withReads = (store: DeskStore): DeskStore => ({
    ...store,
    data: {
      ...store.data,
      ...{ currency, products, variants, catalogue, catalogueVersion, changedProducts, storage },
      refundedSince: (since, now, customer) =>
        customer === undefined ? refundedSince(since, now) : store.data.refundedSince(since, now, customer),
    },
    withReactions: (reactions) => withReads(store.withReactions(reactions)),
  });

  return {
    store: withReads(memory),
    async prepareFor(customer) {
      stored.clear();
      if (customer === null || copied.has(customer)) return;
      await copyCustomer(real.database.sql, memory.database.sql, customer);
      copied.add(customer);
    },
  };
}

async function copyCustomer(from: Sql, to: Sql, id: string): Promise<void> {
  const customers = await from.selectFrom("customers").selectAll().where("id", "=", id).execute();
  const orders = await from.selectFrom("orders").selectAll().where("customer_id", "=", id).execute();
  const ledger = await from.selectFrom("ledger").selectAll().where("customer_id", "=", id).execute();
  const holds = await from.selectFrom("holds").selectAll().where("customer_id", "=", id).execute();
  const published = <Row>(rows: Row[]) => rows.map((row) => ({ ...row, ...PUBLISHED }));

  await insertAll(published(customers), (rows) => to.insertInto("customer_versions").values(rows).execute());
  await insertAll(published(orders), (rows) => to.insertInto("order_versions").values(rows).execute());
  await insertAll(ledger, (rows) => to.insertInto("ledger").values(rows).execute());
  await insertAll(holds, (rows) => to.insertInto("holds").values(rows).execute());
}

async function insertAll<Row>(rows: Row[], insert: (batch: Row[]) => Promise<unknown>): Promise<void> {
  for await (const batch of inBatches(rows)) {
    await insert(batch);
    await yieldToOthers();
  }
}
