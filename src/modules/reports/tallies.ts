import { sql } from "kysely";
import { compiled } from "../../db/compiled.ts";
import type { Database, Sql } from "../../db/database.ts";
import { dayOf, hourOf } from "../../db/hours.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { Metric, StatsStore } from "./stats.ts";

const ROWS_PER_INSERT = 1000;

const insertTally = compiled((db, row: Tables["fresh_tallies"]) => db.insertInto("fresh_tallies").values(row));

export async function tally(tx: Sql, at: number, metric: Metric, label: string, amount = 1): Promise<void> {
  await insertTally(tx, { hour: hourOf(at), metric, label, amount });
}

export function sqlStats(database: Database): StatsStore {
  const db = database.sql;
  return {
    tallies(from, until) {
      const [first, end] = [hourOf(from), hourOf(until)];
      const within = (table: "tallies" | "fresh_tallies") =>
        db.selectFrom(table).selectAll().where("hour", ">=", first).where("hour", "<", end);
      return db
        .selectFrom(within("tallies").unionAll(within("fresh_tallies")).as("all_tallies"))
        .select([dayOf("hour", first).as("day"), "metric", "label", sql<number>`sum(amount)`.as("amount")])
        .groupBy(["day", "metric", "label"])
        .execute();
    },

    refunded: (from, until) =>
      db
        .selectFrom("ledger")
        .select([dayOf("at", from).as("day"), sql<number>`sum(refunded)`.as("amount")])
        .where("at", ">=", from)
        .where("at", "<", until)
        .where("state", "=", "done")
        .where("refunded", ">", 0)
        .groupBy("day")
        .execute(),

    compact: () =>
      database.write(["tallies"], async (tx) => {
        const sums = new Map<string, Tables["tallies"]>();
        for (const row of await tx.deleteFrom("fresh_tallies").returningAll().execute()) {
          const key = `${row.hour} ${row.metric} ${row.label}`;
          sums.set(key, { ...row, amount: row.amount + (sums.get(key)?.amount ?? 0) });
        }
        for (const rows = [...sums.values()]; rows.length > 0; ) {
          await tx
            .insertInto("tallies")
            .values(rows.splice(0, ROWS_PER_INSERT))
            .onConflict((conflict) =>
              conflict
                .columns(["hour", "metric", "label"])
                .doUpdateSet({ amount: sql`tallies.amount + excluded.amount` }),
            )
            .execute();
        }
      }),
  };
}
