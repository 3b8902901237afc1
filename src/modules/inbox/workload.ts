// How much waits for staff. Every console asks at every change, so no count here reads a closed conversation.
import { type RawBuilder, sql } from "kysely";
import { iso } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import { ASIDE_HOLDS } from "../../db/schema/channels.ts";
import { viewsFor } from "./views.ts";

/** A flood may set aside any number of messages. */
export const COUNTED_ASIDE = 100;
export const LISTED_MENTIONS = 100;

const count = sql<number>`count(*)`.as("count");
const countOf = (holds: RawBuilder<unknown>) => sql<number>`count(*) filter (where ${holds})`;

export async function workload(db: Sql, accountId: string | undefined, now: number) {
  const { unanswered, ...views } = await openConversations(db, accountId, now);
  const { set_aside, ...others } = await otherWork(db, now);
  return {
    waiting: { conversations: views.open, unanswered, ...others },
    views: { ...views, set_aside },
    unread_mentions: accountId === undefined ? [] : await unreadMentions(db, accountId),
  };
}

/** `unanswered` are those in which the customer has had no answer yet, and which are not snoozed. */
function openConversations(db: Sql, accountId: string | undefined, now: number) {
  const { open, mine, unassigned, snoozed } = viewsFor(accountId, now);
  return db
    .selectFrom("conversations")
    .select([
      countOf(open.holds).as("open"),
      countOf(mine.holds).as("mine"),
      countOf(unassigned.holds).as("unassigned"),
      countOf(snoozed.holds).as("snoozed"),
      countOf(sql`${open.holds} and waiting_since is not null`).as("unanswered"),
    ])
    .where("status", "=", "open")
    .executeTakeFirstOrThrow();
}

function otherWork(db: Sql, now: number) {
  const approvals = db.selectFrom("approvals").select(count).where("outcome", "is", null);
  const tasks = db.selectFrom("staff_tasks").select(count).where("done_at", "is", null);
  const held = db.selectFrom("inbound_messages").select("id").where("hold", "is not", null);
  const aside = held.where("hold", "in", ASIDE_HOLDS).orderBy("received_at", "desc").limit(COUNTED_ASIDE);
  return db
    .selectNoFrom([
      approvals.where("expires_at", ">", now).$asScalar().as("approvals"),
      tasks.$asScalar().as("tasks"),
      db.selectFrom(aside.as("aside")).select(count).$asScalar().as("set_aside"),
    ])
    .executeTakeFirstOrThrow();
}

async function unreadMentions(db: Sql, accountId: string) {
  const rows = await db
    .selectFrom("mentions")
    .select(["conversation_id", "written_at"])
    .where("account_id", "=", accountId)
    .where("is_read", "=", 0)
    .orderBy("written_at", "desc")
    .limit(LISTED_MENTIONS)
    .execute();
  return rows.map(({ conversation_id, written_at }) => ({ conversation_id, at: iso(written_at) }));
}

export async function unseenShareAlerts(db: Sql): Promise<number> {
  return (await db.selectFrom("share_alerts").select("at").where("is_seen", "=", 0).execute()).length;
}
