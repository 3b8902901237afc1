// Erases the conversations that have been quiet for `retention_days`.
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { DAY_MS } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import type { Desk } from "../../desk/desk.ts";
import { eraseConversations } from "./erasure.ts";
import { askForScrub } from "./scrub.ts";

/** It works in short transactions, and leaves a great backlog to the following rounds. */
const BATCH = 25;
const BATCHES_PER_ROUND = 400;
const PAUSE_MS = 20;

export async function applyRetention(desk: Desk): Promise<void> {
  const days = desk.config.retention_days;
  if (days === undefined) return;
  const since = desk.now() - days * DAY_MS;
  for (let batch = 0; batch < BATCHES_PER_ROUND; batch++) {
    if ((await eraseBatch(desk, since)) < BATCH) return;
    await sleep(PAUSE_MS);
  }
}

async function eraseBatch(desk: Desk, since: number): Promise<number> {
  const { database } = desk.store;
  const due = (db: Sql) => quietSince(db, since).orderBy("updated_at").limit(BATCH);
  // Most rounds find nothing, and need not stop other writers.
  if (!(await due(database.sql).executeTakeFirst())) return 0;
  return database.write(["retention"], async (tx) => {
    // The rows are locked so that a message that arrives now either saves its conversation or finds it gone.
    const rows = await (database.dialect === "postgres" ? due(tx).forUpdate() : due(tx)).execute();
    // This may run every minute, which is too often to rewrite the whole file.
    const scrub = { rewrite: false };
    await askForScrub(tx, scrub);
    const ids = rows.map(({ id }) => id);
    return eraseConversations(tx, ids, desk, scrub);
  });
}

/** A run on an order stays as long as the ledger does, since its key is what keeps it from being made twice. */
function quietSince(db: Sql, since: number) {
  return db
    .selectFrom("conversations")
    .select("id")
    .where("updated_at", "<", since)
    .where(sql<boolean>`coalesce(status, '') <> 'run'`)
    .where(
      sql<boolean>`not exists (select 1 from tickets where conversation_id = conversations.id and status = 'open')`,
    )
    .where(
      sql<boolean>`not exists (select 1 from approvals where conversation_id = conversations.id and outcome is null)`,
    )
    .where(sql<boolean>`not exists (select 1 from intents where conversation_id = conversations.id)`);
}
