// Conversations as staff list them.

import { type Selectable, sql } from "kysely";
import { iso, isoOrNull } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import { type Paging, pageOf, past, timeKey } from "../../db/paging.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { Desk } from "../../desk/desk.ts";
import { listCustomers, peopleOf } from "./customers.ts";
import { refundRunsOf } from "./refund-runs.ts";

/** A search for "a" fits everyone. It shows the conversations of this many, and a longer one narrows it. */
const SEARCHED_CUSTOMERS = 200;

/** `open` is for staff to deal with, from a hand-off until they resolve it. `run` is the refund coordinator's work. */
export const INBOX_STATUSES = ["open", "assistant", "resolved", "run"] as const;
export type InboxStatus = (typeof INBOX_STATUSES)[number];

/** `silence` is no success: the customer was answered and left, satisfied or not. A hand-off outranks an action. */
export const OUTCOMES = ["action", "silence", "handoff"] as const;

export interface InboxFilter {
  status?: InboxStatus;
  customerId?: string;
  /** Part of a customer's name or address, or the whole id of a customer, an order, a ticket or a conversation. */
  search?: string;
}

/** The last to change comes first. */
export async function listConversations(
  db: Sql,
  { status, customerId, search }: InboxFilter,
  { limit, after }: Paging,
) {
  let query = db
    .selectFrom("conversations")
    .selectAll()
    .where(past("updated_at", "desc", after));
  query = status ? query.where("status", "=", status) : query.where("status", "is not", null);
  if (customerId !== undefined) query = query.where("user_id", "=", customerId);
  if (search) query = query.where(await fitting(db, search));
  const rows = await query
    .orderBy("updated_at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const { items, next } = pageOf(rows, limit, ({ updated_at, id }) => timeKey(updated_at, id));
  return { items: await summaries(db, items), next };
}

export async function findConversation(db: Sql, id: string) {
  const rows = await db.selectFrom("conversations").selectAll().where("id", "=", id).execute();
  return (await summaries(db, rows))[0];
}

/** How much waits for staff. `unanswered` are the open conversations in which the customer has had no answer yet. */
export function workload(db: Sql, now: number) {
  const count = sql<number>`count(*)`.as("count");
  const open = db.selectFrom("conversations").select(count).where("status", "=", "open");
  const approvals = db.selectFrom("approvals").select(count).where("outcome", "is", null);
  const tasks = db.selectFrom("staff_tasks").select(count).where("done_at", "is", null);
  return db
    .selectNoFrom([
      open.$asScalar().as("conversations"),
      open.where("waiting_since", "is not", null).$asScalar().as("unanswered"),
      approvals.where("expires_at", ">", now).$asScalar().as("approvals"),
      tasks.$asScalar().as("tasks"),
    ])
    .executeTakeFirstOrThrow();
}

/** Closes the conversation's tickets, tells the customer, and hands it back so that a later message is answered afresh. */
export async function resolveConversation(desk: Desk, id: string, staff: string): Promise<void> {
  const conversation = desk.shop.conversation(id);
  await conversation.handBack(staff);
  const { phrases } = desk.shop.languages.get((await conversation.transcript()).language);
  const at = desk.now();
  const notices = await desk.store.database.write([], async (tx) => {
    // If it has been handed off again meanwhile, it stays open.
    const handedBack = tx.updateTable("conversations").where("id", "=", id).where("with_human", "=", 0);
    const resolved = handedBack.set({ status: "resolved", staff, waiting_since: null });
    if (!(await resolved.returning("id").executeTakeFirst())) return [];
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

async function fitting(db: Sql, search: string) {
  const { items } = await listCustomers(db, search, { limit: SEARCHED_CUSTOMERS });
  const ticket = await db
    .selectFrom("tickets")
    .select("conversation_id")
    .where("id", "=", search.toUpperCase())
    .executeTakeFirst();
  const customers = sql.join([search, ...items.map(({ id }) => id)]);
  const fromAddress = db
    .selectFrom("channel_threads")
    .select("conversation_id")
    .where("address", "=", search.toLowerCase());
  return sql<boolean>`(user_id in (${customers}) or id = ${ticket?.conversation_id ?? search} or id in ${fromAddress})`;
}

async function threadsOf(db: Sql, rows: { id: string }[]) {
  const ids = rows.map(({ id }) => id);
  const threads = db.selectFrom("channel_threads").selectAll().where("conversation_id", "in", ids);
  return new Map((ids.length === 0 ? [] : await threads.execute()).map((it) => [it.conversation_id, it]));
}

export async function summaries(db: Sql, rows: Selectable<Tables["conversations"]>[]) {
  const personOf = await peopleOf(
    db,
    rows.map((row) => row.user_id),
  );
  const runs = rows.filter(({ status }) => status === "run").map(({ id }) => id);
  const refundOf = await refundRunsOf(db, runs);
  const threadOf = await threadsOf(db, rows);
  return rows.map((row) => ({
    id: row.id,
    status: row.status,
    outcome: row.outcome,
    customer: personOf(row.user_id),
    channel: threadOf.get(row.id)?.channel ?? null,
    address: threadOf.get(row.id)?.address ?? null,
    with_human: row.with_human === 1,
    staff: row.staff,
    reason: row.reason,
    preview: row.preview,
    refund: refundOf(row.id),
    waiting_since: isoOrNull(row.waiting_since),
    opened_at: iso(row.opened_at),
    updated_at: iso(row.updated_at),
  }));
}
