import { type Selectable, sql } from "kysely";
import type { Database, Sql } from "../../db/database.ts";
import { pageOf, past, timeKey } from "../../db/paging.ts";
import type { Tables } from "../../db/schema/index.ts";
import { selectTickets } from "../../db/tickets.ts";
import type { ConversationSummary, InboxStore } from "../../desk/staff/inbox.ts";
import { announce } from "../webhooks/queries.ts";
import { peopleOf, sqlCustomers } from "./customers.ts";
import { refundRunsOf } from "./refund-runs.ts";

/** A search for "a" fits everyone. It shows the conversations of this many, and a longer one narrows it. */
const SEARCHED_CUSTOMERS = 200;

export function sqlInbox(database: Database): InboxStore {
  const db = database.sql;

  async function fitting(search: string) {
    const { items } = await sqlCustomers(database).list(search, { limit: SEARCHED_CUSTOMERS });
    const ticket = await db
      .selectFrom("tickets")
      .select("conversation_id")
      .where("id", "=", search.toUpperCase())
      .executeTakeFirst();
    const customers = sql.join([search, ...items.map(({ id }) => id)]);
    return sql<boolean>`(user_id in (${customers}) or id = ${ticket?.conversation_id ?? search})`;
  }

  return {
    async list({ status, customerId, search }, { limit, after }) {
      let query = db
        .selectFrom("conversations")
        .selectAll()
        .where(past("updated_at", "desc", after));
      query = status ? query.where("status", "=", status) : query.where("status", "is not", null);
      if (customerId !== undefined) query = query.where("user_id", "=", customerId);
      if (search) query = query.where(await fitting(search));
      const rows = await query
        .orderBy("updated_at", "desc")
        .orderBy("id", "desc")
        .limit(limit + 1)
        .execute();
      return pageOf(await summaries(db, rows), limit, ({ updatedAt, id }) => timeKey(updatedAt, id));
    },

    async get(id) {
      const rows = await db.selectFrom("conversations").selectAll().where("id", "=", id).execute();
      return (await summaries(db, rows))[0];
    },

    tickets: (id) => selectTickets(db).where("conversation_id", "=", id).orderBy("opened_at").execute(),

    workload(now) {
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
    },

    markResolved: (id, staff, at) =>
      database.write([], async (tx) => {
        const resolved = await tx
          .updateTable("conversations")
          .set({ status: "resolved", staff })
          .where("id", "=", id)
          .where("with_human", "=", 0)
          .returning("id")
          .executeTakeFirst();
        if (!resolved) return;
        const open = tx.updateTable("tickets").where("conversation_id", "=", id).where("status", "=", "open");
        for (const ticket of await open.set({ status: "resolved" }).returning("id").execute())
          await announce(tx, { type: "ticket.resolved", subject: ticket.id, at });
      }),
  };
}

async function summaries(db: Sql, rows: Selectable<Tables["conversations"]>[]): Promise<ConversationSummary[]> {
  const personOf = await peopleOf(
    db,
    rows.map((row) => row.user_id),
  );
  const runs = rows.filter(({ status }) => status === "run").map(({ id }) => id);
  const refundOf = await refundRunsOf(db, runs);
  return rows.map((row) => ({
    id: row.id,
    status: row.status,
    outcome: row.outcome,
    customer: personOf(row.user_id),
    withHuman: row.with_human === 1,
    staff: row.staff,
    reason: row.reason,
    preview: row.preview,
    refund: refundOf(row.id),
    waitingSince: row.waiting_since,
    openedAt: row.opened_at,
    updatedAt: row.updated_at,
  }));
}
