import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import { attachmentsNamed } from "../../desk/chat.ts";
import type { Desk } from "../../desk/desk.ts";
import { traceOf } from "../../desk/trace.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import {
  idempotencyHeader,
  paging,
  idParams as params,
  pathId,
  personOrNull,
  queryText,
  time,
} from "../../server/fields.ts";
import { receivedSchema } from "../../server/received-schema.ts";
import { ticketSchema } from "../../server/record-schemas.ts";
import { answers, answersPage, body, staffRoute } from "../../server/route.ts";
import { transcriptJson, transcriptSchema } from "../../server/turns.ts";
import { approvalSchema } from "./approval-routes.ts";
import { INBOX_STATUSES, listConversations, OUTCOMES, resolveConversation } from "./conversations.ts";
import { conversationJson } from "./json.ts";
import { REFUND_STATUSES } from "./refund-runs.ts";

export const summarySchema = z
  .object({
    id: z.string(),
    status: z.enum(INBOX_STATUSES).nullable().describe("Null until someone has spoken"),
    outcome: z.enum(OUTCOMES).nullable(),
    customer: personOrNull,
    channel: z.string().nullable().describe("Such as `mail`. Null if it has only been in the chat"),
    address: z.string().nullable().describe("On that channel. It is the sender's claim, and proves nothing"),
    with_human: z.boolean(),
    staff: z.string().nullable().describe("Who last took it, answered it or resolved it"),
    reason: z.string().nullable().describe("Why it was last handed off"),
    preview: z.string().nullable().describe("The start of the last message from the customer or from staff"),
    refund: z
      .object({
        status: z.enum(REFUND_STATUSES),
        order_id: z.string(),
        amount: z.string().nullable(),
        currency: z.string().optional().describe("Of the amount, if it is not the shop's"),
        reason: z.string().nullable(),
      })
      .nullable()
      .describe("What has become of a refund that staff started"),
    waiting_since: time.nullable().describe("Since when the customer has been waiting for a person's answer"),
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
    is_on_channel: z.boolean().describe("Whether a reply leaves at once by its channel, and not through the chat"),
    received: z
      .array(receivedSchema.extend({ message_id: z.int().nullable().describe("Null if it added no words") }))
      .describe("What came by its channel, bounces and absence notes included"),
    undelivered: z
      .array(z.object({ to: z.string(), at: time, cause: z.string() }))
      .describe("What was sent by its channel, and bounced or was refused"),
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

const list = staffRoute("GET /conversations", {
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

const read = staffRoute("GET /conversations/{id}", {
  summary: "A conversation, with its messages, tickets and approvals",
  request: { params },
  responses: answers(conversationSchema, "The conversation"),
});

const trace = staffRoute("GET /conversations/{id}/trace", {
  summary: "Every step of a conversation",
  request: { params },
  responses: answers(z.object({ steps: z.array(stepSchema) }), "The timeline"),
});

const reply = staffRoute("POST /conversations/{id}/messages", {
  summary: "Reply, and take the conversation over at once. With the same Idempotency-Key, it arrives once",
  request: {
    params,
    headers: idempotencyHeader,
    body: body(
      z.object({
        text: z.string().describe("May be empty if there is an attachment"),
        attachments: z
          .array(pathId)
          .max(10)
          .optional()
          .describe("The ids of files that staff uploaded to this conversation"),
      }),
    ),
  },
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

export function inboxRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const { status, customer_id: customerId, search, ...page } = c.req.valid("query");
    const filter = { status, customerId, search: search?.trim() };
    return c.json(await listConversations(desk.store.database.sql, filter, page), 200);
  });

  routes.openapi(read, async (c) => c.json(await conversationJson(desk, c.req.valid("param").id), 200));

  routes.openapi(trace, async (c) => {
    const steps = await traceOf(await desk.shop.conversation(c.req.valid("param").id).events(), desk.config.prices);
    return c.json({ steps: steps.map((step) => ({ ...step, at: iso(step.at) })) }, 200);
  });

  routes.openapi(reply, async (c) => {
    const conversation = desk.shop.conversation(c.req.valid("param").id);
    const key = c.req.valid("header")["idempotency-key"];
    const { text, attachments: fileIds } = c.req.valid("json");
    const attachments = await attachmentsNamed(desk, conversation.id, "staff", fileIds);
    await conversation.takeOver(c.var.staff.name, text, { key, attachments });
    return c.json(transcriptJson(await conversation.transcript()), 200);
  });

  for (const { path, summary, make } of MOVES) {
    const move = staffRoute(`POST /conversations/{id}/${path}`, {
      summary,
      request: { params },
      responses: read.responses,
    });
    routes.openapi(move, async (c) => {
      const { id } = c.req.valid("param");
      await make(desk, id, c.var.staff.name);
      return c.json(await conversationJson(desk, id), 200);
    });
  }
}
