import { sql } from "kysely";
import { compiled } from "./compiled.ts";
import type { Sql } from "./database.ts";

const upsertStale = compiled((db, { id }: { id: string }) =>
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
