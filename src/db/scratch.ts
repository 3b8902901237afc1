import { sql } from "kysely";
import type { SqlStore } from "../app/store.ts";
import type { Store, Transaction } from "../runtime/index.ts";
import type { ShopData } from "../shop/data.ts";
import { connect, type Sql } from "./database.ts";
import { listIntents } from "./intents.ts";
import { appendEvents, findApproval, readEvents, waitingApprovals } from "./journal.ts";
import { migrate, tableNames } from "./migrate.ts";
import { sqlMirror } from "./mirror.ts";
import { sqlShopData } from "./shop-data.ts";
import { snapshot } from "./snapshot.ts";

/** The tables that only imports and migrations write. */
const IMPORTED = ["guichet_format", "shop", "customer_versions", "product_versions", "order_versions"];

interface ScratchStore extends SqlStore {
  /** Back to the shop as it was imported. This costs next to nothing, since no action writes to the mirror. */
  reset(): Promise<void>;
}

/** The same tables and queries, in memory, for evaluations that start from one shop many times. */
export async function openScratchStore(): Promise<ScratchStore> {
  const database = await connect(":memory:");
  await migrate(database);
  const written = (await tableNames(database, database.sql)).filter((table) => !IMPORTED.includes(table));
  const within = (tx: Sql): Transaction<ShopData> => ({
    data: sqlShopData(tx),
    append: (...events) => appendEvents(tx, ...events),
  });
  const transaction: Store<ShopData>["transaction"] = (locks, work) => database.write(locks, (tx) => work(within(tx)));

  return {
    data: sqlShopData(database.sql),
    mirror: sqlMirror(database),
    transaction,
    append: (...events) => transaction([], (tx) => tx.append(...events)),
    read: (...range) => readEvents(database.sql, ...range),
    // No other process can reach it, and the runtime orders this one's turns.
    exclusive: (_conversation, work) => work(),
    approval: (id) => findApproval(database.sql, id),
    approvals: () => waitingApprovals(database.sql),
    intents: (locks) => listIntents(database.sql, locks),
    snapshot: () => snapshot(database),
    reset: () =>
      database.write([], async (tx) => {
        for (const table of written) await sql`delete from ${sql.table(table)}`.execute(tx);
      }),
    close: database.close,
  };
}
