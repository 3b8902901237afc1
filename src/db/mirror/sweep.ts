import { setTimeout as sleep } from "node:timers/promises";
import { type RawBuilder, sql } from "kysely";
import { codeOf } from "../../base/errors.ts";
import type { Sql } from "../database.ts";
import type { Lease } from "../lease.ts";

const TABLES = ["customer_versions", "product_versions", "order_versions"] as const;
const ROWS_PER_STEP = 2000;
const published = sql`(select published from shop)`;

export async function hasUnpublished(db: Sql): Promise<boolean> {
  const each = TABLES.map((name) => sql`exists (select 1 from ${sql.table(name)} where since > ${published})`);
  return (await sql`select 1 as found where ${sql.join(each, sql` or `)}`.execute(db)).rows.length > 0;
}

/** Leaves only the published records: drops what was never published, and what has been replaced. */
export async function sweep(lease: Lease): Promise<void> {
  // In short transactions, with pauses in which SQLite's other writers get the file. After a small import, in one.
  for (let rows = ROWS_PER_STEP; ; await sleep(10)) {
    try {
      if (await lease.write((tx) => step(tx, rows))) return;
    } catch (error) {
      // Deleting takes room too, and a smaller step takes less.
      if (codeOf(error) !== "disk_full" || rows === 1) throw error;
      rows = Math.ceil(rows / 2);
    }
  }
}

/** Returns whether all is done. */
async function step(tx: Sql, rows: number): Promise<boolean> {
  for (const statement of statementsFor(rows)) {
    const { numAffectedRows = 0n } = await statement.execute(tx);
    if (numAffectedRows >= rows) return false;
  }
  return true;
}

function statementsFor(rows: number): RawBuilder<unknown>[] {
  return TABLES.flatMap((name) => {
    const table = sql.table(name);
    const some = (condition: RawBuilder<unknown>) =>
      sql`(id, since) in (select id, since from ${table} where ${condition} limit ${sql.lit(rows)})`;
    return [
      sql`delete from ${table} where ${some(sql`since > ${published}`)}`,
      sql`update ${table} set until = null where ${some(sql`until > ${published}`)}`,
      sql`delete from ${table} where ${some(sql`until <= ${published}`)}`,
    ];
  });
}
