import Sqlite from "better-sqlite3";
import { Kysely, PostgresDialect, SqliteDialect, sql } from "kysely";
import pg from "pg";

export type Database = Kysely<{
  subscriptions: { tenant: string; plan: string };
  invoices: { id: string; tenant: string; paid_cents: number; credited_cents: number };
}>;

/** Takes a PostgreSQL URL or a SQLite file. A new database gets the tables, and two customers to try. */
export async function openDatabase(location: string): Promise<Database> {
  const isPostgres = /^postgres(ql)?:/.test(location);
  const dialect = isPostgres
    ? new PostgresDialect({ pool: new pg.Pool({ connectionString: location }).on("error", console.error) })
    : new SqliteDialect({ database: new Sqlite(location) });
  const db: Database = new Kysely({ dialect });
  if (!isPostgres) await sql`pragma journal_mode = wal`.execute(db);
  await sql`create table if not exists subscriptions (tenant text primary key, plan text not null)`.execute(db);
  await sql`create table if not exists invoices (
    id text primary key, tenant text not null references subscriptions,
    paid_cents integer not null, credited_cents integer not null)`.execute(db);
  await sql`insert into subscriptions values ('acme', 'team'), ('zenith', 'solo') on conflict do nothing`.execute(db);
  await sql`insert into invoices values ('INV-1001', 'acme', 12000, 0), ('INV-2001', 'zenith', 3000, 0)
    on conflict do nothing`.execute(db);
  return db;
}
