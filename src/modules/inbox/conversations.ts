// Conversations as staff list them.

import { type RawBuilder, type Selectable, sql } from "kysely";
import { iso, isoOrNull } from "../../base/time.ts";
import { dialectOf, type Sql } from "../../db/database.ts";
import { markResolvedByStaff } from "../../db/facts.ts";
import { type Paging, pageOf, past, timeKey } from "../../db/paging.ts";
import type { Tables } from "../../db/schema/index.ts";
import { assigneesOf, OUT_OF_QUEUE, taggedWith, tagsOf } from "../../db/team.ts";
import type { Desk } from "../../desk/desk.ts";
import { peopleOf } from "./customers.ts";
import { runsOf } from "./refund-runs.ts";
import { EVERY_CONVERSATION, type View } from "./views.ts";

/** `open` is for staff to deal with, from a hand-off until they resolve it. `run` is the refund coordinator's work. */
export const INBOX_STATUSES = ["open", "assistant", "resolved", "run"] as const;
export type InboxStatus = (typeof INBOX_STATUSES)[number];

/** `silence` is no success: the customer was answered and left, satisfied or not. A hand-off outranks an action. */
export const OUTCOMES = ["action", "silence", "handoff"] as const;

export interface InboxFilter {
  status?: InboxStatus;
  customerId?: string;
  /** What a search has found. */
  fits?: RawBuilder<boolean>;
  tag?: string;
  /** Without one, the last to change comes first. */
  view?: View;
}

export async function listConversations(
  db: Sql,
  { status, customerId, fits, tag, view = EVERY_CONVERSATION }: InboxFilter,
  { limit, after }: Paging,
) {
  const { holds, place, direction } = view;
  let query = db
    .selectFrom("conversations")
    .selectAll()
    .select(place.as("place"))
    .where(holds)
    .where(past(place, direction, after));
  // SQLite takes a status to be rare, and would read all that have it in place of the few that a search has found.
  const misleadsPlanner = fits !== undefined && dialectOf(db) === "sqlite";
  if (status)
    query = query.where(misleadsPlanner ? sql<boolean>`+status = ${status}` : sql<boolean>`status = ${status}`);
  if (customerId !== undefined) query = query.where("user_id", "=", customerId);
  if (tag) query = query.where("id", "in", taggedWith(db, tag));
  if (fits) query = query.where(fits);
  const rows = await query
    .orderBy(place, direction)
    .orderBy("id", direction)
    .limit(limit + 1)
    .execute();
  const { items, next } = pageOf(rows, limit, (row) => timeKey(row.place, row.id));
  return { items: await summaries(db, items), next };
}

export async function findConversation(db: Sql, id: string) {
  const rows = await db.selectFrom("conversations").selectAll().where("id", "=", id).execute();
  return (await summaries(db, rows))[0];
}

/** Closes the conversation's tickets, tells the customer, and hands it back so that a later message is answered afresh. */
export async function resolveConversation(desk: Desk, id: string, staff: string, seen?: number): Promise<void> {
  const conversation = desk.shop.conversation(id);
  await conversation.handBack(staff, { seen });
  const { phrases } = desk.shop.languages.get((await conversation.transcript()).language);
  const at = desk.now();
  const notices = await desk.store.database.write([], async (tx) => {
    // If it has been handed off again meanwhile, it stays open.
    const handedBack = tx.updateTable("conversations").where("id", "=", id).where("with_human", "=", 0);
    const resolved = handedBack.set({ status: "resolved", staff, waiting_since: null, ...OUT_OF_QUEUE });
    if (!(await resolved.returning("id").executeTakeFirst())) return [];
    await markResolvedByStaff(tx, id, at);
    const open = tx.updateTable("tickets").where("conversation_id", "=", id).where("status", "=", "open");
    const booked: { key: string; text: string }[] = [];
    for (const { id: subject } of await open.set({ status: "resolved" }).returning("id").execute()) {
      const notice = { key: `${subject} resolved`, text: phrases.desk.resolved(subject) };
      await desk.emit({ type: "shop_event", event: { type: "ticket.resolved", subject, at } }, tx);
      await desk.emit({ type: "notice_booked", conversation: id, ...notice, at }, tx);
      booked.push(notice);
    }
    return booked;
  });
  for (const { key, text } of notices) await conversation.notify(text, { key });
}

async function threadsOf(db: Sql, rows: { id: string }[]) {
  const ids = rows.map(({ id }) => id);
  const threads = db.selectFrom("channel_threads").selectAll().where("conversation_id", "in", ids);
  return new Map((ids.length === 0 ? [] : await threads.execute()).map((it) => [it.conversation_id, it]));
}

async function summaries(db: Sql, rows: Selectable<Tables["conversations"]>[]) {
  const personOf = await peopleOf(
    db,
    rows.map((row) => row.user_id),
  );
  const runs = rows.filter(({ status }) => status === "run").map(({ id }) => id);
  const runOf = await runsOf(db, runs);
  const threadOf = await threadsOf(db, rows);
  const assigneeOf = await assigneesOf(db, rows);
  const tagsOn = await tagsOf(db, rows);
  return rows.map((row) => ({
    id: row.id,
    status: row.status,
    outcome: row.outcome,
    customer: personOf(row.user_id),
    channel: threadOf.get(row.id)?.channel ?? null,
    address: threadOf.get(row.id)?.address ?? null,
    with_human: row.with_human === 1,
    staff: row.staff,
    assignee: assigneeOf(row),
    is_urgent: row.is_urgent === 1,
    snoozed_until: isoOrNull(row.snoozed_until),
    tags: tagsOn(row),
    reason: row.reason,
    preview: row.preview,
    ...runOf(row.id),
    waiting_since: isoOrNull(row.waiting_since),
    opened_at: iso(row.opened_at),
    updated_at: iso(row.updated_at),
  }));
}
