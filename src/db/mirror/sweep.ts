import { setTimeout as sleep } from "node:timers/promises";
import { type RawBuilder, sql } from "kysely";
import type { Sql } from "../database.ts";
import type { Lease } from "../lease.ts";

const TABLES = ["customer_versions", "product_versions", "order_versions"] as const;
const ROWS_PER_STEP = 2000;
const published = sql`(select published from shop)`;

/** Leaves only the published records: drops what was never published, and what has been replaced. */
export async function sweep(lease: Lease): Promise<void> {
  const statements = TABLES.flatMap((name) => {
    const table = sql.table(name);
    const some = (condition: RawBuilder<unknown>) =>
      sql`(id, since) in (select id, since from ${table} where ${condition} limit ${sql.lit(ROWS_PER_STEP)})`;
    return [
      sql`delete from ${table} where ${some(sql`since > ${published}`)}`,
      sql`update ${table} set until = null where ${some(sql`until > ${published}`)}`,
      sql`delete from ${table} where ${some(sql`until <= ${published}`)}`,
    ];
  });
  // In short transactions, with pauses in which SQLite's other writers get the file. After a small import, in one.
  while (!(await lease.write((tx) => step(tx, statements)))) await sleep(10);
}

/** Returns whether all is done. */
async function step(tx: Sql, statements: RawBuilder<unknown>[]): Promise<boolean> {
  for (const statement of statements) {
    const { numAffectedRows = 0n } = await statement.execute(tx);
    if (numAffectedRows >= ROWS_PER_STEP) return false;
  }
  return true;
}
