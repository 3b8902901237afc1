import { createRoute, z } from "@hono/zod-openapi";
import type { ServerContext } from "../../server/context.ts";
import { pathId, router } from "../../server/openapi.ts";
import { answers, answersPage, forStaff, pageJson, paging, personOrNull, time } from "../../server/staff.ts";
import type { AdminEnv } from "../../server/staff-auth.ts";
import {
  APPROVAL_STATUSES,
  approvalJson,
  decisionJson,
  listDecidedApprovals,
  listWaitingApprovals,
} from "./approvals.ts";

export const approvalSchema = z
  .object({
    id: z.string(),
    conversation_id: z.string(),
    customer_id: z.string().nullable(),
    customer: personOrNull,
    tool: z.string(),
    summary: z.string(),
    total: z.string().optional(),
    reason: z.string(),
    asked_at: time,
    expires_at: time,
    status: z.enum(APPROVAL_STATUSES),
    decided_by: z.string().nullable(),
    decided_at: time.nullable(),
  })
  .openapi("Approval");

const decisionSchema = z
  .object({
    id: z.string(),
    status: z.enum(["approved", "rejected", "expired", "void", "unknown"]),
    receipt: z.string().nullable(),
  })
  .openapi("Decision");

const list = createRoute({
  ...forStaff,
  method: "get",
  path: "/approvals",
  summary: "What waits for staff, oldest first; or what was decided, latest first",
  request: { query: paging.extend({ status: z.enum(["waiting", "decided"]).default("waiting") }) },
  responses: answersPage(approvalSchema),
});

const decide = (verdict: "approve" | "reject") =>
  createRoute({
    ...forStaff,
    method: "post",
    path: `/approvals/{id}/${verdict}`,
    summary: `${verdict === "approve" ? "Approve" : "Reject"} a request. The first decision stands`,
    request: { params: z.object({ id: pathId }) },
    responses: answers(decisionSchema, "Where the request ended up"),
  });

export function approvalRoutes({ desk }: ServerContext) {
  const db = desk.store.database.sql;
  const routes = router<AdminEnv>();

  routes.openapi(list, async (c) => {
    const { status, ...page } = c.req.valid("query");
    const found = await (status === "waiting"
      ? listWaitingApprovals(db, desk.now(), page)
      : listDecidedApprovals(db, page));
    return c.json(pageJson(found, approvalJson), 200);
  });

  for (const verdict of ["approve", "reject"] as const) {
    routes.openapi(decide(verdict), async (c) =>
      c.json(decisionJson(await desk.shop[verdict](c.req.valid("param").id, c.var.staff.name)), 200),
    );
  }
  return routes;
}
