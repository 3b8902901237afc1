import { z } from "@hono/zod-openapi";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { idParams as params, queryText, time } from "../../server/fields.ts";
import { answers, staffRoute } from "../../server/route.ts";
import { ORDER_STATUSES } from "../../shop/records.ts";
import { savedRepliesFor } from "./saved-replies.ts";

const savedRepliesSchema = z
  .object({
    order_id: z.string().nullable().describe("The order that they were filled from"),
    orders: z
      .array(z.object({ id: z.string(), status: z.enum(ORDER_STATUSES), placed_at: time.nullable() }))
      .describe("The customer's latest, to choose another from"),
    items: z.array(
      z.object({
        name: z.string(),
        text: z.string(),
        missing: z.array(z.string()).describe("The placeholders that had no value, and are still in the text"),
      }),
    ),
  })
  .openapi("SavedReplies");

const list = staffRoute("GET /conversations/{id}/saved-replies", {
  summary: "The saved replies, filled in from this conversation's customer and one of their orders",
  request: {
    params,
    query: z.object({ order_id: queryText.optional().describe("Default: the last that was spoken of, or the latest") }),
  },
  responses: answers(savedRepliesSchema, "The replies"),
});

export function savedReplyRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const { order_id: order } = c.req.valid("query");
    return c.json(await savedRepliesFor(desk, c.req.valid("param").id, c.var.staff.name, order), 200);
  });
}
