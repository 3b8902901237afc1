import { type CompiledQuery, sql } from "kysely";
import type { Database, Sql } from "./database.ts";
import { allJobs } from "./queue/boss.ts";
import { replaceAllJobs } from "./queue/postgres.ts";
import { plainTables } from "./tables.ts";

type Row = Record<string, unknown>;

/** Copies every table into memory, so it is for the small databases of tests and explorations. */
export async function snapshot(database: Database): Promise<() => Promise<void>> {
  const { tables, bossJobs } = await database.write(["snapshot"], async (tx) => {
    const copies = new Map<string, Row[]>();
    for (const table of await plainTables(database, tx)) {
      copies.set(table, (await sql<Row>`select * from ${sql.table(table)}`.execute(tx)).rows);
    }
    return { tables: copies, bossJobs: database.dialect === "postgres" ? await allJobs(tx) : undefined };
  });

  const statements = [...tables].flatMap(([table, rows]) => refill(database.sql, table, rows));
  return () =>
    database.write(["snapshot"], async (tx) => {
      for (const statement of statements) await tx.executeQuery(statement);
      if (bossJobs) await replaceAllJobs(tx, bossJobs);
    });
}

/** Compiled once, since an exploration puts each copy back many times. */
function refill(db: Sql, table: string, rows: Row[]): CompiledQuery[] {
  const empty = sql`delete from ${sql.table(table)}`.compile(db);
  if (!rows[0]) return [empty];
  const insert = sql`insert into ${sql.table(table)} values (${sql.join(Object.values(rows[0]))})`.compile(db);
  return [empty, ...rows.map((row) => ({ ...insert, parameters: Object.values(row) }))];
}
