// Rehearsals as the API gives them. The parts that are stored as JSON have these shapes too.
import { z } from "@hono/zod-openapi";
import {
  REHEARSAL_OUTCOMES,
  REHEARSAL_PLAYERS,
  REHEARSAL_SOURCES,
  REHEARSAL_STATUSES,
  REHEARSAL_STOPS,
} from "../../db/schema/rehearsals.ts";
import { time } from "../../server/fields.ts";

export const outcomeSchema = z.enum(REHEARSAL_OUTCOMES);
const countsSchema = z.object({
  answered: z.int(),
  proposed: z.int(),
  needs_approval: z.int(),
  handed_off: z.int(),
  unanswered: z.int(),
});
const costSchema = z.object({ usd: z.number().nullable().describe("Null if a price is unknown"), tokens: z.int() });
const moneySchema = z.object({ amount: z.string(), currency: z.string() });

const leftOutSchema = z.enum(["own", "automatic", "discarded", "follow_up", "empty", "over_limit"]);

const readingSchema = z.object({
  left_out: z.array(z.object({ reason: leftOutSchema, count: z.int() })),
  columns: z.array(z.string()).optional().describe("Those of a CSV that were read, the message's first"),
  own_addresses: z.array(z.string()).optional().describe("Those of an mbox that were taken for the shop's"),
});

const contentSchema = z.object({
  reference: z.string().optional().describe("The ticket's id in its file"),
  written_at: time.optional(),
  channel: z.string().optional().describe("Left out for the chat"),
  language: z.string().optional(),
  subject: z.string().optional(),
  message: z.string(),
  actual: z
    .object({
      outcome: outcomeSchema.describe("Of the whole conversation"),
      reply: z.string().describe("To this message"),
      actions: z.array(z.string()).describe("The tools that took effect"),
    })
    .optional()
    .describe("What really happened in a conversation of this desk"),
});

const actionSchema = z.object({
  tool: z.string(),
  money: moneySchema.optional(),
  gives_back: z.boolean().describe("Whether it is a refund, a cancellation or a return"),
});

const answerSchema = z.object({
  reply: z.string().optional(),
  recap: z.string().optional(),
  approval: z.string().optional().describe("Why staff would have to approve"),
  handoff_reason: z.string().optional(),
  unanswered: z.enum(["no_reply", "not_understood", "not_in_help", "unknown_sender", "failed"]).optional(),
  calls: z.array(z.object({ tool: z.string(), args: z.string(), refusal: z.string().optional() })),
});

export const ticketSchema = contentSchema
  .extend({
    id: z.string(),
    sender: z.string().nullable(),
    customer_id: z.string().nullable(),
    customer_name: z.string().nullable(),
    conversation_id: z.string().nullable(),
    result: answerSchema
      .extend({
        outcome: outcomeSchema,
        intent: z.string(),
        played_by: z
          .enum(REHEARSAL_PLAYERS)
          .describe("`stand_in` is guided mode, after the model failed. `code` gave a plain answer"),
        action: actionSchema.optional(),
        cost: costSchema,
      })
      .optional()
      .describe("Left out until it has been played"),
  })
  .openapi("RehearsalTicket");

export const summarySchema = z
  .object({
    id: z.string(),
    source: z.enum(REHEARSAL_SOURCES),
    file_name: z.string().nullable(),
    author: z.string(),
    created_at: time,
    kept_until: time,
    status: z.enum(REHEARSAL_STATUSES),
    stopped_by: z.enum(REHEARSAL_STOPS).nullable(),
    uses_model: z.boolean(),
    cap_usd: z.number().nullable(),
    tickets: z.int(),
    played: z.int(),
    outcomes: countsSchema,
    cost: costSchema,
  })
  .openapi("RehearsalSummary");

export const rehearsalSchema = z
  .object({
    ...summarySchema.shape,
    ...readingSchema.shape,
    from_customers: z.int().describe("How many tickets are from known customers"),
    model_failures: z.int(),
    money_back: z.array(moneySchema).describe("What was proposed in refunds, cancellations and returns"),
    actions: z.array(z.object({ tool: z.string(), count: z.int(), money: z.array(moneySchema) })),
    intents: z.array(z.object({ intent: z.string(), tickets: z.int(), outcomes: countsSchema })),
    has_model: z.boolean(),
    estimate_usd: z.number().nullable().describe("For the tickets that are left, if the model has been used before"),
  })
  .openapi("Rehearsal");

export const columnQuestionSchema = z
  .object({ choose_from: z.array(z.object({ column: z.int(), title: z.string(), sample: z.string() })) })
  .openapi("RehearsalColumnQuestion");

export type Outcome = z.infer<typeof outcomeSchema>;
export type Counts = z.infer<typeof countsSchema>;
export type LeftOut = z.infer<typeof leftOutSchema>;
export type Reading = z.infer<typeof readingSchema>;
export type Content = z.infer<typeof contentSchema>;
export type Action = z.infer<typeof actionSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type Ticket = z.infer<typeof ticketSchema>;
export type Summary = z.infer<typeof summarySchema>;
export type Rehearsal = z.infer<typeof rehearsalSchema>;
export type ColumnQuestion = z.infer<typeof columnQuestionSchema>;
