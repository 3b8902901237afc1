// A conversation as staff are sent it, and as a customer's export holds it.

import { selectTickets } from "../../db/tickets.ts";
import { contactOf } from "../../desk/channels/contact.ts";
import { correspondenceOf } from "../../desk/channels/correspondence.ts";
import { isOnChannel } from "../../desk/channels/replies.ts";
import { viewConversation } from "../../desk/chat.ts";
import type { Desk } from "../../desk/desk.ts";
import { writeTicket } from "../../import/shop-file/write.ts";
import { GuichetError } from "../../runtime/index.ts";
import { transcriptJson } from "../../server/turns.ts";
import { approvalsOf } from "./approvals.ts";
import { findConversation } from "./conversations.ts";

export async function conversationJson(desk: Desk, id: string) {
  const db = desk.store.database.sql;
  const summary = await findConversation(db, id);
  if (!summary) throw new GuichetError("not_found", `there is no conversation ${id}`);
  const tickets = await selectTickets(db).where("conversation_id", "=", id).orderBy("opened_at").execute();
  const view = await viewConversation(desk, id);
  const events = await desk.store.read(id);
  return {
    ...summary,
    language: view.language,
    messages: transcriptJson(view).messages,
    tickets: tickets.map(writeTicket),
    approvals: await approvalsOf(db, id),
    reply_address: (await contactOf(desk, id, summary.customer?.id ?? null))?.address ?? null,
    ...(await correspondenceOf(db, id, events)),
    is_on_channel: await isOnChannel(db, id, events),
  };
}
