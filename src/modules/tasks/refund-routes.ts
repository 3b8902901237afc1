import { z } from "@hono/zod-openapi";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { queryText } from "../../server/fields.ts";
import { adminRoute, answers, body } from "../../server/route.ts";

const request = z.strictObject({
  customer_id: queryText,
  order_id: queryText,
  amount: z.union([queryText, z.number()]),
  key: queryText.min(1).describe("The same key again returns the first result"),
  locale: z.enum(["en", "fr"]).default("en").describe("Of the summary"),
});

const resultSchema = z
  .object({
    status: z.enum(["refunded", "not_refunded", "rejected", "awaiting_approval", "pending"]),
    reason: z.string(),
    refund: z.object({ id: z.string(), order_id: z.string(), amount: z.string(), currency: z.string() }).nullable(),
    summary: z.string(),
    trace: z.string().describe("The id under which /conversations has its trace"),
  })
  .openapi("RefundResult");

const refund = adminRoute("POST /refunds", {
  summary: "Refund an order, under the shop's rules and with no model. Past its limits, it waits for approval",
  request: { body: body(request) },
  responses: answers(resultSchema, "What came of it: a refusal is an answer"),
});

export function refundRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(refund, async (c) => {
    const { customer_id: customer, order_id: order, ...asked } = c.req.valid("json");
    const result = await desk.shop.refund({ customer, order, ...asked, staff: c.var.staff.name });
    return c.json(resultSchema.parse(result), 200);
  });
}
