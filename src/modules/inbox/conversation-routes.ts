import { z } from "@hono/zod-openapi";
import { iso } from "../../base/time.ts";
import { traceOf } from "../../desk/trace.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { paging, idParams as params, queryText, time } from "../../server/fields.ts";
import { answers, answersPage, staffRoute } from "../../server/route.ts";
import { conversationSchema, summarySchema } from "./conversation-schemas.ts";
import { INBOX_STATUSES, listConversations } from "./conversations.ts";
import { conversationJson } from "./json.ts";
import { moveRoutes } from "./move-routes.ts";
import { findMatches } from "./search/matches.ts";
import { VIEW_NAMES, viewsFor } from "./views.ts";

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
  summary: "Conversations, the last to change first unless a view is named",
  request: {
    query: paging.extend({
      status: z.enum(INBOX_STATUSES).optional(),
      customer_id: queryText.optional(),
      search: queryText.optional().describe("As the `query` of `GET /search`"),
      tag: queryText.optional(),
      view: z
        .enum(VIEW_NAMES)
        .optional()
        .describe(
          "`open`, `mine` and `unassigned` leave out the snoozed, and give the urgent first, then the longest wait. " +
            "`snoozed` gives the next to wake first, and `mentions` the latest mention of the caller",
        ),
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

export function inboxRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  routes.openapi(list, async (c) => {
    const { status, customer_id: customerId, search, tag, view, ...page } = c.req.valid("query");
    const views = viewsFor(c.var.staff.session?.accountId, desk.now());
    const filter = { status, customerId, tag, view: view && views[view] };
    const isFiltered = Object.values(filter).some((it) => it !== undefined);
    const typed = search?.trim();
    const found = typed ? await findMatches(desk.store.database, typed, isFiltered ? undefined : page) : undefined;
    return c.json(await listConversations(desk.store.database.sql, { ...filter, fits: found?.fits }, page), 200);
  });

  routes.openapi(read, async (c) => c.json(await conversationJson(desk, c.req.valid("param").id), 200));

  routes.openapi(trace, async (c) => {
    const steps = await traceOf(await desk.shop.conversation(c.req.valid("param").id).events(), desk.config.prices);
    return c.json({ steps: steps.map((step) => ({ ...step, at: iso(step.at) })) }, 200);
  });

  moveRoutes(routes, desk);
}
