import { z } from "@hono/zod-openapi";
import { roundUsd } from "../../desk/cost/json.ts";
import type { AdminRouter, ServerContext } from "../../server/context.ts";
import { csvRoute } from "../../server/csv.ts";
import { periodQuery as query } from "../../server/fields.ts";
import { adminRoute, answers, staffRoute } from "../../server/route.ts";
import { figuresSchema } from "./figures.ts";
import { conversationsCsv, groupsCsv } from "./outcome-csv.ts";
import { countResolved, outcomesOf } from "./outcomes.ts";
import { countStale, recountBatch } from "./recount.ts";

const groups = z.array(z.object({ name: z.string(), ...figuresSchema.shape }).openapi("OutcomeGroup"));

const outcomesSchema = z
  .object({
    all: figuresSchema,
    days: groups.describe("Named by their dates"),
    intents: groups,
    channels: groups,
    uncounted: z.int().describe("Conversations, of any period, whose latest changes are not in these figures yet"),
  })
  .openapi("Outcomes");

const outcomes = staffRoute("GET /outcomes", {
  summary: "What was resolved, how soon and how it was rated: in all, and by day, intent and channel",
  request: { query },
  responses: answers(outcomesSchema, "The figures of the conversations that began in the period"),
});

const costSchema = z
  .object({
    resolved: z.int(),
    usd: z.number().nullable().describe("Null if a price is unknown, or nothing was resolved"),
    tokens: z.int().nullable().describe("Null if nothing was resolved"),
  })
  .openapi("ResolutionCost");

const cost = adminRoute("GET /resolution-cost", {
  summary: "All that the models used in a period, divided by its resolved conversations",
  request: { query },
  responses: answers(costSchema, "For each resolved conversation"),
});

const byGroup = { ...csvRoute("outcomes", "Those figures, with a row for each group"), request: { query } };
const byConversation = {
  ...csvRoute("conversation-outcomes", "The outcome, times, rating and cost of each conversation"),
  request: { query },
};

export function outcomeRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  const db = desk.store.database.sql;
  let recounting: Promise<unknown> | undefined;

  /** Takes in what has changed since the periodic job last ran. Requests that come together share the work. */
  async function freshPeriod({ days, utc_offset: utcOffset }: z.infer<typeof query>) {
    recounting ??= recountBatch(desk).finally(() => {
      recounting = undefined;
    });
    await recounting;
    return { days, utcOffset };
  }

  routes.openapi(outcomes, async (c) => {
    const figures = await outcomesOf(db, await freshPeriod(c.req.valid("query")), desk.now());
    return c.json({ ...figures, uncounted: await countStale(db) }, 200);
  });

  routes.openapi(cost, async (c) => {
    const period = await freshPeriod(c.req.valid("query"));
    const { resolved } = await countResolved(db, period, desk.now());
    if (resolved === 0) return c.json({ resolved, usd: null, tokens: null }, 200);
    const { usd, tokens } = await desk.spending.over(period);
    const each = { usd: usd === null ? null : roundUsd(usd / resolved), tokens: Math.round(tokens / resolved) };
    return c.json({ resolved, ...each }, 200);
  });

  routes.openapi(byGroup, async (c) =>
    groupsCsv(await outcomesOf(db, await freshPeriod(c.req.valid("query")), desk.now())),
  );

  routes.openapi(byConversation, async (c) => conversationsCsv(desk, await freshPeriod(c.req.valid("query"))));
}
