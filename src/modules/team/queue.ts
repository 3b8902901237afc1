// Who has an open conversation, whether it is urgent, and until when it is put off.
import type { Updateable } from "kysely";
import { DAY_MS } from "../../base/time.ts";
import { type ConversationRow, withConversation } from "../../db/conversations.ts";
import type { Sql } from "../../db/database.ts";
import type { Tables } from "../../db/schema/index.ts";
import { listColleagues, requireCustomerSeen } from "../../db/team.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";

export const MAX_SNOOZE_DAYS = 366;

type Columns = Updateable<Tables["conversations"]>;

/** Null stands for nobody. With `from`, it throws `conflict` if a third person has the conversation by now. */
export function assign(desk: Desk, id: string, to: string | null, from?: string | null): Promise<void> {
  return changeOpen(desk, id, async (tx, conversation) => {
    const colleagues = await listColleagues(tx);
    if (to !== null && !colleagues.some((it) => it.id === to))
      throw new GuichetError("bad_input", "assignee_id: there is no such account");
    const holder = colleagues.find((it) => it.id === conversation.assignee_id);
    const isSurprise = holder && from !== undefined && holder.id !== from && holder.id !== to;
    if (isSurprise) throw new GuichetError("conflict", `${holder.name} has this conversation now`);
    return { assignee_id: to };
  });
}

export function setUrgent(desk: Desk, id: string, isUrgent: boolean): Promise<void> {
  return changeOpen(desk, id, async () => ({ is_urgent: isUrgent ? 1 : 0 }));
}

/** Null wakes it. With `seen`, a customer's message that is newer stops the snooze, which would have hidden it. */
export function snooze(desk: Desk, id: string, until: number | null, seen?: number): Promise<void> {
  return changeOpen(desk, id, async (tx) => {
    if (until === null) return { snoozed_until: null };
    const ahead = until - desk.now();
    if (ahead <= 0 || ahead > MAX_SNOOZE_DAYS * DAY_MS)
      throw new GuichetError("bad_input", `until: expected a time within the next ${MAX_SNOOZE_DAYS} days`);
    await requireCustomerSeen(tx, id, seen);
    return { snoozed_until: until };
  });
}

function changeOpen(desk: Desk, id: string, decide: (tx: Sql, conversation: ConversationRow) => Promise<Columns>) {
  return withConversation(desk.store.database, id, async (tx, conversation) => {
    if (conversation.status !== "open")
      throw new GuichetError("conflict", "that conversation is not open: take it over first");
    const columns = await decide(tx, conversation);
    await tx.updateTable("conversations").set(columns).where("id", "=", id).execute();
  });
}
