import type { Selectable } from "kysely";
import type { Sql } from "../../db/database.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";

export type ConversationRow = Selectable<Tables["conversations"]>;

/** Runs `work` in a transaction that holds the conversation's row, so that no colleague, message or erasure comes between. */
export function withConversation<T>(
  { store: { database } }: Desk,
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
