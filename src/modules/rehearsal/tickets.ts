// A rehearsal's tickets with their results, as a list and as a spreadsheet.
import type { Sql } from "../../db/database.ts";
import { type Page, type Paging, pageOf, pagesOf } from "../../db/paging.ts";
import { GuichetError } from "../../runtime/index.ts";
import { csvResponse } from "../../server/csv.ts";
import type { Customer } from "../../shop/records.ts";
import type { Answer, Content, Outcome, Ticket } from "./json.ts";
import { costJson } from "./totals.ts";

export interface TicketFilter {
  outcome?: Outcome;
  intent?: string;
}

export async function listTickets(db: Sql, id: string, filter: TicketFilter, paging: Paging): Promise<Page<Ticket>> {
  const { limit, after = "0" } = paging;
  if (!/^\d{1,9}$/.test(after)) throw new GuichetError("bad_input", "after: it must be the next of an earlier page");
  const rows = await db
    .selectFrom("rehearsal_tickets")
    .leftJoin("customers", "customers.id", "customer_id")
    .selectAll("rehearsal_tickets")
    .select("customers.record as customer")
    .where((is) => is.and({ rehearsal_id: id, outcome: filter.outcome, intent: filter.intent }))
    .where("position", ">", Number(after))
    .orderBy("position")
    .limit(limit + 1)
    .execute();

  const tickets = rows.map((row): Ticket => {
    const { sender, customer_id, conversation_id, outcome, intent, played_by } = row;
    const content: Content = JSON.parse(row.content);
    const customer: Customer | null = JSON.parse(row.customer ?? "null");
    const ticket = {
      ...{ id: String(row.position), sender, customer_id, conversation_id, ...content },
      customer_name: customer?.name ?? null,
    };
    if (!outcome || !intent || !played_by || !row.answer) return ticket;
    const answer: Answer = JSON.parse(row.answer);
    const action = row.action ? JSON.parse(row.action) : undefined;
    return { ...ticket, result: { outcome, intent, played_by, action, ...answer, cost: costJson(row) } };
  });
  return pageOf(tickets, limit, (ticket) => ticket.id);
}

export function ticketsCsv(db: Sql, id: string, filter: TicketFilter): Response {
  return csvResponse<Ticket>(
    "rehearsal.csv",
    {
      ticket: (it) => it.reference ?? it.conversation_id,
      written_at: (it) => it.written_at,
      sender: (it) => it.sender,
      customer_id: (it) => it.customer_id,
      subject: (it) => it.subject,
      message: (it) => it.message,
      intent: ({ result }) => result?.intent,
      outcome: ({ result }) => result?.outcome,
      why: ({ result }) => result?.approval ?? result?.handoff_reason ?? result?.unanswered,
      reply: ({ result }) => result?.reply,
      recap: ({ result }) => result?.recap,
      action: ({ result }) => result?.action?.tool,
      amount: ({ result }) => result?.action?.money && Number(result.action.money.amount),
      currency: ({ result }) => result?.action?.money?.currency,
      tools: ({ result }) => result?.calls.map(({ tool }) => tool).join(" "),
      played_by: ({ result }) => result?.played_by,
      cost_usd: ({ result }) => result?.cost.usd,
      tokens: ({ result }) => result?.cost.tokens,
      actual_outcome: ({ actual }) => actual?.outcome,
      actual_reply: ({ actual }) => actual?.reply,
    },
    pagesOf((paging) => listTickets(db, id, filter, paging)),
  );
}
