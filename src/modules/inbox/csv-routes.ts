// The inbox's lists, as spreadsheets.

import { pagesOf } from "../../db/paging.ts";
import type { ServerContext } from "../../server/context.ts";
import { csvResponse, csvRoute } from "../../server/csv.ts";
import { router } from "../../server/openapi.ts";
import type { AdminEnv } from "../../server/staff-auth.ts";
import { iso } from "../../server/turns.ts";
import { listDecidedApprovals } from "./approvals.ts";
import { listConversations } from "./conversations.ts";

export function csvRoutes({ desk }: ServerContext) {
  const db = desk.store.database.sql;
  const routes = router<AdminEnv>();

  routes.openapi(csvRoute("conversations", "Every conversation, a line each"), () =>
    csvResponse(
      "conversations.csv",
      {
        id: (it) => it.id,
        opened_at: (it) => iso(it.openedAt),
        updated_at: (it) => iso(it.updatedAt),
        customer_id: (it) => it.customer?.id,
        customer_name: (it) => it.customer?.name,
        status: (it) => it.status,
        outcome: (it) => it.outcome,
        staff: (it) => it.staff,
        reason: (it) => it.reason,
        last_message: (it) => it.preview,
        refund_status: (it) => it.refund?.status,
      },
      pagesOf((paging) => listConversations(db, {}, paging)),
    ),
  );

  routes.openapi(csvRoute("approvals", "Every decided approval, with who decided it"), () =>
    csvResponse(
      "approvals.csv",
      {
        id: (it) => it.id,
        asked_at: (it) => iso(it.askedAt),
        customer_id: (it) => it.user,
        summary: (it) => it.recap,
        total: (it) => it.total && Number(it.total),
        reason: (it) => it.reason,
        status: (it) => it.status,
        decided_by: (it) => it.decidedBy,
        decided_at: (it) => it.decidedAt && iso(it.decidedAt),
      },
      pagesOf((paging) => listDecidedApprovals(db, paging)),
    ),
  );
  return routes;
}
