// Keeps the list of approvals in step with the journal, within each append's transaction.
import type { Approval, JournalEvent } from "../runtime/index.ts";
import type { Query } from "./driver.ts";
import { keyOf } from "./keys.ts";

export async function trackApprovals(query: Query, conversation: string, event: JournalEvent): Promise<void> {
  if (event.type === "held") {
    const { approval } = event;
    const row = [keyOf(approval.id), conversation, approval.askedAt, JSON.stringify(approval)];
    await query("insert into guichet_store_approvals values (?, ?, 1, ?, ?)", row);
  }
  if (event.type === "started" || event.type === "committed" || event.type === "closed")
    await query("update guichet_store_approvals set is_waiting = 0 where id = ?", [keyOf(event.proposal)]);
}

export async function waitingApprovals(query: Query): Promise<Approval[]> {
  const bodies = await query(
    "select body as value from guichet_store_approvals where is_waiting = 1 order by asked_at, id",
  );
  return bodies.map((body): Approval => JSON.parse(body));
}

export async function findApproval(query: Query, id: string): Promise<Approval | undefined> {
  const [body] = await query("select body as value from guichet_store_approvals where id = ?", [keyOf(id)]);
  return body === undefined ? undefined : JSON.parse(body);
}
