// Keeps in step, within the append's transaction, the tables through which staff find, sort and count conversations.

import { sql, type UpdateObject } from "kysely";
import { compiled } from "../../db/compiled.ts";
import type { Sql } from "../../db/database.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { Outcome } from "../../desk/staff/inbox.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import { tally } from "../reports/tallies.ts";
import { topicOf } from "../reports/topics.ts";

type EventOf<Type> = Extract<JournalEvent, { type: Type }>;

const PREVIEW_CHARS = 160;
const RANKS: Record<Outcome, number> = { silence: 1, action: 2, handoff: 3 };

const STANDING = ["agent", "outcome", "opened_at"] as const;
type Standing = Pick<Tables["conversations"], (typeof STANDING)[number]>;

const selectStanding = compiled((db, { id }: { id: string }) =>
  db.selectFrom("conversations").select(STANDING).where("id", "=", id),
);
const noteMessage = compiled((db, { id, preview, at }: { id: string; preview: string; at: number }) =>
  db
    .updateTable("conversations")
    .set({
      preview,
      status: sql`case when status = 'open' then 'open' else 'assistant' end`,
      waiting_since: sql`case when with_human = 1 then coalesce(waiting_since, ${at}) end`,
    })
    .where("id", "=", id)
    .returning(STANDING),
);

export async function project(tx: Sql, id: string, event: JournalEvent): Promise<void> {
  await projectInbox(tx, id, event);
  await projectApproval(tx, id, event);
  await countRules(tx, event);
}

async function projectInbox(tx: Sql, id: string, event: JournalEvent): Promise<void> {
  switch (event.type) {
    case "opened": {
      // A refund run that fails to verify its customer never binds them, and must still go when they are erased.
      const refunded = textIn(event.request, "customer");
      const run = refunded ? { status: "run" as const, staff: textIn(event.request, "staff") } : {};
      return change(tx, id, { agent: event.agent, user_id: event.user ?? refunded, ...run });
    }
    case "signed_in":
      return change(tx, id, { user_id: event.user });
    case "message":
      return raise(tx, id, await noteMessage(tx, { id, preview: shortened(event.text), at: event.at }), "silence");
    case "said":
      if (event.by !== "staff") return;
      return change(tx, id, { preview: shortened(event.text), staff: event.name, waiting_since: null });
    case "committed":
      return reach(tx, id, "action");
    case "handed_off":
      return handOff(tx, id, event);
    case "handed_back": {
      const status = (await openTicket(tx, id)) ? "open" : "assistant";
      return change(tx, id, { status, with_human: 0, staff: event.staff, waiting_since: null });
    }
  }
}

async function handOff(tx: Sql, id: string, { at, staff }: EventOf<"handed_off">): Promise<void> {
  const reason = (await openTicket(tx, id))?.reason ?? null;
  await reach(tx, id, "handoff");
  await tally(tx, at, "handoff", staff ? "takeover" : topicOf(reason ?? ""));
  await change(tx, id, {
    status: "open",
    with_human: 1,
    staff: staff ?? null,
    reason: reason && shortened(reason),
    waiting_since: staff ? null : at,
  });
}

async function reach(tx: Sql, id: string, outcome: Outcome): Promise<void> {
  await raise(tx, id, await selectStanding(tx, { id }), outcome);
}

/** Raises the conversation's outcome, and moves its one count from the old outcome to the new. */
async function raise(tx: Sql, id: string, [before]: Standing[], outcome: Outcome): Promise<void> {
  if (!before?.agent || (before.outcome && RANKS[before.outcome] >= RANKS[outcome])) return;
  if (before.outcome) await tally(tx, before.opened_at, "outcome", before.outcome, -1);
  await tally(tx, before.opened_at, "outcome", outcome);
  await change(tx, id, { outcome });
}

async function projectApproval(tx: Sql, id: string, event: JournalEvent): Promise<void> {
  const decide = (approval: string, outcome: string, staff: string | undefined) =>
    tx
      .updateTable("approvals")
      .set({ outcome, decided_at: event.at, ...(staff && { decided_by: staff }) })
      .where("id", "=", approval)
      .execute();

  if (event.type === "held") {
    const { approval } = event;
    const times = { asked_at: approval.askedAt, expires_at: approval.expiresAt };
    await tx
      .insertInto("approvals")
      .values({ id: approval.id, conversation_id: id, ...times, body: JSON.stringify(approval) })
      .execute();
  }
  if (event.type === "granted" && event.grant.by === "staff")
    await decide(event.proposal, "approved", event.grant.name);
  if (event.type === "closed") await decide(event.proposal, event.why, event.staff);
}

async function countRules(tx: Sql, event: JournalEvent): Promise<void> {
  const { at } = event;
  const shut = "gates" in event ? (event.gates ?? []).filter(({ open }) => !open) : [];
  for (const { finding } of shut) await tally(tx, at, "gate", finding);
  if (event.type === "called" && event.outcome.status === "refused" && shut.length === 0) {
    await tally(tx, at, "refusal", event.outcome.code);
  }
  if (event.type === "closed" && event.why === "changed") await tally(tx, at, "refusal", "terms_changed");
  if (event.type === "held") await tally(tx, at, "approval", event.approval.reason);
  if (event.type === "corrected") await tally(tx, at, "reply_check", event.flaw);
}

async function change(tx: Sql, id: string, columns: UpdateObject<Tables, "conversations">): Promise<void> {
  await tx.updateTable("conversations").set(columns).where("id", "=", id).execute();
}

async function openTicket(tx: Sql, id: string): Promise<{ reason: string } | undefined> {
  const latest = await tx
    .selectFrom("tickets")
    .select(["reason", "status"])
    .where("conversation_id", "=", id)
    .orderBy("opened_at", "desc")
    .limit(1)
    .executeTakeFirst();
  return latest?.status === "open" ? latest : undefined;
}

function textIn(request: unknown, field: string): string | null {
  const value: unknown = Reflect.get(Object(request), field);
  return typeof value === "string" ? oneLine(value) : null;
}

function shortened(text: string): string {
  return [...oneLine(text).trim()].slice(0, PREVIEW_CHARS).join("");
}

/** PostgreSQL's text cannot hold a NUL. */
function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
