// Approvals as staff list them, and as the commands and the routes print them.
import type { Sql } from "../../db/database.ts";
import { type Page, type Paging, pageOf, past, timeKey } from "../../db/paging.ts";
import type { Tables } from "../../db/schema/index.ts";
import type { Approval, Decision } from "../../runtime/index.ts";
import { type Person, peopleOf } from "./customers.ts";

export const APPROVAL_STATUSES = ["waiting", "approved", "rejected", "expired", "void"] as const;

export interface ApprovalRecord extends Approval {
  customer: Person | null;
  status: (typeof APPROVAL_STATUSES)[number];
  decidedBy: string | null;
  decidedAt: number | null;
}

/** Oldest first. */
export async function listWaitingApprovals(
  db: Sql,
  now: number,
  { limit, after }: Paging,
): Promise<Page<ApprovalRecord>> {
  const waiting = db.selectFrom("approvals").selectAll().where("outcome", "is", null).where("expires_at", ">", now);
  const rows = await waiting
    .where(past("asked_at", "asc", after))
    .orderBy("asked_at")
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  return pageOf(await records(db, rows), limit, ({ askedAt, id }) => timeKey(askedAt, id));
}

/** The last to be decided comes first. */
export async function listDecidedApprovals(db: Sql, { limit, after }: Paging): Promise<Page<ApprovalRecord>> {
  const decided = db.selectFrom("approvals").selectAll().where("outcome", "is not", null);
  const rows = await decided
    .where(past("decided_at", "desc", after))
    .orderBy("decided_at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  return pageOf(await records(db, rows), limit, ({ decidedAt, id }) => timeKey(decidedAt, id));
}

export async function approvalsOf(db: Sql, conversation: string): Promise<ApprovalRecord[]> {
  const own = db.selectFrom("approvals").selectAll().where("conversation_id", "=", conversation);
  return records(db, await own.orderBy("asked_at").execute());
}

export function approvalJson(approval: ApprovalRecord) {
  return {
    id: approval.id,
    conversation_id: approval.conversation,
    customer_id: approval.user,
    customer: approval.customer,
    tool: approval.tool,
    summary: approval.recap,
    total: approval.total,
    reason: approval.reason,
    asked_at: new Date(approval.askedAt).toISOString(),
    expires_at: new Date(approval.expiresAt).toISOString(),
    status: approval.status,
    decided_by: approval.decidedBy,
    decided_at: approval.decidedAt === null ? null : new Date(approval.decidedAt).toISOString(),
  };
}

export function decisionJson(decision: Decision) {
  return { id: decision.id, status: decision.status, receipt: "effect" in decision ? decision.effect.receipt : null };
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
