import { sql } from "kysely";
import { compiledWrite } from "./compiled.ts";
import type { Sql } from "./database.ts";

const upsertStale = compiledWrite((db, { id }: { id: string }) =>
  db
    .insertInto("conversation_facts")
    .values({ conversation_id: id, version: 1 })
    .onConflict((conflict) =>
      conflict.column("conversation_id").doUpdateSet({ is_stale: 1, version: sql`conversation_facts.version + 1` }),
    ),
);

/** Has the reports read this conversation again. It writes only that conversation's own row. */
export async function markForRecount(tx: Sql, id: string): Promise<void> {
  await upsertStale(tx, { id });
}

/** A conversation that staff took over has no ticket, so nothing in its journal says that they resolved it. */
export async function markResolvedByStaff(tx: Sql, id: string, at: number): Promise<void> {
  await markForRecount(tx, id);
  await tx.updateTable("conversation_facts").set({ staff_resolved_at: at }).where("conversation_id", "=", id).execute();
}
