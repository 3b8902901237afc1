// Approvals as the routes and the commands give them.
import { iso, isoOrNull } from "../../base/time.ts";
import type { Sql } from "../../db/database.ts";
import { type Paging, pageOf, past, timeKey } from "../../db/paging.ts";
import { eventsOf } from "../../db/runs.ts";
import type { Tables } from "../../db/schema/index.ts";
import { type Approval, type Decision, GuichetError } from "../../runtime/index.ts";
import { peopleOf } from "./customers.ts";
import { evidenceIn } from "./evidence.ts";

export const APPROVAL_STATUSES = ["waiting", "approved", "rejected", "expired", "void"] as const;

export const MAX_REASON_CHARS = 1000;

export type ListedApproval = Awaited<ReturnType<typeof approvalsJson>>[number];

const LISTS = {
  waiting: { by: "asked_at", direction: "asc" },
  decided: { by: "decided_at", direction: "desc" },
} as const;

export async function listApprovals(db: Sql, list: keyof typeof LISTS, now: number, { limit, after }: Paging) {
  const { by, direction } = LISTS[list];
  const all = db
    .selectFrom("approvals")
    .selectAll()
    .where(past(by, direction, after));
  const listed =
    list === "waiting"
      ? all.where("outcome", "is", null).where("expires_at", ">", now)
      : all.where("outcome", "is not", null);
  const rows = await listed
    .orderBy(by, direction)
    .orderBy("id", direction)
    .limit(limit + 1)
    .execute();
  const { items, next } = pageOf(rows, limit, (row) => timeKey(row[by], row.id));
  return { items: await approvalsJson(db, items), next };
}

export async function approvalsOf(db: Sql, conversation: string) {
  const own = db.selectFrom("approvals").selectAll().where("conversation_id", "=", conversation);
  return approvalsJson(db, await own.orderBy("asked_at").execute());
}

export async function approvalById(db: Sql, id: string): Promise<ListedApproval> {
  const [approval] = await approvalsJson(
    db,
    await db.selectFrom("approvals").selectAll().where("id", "=", id).execute(),
  );
  if (!approval) throw new GuichetError("not_found", `there is no approval ${id}`);
  return approval;
}

/** Why staff reject a request, which the customer reads. */
export function checkedReason(reason: unknown): string | undefined {
  if (reason === undefined || reason === null) return undefined;
  if (typeof reason !== "string" || reason.length > MAX_REASON_CHARS)
    throw new GuichetError("bad_input", `a reason is a text of at most ${MAX_REASON_CHARS} characters`);
  const lines = reason.split(/\r?\n/);
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}

export function decisionJson(decision: Decision) {
  return { id: decision.id, status: decision.status, receipt: "effect" in decision ? decision.effect.receipt : null };
}

async function approvalsJson(db: Sql, rows: Tables["approvals"][]) {
  const approvals = rows.map((row) => ({ ...row, ...(JSON.parse(row.body) as Approval) }));
  const customerIds = approvals.map(({ user }) => user);
  const personOf = await peopleOf(db, customerIds);
  const conversations = approvals.map(({ conversation }) => conversation);
  const evidenceOf = await evidenceIn(db, conversations);
  const rejected = rows.filter(({ outcome }) => outcome === "rejected").map((row) => row.conversation_id);
  const closuresIn = await eventsOf(db, rejected, ["closed"]);
  return approvals.map((approval) => ({
    id: approval.id,
    conversation_id: approval.conversation,
    customer_id: approval.user,
    customer: personOf(approval.user),
    tool: approval.tool,
    summary: approval.recap,
    total: approval.total,
    currency: approval.currency,
    note: approval.note,
    reason: approval.reason,
    attachments: evidenceOf(approval.conversation),
    asked_at: iso(approval.askedAt),
    expires_at: iso(approval.expiresAt),
    status: statusAfter(approval.outcome),
    decided_by: approval.decided_by,
    decided_at: isoOrNull(approval.decided_at),
    rejection_reason: closuresIn(approval.conversation)
      .filter((event) => event.type === "closed")
      .find(({ proposal }) => proposal === approval.id)?.reason,
  }));
}

function statusAfter(outcome: string | null): (typeof APPROVAL_STATUSES)[number] {
  if (outcome === null) return "waiting";
  return outcome === "approved" || outcome === "rejected" || outcome === "expired" ? outcome : "void";
}
