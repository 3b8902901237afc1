import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely, SqliteDialect } from "kysely";
import { GuichetError } from "../../runtime/index.ts";
import type { Database, Sql } from "../database.ts";
import type { Tables } from "../schema/index.ts";
import { FULL_TEXT_TABLE } from "../schema/search.ts";
import { groupCommits } from "./group-commit.ts";
import { reusingStatements } from "./statements.ts";

const BUSY_LIMIT_MS = 30_000;
/** How long a scrub waits for a reader, such as a backup, that still needs the write-ahead log. */
const READER_LIMIT_MS = 3_000;

export async function connectSqlite(file: string): Promise<Database> {
  refuseCrashingDriver();
  const { default: Sqlite } = await import("better-sqlite3");
  // The driver waits for a lock by blocking the whole process, so it waits briefly and `whenFree` does the rest.
  const database = new Sqlite(file, { timeout: 20 });
  await whenFree(async () => database.pragma("journal_mode = WAL"));
  database.pragma("synchronous = FULL");
  // Otherwise a deleted row stays readable in the file until its space is used again.
  database.pragma("secure_delete = ON");

  const listeners = new EventEmitter().setMaxListeners(0);
  // There is one connection, so whatever a listener reads waits for the transaction that signalled.
  database.function("notify", (channel, payload) => void setImmediate(() => listeners.emit(String(channel), payload)));

  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: reusingStatements(database) }) });
  const alone = <T>(work: (connection: Sql) => Promise<T>) => whenFree(() => db.connection().execute(work));
  // An immediate transaction is the only writer of the file, which covers every lock.
  const transact = <T>(work: (tx: Sql) => Promise<T>) =>
    alone(async (tx) => {
      database.exec("begin immediate");
      try {
        const result = await work(tx);
        database.exec("commit");
        return result;
      } finally {
        if (database.inTransaction) database.exec("rollback");
      }
    });
  const groups = groupCommits(database, transact);

  async function emptyLog(): Promise<void> {
    const isBlocked = () => alone(async () => database.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 1);
    for (const deadline = Date.now() + READER_LIMIT_MS; await isBlocked(); await sleep(100)) {
      if (Date.now() > deadline)
        throw new GuichetError("busy", "erased data stays in the file until a backup or another reader ends");
    }
  }

  return {
    dialect: "sqlite",
    sql: db,
    // What takes locks may be long, and should keep no other write waiting for its commit.
    write: (locks, work) => (locks.length > 0 || database.memory ? transact(work) : groups.write(work)),
    writeVolatile: (statement) =>
      alone(async (connection) => {
        database.exec("pragma synchronous = NORMAL");
        try {
          return await statement(connection);
        } finally {
          database.exec("pragma synchronous = FULL");
        }
      }),
    listen(channel, listener) {
      listeners.on(channel, listener);
      return () => void listeners.off(channel, listener);
    },
    async scrub({ rewrite }) {
      // First, because a rewrite goes through the log: behind a reader, each try would add a copy of the file to it.
      await emptyLog();
      if (!rewrite) return;
      // The full-text index finds its pages by the start of their first word, and keeps that start when the word goes.
      await alone(async () => database.exec(`insert into ${FULL_TEXT_TABLE} (${FULL_TEXT_TABLE}) values ('rebuild')`));
      // `secure_delete` misses the copies that rows leave as they move between pages, and all that predates it.
      await alone(async () => database.exec("vacuum"));
      await emptyLog();
    },
    async close() {
      await groups.settled();
      await db.destroy();
      database.close();
    },
  };
}

/** In WAL mode only the start of a transaction can find the file busy, so trying again repeats no work. */
async function whenFree<T>(attempt: () => Promise<T>): Promise<T> {
  for (const deadline = Date.now() + BUSY_LIMIT_MS; ; await sleep(5 + Math.random() * 10)) {
    try {
      return await attempt();
    } catch (error) {
      const busy = error instanceof Error && String(Reflect.get(error, "code")).startsWith("SQLITE_BUSY");
      if (!busy || Date.now() > deadline) throw error;
    }
  }
}

function refuseCrashingDriver(): void {
  const { version }: { version: string } = createRequire(import.meta.url)("better-sqlite3/package.json");
  if (Number.parseInt(version, 10) >= 13 && Number.parseInt(process.versions.node, 10) < 22) {
    throw new GuichetError(
      "bad_database",
      `better-sqlite3 ${version} needs Node 22: run npm install better-sqlite3@12`,
    );
  }
}
