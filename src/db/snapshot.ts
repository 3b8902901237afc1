import { type CompiledQuery, sql } from "kysely";
import type { Database, Sql } from "./database.ts";
import { allJobs } from "./queue/boss.ts";
import { replaceAllJobs } from "./queue/postgres.ts";
import { plainTables } from "./tables.ts";

type Row = Record<string, unknown>;

/** Copies every table into memory, so it is for the small databases of tests and explorations. */
export async function snapshot(database: Database): Promise<() => Promise<void>> {
  const inserts: CompiledQuery[] = [];
  const bossJobs = await database.write(["snapshot"], async (tx) => {
    for (const table of await tablesWithRows(database, tx)) {
      for (const insert of await insertsFor(tx, table)) inserts.push(insert);
    }
    return database.dialect === "postgres" ? allJobs(tx) : undefined;
  });

  return () =>
    database.write(["snapshot"], async (tx) => {
      for (const table of await tablesWithRows(database, tx)) await sql`delete from ${sql.table(table)}`.execute(tx);
      for (const insert of inserts) await tx.executeQuery(insert);
      if (bossJobs) await replaceAllJobs(tx, bossJobs);
    });
}

const censuses = new WeakMap<Database, CompiledQuery<{ name: string }>>();

/** An exploration leaves most tables empty, and one query that says which costs far less than one for each. */
async function tablesWithRows(database: Database, tx: Sql): Promise<string[]> {
  const ifUsed = (table: string) =>
    sql`select ${sql.lit(table)} as name where exists (select 1 from ${sql.table(table)})`;
  const census =
    censuses.get(database) ??
    sql<{ name: string }>`${sql.join((await plainTables(database, tx)).map(ifUsed), sql` union all `)}`.compile(
      database.sql,
    );
  censuses.set(database, census);
  return (await tx.executeQuery(census)).rows.map(({ name }) => name);
}

/** The statements that put a table's rows back. They are compiled once, since a copy may be put back many times. */
export async function insertsFor(db: Sql, table: string): Promise<CompiledQuery[]> {
  const { rows } = await sql<Row>`select * from ${sql.table(table)}`.execute(db);
  const insert = sql`insert into ${sql.table(table)} values (${sql.join(Object.values(rows[0] ?? {}))})`.compile(db);
  return rows.map((row) => ({ ...insert, parameters: Object.values(row) }));
}
