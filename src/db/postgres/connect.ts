import { createHash } from "node:crypto";
import { CompiledQuery, Kysely, PostgresDialect, type PostgresPool } from "kysely";
import pg from "pg";
import { GuichetError } from "../../runtime/index.ts";
import { type Database, NO_WAIT, type Sql } from "../database.ts";
import type { Tables } from "../schema/index.ts";
import { Notifications } from "./notifications.ts";
import { guardedPool } from "./pool.ts";
import { Watchdog } from "./watchdog.ts";

const POOL_SIZE = 10;
/** A server that stalls in a transaction keeps its locks no longer than this: PostgreSQL rolls it back. */
const STALL_MS = 15_000;

export async function connectPostgres(connectionString: string): Promise<Database> {
  const types = new pg.TypeOverrides();
  // They arrive as text. Ours are times and amounts, well within the safe integers.
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const settings = { connectionString, types, connectionTimeoutMillis: 10_000, keepAlive: true };
  const watchdog = new Watchdog(settings, () => pool.totalCount > pool.idleCount || pool.ending);
  const watched = { ...settings, stream: watchdog.newSocket };
  const pool: pg.Pool = new pg.Pool({ ...watched, max: POOL_SIZE, pipeline: true });
  // A lost connection fails the query that is using it; unheard, its event would also end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  await pool.query("select 1").catch((error) => {
    watchdog.stop();
    throw error;
  });

  const disk = { hasRefusedWrite: false };
  const connections = guardedPool(pool, watchdog, disk);
  const db = sqlOn(connections);
  const notifications = new Notifications(watched);
  return {
    dialect: "postgres",
    sql: db,
    disk,
    write: (locks, work) => onOneConnection(connections, (tx) => transact(tx, locks, work)),
    // Those tables are unlogged.
    writeVolatile: (statement) => statement(db),
    isBehind: () => pool.waitingCount > POOL_SIZE,
    listen: (channel, listener) => notifications.listen(channel, listener),
    async close() {
      await Promise.all([notifications.close(), db.destroy()]).finally(() => watchdog.stop());
    },
  };
}

function sqlOn(pool: PostgresPool): Sql {
  return new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
}

/** Kysely's own `connection()` would send a statement only once the one before it has been answered. */
async function onOneConnection<T>(pool: PostgresPool, work: (db: Sql) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  const kept = { query: client.query, release() {} };
  let isOver = false;
  async function connect() {
    if (isOver) throw new GuichetError("transaction_ended", "this transaction has ended");
    return kept;
  }
  try {
    return await work(sqlOn({ connect, async end() {} }));
  } finally {
    isOver = true;
    client.release();
  }
}

async function transact<T>(tx: Sql, locks: readonly string[], work: (tx: Sql) => Promise<T>): Promise<T> {
  const run = (text: string) => tx.executeQuery<{ command?: string }>(CompiledQuery.raw(text));
  // Everyone takes locks in the same order, so no two writers can wait for each other.
  const locking = [...new Set(locks)].sort().map((name) => `select pg_advisory_xact_lock(${lockNumber(name)})`);
  const begin = ["begin", `set local idle_in_transaction_session_timeout = ${STALL_MS}`, ...locking].join("; ");
  try {
    await run(locking.length > 0 ? begin : `${begin} ${NO_WAIT}`);
    const result = await work(tx);
    const { rows } = await run("commit");
    if (rows[0]?.command === "ROLLBACK") throw new Error("a statement failed, so the transaction was rolled back");
    return result;
  } catch (error) {
    // This fails only on a lost connection, whose transaction is over anyway.
    await run("rollback").catch(() => {});
    throw error;
  }
}

function lockNumber(name: string): bigint {
  return createHash("sha256").update(name).digest().readBigInt64BE();
}
