// A rehearsal holds customers' words, so it is erased and exported with them, and is not kept for long.
import { sql } from "kysely";
import { DAY_MS, iso } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import { holds } from "../../db/search.ts";
import type { Desk } from "../../desk/desk.ts";
import type { Module } from "../../desk/module.ts";
import { KEPT_DAYS } from "./limits.ts";

export function keptDays({ config }: Desk): number {
  return Math.min(KEPT_DAYS, config.retention_days ?? KEPT_DAYS);
}

export async function deleteExpired(desk: Desk): Promise<void> {
  const { database } = desk.store;
  const since = desk.now() - keptDays(desk) * DAY_MS;
  const expired = await database.sql.selectFrom("rehearsals").select("id").where("created_at", "<", since).execute();
  for (const { id } of expired) await deleteRehearsal(desk, id);
}

/** Returns whether there was one. If it is running, it ends with the ticket that is being played. */
export function deleteRehearsal({ store }: Desk, id: string): Promise<boolean> {
  return store.database.write([], async (tx) => {
    const deleted = await tx.deleteFrom("rehearsals").where("id", "=", id).returning("id").execute();
    await tx.deleteFrom("rehearsal_tickets").where("rehearsal_id", "=", id).execute();
    return deleted.length > 0;
  });
}

export const erase: Module["erase"] = {
  conversations: (tx, ids) => tx.deleteFrom("rehearsal_tickets").where("conversation_id", "in", ids).execute(),
  customer(tx, ids) {
    // A contact form may give the customer's address only in its text. A ticket too many is no loss.
    const mentions = ids.filter((id) => id.includes("@")).map((email) => holds(sql`lower(content)`, email));
    return tx
      .deleteFrom("rehearsal_tickets")
      .where((is) => is.or([is("customer_id", "in", ids), is("sender", "in", ids), ...mentions]))
      .execute();
  },
};

export const exported: Module["export"] = {
  async conversation(id, { store }) {
    const rows = await rehearsed(store.database.sql).where("conversation_id", "=", id).execute();
    return rows.length > 0 ? { rehearsed: rows.map(wordsIn) } : {};
  },
  async customer(ids, { store }) {
    const rows = await rehearsed(store.database.sql)
      .where("conversation_id", "is", null)
      .where((is) => is("customer_id", "in", ids).or("sender", "in", ids))
      .execute();
    return { rehearsed_tickets: rows.map(wordsIn) };
  },
};

function rehearsed(db: Sql) {
  return db
    .selectFrom("rehearsal_tickets")
    .innerJoin("rehearsals", "rehearsals.id", "rehearsal_id")
    .select(["created_at", "content", "answer"])
    .orderBy("created_at")
    .orderBy("position");
}

function wordsIn(row: { created_at: number; content: string; answer: string | null }): object {
  return { rehearsed_at: iso(row.created_at), ...JSON.parse(row.content), answer: JSON.parse(row.answer ?? "null") };
}
