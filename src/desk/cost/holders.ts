// Today's use of the model, by who caused it. Each call's row in `spend` names that holder. Compaction merges those rows,
// and keeps each holder's total in `holder_spend`.
import { sql } from "kysely";
import { DAY_MS } from "../../base/time.ts";
import { compiled } from "../../db/compiled.ts";
import type { Sql } from "../../db/database.ts";
import type { Tables } from "../../db/schema/index.ts";
import { sum } from "../../shop/money.ts";
import { sha256 } from "../access.ts";

export const ALL_GUESTS = "guests";
const GUEST = "guest ";
const COUNTS = ["calls", "input", "output", "cache_read", "cache_write"] as const;
const ROWS_PER_INSERT = 1000;

export function holderName(customer: string | null, address = ""): string {
  return customer === null ? GUEST + sha256(address) : `customer ${sha256(customer)}`;
}

/** One statement, so that a compaction cannot hide a call by moving it between two readings. */
const selectParts = compiled((db, { day, until, holder }: { day: number; until: number; holder: string }) => {
  const total = (column: (typeof COUNTS)[number]) => sql<number>`sum(${sql.ref(column)})`.as(column);
  const part = sql<string>`case when holder = ${holder} then 'own'
    when holder like ${sql.lit(`${GUEST}%`)} or holder = ${sql.lit(ALL_GUESTS)} then 'guests' else 'rest' end`;
  const moved = db
    .selectFrom("holder_spend")
    .select([sql.lit<number>(1).as("isMoved"), part.as("part"), "model", ...COUNTS, sql.lit<number>(0).as("rows")])
    .where("day", "=", day)
    .where("holder", "in", [holder, ALL_GUESTS]);
  return db
    .selectFrom("spend")
    .select([sql.lit<number>(0).as("isMoved"), part.as("part"), "model", ...COUNTS.map(total)])
    .select(sql<number>`count(*)`.as("rows"))
    .where("hour", ">=", day)
    .where("hour", "<", until)
    .groupBy(["part", "model"])
    .unionAll(moved);
});

/**
 * What everyone has used today, and how much of it was this holder's. `guests` is empty for a customer.
 * `rows` is how many had to be added up.
 */
export async function usageToday(db: Sql, holder: string, now: number) {
  const day = dayStart(now);
  const rows = await selectParts(db, { day, until: day + DAY_MS, holder });
  const usages = rows.map(({ cache_read: cacheRead, cache_write: cacheWrite, ...row }) => ({
    ...row,
    cacheRead,
    cacheWrite,
  }));
  // The moved row of all guests already includes a guest's own moved row.
  const ofGuests = usages.filter(({ part, isMoved }) => part === "guests" || (part === "own" && !isMoved));
  return {
    all: usages.filter(({ isMoved }) => !isMoved),
    own: usages.filter(({ part }) => part === "own"),
    guests: holder.startsWith(GUEST) ? ofGuests : [],
    rows: sum(rows.map((it) => it.rows)),
  };
}

/** Adds these calls to their holders' totals, and forgets the totals of earlier days. */
export async function moveToHolders(tx: Sql, calls: readonly Tables["spend"][], now: number): Promise<void> {
  const totals = new Map<string, Tables["holder_spend"]>();
  for (const { hour, holder: own, conversations: _, ...call } of calls) {
    if (own === null) continue;
    for (const holder of own.startsWith(GUEST) ? [own, ALL_GUESTS] : [own]) {
      const total = { ...call, day: dayStart(hour), holder };
      const key = `${total.day} ${holder} ${total.model}`;
      for (const count of COUNTS) total[count] += totals.get(key)?.[count] ?? 0;
      totals.set(key, total);
    }
  }

  const added = COUNTS.map((count) => [count, sql`holder_spend.${sql.ref(count)} + excluded.${sql.ref(count)}`]);
  for (const rows = [...totals.values()]; rows.length > 0; ) {
    await tx
      .insertInto("holder_spend")
      .values(rows.splice(0, ROWS_PER_INSERT))
      .onConflict((conflict) => conflict.columns(["day", "holder", "model"]).doUpdateSet(Object.fromEntries(added)))
      .execute();
  }
  await tx.deleteFrom("holder_spend").where("day", "<", dayStart(now)).execute();
}

function dayStart(time: number): number {
  return time - (time % DAY_MS);
}
