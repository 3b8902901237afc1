import { z } from "@hono/zod-openapi";
import { ACKNOWLEDGEMENT_FAILURES, WITHDRAWAL_STATUSES } from "../../db/schema/withdrawals.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { flag, paging, idParams as params, pathId, personOrNull, queryText, time } from "../../server/fields.ts";
import { answers, answersPage, body, staffRoute } from "../../server/route.ts";
import { candidatesFor } from "./candidates.ts";
import { matchNotice } from "./match.ts";
import { listNotices, noticeJson, requireNotice, requireWithdrawal } from "./notices.ts";
import { itemsSchema, offeredOrderSchema } from "./orders.ts";

const noticeSchema = z
  .object({
    id: z.string(),
    conversation_id: z.string().nullable().describe("Null once it is erased, and so are `name`, `email` and `items`"),
    given_at: time,
    name: z.string().nullable(),
    email: z.string().nullable().describe("The one that a guest gave"),
    order_number: z.string().describe("As it was given"),
    items: z.string().nullable().describe("In words. Null is the whole order"),
    verified: z.boolean().describe("Whether the customer was signed in"),
    status: z.enum(WITHDRAWAL_STATUSES),
    customer_id: z.string().nullable(),
    order_id: z.string().nullable(),
    proposal_id: z.string().nullable().describe("Also the id of its approval, if it has one"),
    matched_by: z.string().nullable(),
    acknowledged_at: time.nullable(),
    acknowledgement_failure: z.enum(ACKNOWLEDGEMENT_FAILURES).nullable(),
  })
  .openapi("WithdrawalNotice");

const candidateSchema = z
  .object({ order: offeredOrderSchema, customer: personOrNull, fits_number: z.boolean(), fits_address: z.boolean() })
  .openapi("WithdrawalCandidate");

const list = staffRoute("GET /withdrawals", {
  summary: "Notices of withdrawal, the latest first",
  request: {
    query: paging.extend({
      conversation_id: pathId.optional(),
      status: z.enum(WITHDRAWAL_STATUSES).optional(),
      acknowledged: flag.optional(),
    }),
  },
  responses: answersPage(noticeSchema),
});

const candidates = staffRoute("GET /withdrawals/{id}/orders", {
  summary: "The orders that fit a notice's number or address",
  request: { params, query: z.object({ number: queryText.optional().describe("In place of the notice's own") }) },
  responses: answers(
    z.object({ items: z.array(candidateSchema) }),
    "Those that fit both, or else those that fit either",
  ),
});

const match = staffRoute("POST /withdrawals/{id}/match", {
  summary: "Carry a notice out on an order. Once it is accepted or awaits approval, this changes nothing",
  request: { params, body: body(z.object({ customer_id: queryText, order_id: queryText, items: itemsSchema })) },
  responses: answers(noticeSchema, "The notice as it now stands, or 409 with the cause if the tool refuses"),
});

export function staffRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const db = desk.store.database.sql;

  routes.openapi(list, async (c) => {
    const { conversation_id: conversation, status, acknowledged: isAcknowledged, ...page } = c.req.valid("query");
    return c.json(await listNotices(db, { conversation, status, isAcknowledged }, page), 200);
  });

  routes.openapi(candidates, async (c) => {
    const notice = await requireNotice(db, c.req.valid("param").id);
    return c.json({ items: await candidatesFor(desk, notice, c.req.valid("query").number) }, 200);
  });

  routes.openapi(match, async (c) => {
    requireWithdrawal(desk);
    const { id } = c.req.valid("param");
    await matchNotice(desk, id, c.req.valid("json"), c.var.staff.name);
    return c.json(noticeJson(await requireNotice(db, id)), 200);
  });
}
