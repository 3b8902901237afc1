import { EventEmitter } from "node:events";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Kysely, SqliteDialect } from "kysely";
import { codeOf } from "../../base/errors.ts";
import { inThread } from "../../base/thread.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { Database, Sql } from "../database.ts";
import { diskFull } from "../disk.ts";
import type { Tables } from "../schema/index.ts";
import { diskOf, NO_ROOM } from "./disk.ts";
import { FileLock } from "./file-lock.ts";
import { groupCommits } from "./group-commit.ts";
import { reusingStatements } from "./statements.ts";

/** How long a scrub waits for a reader, such as a backup, that still needs the write-ahead log. */
const READER_LIMIT_MS = 3_000;

const rewriteFile = inThread<{ file: string; timeout: number }, void>("db/sqlite/rewrite-thread.js", { keepMs: 0 });

/** `image` is what a database in memory starts with. */
export async function connectSqlite(file: string, image?: Buffer): Promise<Database> {
  refuseCrashingDriver();
  const { default: Sqlite } = await import("better-sqlite3");
  const database = new Sqlite(image ?? file, { timeout: 0 });
  const path = resolve(file);
  const lock = new FileLock();
  const disk = diskOf(database);

  function explain(error: unknown): never {
    if (!NO_ROOM.test(codeOf(error))) throw error;
    disk.hasRefusedWrite = true;
    try {
      // The log keeps the room that the failed write took.
      database.pragma("wal_checkpoint(TRUNCATE)");
    } catch {
      // That can need room too. The next write that fails tries again.
    }
    throw diskFull(error);
  }

  await lock.whenFree(async () => database.exec("pragma journal_mode = WAL; pragma synchronous = FULL")).catch(explain);
  // Otherwise a deleted row stays readable in the file until its space is used again.
  database.pragma("secure_delete = ON");

  const listeners = new EventEmitter().setMaxListeners(0);
  // There is one connection, so whatever a listener reads waits for the transaction that signalled.
  database.function("notify", (channel, payload) => void setImmediate(() => listeners.emit(String(channel), payload)));

  const statements = reusingStatements(database);
  const db = new Kysely<Tables>({ dialect: new SqliteDialect({ database: statements }) });
  // Writes wait for our own rewrite however long it takes, where another process's lock would fail them.
  let rewriting: Promise<unknown> | undefined;
  const alone = <T>(work: (connection: Sql) => Promise<T>) =>
    lock.whenFree(async () => {
      await rewriting;
      return db.connection().execute((connection) => work(connection).catch(explain));
    });
  // An immediate transaction is the only writer of the file, which covers every lock.
  const transact = <T>(work: (tx: Sql) => Promise<T>) =>
    alone(async (tx) => {
      database.exec("begin immediate");
      statements.needsTransaction = true;
      try {
        const result = await work(tx);
        statements.prepare("commit").run();
        return result;
      } finally {
        statements.needsTransaction = false;
        if (database.inTransaction) database.exec("rollback");
      }
    });
  const groups = groupCommits(database, transact);

  async function emptyLog(): Promise<void> {
    const isBlocked = () => alone(async () => database.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 1);
    for (const deadline = performance.now() + READER_LIMIT_MS; await isBlocked(); await sleep(100)) {
      if (performance.now() > deadline)
        throw new GuichetError("busy", "erased data stays in the file until a backup or another reader ends");
    }
  }

  return {
    dialect: "sqlite",
    sql: db,
    disk,
    // What takes locks may be long, and should keep no other write waiting for its commit.
    write: (locks, work) => (locks.length > 0 || database.memory ? transact(work) : groups.write(work).catch(explain)),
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
      if (!rewrite || database.memory) return;
      const rewritten = rewriteFile({ file: path, timeout: READER_LIMIT_MS });
      rewriting = rewritten.catch(() => {});
      await rewritten.catch(explain);
      await emptyLog();
    },
    limitLockWait(ms) {
      lock.limitMs = ms;
    },
    copy: async () => connectSqlite(":memory:", await alone(async () => database.serialize())),
    async close() {
      await rewriting;
      await groups.settled();
      await db.destroy();
      database.close();
    },
  };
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
