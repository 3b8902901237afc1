import { z } from "@hono/zod-openapi";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { idParams, paging, personOrNull, time } from "../../server/fields.ts";
import { answers, answersPage, staffRoute } from "../../server/route.ts";
import { attachmentSchema } from "../../server/turns.ts";
import { APPROVAL_STATUSES, decisionJson, listApprovals } from "./approvals.ts";

export const approvalSchema = z
  .object({
    id: z.string(),
    conversation_id: z.string(),
    customer_id: z.string().nullable(),
    customer: personOrNull,
    tool: z.string(),
    summary: z.string(),
    total: z.string().optional(),
    currency: z.string().optional().describe("Of the total, if it is not the shop's"),
    note: z.string().optional().describe("The reason that was given with the request"),
    reason: z.string(),
    attachments: z.array(attachmentSchema).describe("The files that the customer sent in its conversation"),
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

const list = staffRoute("GET /approvals", {
  summary: "What waits for staff, oldest first; or what was decided, latest first",
  request: { query: paging.extend({ status: z.enum(["waiting", "decided"]).default("waiting") }) },
  responses: answersPage(approvalSchema),
});

const decide = (verdict: "approve" | "reject") =>
  staffRoute(`POST /approvals/{id}/${verdict}`, {
    summary: `${verdict === "approve" ? "Approve" : "Reject"} a request. The first decision stands`,
    request: { params: idParams },
    responses: answers(decisionSchema, "Where the request ended up"),
  });

export function approvalRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const { status, ...page } = c.req.valid("query");
    return c.json(await listApprovals(desk.store.database.sql, status, desk.now(), page), 200);
  });

  for (const verdict of ["approve", "reject"] as const) {
    routes.openapi(decide(verdict), async (c) =>
      c.json(decisionJson(await desk.shop[verdict](c.req.valid("param").id, c.var.staff.name)), 200),
    );
  }
}
