import { z } from "@hono/zod-openapi";
import { queryText } from "../../server/fields.ts";
import { PROBLEMS, REMEDIES } from "../../shop/records.ts";
import { ORDER_ACTIONS } from "../../shop/staff/request.ts";

const items = z.array(z.strictObject({ sku: z.string(), quantity: z.int(), new_sku: z.string().optional() }));

/** Which of these an action takes, and within what limits, is checked by the door. */
const input = z
  .strictObject({
    amount: z.union([z.string(), z.number()]),
    reason: z.string(),
    items,
    add: items,
    remove: items,
    payment_method: z.string(),
    problem: z.enum(PROBLEMS),
    remedy: z.enum(REMEDIES),
    line1: z.string(),
    line2: z.string(),
    city: z.string(),
    region: z.string(),
    postal_code: z.string(),
    country: z.string(),
  })
  .partial()
  .describe("The arguments of the tool that `action` names, without `order_id`")
  .openapi("OrderActionInput");

export const askedSchema = z.strictObject({
  customer_id: queryText.min(1),
  order_id: queryText.min(1),
  action: z.enum(ORDER_ACTIONS),
  input: input.optional(),
  locale: z.enum(["en", "fr"]).default("en").describe("Of the summary, or of the refusal"),
});

export const confirmedSchema = askedSchema.extend({
  terms: queryText.min(1).describe("As the preview gave them"),
  key: queryText.min(1).describe("The same key again returns the first result"),
  conversation_id: queryText.optional().describe("The customer's conversation beside which it is asked for"),
  tell_customer: z.boolean().default(false).describe("Whether the receipt, and what follows, is said there"),
});

export const previewSchema = z
  .discriminatedUnion("status", [
    z.object({
      status: z.literal("offered"),
      summary: z.string(),
      terms: z.string().describe("Stands for these terms, on the order as it is now"),
      total: z.string().optional(),
      currency: z.string().optional().describe("Of the total, if it is not the shop's"),
      approval: z.string().optional().describe("Why it would wait for approval"),
    }),
    z.object({ status: z.literal("refused"), reason: z.string(), message: z.string() }),
  ])
  .openapi("OrderActionPreview");

export const resultSchema = z
  .object({
    status: z.enum(["booked", "awaiting_approval", "changed", "refused"]),
    id: z.string().optional().describe("Of what is booked, or of its approval"),
    preview: previewSchema.optional().describe("If nothing was done: the terms as they are now, or the refusal"),
    trace: z.string().describe("The id under which /conversations has its trace"),
  })
  .openapi("OrderActionResult");
