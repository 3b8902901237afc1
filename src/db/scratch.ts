import { sql } from "kysely";
import type { Mirror } from "../import/mirror.ts";
import type { Store, Transaction } from "../runtime/index.ts";
import type { ShopRecords } from "../shop/data.ts";
import { connect, type Database } from "./database.ts";
import { NO_REACTIONS, type Writer } from "./events.ts";
import { appendEvents, journalReads } from "./journal.ts";
import { migrate } from "./migrate.ts";
import { sqlMirror } from "./mirror.ts";
import { watchTables } from "./scratch-tables.ts";
import { shopRecords } from "./shop-data.ts";
import { plainTables } from "./tables.ts";

/** The tables that only imports and migrations write. */
const IMPORTED = ["guichet_format", "shop", "customer_versions", "product_versions", "order_versions"];
/** Every turn writes to these, and the shop's records are not read from them. */
const JOURNAL = ["conversations", "events"];

export interface ScratchStore extends Store<ShopRecords> {
  readonly mirror: Mirror;
  readonly database: Database;
  close(): Promise<void>;
  /** Two calls give the same text only if the shop's records were the same both times. */
  recordsVersion(): Promise<string>;
  /** Back to the shop as it was imported. This costs next to nothing, since no action writes to the mirror. */
  reset(): Promise<void>;
}

/** The same tables and queries, in memory and with no reactions, for evaluations that start from one shop many times. */
export async function openScratchStore(): Promise<ScratchStore> {
  const database = await connect(":memory:");
  await migrate(database);
  const tables = await plainTables(database, database.sql);
  const watched = await watchTables(database, tables);
  const records = tables.filter((table) => !JOURNAL.includes(table));
  const written = tables.filter((table) => !IMPORTED.includes(table));
  const write = <T>(work: (writer: Writer) => Promise<T>) =>
    database.write([], (tx) => work({ sql: tx, emit: async () => {} }));
  const transactionIn = (writer: Writer): Transaction<ShopRecords> => ({
    data: shopRecords(writer.sql, (work) => work(writer)),
    append: async (...events) => void (await appendEvents(writer, ...events)),
  });

  return {
    ...journalReads(database),
    database,
    data: shopRecords(database.sql, write),
    mirror: sqlMirror(database, NO_REACTIONS),
    transaction: (_locks, work) => write((writer) => work(transactionIn(writer))),
    append: (...events) => write((writer) => transactionIn(writer).append(...events)),
    // No other process can reach it, and the runtime orders this one's turns.
    exclusive: (_conversation, work) => work(),
    snapshot: watched.snapshot,
    recordsVersion: () => watched.versionOf(records),
    reset: () =>
      database.write([], async (tx) => {
        for (const table of written) await sql`delete from ${sql.table(table)}`.execute(tx);
      }),
    close: database.close,
  };
}
