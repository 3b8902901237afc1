// The tokens that each model call used, kept by the hour.
import { sql } from "kysely";
import { MINUTE_MS } from "../../base/time.ts";
import { compiledWrite } from "../../db/compiled.ts";
import type { Database, Sql } from "../../db/database.ts";
import { dayOf, hourOf } from "../../db/hours.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { DeskStore } from "../../db/store.ts";
import type { Usage } from "../../models/prices.ts";
import type { JournalEvent, Trial } from "../../runtime/index.ts";
import type { Module } from "../module.ts";
import type { Askers } from "../shares/askers.ts";
import { moveToHolders } from "./holders.ts";

const COUNTS = ["conversations", "calls", "input", "output", "cache_read", "cache_write"] as const;
const ROWS_PER_INSERT = 1000;

type CallUsage = Omit<Tables["spend"], "conversations" | "calls"> & { id: string; position: number };

const insertCall = compiledWrite((db, { id, position, ...usage }: CallUsage) => {
  const earlierCalls = db
    .selectFrom("events")
    .select("position")
    .where("conversation_id", "=", id)
    .where("position", "<", position)
    .where("type", "=", "replied");
  return db
    .insertInto("spend")
    .values({ ...usage, conversations: sql`case when exists ${earlierCalls} then 0 else 1 end`, calls: 1 });
});

/** One model on one day, the first of the period being day 0. A conversation counts where it first called a model. */
export type DayUsage = Usage & { day: number; conversations: number };

export function usage(askers?: Askers): Module {
  return {
    name: "usage",
    async on(cause, tx) {
      if (cause.type !== "journal" || cause.event.type !== "replied") return;
      const { conversation: id, position, event } = cause;
      await insertCall(tx, { id, position, holder: askers?.of(id)?.holder ?? null, ...usageOf(event) });
    },
    periodic: {
      compact_usage: {
        everyMs: MINUTE_MS,
        run: ({ store, now }) => compactUsage(store.database, now()),
      },
    },
  };
}

/** For the calls of a trial, which are in no journal. They add to the spend, and to no conversation. */
export async function countTrial({ database }: DeskStore, { events }: Trial, holder?: string): Promise<void> {
  const rows = events.flatMap((event) =>
    event.type === "replied" ? { ...usageOf(event), holder: holder ?? null, conversations: 0, calls: 1 } : [],
  );
  if (rows.length > 0) await database.write([], (tx) => tx.insertInto("spend").values(rows).execute());
}

function usageOf(event: Extract<JournalEvent, { type: "replied" }>) {
  const { input, output, cacheRead, cacheWrite } = event.usage;
  return {
    hour: hourOf(event.at),
    model: event.model,
    input: whole(input),
    output: whole(output),
    cache_read: whole(cacheRead),
    cache_write: whole(cacheWrite),
  };
}

/** A model's server may report any number. A strange one must neither fail the append nor give budget back. */
function whole(tokens: number): number {
  return Math.min(Math.max(Math.round(tokens) || 0, 0), 2 ** 31);
}

export function usageByDay(db: Sql, from: number, until: number): Promise<DayUsage[]> {
  const total = (column: (typeof COUNTS)[number]) => sql<number>`sum(${sql.ref(column)})`;
  return db
    .selectFrom("spend")
    .select([
      dayOf("hour", hourOf(from)).as("day"),
      "model",
      total("conversations").as("conversations"),
      total("calls").as("calls"),
      total("input").as("input"),
      total("output").as("output"),
      total("cache_read").as("cacheRead"),
      total("cache_write").as("cacheWrite"),
    ])
    .where("hour", ">=", hourOf(from))
    .where("hour", "<", hourOf(until))
    .groupBy(["day", "model"])
    .orderBy("model")
    .execute();
}

/** Folds the rows of single calls into hourly ones, from the time `since` on. */
export function compactUsage(database: Database, now: number, since = 0): Promise<void> {
  return database.write(["spend"], (tx) => compact(tx, now, since));
}

async function compact(tx: Sql, now: number, since: number): Promise<void> {
  const hasSingleCalls = sql<boolean>`count(*) > 1 or count(holder) > 0`;
  const recent = tx.selectFrom("spend").where("hour", ">=", hourOf(since));
  const hours = recent.select("hour").groupBy(["hour", "model"]).having(hasSingleCalls);
  const taken = await tx.deleteFrom("spend").where("hour", "in", hours).returningAll().execute();
  await moveToHolders(tx, taken, now);

  const sums = new Map<string, Tables["spend"]>();
  for (const row of taken) {
    const key = `${row.hour} ${row.model}`;
    for (const count of COUNTS) row[count] += sums.get(key)?.[count] ?? 0;
    sums.set(key, { ...row, holder: null });
  }
  for (const rows = [...sums.values()]; rows.length > 0; ) {
    await tx.insertInto("spend").values(rows.splice(0, ROWS_PER_INSERT)).execute();
  }
}
