import { z } from "@hono/zod-openapi";
import { RATINGS } from "../../db/schema/reports.ts";
import type { Desk } from "../../desk/desk.ts";
import { timeToAsk } from "../../desk/ratings/asking.ts";
import { currentRating, MAX_COMMENT_CHARS, rate } from "../../desk/ratings/store.ts";
import type { Router, ServerContext } from "../../server/context.ts";
import { idParams as params } from "../../server/fields.ts";
import { answers, body, customerRoute } from "../../server/route.ts";
import { ratingJson } from "./json.ts";
import { ratingOrNull } from "./schema.ts";

const promptSchema = z
  .object({
    ask_in_ms: z.int().nullable().describe("How long to wait before asking, if nothing more is said. Null: do not ask"),
    rating: ratingOrNull.describe("Null too if another matter has ended since it was given"),
  })
  .openapi("RatingPrompt");

const read = customerRoute("GET /{id}/rating", {
  summary: "Whether to ask for a rating, and the one that was given",
  request: { params },
  responses: answers(promptSchema, "What to show"),
});

const comment = z
  .string()
  .max(MAX_COMMENT_CHARS)
  .optional()
  .describe("If it is left out, the same value keeps its comment and the other value has none. Empty removes it");

const give = customerRoute("POST /{id}/rating", {
  summary: "Rate the conversation, in place of any earlier rating; 409 before any answer, or if ratings are off",
  request: { params, body: body(z.object({ value: z.enum(RATINGS), comment })) },
  responses: answers(promptSchema, "What to show"),
});

export function customerRoutes(routes: Router, { desk }: ServerContext): void {
  routes.openapi(read, async (c) => c.json(await promptOf(desk, c.req.valid("param").id), 200));

  routes.openapi(give, async (c) => {
    const { id } = c.req.valid("param");
    await rate(desk, id, c.req.valid("json"));
    return c.json(await promptOf(desk, id), 200);
  });
}

async function promptOf(desk: Desk, id: string): Promise<z.infer<typeof promptSchema>> {
  const transcript = await desk.shop.conversation(id).transcript();
  const events = await desk.store.read(id);
  const askAt = await timeToAsk(desk, { id, events, transcript });
  const rating = await currentRating(desk.store.database.sql, id, events);
  return {
    ask_in_ms: askAt === undefined ? null : Math.max(askAt - desk.now(), 0),
    rating: rating ? ratingJson(rating) : null,
  };
}
