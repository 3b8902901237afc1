// A conversation on the wire, for staff.
import { z } from "@hono/zod-openapi";
import { colleagueSchema, personOrNull, time } from "../../server/fields.ts";
import { receivedSchema } from "../../server/received-schema.ts";
import { ticketSchema } from "../../server/record-schemas.ts";
import { transcriptSchema } from "../../server/turns.ts";
import { ORDER_ACTIONS } from "../../shop/staff/request.ts";
import { RUN_STATUSES } from "../../shop/staff/standing.ts";
import { approvalSchema } from "./approval-schemas.ts";
import { INBOX_STATUSES, OUTCOMES } from "./conversations.ts";
import { REFUND_STATUSES } from "./refund-runs.ts";

const run = z.object({
  order_id: z.string(),
  amount: z.string().nullable(),
  currency: z.string().optional().describe("Of the amount, if it is not the shop's"),
  reason: z.string().nullable(),
});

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
    assignee: z.union([colleagueSchema, z.null()]).describe("Only an open conversation has one"),
    is_urgent: z.boolean(),
    snoozed_until: time
      .nullable()
      .describe("If it is past, the conversation has come back and nobody has written since"),
    tags: z.array(z.string()),
    reason: z.string().nullable().describe("Why it was last handed off"),
    preview: z.string().nullable().describe("The start of the last message from the customer or from staff"),
    action: run
      .extend({ tool: z.enum(ORDER_ACTIONS), status: z.enum(RUN_STATUSES) })
      .nullable()
      .describe("What has become of an action on an order that staff started"),
    refund: run
      .extend({ status: z.enum(REFUND_STATUSES) })
      .nullable()
      .describe("The same, if it is a refund"),
    waiting_since: time.nullable().describe("Since when the customer has been waiting for a person's answer"),
    opened_at: time,
    updated_at: time,
  })
  .openapi("ConversationSummary");

export const conversationSchema = summarySchema
  .extend({
    language: z.string().describe("The code of the customer's, such as `de`"),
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
