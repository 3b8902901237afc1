import type { Database, Sql } from "../../db/database.ts";
import { pageOf, past, timeKey } from "../../db/paging.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { ApprovalRecord, ApprovalStore } from "../../desk/approvals.ts";
import type { Approval } from "../../runtime/index.ts";
import { peopleOf } from "./customers.ts";

export function sqlApprovals({ sql: db }: Database): ApprovalStore {
  const approvals = db.selectFrom("approvals").selectAll();
  return {
    async waiting(now, { limit, after }) {
      const rows = await approvals
        .where("outcome", "is", null)
        .where("expires_at", ">", now)
        .where(past("asked_at", "asc", after))
        .orderBy("asked_at")
        .orderBy("id")
        .limit(limit + 1)
        .execute();
      return pageOf(await records(db, rows), limit, ({ askedAt, id }) => timeKey(askedAt, id));
    },

    async decided({ limit, after }) {
      const rows = await approvals
        .where("outcome", "is not", null)
        .where(past("decided_at", "desc", after))
        .orderBy("decided_at", "desc")
        .orderBy("id", "desc")
        .limit(limit + 1)
        .execute();
      return pageOf(await records(db, rows), limit, ({ decidedAt, id }) => timeKey(decidedAt, id));
    },

    ofConversation: async (id) =>
      records(db, await approvals.where("conversation_id", "=", id).orderBy("asked_at").execute()),
  };
}

async function records(db: Sql, rows: Tables["approvals"][]): Promise<ApprovalRecord[]> {
  const parsed = rows.map((row) => {
    const approval: Approval = JSON.parse(row.body);
    return { ...approval, status: statusAfter(row.outcome), decidedBy: row.decided_by, decidedAt: row.decided_at };
  });
  const personOf = await peopleOf(
    db,
    parsed.map(({ user }) => user),
  );
  return parsed.map((approval) => ({ ...approval, customer: personOf(approval.user) }));
}

function statusAfter(outcome: string | null): ApprovalRecord["status"] {
  if (outcome === null) return "waiting";
  return outcome === "approved" || outcome === "rejected" || outcome === "expired" ? outcome : "void";
}
