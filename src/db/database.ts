import { type Kysely, PostgresAdapter, type RawBuilder, sql } from "kysely";
import { GuichetError } from "../runtime/index.ts";
import type { Disk } from "./disk.ts";
import type { Tables } from "./schema/index.ts";

export type Sql = Kysely<Tables>;
export type Dialect = "sqlite" | "postgres";

/** Ends a statement whose result nobody reads. */
export const NO_WAIT = "/* no wait */";

/** `conversations` carries the id of one that was written to, and `jobs` the kind of one that was added. */
export type Channel = "conversations" | "jobs";
/** Null says that signals may have been missed. */
export type Listener = (payload: string | null) => void;

/** The little that differs between SQLite and PostgreSQL. */
export interface Database {
  readonly dialect: Dialect;
  readonly sql: Sql;
  readonly disk: Disk;
  /** Runs `work` in a transaction that no other holder of one of `locks` overlaps. Use only the handle that it is given. */
  write<T>(locks: readonly string[], work: (tx: Sql) => Promise<T>): Promise<T>;
  /** Runs one statement on a table that a power cut may set back, without waiting for the disk. */
  writeVolatile<T>(statement: (db: Sql) => Promise<T>): Promise<T>;
  /** Hears what any process signals on PostgreSQL, and what this one does on SQLite. Returns how to stop. */
  listen(channel: Channel, listener: Listener): () => void;
  /** PostgreSQL only. Whether many statements wait for a connection. SQLite's work shows as a busy event loop. */
  isBehind?(): boolean;
  /** SQLite only. Empties the write-ahead log of deleted rows. `rewrite` also builds the file anew, from its live rows. */
  scrub?(options: { rewrite: boolean }): Promise<void>;
  /** SQLite only. Sets how long another process may keep the file locked before writes fail. It is 30 s at first. */
  limitLockWait?(ms: number): void;
  /** Only for SQLite in memory. Opens another such database, with the same tables and rows. */
  copy?(): Promise<Database>;
  close(): Promise<void>;
}

/** `location` is a `postgres://` URL, a SQLite file, or `:memory:`. */
export async function connect(location: string): Promise<Database> {
  const isPostgres = /^postgres(ql)?:\/\//.test(location);
  const shown = location.replace(/\/\/[^/]*@/, "//").replace(/\?.*/, "");
  if (!isPostgres && /^\w+:\/\//.test(location)) {
    throw new GuichetError("bad_database", `${shown} is neither a SQLite file nor a postgres:// URL`);
  }
  try {
    return isPostgres
      ? await (await import("./postgres/connect.ts")).connectPostgres(location)
      : await (await import("./sqlite/connect.ts")).connectSqlite(location);
  } catch (cause) {
    if (cause instanceof GuichetError) throw cause;
    const reason = cause instanceof Error ? cause.message || String(Reflect.get(cause, "code")) : String(cause);
    throw new GuichetError("bad_database", `cannot open the database ${shown}: ${reason}`, { cause });
  }
}

export function dialectOf(db: Sql): Dialect {
  return db.getExecutor().adapter instanceof PostgresAdapter ? "postgres" : "sqlite";
}

/** The time in milliseconds by the database's clock, which every replica shares. */
export function sharedNow(dialect: Dialect): RawBuilder<number> {
  return dialect === "postgres"
    ? sql`(extract(epoch from clock_timestamp()) * 1000)::bigint`
    : sql`cast(unixepoch('subsec') * 1000 as integer)`;
}

/** A transaction that sees one moment. On a SQLite file it gets its own connection, since the store has just one. */
export async function beginReading(database: Database): Promise<{ db: Sql; close(): Promise<void> }> {
  if (database.dialect === "postgres") {
    const db = await database.sql.startTransaction().setIsolationLevel("repeatable read").execute();
    return { db, close: () => db.rollback().execute() };
  }
  const { rows } = await sql<{ file: string }>`select file from pragma_database_list`.execute(database.sql);
  const own = rows[0]?.file ? await connect(rows[0].file) : undefined;
  const db = await (own ?? database).sql.startTransaction().execute();
  return { db, close: () => db.rollback().execute().finally(own?.close) };
}
