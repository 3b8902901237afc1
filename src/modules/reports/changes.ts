// An append only notes that its conversation has changed. The facts are worked out later, outside its transaction.
import { sql } from "kysely";
import type { Sql } from "../../db/database.ts";
import { markForRecount } from "../../db/facts.ts";
import type { Reaction } from "../../desk/events/reactions.ts";
import type { JournalEvent } from "../../runtime/index.ts";

/** The end of a turn stands for all that happened in it. The others can come between turns. */
const RECOUNTED_AFTER: readonly JournalEvent["type"][] = [
  "turn_ended",
  "handed_off",
  "handed_back",
  "committed",
  "closed",
];

export const noteChange: Reaction = async (cause, tx) => {
  if (cause.type === "reply_undelivered") return markForRecount(tx, cause.conversation);
  if (cause.type !== "journal") return;
  const { conversation, event } = cause;
  const isSaidBetweenTurns = event.type === "said" && (event.by === "staff" || event.notice !== undefined);
  if (isSaidBetweenTurns || RECOUNTED_AFTER.includes(event.type)) await markForRecount(tx, conversation);
};

/** The figures stay. What could tell whose they were goes, and nobody waits in an erased conversation. */
export async function anonymiseFacts(tx: Sql, ids: string[]): Promise<void> {
  await tx.deleteFrom("conversation_facts").where("conversation_id", "in", ids).where("hour", "is", null).execute();
  await tx
    .updateTable("conversation_facts")
    .set({
      conversation_id: null,
      is_stale: 0,
      waiting_since: null,
      staff_resolved_at: null,
      handoff: sql`case when handoff = 'waiting' then 'unanswered' else handoff end`,
      outcome: sql`case when outcome <> 'open' then outcome when rating = 'bad' then 'rated_bad' else 'unknown' end`,
    })
    .where("conversation_id", "in", ids)
    .execute();
}
