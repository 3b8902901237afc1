import type { Mirror } from "../import/mirror.ts";
import { GuichetError, type Store, type Transaction } from "../runtime/index.ts";
import type { ShopRecords } from "../shop/data.ts";
import type { Changes } from "./changes.ts";
import { connect, type Database, type Sql } from "./database.ts";
import { NO_REACTIONS, type Reactions, type StoreEvent, type Writer } from "./events.ts";
import { appendEvents, journalReads } from "./journal.ts";
import { JournalCache } from "./journal-cache.ts";
import { migrate } from "./migrate.ts";
import { sqlMirror } from "./mirror.ts";
import { notifiedChanges } from "./postgres/changes.ts";
import { sqlOutbox } from "./queue/index.ts";
import type { OutboxStore } from "./queue/queue.ts";
import { sqlRates } from "./rates.ts";
import { shopRecords } from "./shop-data.ts";
import { snapshot } from "./snapshot.ts";
import { polledChanges } from "./sqlite/changes.ts";
import { Turns } from "./turns.ts";

/** One database: the runtime's store, with what a desk needs beside it. */
export interface DeskStore extends Store<ShopRecords> {
  /** For modules' own queries. */
  readonly database: Database;
  readonly mirror: Mirror;
  readonly outbox: OutboxStore;
  readonly changes: Changes;
  readonly rates: ReturnType<typeof sqlRates>;
  /** The same database, on the same connections, with these reactions in place of its own. */
  withReactions(reactions: Reactions): DeskStore;
  close(): Promise<void>;
}

interface StoreWriter extends Writer {
  onCommit(followUp: () => void): void;
}

export interface StoreOptions {
  /** Keeps journals in memory, so that a long one costs little. It is for a caller that never changes an event. */
  keepsJournals?: boolean;
}

/** Opens the database, creating and migrating it if need be. It has no reactions yet. */
export async function openDeskStore(location: string, options?: StoreOptions): Promise<DeskStore> {
  const database = await connect(location);
  try {
    await migrate(database);
  } catch (error) {
    await database.close();
    throw error;
  }
  return deskStoreOn(database, options);
}

export function deskStoreOn(database: Database, { keepsJournals }: StoreOptions = {}): DeskStore {
  const changes = database.dialect === "postgres" ? notifiedChanges(database) : polledChanges(database);
  const turns = new Turns(database);
  const cache = keepsJournals ? new JournalCache(database.sql) : undefined;
  const shared = { database, changes, outbox: sqlOutbox(database), rates: sqlRates(database) };

  function transactionIn(writer: StoreWriter): Transaction<ShopRecords> {
    return {
      data: shopRecords(writer.sql, (work) => work(writer)),
      async append(conversation, position, events) {
        const lease = await turns.fence(writer.sql, conversation, events);
        const bodies = await appendEvents(writer, conversation, position, events, lease);
        await changes.appending?.(writer.sql, conversation, events);
        writer.onCommit(() => {
          cache?.appended(conversation, position, { events, bodies });
          changes.committed(conversation);
        });
      },
    };
  }

  function withReactions(reactions: Reactions): DeskStore {
    async function write<T>(locks: readonly string[], work: (writer: StoreWriter) => Promise<T>): Promise<T> {
      const emitted: StoreEvent[] = [];
      const followUps: (() => void)[] = [];
      const writerOn = (sql: Sql): StoreWriter => ({
        sql,
        emit(event) {
          emitted.push(event);
          return reactions.inTransaction(event, sql);
        },
        onCommit: (followUp) => void followUps.push(followUp),
      });
      const result = await database.write(locks, (tx) => revocable(tx, (sql) => work(writerOn(sql))));
      for (const followUp of followUps) followUp();
      for (const event of emitted) reactions.afterCommit?.(event);
      return result;
    }

    return {
      ...shared,
      ...journalReads(database),
      ...(cache && { read: (conversation, from) => cache.read(conversation, from) }),
      data: shopRecords(database.sql, (work) => write([], work)),
      mirror: sqlMirror(database, reactions),
      append: (...events) => write([], (writer) => transactionIn(writer).append(...events)),
      transaction: (locks, work) => write(locks, (writer) => work(transactionIn(writer))),
      exclusive: (conversation, work) => turns.take(conversation, work),
      async snapshot() {
        const restore = await snapshot(database);
        return () => restore().finally(() => cache?.clear());
      },
      withReactions,
      async close() {
        await changes.close?.();
        await database.close();
      },
    };
  }
  return withReactions(NO_REACTIONS);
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
