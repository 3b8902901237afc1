// Keeps the list of approvals in step with the journal, within each append's transaction.

import type { Approval, JournalEvent } from "../runtime/index.ts";
import type { Sql } from "./database.ts";

export async function trackApprovals(tx: Sql, id: string, event: JournalEvent): Promise<void> {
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

export async function waitingApprovals(db: Sql): Promise<Approval[]> {
  const rows = await db
    .selectFrom("approvals")
    .select("body")
    .where("outcome", "is", null)
    .orderBy("asked_at")
    .execute();
  return rows.map((row): Approval => JSON.parse(row.body));
}

export async function findApproval(
  db: Sql,
  id: string,
): Promise<{ approval: Approval; decidedBy: string | null } | undefined> {
  const row = await db.selectFrom("approvals").select(["body", "decided_by"]).where("id", "=", id).executeTakeFirst();
  return row && { approval: JSON.parse(row.body), decidedBy: row.decided_by };
}
