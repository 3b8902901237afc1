import Sqlite from "better-sqlite3";
import { sql as drizzleSql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import { sqlStore } from "guichet/sql";
import { CamelCasePlugin, Kysely, ParseJSONResultsPlugin, PostgresDialect, SqliteDialect, sql } from "kysely";
import pg from "pg";
import { onTestFinished } from "vitest";
import { onPostgres } from "../support/database.ts";

export const said = (text) => ({ type: "said", by: "code", kind: "text", text, at: 1_800_000_000_000 });

/** As awkward as an application's pool can be: one connection, serializable, and parsers that spoil all but text. */
export function poolAt(connectionString) {
  const { TEXT, INT4 } = pg.types.builtins;
  const types = { getTypeParser: (type) => ({ [TEXT]: String, [INT4]: Number })[type] ?? (() => "spoilt") };
  const pool = new pg.Pool({
    connectionString,
    max: 1,
    types,
    options: "-c default_transaction_isolation=serializable",
  });
  onTestFinished(() => pool.end());
  return pool.on("error", () => {});
}

export function kyselyAt(location) {
  const plugins = [new CamelCasePlugin({ upperCase: false }), new ParseJSONResultsPlugin()];
  if (onPostgres) return new Kysely({ dialect: new PostgresDialect({ pool: poolAt(location) }), plugins });
  // The driver waits for a lock by blocking the process, in which the lock's holder also runs here.
  const database = new Sqlite(location, { timeout: 1 }).defaultSafeIntegers();
  database.pragma("synchronous = off");
  onTestFinished(() => void database.close());
  return new Kysely({ dialect: new SqliteDialect({ database }), plugins });
}

const kysely = {
  name: "Kysely",
  open: (location, options) => sqlStore(kyselyAt(location), options),
  run: async (data, text) => (await sql.raw(text).execute(data)).rows,
  nest: (data, text) => data.transaction().execute((tx) => sql.raw(text).execute(tx)),
};
const plainPg = {
  name: "pg",
  open: (location, options) => sqlStore(poolAt(location), options),
  run: async (data, text) => (await data.query(text)).rows,
  async nest(data, text) {
    for (const statement of ["BEGIN", text, "COMMIT"]) await data.query(statement);
  },
};
const drizzleOnPg = {
  name: "Drizzle",
  open: (location, options) => sqlStore(poolAt(location), { ...options, data: (client) => drizzle(client) }),
  run: async (data, text) => (await data.execute(drizzleSql.raw(text))).rows,
  nest: (data, text) => data.transaction((tx) => tx.execute(drizzleSql.raw(text))),
};

/** The kinds of connection for this project's database. `nest` runs a statement in a transaction of the tool's own. */
export const KINDS = onPostgres ? [kysely, plainPg, drizzleOnPg] : [kysely];
export const { open, run } = kysely;

export const COUNT = "update counter set n = n + 1 returning n";

export async function addCounter(kind, store) {
  await kind.run(store.data, "create table counter (n integer primary key)");
  await kind.run(store.data, "insert into counter values (0)");
}

export async function counted(kind, store) {
  return Number((await kind.run(store.data, "select n from counter"))[0].n);
}
