// A customer's message asks for a draft, and staff's next step says what became of it.

import { compiled } from "../../db/compiled.ts";
import type { Sql } from "../../db/database.ts";
import { enqueue } from "../../db/queue/index.ts";
import type { DraftOutcome } from "../../db/schema/assist.ts";
import type { Reaction } from "../../desk/events/reactions.ts";
import { wordsOf } from "../../lang/words.ts";
import { countOutcome, type Draft, readDraft, takeDraft } from "./stored.ts";
import { DRAFT_JOB } from "./write.ts";

/** A reply that keeps fewer of the draft's words than this was written afresh. */
const KEPT_IN_AN_EDIT = 0.5;

const askForDraft = compiled((db, { id, position }: { id: string; position: number }) =>
  db
    .updateTable("reply_drafts")
    .set({ asked_at_position: position, body: null })
    .where("conversation_id", "=", id)
    .returning("conversation_id"),
);

export const followJournal: Reaction = async (cause, tx) => {
  if (cause.type !== "journal") return;
  const { conversation, position, event } = cause;

  const endsMessage = event.type === "turn_ended" && event.key !== undefined;
  if (endsMessage && (await askForDraft(tx, { id: conversation, position })).length > 0) {
    const id = `${DRAFT_JOB} ${conversation} ${position}`;
    await enqueue(tx, { id, kind: DRAFT_JOB, conversation, payload: null, dueAt: event.at });
  }
  if (event.type === "said" && event.by === "staff")
    await endDraft(tx, conversation, event.at, (draft) => outcomeOf(draft, event.text));
  if (event.type === "handed_back") await endDraft(tx, conversation, event.at, () => "unused");
  if (event.type === "handed_back" || event.type === "resumed")
    await tx.deleteFrom("reply_drafts").where("conversation_id", "=", conversation).execute();
};

async function endDraft(
  tx: Sql,
  conversation: string,
  at: number,
  outcome: (draft: Draft) => DraftOutcome,
): Promise<void> {
  const stored = await readDraft(tx, conversation);
  if (!stored || !(await takeDraft(tx, stored))) return;
  const { draft } = stored;
  // Where there was nothing to send, there is nothing to judge.
  if (draft?.text || draft?.offered) await countOutcome(tx, stored, outcome(draft), at);
}

function outcomeOf({ text }: Draft, sent: string): DraftOutcome {
  // It was a proposal, and staff have replied instead of sending it.
  if (text === undefined) return "replaced";
  const spaced = (words: string) => words.trim().replace(/\s+/g, " ");
  if (spaced(text) === spaced(sent)) return "unchanged";
  const [drafted, kept] = [wordsOf(text), new Set(wordsOf(sent))];
  const keptShare = drafted.filter((word) => kept.has(word)).length / (drafted.length || 1);
  return keptShare >= KEPT_IN_AN_EDIT ? "edited" : "replaced";
}
