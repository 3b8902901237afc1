import type { Sql } from "../../db/database.ts";
import type { DraftOutcome } from "../../db/schema/assist.ts";
import type { Offered } from "../../runtime/index.ts";

type Call = Pick<Offered, "tool" | "args">;

/** It is empty if the assistant had no answer that passed the reply check. */
export interface Draft {
  text?: string;
  /** The action whose recap the assistant would have shown. */
  offered?: Call & Pick<Offered, "recap" | "approval">;
  /** The reads whose findings that action's gates may need. */
  lookups?: Call[];
  /** Why the assistant would have called staff itself. */
  handOffReason?: string;
}

export interface StoredDraft {
  conversation: string;
  /** Tells this draft from a later one for the same conversation. */
  position: number;
  channel: string;
  intent: string;
  /** Undefined while it is being written. */
  draft: Draft | undefined;
}

/** Undefined unless a message of the customer's waits for an answer. */
export async function readDraft(db: Sql, conversation: string): Promise<StoredDraft | undefined> {
  const row = await db
    .selectFrom("reply_drafts")
    .selectAll()
    .where("conversation_id", "=", conversation)
    .executeTakeFirst();
  if (!row || row.asked_at_position === null) return undefined;
  const { asked_at_position: position, channel, intent, body } = row;
  return { conversation, position, channel, intent, draft: body === null ? undefined : JSON.parse(body) };
}

/** Changes nothing if the customer or staff have written since it was asked for. */
export async function storeDraft(tx: Sql, stored: StoredDraft, draft: Draft): Promise<void> {
  await ifCurrent(tx, stored)
    .set({ body: JSON.stringify(draft) })
    .execute();
}

/** Returns false if it was no longer the current one, so that of two who take it only one goes on. */
export async function takeDraft(tx: Sql, stored: StoredDraft): Promise<boolean> {
  const taken = ifCurrent(tx, stored).set({ asked_at_position: null, body: null });
  return (await taken.returning("conversation_id").execute()).length > 0;
}

export async function countOutcome(
  tx: Sql,
  { channel, intent }: StoredDraft,
  outcome: DraftOutcome,
  at: number,
): Promise<void> {
  await tx.insertInto("draft_outcomes").values({ at, channel, intent, outcome }).execute();
}

function ifCurrent(tx: Sql, { conversation, position }: StoredDraft) {
  return tx
    .updateTable("reply_drafts")
    .where("conversation_id", "=", conversation)
    .where("asked_at_position", "=", position);
}
