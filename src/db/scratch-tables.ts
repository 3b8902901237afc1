// Snapshots of a scratch store, which an exploration takes and puts back at nearly every step.
// Triggers note which tables are written, so that only those are copied or filled again.
import { type CompiledQuery, sql } from "kysely";
import type { Database, Sql } from "./database.ts";
import { insertsFor } from "./snapshot.ts";

/** What a table holds between two writes. `inserts` are there once a snapshot has needed them. */
type Contents = { version: number; inserts?: CompiledQuery[] };

export interface WatchedTables {
  snapshot(): Promise<() => Promise<void>>;
  /** Two calls give the same text only if these tables held the same rows both times. */
  versionOf(tables: readonly string[]): Promise<string>;
}

/** For SQLite only. */
export async function watchTables(database: Database, tables: readonly string[]): Promise<WatchedTables> {
  await addTriggers(database.sql, tables);
  const takeNotes = sql<{ name: string }>`delete from written_tables returning name`.compile(database.sql);
  let versions = 0;
  let current = new Map<string, Contents>(tables.map((table) => [table, { version: 0 }]));

  async function noteWrites(db: Sql): Promise<void> {
    for (const { name } of (await db.executeQuery(takeNotes)).rows) current.set(name, { version: ++versions });
  }

  async function restore(tx: Sql, saved: ReadonlyMap<string, Contents>): Promise<void> {
    await noteWrites(tx);
    for (const [table, contents] of saved) {
      if (current.get(table) === contents) continue;
      await sql`delete from ${sql.table(table)}`.execute(tx);
      for (const insert of contents.inserts ?? []) await tx.executeQuery(insert);
    }
    await tx.executeQuery(takeNotes);
    current = new Map(saved);
  }

  return {
    snapshot: () =>
      database.write(["snapshot"], async (tx) => {
        await noteWrites(tx);
        for (const [table, contents] of current) contents.inserts ??= await insertsFor(tx, table);
        const saved = new Map(current);
        return () => database.write(["snapshot"], (tx) => restore(tx, saved));
      }),
    async versionOf(tables) {
      await noteWrites(database.sql);
      return tables.map((table) => current.get(table)?.version).join();
    },
  };
}

async function addTriggers(db: Sql, tables: readonly string[]): Promise<void> {
  await sql`pragma temp_store = memory`.execute(db);
  await sql`create temp table written_tables (name text)`.execute(db);
  for (const table of tables) {
    for (const change of ["insert", "update", "delete"]) {
      await sql`create temp trigger ${sql.id(`${table}_${change}_noted`)} after ${sql.raw(change)} on ${sql.table(table)}
        when not exists (select 1 from written_tables where name = ${sql.lit(table)})
        begin insert into written_tables values (${sql.lit(table)}); end`.execute(db);
    }
  }
}
