// A conversation as staff are sent it, and as a customer's export holds it.

import { selectTickets } from "../../db/tickets.ts";
import { replyAddressOf, viewConversation } from "../../desk/chat.ts";
import type { Desk } from "../../desk/desk.ts";
import { writeTicket } from "../../import/shop-file/write.ts";
import { GuichetError } from "../../runtime/index.ts";
import { iso, transcriptJson } from "../../server/turns.ts";
import { approvalJson, approvalsOf } from "./approvals.ts";
import { type ConversationSummary, findConversation } from "./conversations.ts";

export async function conversationJson(desk: Desk, id: string) {
  const db = desk.store.database.sql;
  const summary = await findConversation(db, id);
  if (!summary) throw new GuichetError("not_found", `there is no conversation ${id}`);
  const tickets = await selectTickets(db).where("conversation_id", "=", id).orderBy("opened_at").execute();
  return {
    ...summaryJson(summary),
    messages: transcriptJson(await viewConversation(desk, id)).messages,
    tickets: tickets.map(writeTicket),
    approvals: (await approvalsOf(db, id)).map(approvalJson),
    reply_address: (await replyAddressOf(desk, id, summary.customer?.id ?? null)) ?? null,
  };
}

export function summaryJson({ withHuman, waitingSince, openedAt, updatedAt, ...rest }: ConversationSummary) {
  return {
    ...rest,
    with_human: withHuman,
    waiting_since: waitingSince === null ? null : iso(waitingSince),
    opened_at: iso(openedAt),
    updated_at: iso(updatedAt),
  };
}
