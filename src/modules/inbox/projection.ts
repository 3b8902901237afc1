// Keeps the columns by which staff find and sort conversations in step with the journal.
import { sql, type UpdateObject } from "kysely";
import { compiled, compiledWrite } from "../../db/compiled.ts";
import type { Sql } from "../../db/database.ts";
import type { Tables } from "../../db/schema/index.ts";
import { assignedIfFree, OUT_OF_QUEUE } from "../../db/team.ts";
import { openTicketOf } from "../../db/tickets.ts";
import type { ConversationOutcome, Reaction } from "../../desk/events/reactions.ts";
import { withFileNames } from "../../desk/message-text.ts";
import type { JournalEvent } from "../../runtime/index.ts";

type EventOf<Type> = Extract<JournalEvent, { type: Type }>;

const PREVIEW_CHARS = 160;
const RANKS: Record<ConversationOutcome, number> = { silence: 1, action: 2, handoff: 3 };

const STANDING = ["agent", "outcome", "opened_at"] as const;
type Standing = Pick<Tables["conversations"], (typeof STANDING)[number]>;

const selectStanding = compiled((db, { id }: { id: string }) =>
  db.selectFrom("conversations").select(STANDING).where("id", "=", id),
);
const setOutcome = compiledWrite((db, { id, outcome }: { id: string; outcome: ConversationOutcome }) =>
  db.updateTable("conversations").set({ outcome }).where("id", "=", id),
);
const noteMessage = compiled((db, { id, preview, at }: { id: string; preview: string; at: number }) =>
  db
    .updateTable("conversations")
    .set({
      preview,
      snoozed_until: null,
      status: sql`case when status = 'open' then 'open' else 'assistant' end`,
      waiting_since: sql`case when with_human = 1 then coalesce(waiting_since, ${at}) else waiting_since end`,
    })
    .where("id", "=", id)
    .returning(STANDING),
);

export const updateInbox: Reaction = async (cause, tx, emit) => {
  // The customer still has no answer, though staff may think the matter closed.
  if (cause.type === "reply_undelivered")
    return change(tx, cause.conversation, { status: "open", ...waitingFrom(cause.at) });
  if (cause.type !== "journal") return;
  const { conversation: id, event } = cause;

  /** An outcome only ever rises, and a coordinator's run has none. */
  async function raiseOutcome(to: ConversationOutcome, [standing]: Standing[]): Promise<void> {
    if (!standing?.agent) return;
    const { outcome: from, opened_at: openedAt } = standing;
    if (from && RANKS[from] >= RANKS[to]) return;
    await setOutcome(tx, { id, outcome: to });
    await emit({ type: "outcome_changed", openedAt, from, to });
  }

  switch (event.type) {
    case "opened":
      return noteRefundRun(tx, id, event);
    case "message":
      return raiseOutcome(
        "silence",
        await noteMessage(tx, { id, preview: shortened(withFileNames(event)), at: event.at }),
      );
    case "said":
      return event.by === "staff" ? noteReply(tx, id, event) : undefined;
    case "committed":
      if (event.effect.tool === "transfer_to_human")
        await addToTicket(tx, id, textIn(event.effect.output, "added_reason"));
      return raiseOutcome("action", await selectStanding(tx, { id }));
    case "handed_off":
      await noteHandOff(tx, id, event);
      return raiseOutcome("handoff", await selectStanding(tx, { id }));
    case "resumed":
      // The customer still waits for staff, so the conversation keeps its status and its place.
      return change(tx, id, { with_human: 0 });
    case "handed_back": {
      const standing = (await openTicketOf(tx, id))
        ? { status: "open" as const }
        : { status: "assistant" as const, ...OUT_OF_QUEUE };
      return change(tx, id, { ...standing, with_human: 0, staff: event.staff, waiting_since: null });
    }
  }
};

/** A run that fails to verify its customer never signs them in. It is filed under them anyway, so that erasure finds it. */
async function noteRefundRun(tx: Sql, id: string, { request, user }: EventOf<"opened">): Promise<void> {
  const customer = textIn(request, "customer");
  if (customer) await change(tx, id, { user_id: user ?? customer, status: "run", staff: textIn(request, "staff") });
}

function noteReply(tx: Sql, id: string, reply: EventOf<"said">): Promise<void> {
  return change(tx, id, {
    preview: shortened(withFileNames(reply)),
    staff: reply.name,
    ...assignedIfFree(reply.name ?? ""),
    waiting_since: null,
    // A snooze that is still running was set on purpose, and outlasts a word to the customer.
    snoozed_until: sql`case when snoozed_until > ${reply.at} then snoozed_until end`,
  });
}

/** The customer needs a person, so a snooze ends. One who was waiting already keeps their place. */
function waitingFrom(at: number) {
  return { waiting_since: sql<number>`coalesce(waiting_since, ${at})`, snoozed_until: null };
}

async function noteHandOff(tx: Sql, id: string, { at, staff }: EventOf<"handed_off">): Promise<void> {
  const reason = (await openTicketOf(tx, id))?.reason ?? null;
  await change(tx, id, {
    status: "open",
    with_human: 1,
    staff: staff ?? null,
    reason: reason && shortened(reason),
    ...(staff === undefined ? waitingFrom(at) : assignedIfFree(staff)),
  });
}

/** A hand-off that joins an open ticket may be about something new, such as a refund that failed, which staff must see. */
async function addToTicket(tx: Sql, id: string, reason: string | null): Promise<void> {
  if (reason === null) return;
  const ticket = await openTicketOf(tx, id);
  if (!ticket || ticket.reason.includes(reason)) return;
  await tx
    .updateTable("tickets")
    .set({ reason: `${ticket.reason} · ${reason}` })
    .where("id", "=", ticket.id)
    .execute();
  await change(tx, id, { snoozed_until: null });
}

async function change(tx: Sql, id: string, columns: UpdateObject<Tables, "conversations">): Promise<void> {
  await tx.updateTable("conversations").set(columns).where("id", "=", id).execute();
}

function textIn(object: unknown, field: string): string | null {
  const value: unknown = Reflect.get(Object(object), field);
  return typeof value === "string" ? oneLine(value) : null;
}

function shortened(text: string): string {
  return [...oneLine(text).trim()].slice(0, PREVIEW_CHARS).join("");
}

/** PostgreSQL's text cannot hold a NUL. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
