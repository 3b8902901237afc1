// Works out the facts of the conversations that have changed, from their journals.
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { sql } from "kysely";
import { dialectOf, type Sql } from "../../db/database.ts";
import { storedUsageOf } from "../../desk/cost/conversation.ts";
import type { Desk } from "../../desk/desk.ts";
import { ratingOf } from "../../desk/ratings/store.ts";
import { factsOf } from "./facts.ts";
import { intentOfConversation } from "./intent.ts";

const BATCH = 100;
/** A great backlog, as after an upgrade, is left to the following rounds. */
const BATCHES_PER_ROUND = 30;

type Stale = Awaited<ReturnType<typeof nextStale>>[number];

export async function recountRound(desk: Desk, stopping?: AbortSignal): Promise<void> {
  for (let batch = 0; batch < BATCHES_PER_ROUND && !stopping?.aborted; batch++) {
    if ((await recountBatch(desk)) < BATCH) return;
  }
}

/** Returns how many it read. Calls may overlap, on any server. */
export async function recountBatch(desk: Desk): Promise<number> {
  const { database } = desk.store;
  const counted: (Stale & { facts: Awaited<ReturnType<typeof count>> })[] = [];
  for (const stale of await nextStale(database.sql)) {
    counted.push({ ...stale, facts: await count(desk, stale) });
    // SQLite answers without ever waiting, so customers would otherwise wait for the whole batch.
    await yieldToOthers();
  }
  if (counted.length === 0) return 0;

  await database.write([], async (tx) => {
    const free = await lockFree(tx, counted);
    for (const { id, version, facts } of counted.filter(({ id }) => free.has(id))) {
      // One that has changed meanwhile stays stale.
      const unchanged = tx
        .updateTable("conversation_facts")
        .where("conversation_id", "=", id)
        .where("version", "=", version);
      await unchanged.set({ ...facts, is_stale: 0 }).execute();
    }
  });
  return counted.length;
}

export async function countStale(db: Sql): Promise<number> {
  const stale = db.selectFrom("conversation_facts").where("is_stale", "=", sql.lit(1));
  return (await stale.select(sql<number>`count(*)`.as("count")).executeTakeFirstOrThrow()).count;
}

/** Those from before an upgrade have version 0, so today's come first. */
function nextStale(db: Sql) {
  return db
    .selectFrom("conversation_facts")
    .select(["conversation_id as id", "version", "staff_resolved_at as staffResolvedAt"])
    .where("is_stale", "=", sql.lit(1))
    .orderBy("version", "desc")
    .limit(BATCH)
    .$narrowType<{ id: string }>()
    .execute();
}

async function count(desk: Desk, { id, staffResolvedAt }: Stale) {
  const db = desk.store.database.sql;
  const rating = await ratingOf(db, id);
  const events = await desk.store.read(id);
  const row = await db.selectFrom("conversations").select("status").where("id", "=", id).executeTakeFirst();
  const isCustomers = row !== undefined && row.status !== "run";
  const facts = isCustomers ? factsOf({ events, status: row.status, rating, staffResolvedAt }) : undefined;
  return facts && { ...facts, intent: await intentOfConversation(desk, events), usage: storedUsageOf(events) };
}

/** A row that an append or an erasure holds is left for the next round, so that this never deadlocks with either. */
async function lockFree(tx: Sql, rows: readonly Stale[]): Promise<Set<string | null>> {
  const ids = rows.map(({ id }) => id);
  if (dialectOf(tx) === "sqlite") return new Set(ids);
  const wanted = tx.selectFrom("conversation_facts").select("conversation_id").where("conversation_id", "in", ids);
  return new Set((await wanted.forUpdate().skipLocked().execute()).map((row) => row.conversation_id));
}
