import type { DeskStore } from "../desk/store.ts";
import { sqlReaders } from "../modules/mail/queries.ts";
import { sqlSignIn } from "../modules/sign-in/queries.ts";
import { sqlWebhooks } from "../modules/webhooks/queries.ts";
import { GuichetError } from "../runtime/index.ts";
import { sqlAccess } from "./access.ts";
import { sqlLive } from "./connector-state.ts";
import { connect, type Database, type Sql } from "./database.ts";
import { sqlErrands } from "./errands.ts";
import { listIntents } from "./intents.ts";
import { appendEvents, findApproval, readEvents, waitingApprovals } from "./journal.ts";
import { migrate } from "./migrate.ts";
import { sqlMirror } from "./mirror.ts";
import { notifiedChanges } from "./postgres/changes.ts";
import { sqlOutbox } from "./queue/index.ts";
import { sqlRates } from "./rates.ts";
import { sqlShopData } from "./shop-data.ts";
import { snapshot } from "./snapshot.ts";
import { polledChanges } from "./sqlite/changes.ts";
import { sqlStaff } from "./staff/index.ts";
import { Turns } from "./turns.ts";

/** Opens the database, creating and migrating it if need be. */
export async function openDeskStore(location: string): Promise<DeskStore> {
  const database = await connect(location);
  try {
    await migrate(database);
  } catch (error) {
    await database.close();
    throw error;
  }
  return deskStoreOn(database);
}

export function deskStoreOn(database: Database): DeskStore {
  const changes = database.dialect === "postgres" ? notifiedChanges(database) : polledChanges(database);
  const turns = new Turns(database);
  const transaction: DeskStore["transaction"] = async (locks, work) => {
    const written = new Set<string>();
    const result = await database.write(locks, (tx) =>
      revocable(tx, (handle) =>
        work({
          data: sqlShopData(handle),
          async append(conversation, position, events) {
            written.add(conversation);
            await turns.fence(handle, conversation, events);
            await appendEvents(handle, conversation, position, events);
            await changes.appending?.(handle, conversation, events);
          },
        }),
      ),
    );
    written.forEach(changes.committed);
    return result;
  };

  return {
    data: sqlShopData(database.sql),
    read: (conversation, from) => readEvents(database.sql, conversation, from),
    append: (conversation, position, events) => transaction([], (tx) => tx.append(conversation, position, events)),
    transaction,
    exclusive: (conversation, work) => turns.take(conversation, work),
    approvals: () => waitingApprovals(database.sql),
    approval: (id) => findApproval(database.sql, id),
    intents: (locks) => listIntents(database.sql, locks),
    snapshot: () => snapshot(database),
    async close() {
      await changes.close?.();
      await database.close();
    },

    mirror: sqlMirror(database),
    access: sqlAccess(database),
    signIn: sqlSignIn(database),
    readers: sqlReaders(database),
    outbox: sqlOutbox(database),
    errands: sqlErrands(database),
    live: sqlLive(database),
    staff: sqlStaff(database),
    webhooks: sqlWebhooks(database),
    rates: sqlRates(database),
    changes,
  };
}

/** A tool that timed out may still be running. Its handle must not reach the connection once that serves others. */
async function revocable<T>(tx: Sql, work: (handle: Sql) => Promise<T>): Promise<T> {
  let open = true;
  function ifOpen<Query>(query: Query): Query {
    if (!open) throw new GuichetError("transaction_ended", "this transaction has ended");
    return query;
  }
  const handle = tx.withPlugin({
    transformQuery: ({ node }) => ifOpen(node),
    transformResult: async ({ result }) => result,
  });
  // A query that is compiled already meets no plugin.
  handle.executeQuery = async (query) => tx.executeQuery(ifOpen(query));
  try {
    return await work(handle);
  } finally {
    open = false;
  }
}
