import type { Sql } from "./database.ts";

/** Its rows are `Ticket`s. */
export function selectTickets(db: Sql) {
  return db
    .selectFrom("tickets")
    .select(["id", "conversation_id as conversationId", "customer_id as customerId", "reason", "status"])
    .select("opened_at as openedAt");
}
