import { z } from "@hono/zod-openapi";
import type { AdminRouter, ServerContext } from "../../../server/context.ts";
import { paging, queryText } from "../../../server/fields.ts";
import { answers, staffRoute } from "../../../server/route.ts";
import { summarySchema } from "../conversation-schemas.ts";
import { SOURCES } from "./passages.ts";
import { searchConversations } from "./results.ts";

const excerptSchema = z.object({
  source: z.enum(SOURCES).describe("Who wrote the message, or what else the text is"),
  parts: z.array(z.object({ text: z.string(), is_match: z.boolean() })).describe("Plain text, in order"),
});

const resultSchema = summarySchema
  .extend({ excerpt: excerptSchema.nullable().describe("What matched. Null if no one text shows it") })
  .openapi("SearchResult");

const resultsSchema = z
  .object({
    items: z.array(resultSchema),
    next: z.string().nullable(),
    is_complete: z.boolean().describe("False while older conversations and orders are still being indexed"),
  })
  .openapi("SearchResults");

const search = staffRoute("GET /search", {
  summary: "Search conversations, the last to change first",
  request: {
    query: paging.extend({
      query: queryText
        .regex(/\S/, "type something to search for")
        .describe("Words from its messages, part of a name or an address, a tracking number, or an id of any kind"),
    }),
  },
  responses: answers(resultsSchema, "A page"),
});

export function searchRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(search, async (c) => {
    const { query, ...page } = c.req.valid("query");
    return c.json(await searchConversations(desk.store.database, query.trim(), page), 200);
  });
}
