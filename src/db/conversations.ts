import type { Selectable } from "kysely";
import { GuichetError } from "../runtime/index.ts";
import type { Database, Sql } from "./database.ts";
import type { Tables } from "./schema/index.ts";

export type ConversationRow = Selectable<Tables["conversations"]>;

/** Runs `work` in a transaction that holds the conversation's row, so that no colleague, message or erasure comes between. */
export function withConversation<T>(
  database: Database,
  id: string,
  work: (tx: Sql, conversation: ConversationRow) => Promise<T>,
): Promise<T> {
  return database.write([], async (tx) => {
    const row = tx.selectFrom("conversations").selectAll().where("id", "=", id);
    const conversation = await (database.dialect === "postgres" ? row.forUpdate() : row).executeTakeFirst();
    if (!conversation) throw new GuichetError("not_found", `there is no conversation ${id}`);
    return work(tx, conversation);
  });
}
