import type { Ticket } from "../shop/records.ts";
import type { Sql } from "./database.ts";

/** Its rows are `Ticket`s. */
export function selectTickets(db: Sql) {
  return db
    .selectFrom("tickets")
    .select(["id", "conversation_id as conversationId", "customer_id as customerId", "reason", "status"])
    .select("opened_at as openedAt");
}

export async function insertTicket(
  tx: Sql,
  { conversationId, customerId, openedAt, ...ticket }: Ticket,
): Promise<void> {
  await tx
    .insertInto("tickets")
    .values({ ...ticket, conversation_id: conversationId, customer_id: customerId, opened_at: openedAt })
    .execute();
}

/** The conversation's latest ticket, if that is still open. */
export async function openTicketOf(db: Sql, conversation: string): Promise<Ticket | undefined> {
  const own = selectTickets(db).where("conversation_id", "=", conversation);
  const latest = await own.orderBy("opened_at", "desc").limit(1).executeTakeFirst();
  return latest?.status === "open" ? latest : undefined;
}
