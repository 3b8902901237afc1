// The inbox's lists, as spreadsheets.

import { pagesOf } from "../../db/paging.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { csvResponse, csvRoute } from "../../server/csv.ts";
import { listApprovals } from "./approvals.ts";
import { listConversations } from "./conversations.ts";

export function csvRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const db = desk.store.database.sql;

  routes.openapi(csvRoute("conversations", "Every conversation, a line each"), () =>
    csvResponse(
      "conversations.csv",
      {
        id: (it) => it.id,
        opened_at: (it) => it.opened_at,
        updated_at: (it) => it.updated_at,
        customer_id: (it) => it.customer?.id,
        customer_name: (it) => it.customer?.name,
        status: (it) => it.status,
        outcome: (it) => it.outcome,
        staff: (it) => it.staff,
        reason: (it) => it.reason,
        last_message: (it) => it.preview,
        refund_status: (it) => it.refund?.status,
        assignee: (it) => it.assignee?.name,
        urgent: (it) => Number(it.is_urgent),
        tags: (it) => it.tags.join(", "),
      },
      pagesOf((paging) => listConversations(db, {}, paging)),
    ),
  );

  routes.openapi(csvRoute("approvals", "Every decided approval, with who decided it"), () =>
    csvResponse(
      "approvals.csv",
      {
        id: (it) => it.id,
        asked_at: (it) => it.asked_at,
        customer_id: (it) => it.customer_id,
        summary: (it) => it.summary,
        total: (it) => it.total && Number(it.total),
        reason: (it) => it.reason,
        status: (it) => it.status,
        decided_by: (it) => it.decided_by,
        decided_at: (it) => it.decided_at,
        other_currency: (it) => it.currency,
      },
      pagesOf((paging) => listApprovals(db, "decided", desk.now(), paging)),
    ),
  );
}
