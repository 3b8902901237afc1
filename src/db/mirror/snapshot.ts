import { sql } from "kysely";
import type { Snapshot } from "../../import/mirror.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import type { Customer, Order, Product, Ticket } from "../../shop/records.ts";
import { beginReading, type Database, type Sql } from "../database.ts";
import { entriesOf, stockChanges } from "../ledger.ts";
import { selectTickets } from "../tickets.ts";
import { currencyOf } from "./currency.ts";
import { pages } from "./pages.ts";

export async function openSnapshot(database: Database): Promise<Snapshot> {
  const { db, close } = await beginReading(database);
  const shop = await db
    .selectFrom("shop")
    .selectAll()
    .executeTakeFirstOrThrow()
    .catch(async (error) => {
      await close();
      throw error;
    });
  return {
    currency: currencyOf(shop),
    customers: () => customers(db),
    products: () => products(db),
    orders: () => orders(db),
    tickets: () => tickets(db),
    ledger: () => ledger(db),
    close,
  };
}

async function* customers(db: Sql) {
  const all = db.selectFrom("customers").select(["id", "record"]).orderBy("id");
  for await (const rows of pages<{ id: string; record: string }>((last) => all.where("id", ">", last?.id ?? ""))) {
    const records = rows.map((row): Customer => JSON.parse(row.record));
    yield await withEntries(db, "customer_id", records);
  }
}

async function* products(db: Sql) {
  const all = db.selectFrom("products").select(["sku", "record"]).orderBy("sku");
  for await (const rows of pages<{ sku: string; record: string }>((last) => all.where("sku", ">", last?.sku ?? ""))) {
    const records = rows.map((row): Product => JSON.parse(row.record));
    const changes = await stockChanges(
      db,
      records.map(({ sku }) => sku),
    );
    yield records.map((record) => ({ record, stockChange: changes.get(record.sku) ?? 0 }));
  }
}

async function* orders(db: Sql) {
  const mirrored = db.selectFrom("orders").select(["id", "record"]).orderBy("id");
  for await (const rows of pages<{ id: string; record: string }>((last) => mirrored.where("id", ">", last?.id ?? ""))) {
    const records = rows.map((row): Order => JSON.parse(row.record));
    yield await withEntries(db, "order_id", records);
  }
  const placed = db
    .selectFrom("ledger")
    .select(["id", "entry"])
    .where("kind", "=", "order")
    .where("state", "!=", "failed")
    .where((eb) => eb.not(eb.exists(eb.selectFrom("orders").select("id").whereRef("id", "=", "ledger.order_id"))))
    .orderBy("id");
  for await (const rows of pages<{ id: string; entry: string }>((last) => placed.where("id", ">", last?.id ?? ""))) {
    const records = rows.flatMap((row) => parseEntry(row).placed ?? []);
    yield await withEntries(db, "order_id", records);
  }
}

async function withEntries<T extends { id: string }>(db: Sql, by: "order_id" | "customer_id", records: T[]) {
  const byId = new Map(records.map((record) => [record.id, { record, entries: [] as LedgerEntry[] }]));
  for (const entry of await entriesOf(db, by, [...byId.keys()])) {
    byId.get((by === "order_id" ? entry.orderId : entry.customerId) ?? "")?.entries.push(entry);
  }
  return [...byId.values()];
}

function tickets(db: Sql) {
  const all = selectTickets(db).orderBy("id");
  return pages<Ticket>((last) => all.where("id", ">", last?.id ?? ""));
}

/** Each customer's entries in the order they were booked, which is the order an import books them in again. */
async function* ledger(db: Sql) {
  type Row = { id: string; customer_id: string | null; sequence: number; entry: string };
  const all = db.selectFrom("ledger").select(["id", "customer_id", "sequence", "entry"]);
  const ofCustomers = pages<Row>((last) =>
    all
      .where(
        sql<boolean>`(customer_id, sequence, id) > (${last?.customer_id ?? ""}, ${last?.sequence ?? 0}, ${last?.id ?? ""})`,
      )
      .orderBy("customer_id")
      .orderBy("sequence")
      .orderBy("id"),
  );
  const ofNobody = pages<Row>((last) =>
    all
      .where("customer_id", "is", null)
      .where("id", ">", last?.id ?? "")
      .orderBy("id"),
  );
  for await (const rows of ofCustomers) yield rows.map(parseEntry);
  for await (const rows of ofNobody) yield rows.map(parseEntry);
}

function parseEntry(row: { entry: string }): LedgerEntry {
  return JSON.parse(row.entry);
}
