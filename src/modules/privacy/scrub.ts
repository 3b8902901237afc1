// SQLite keeps copies of deleted rows in its file and its write-ahead log. An erasure notes in its own transaction that
// these must go, so a scrub that a crash or a long reader prevents is made later.
import { randomUUID } from "node:crypto";
import { serialQueue } from "../../base/queues.ts";
import type { Database, Sql } from "../../db/database.ts";

export async function askForScrub(tx: Sql, { rewrite }: { rewrite: boolean }): Promise<void> {
  await tx
    .insertInto("pending_scrubs")
    .values({ id: randomUUID(), rewrite: rewrite ? 1 : 0 })
    .execute();
}

const ROWS_PER_SCRUB = 1000;

/** Otherwise the periodic job would rewrite the file again for the erasure whose scrub is under way. */
const inTurn = serialQueue();

export function scrubIfAsked(database: Database): Promise<void> {
  return inTurn(() => scrubPending(database));
}

async function scrubPending(database: Database): Promise<void> {
  const all = database.sql.selectFrom("pending_scrubs").selectAll();
  const pending = await all.orderBy("rewrite", "desc").limit(ROWS_PER_SCRUB).execute();
  if (pending.length === 0) return;
  await database.scrub?.({ rewrite: pending.some(({ rewrite }) => rewrite === 1) });
  // Only these: another process may have erased more in the meantime.
  const ids = pending.map(({ id }) => id);
  await database.write([], (tx) => tx.deleteFrom("pending_scrubs").where("id", "in", ids).execute());
}
