import { GuichetError } from "../runtime/index.ts";
import type { Database } from "./database.ts";
import type { Dialect, Query } from "./driver.ts";

/** What leads to each format, from format 1, on both databases. A released format's statements are never edited. */
const MIGRATIONS = [
  [
    `create table guichet_store_conversations (
      conversation text primary key, id_json text not null, user_id text,
      length integer not null, opened_at double precision not null)`,
    "create index guichet_store_conversations_by_user on guichet_store_conversations (user_id)",
    `create table guichet_store_events (
      conversation text not null, position integer not null, body text not null,
      primary key (conversation, position))`,
    `create table guichet_store_approvals (
      id text primary key, conversation text not null, is_waiting integer not null,
      asked_at double precision not null, body text not null)`,
    "create index guichet_store_approvals_waiting on guichet_store_approvals (asked_at) where is_waiting = 1",
    "create index guichet_store_approvals_by_conversation on guichet_store_approvals (conversation)",
    `create table guichet_store_intents (
      id text primary key, conversation text not null, started_at double precision not null, body text not null)`,
    "create table guichet_store_intent_locks (intent text not null, name text not null, primary key (intent, name))",
    "create index guichet_store_intent_locks_by_name on guichet_store_intent_locks (name)",
    `create table guichet_store_leases (
      conversation text primary key, holder text not null, expires_at double precision not null)`,
  ],
];

/** What a snapshot copies. Leases belong to running turns, and are not put back. */
export const JOURNAL_TABLES = ["conversations", "events", "approvals", "intents", "intent_locks"].map(
  (name) => `guichet_store_${name}`,
);

const CREATE_FORMAT_TABLE = "create table if not exists guichet_store_format (version integer primary key)";
const FIND_FORMAT_TABLE = {
  postgres: `select tablename::text as value from pg_tables
    where tablename = 'guichet_store_format' and schemaname = any(current_schemas(false))`,
  sqlite: "select name as value from sqlite_master where name = 'guichet_store_format'",
};

/** Brings the tables to the newest format, all at once or not at all, and once if several processes start together. */
export async function migrate({ dialect, query, write }: Database): Promise<void> {
  if ((await formatOf(dialect, query)) === MIGRATIONS.length) return;
  // SQLite's transactions take their lock through this table.
  if (dialect === "sqlite") await query(CREATE_FORMAT_TABLE);
  await write(["format"], async ({ query }) => {
    const format = await formatOf(dialect, query);
    if (format === 0) await query(CREATE_FORMAT_TABLE);
    for (const [index, statements] of MIGRATIONS.entries()) {
      if (index < format) continue;
      for (const statement of statements) await query(statement);
      await query("insert into guichet_store_format values (?)", [index + 1]);
    }
  });
}

/** 0 before the first use. Throws for a format that this release cannot use. */
async function formatOf(dialect: Dialect, query: Query): Promise<number> {
  if ((await query(FIND_FORMAT_TABLE[dialect])).length === 0) return 0;
  const [version] = await query("select cast(coalesce(max(version), 0) as text) as value from guichet_store_format");
  if (Number(version) <= MIGRATIONS.length) return Number(version);
  throw new GuichetError(
    "bad_database",
    `the store's tables have format ${version}, and this release reads up to ${MIGRATIONS.length}: upgrade Guichet`,
  );
}
