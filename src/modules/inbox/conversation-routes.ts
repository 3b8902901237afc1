import { createRoute, z } from "@hono/zod-openapi";
import type { Desk } from "../../desk/desk.ts";
import { traceOf } from "../../desk/trace.ts";
import type { ServerContext } from "../../server/context.ts";
import { body, idempotencyHeader, pathId, router } from "../../server/openapi.ts";
import { ticketSchema } from "../../server/record-schemas.ts";
import {
  answers,
  answersPage,
  forStaff,
  pageJson,
  paging,
  personOrNull,
  queryText,
  smallBody,
  time,
} from "../../server/staff.ts";
import type { AdminEnv } from "../../server/staff-auth.ts";
import { iso, transcriptJson, transcriptSchema } from "../../server/turns.ts";
import { approvalSchema } from "./approval-routes.ts";
import { INBOX_STATUSES, listConversations, OUTCOMES, resolveConversation } from "./conversations.ts";
import { conversationJson, summaryJson } from "./json.ts";
import { REFUND_STATUSES } from "./refund-runs.ts";

const params = z.object({ id: pathId });

const summarySchema = z
  .object({
    id: z.string(),
    status: z.enum(INBOX_STATUSES).nullable(),
    outcome: z.enum(OUTCOMES).nullable(),
    customer: personOrNull,
    with_human: z.boolean(),
    staff: z.string().nullable(),
    reason: z.string().nullable(),
    preview: z.string().nullable(),
    refund: z
      .object({
        status: z.enum(REFUND_STATUSES),
        order_id: z.string(),
        amount: z.string().nullable(),
        reason: z.string().nullable(),
      })
      .nullable()
      .describe("What has become of a refund that staff started"),
    waiting_since: time.nullable(),
    opened_at: time,
    updated_at: time,
  })
  .openapi("ConversationSummary");

const conversationSchema = summarySchema
  .extend({
    messages: transcriptSchema.shape.messages,
    tickets: z.array(ticketSchema),
    approvals: z.array(approvalSchema),
    reply_address: z
      .string()
      .nullable()
      .describe("Where a reply that is not read gets mailed. A guest's is unverified"),
  })
  .openapi("StaffConversation");

const stepSchema = z
  .object({
    at: time,
    kind: z.enum(["note", "message", "model", "gate", "tool", "plan", "proposal", "effect", "handoff"]),
    step: z.string(),
    name: z.string().optional(),
    label: z.string(),
    detail: z.string(),
    stopped: z.boolean(),
    agent: z.string().optional(),
    plan_step: z.string().optional(),
    ms: z.number().optional(),
    cached: z.boolean().optional(),
    tokens: z.object({ input: z.int(), output: z.int(), cached: z.int() }).optional(),
    usd: z.number().nullable().optional().describe("Of a model call. Null if its price is unknown"),
  })
  .openapi("TraceStep");

const list = createRoute({
  ...forStaff,
  method: "get",
  path: "/conversations",
  summary: "Conversations, the last to change first",
  request: {
    query: paging.extend({
      status: z.enum(INBOX_STATUSES).optional(),
      customer_id: queryText.optional(),
      search: queryText.optional().describe("Part of a name or an address, or a whole id of any kind"),
    }),
  },
  responses: answersPage(summarySchema),
});

const read = createRoute({
  ...forStaff,
  method: "get",
  path: "/conversations/{id}",
  summary: "A conversation, with its messages, tickets and approvals",
  request: { params },
  responses: answers(conversationSchema, "The conversation"),
});

const trace = createRoute({
  ...forStaff,
  method: "get",
  path: "/conversations/{id}/trace",
  summary: "Every step of a conversation",
  request: { params },
  responses: answers(z.object({ steps: z.array(stepSchema) }), "The timeline"),
});

const reply = createRoute({
  ...forStaff,
  method: "post",
  path: "/conversations/{id}/messages",
  summary: "Reply, and take the conversation over at once. With the same Idempotency-Key, it arrives once",
  middleware: smallBody,
  request: { params, headers: idempotencyHeader, body: body(z.object({ text: z.string() })) },
  responses: answers(transcriptSchema, "The conversation, as the customer sees it"),
});

const MOVES = [
  {
    path: "take-over",
    summary: "Take the conversation from the assistant. A reply under way is dropped",
    make: ({ shop }: Desk, id: string, staff: string) => shop.conversation(id).takeOver(staff),
  },
  {
    path: "hand-back",
    summary: "Let the assistant answer again. An open ticket stays open",
    make: ({ shop }: Desk, id: string, staff: string) => shop.conversation(id).handBack(staff),
  },
  {
    path: "resolve",
    summary: "Close its tickets, and hand it back",
    make: resolveConversation,
  },
];

export function inboxRoutes({ desk }: ServerContext) {
  const routes = router<AdminEnv>();

  routes.openapi(list, async (c) => {
    const { status, customer_id: customerId, search, ...page } = c.req.valid("query");
    const found = await listConversations(
      desk.store.database.sql,
      { status, customerId, search: search?.trim() },
      page,
    );
    return c.json(pageJson(found, summaryJson), 200);
  });

  routes.openapi(read, async (c) => c.json(await conversationJson(desk, c.req.valid("param").id), 200));

  routes.openapi(trace, async (c) => {
    const steps = await traceOf(await desk.shop.conversation(c.req.valid("param").id).events(), desk.config.prices);
    return c.json({ steps: steps.map((step) => ({ ...step, at: iso(step.at) })) }, 200);
  });

  routes.openapi(reply, async (c) => {
    const conversation = desk.shop.conversation(c.req.valid("param").id);
    const key = c.req.valid("header")["idempotency-key"];
    await conversation.takeOver(c.var.staff.name, c.req.valid("json").text, { key });
    return c.json(transcriptJson(await conversation.transcript()), 200);
  });

  for (const { path, summary, make } of MOVES) {
    const move = createRoute({ ...read, method: "post", path: `/conversations/{id}/${path}`, summary });
    routes.openapi(move, async (c) => {
      const { id } = c.req.valid("param");
      await make(desk, id, c.var.staff.name);
      return c.json(await conversationJson(desk, id), 200);
    });
  }
  return routes;
}
