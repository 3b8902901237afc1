import { z } from "@hono/zod-openapi";
import { spendJson } from "../../desk/cost/json.ts";
import type { AdminRouter, Routes, ServerContext } from "../../server/context.ts";
import { csvResponse, csvRoute } from "../../server/csv.ts";
import { periodQuery as period } from "../../server/fields.ts";
import { adminRoute, answers, staffRoute } from "../../server/route.ts";
import { toDecimal } from "../../shop/money.ts";
import { outcomeRoutes } from "./outcome-routes.ts";
import { statsOf } from "./stats.ts";
import { RULE_KINDS } from "./tallies.ts";

const statsSchema = z
  .object({
    currency: z.string(),
    days: z.array(
      z.object({ date: z.iso.date(), action: z.int(), silence: z.int(), handoff: z.int(), refunded: z.string() }),
    ),
    refunded_in_other_currencies: z
      .array(z.object({ currency: z.string(), amount: z.string() }))
      .describe("Over the whole period. The days count only the shop's own currency"),
    handoffs: z.array(z.object({ reason: z.string(), count: z.int() })),
    rules: z.array(z.object({ kind: z.enum(RULE_KINDS), rule: z.string(), count: z.int() })),
  })
  .openapi("Stats");

const stats = staffRoute("GET /stats", {
  summary: "Conversations by day and outcome, money refunded, hand-off reasons and the rules that fired",
  request: { query: period },
  responses: answers(statsSchema, "The figures"),
});

const usd = z.number().nullable().describe("US dollars. Null if a price is unknown");
const allowance = z.object({ usd: z.number().optional(), tokens: z.int().optional() });

const spendSchema = z
  .object({
    usd,
    tokens: z.int(),
    conversations: z.int().describe("Those that called a model"),
    models: z.array(
      z.object({
        model: z.string(),
        calls: z.int(),
        input: z.int(),
        output: z.int(),
        cache_read: z.int(),
        cache_write: z.int(),
        usd,
      }),
    ),
    days: z.array(
      z.object({
        date: z.iso.date(),
        usd: z.number().describe("Of the models whose price is known"),
        tokens: z.int(),
        unpriced_tokens: z.int(),
      }),
    ),
    budget: z.object({ conversation: allowance, day: allowance.optional() }),
  })
  .openapi("Spend");

const spend = adminRoute("GET /spend", {
  summary: "What the models cost, by day and by model",
  request: { query: period },
  responses: answers(spendSchema, "The figures"),
});

function reportRoutes(routes: AdminRouter, { desk }: ServerContext): void {
  async function statsJson({ days, utc_offset }: z.infer<typeof period>) {
    const currency = await desk.store.data.currency();
    const { refundedAbroad, ...figures } = await statsOf(
      desk.store.database.sql,
      { days, utcOffset: utc_offset },
      desk.now(),
    );
    const inWholeUnits = figures.days.map((day) => ({ ...day, refunded: toDecimal(day.refunded, currency) }));
    const others = refundedAbroad.map((it) => ({ ...it, amount: toDecimal(it.amount, it.currency) }));
    return { currency, ...figures, days: inWholeUnits, refunded_in_other_currencies: others };
  }

  routes.openapi(stats, async (c) => c.json(await statsJson(c.req.valid("query")), 200));

  routes.openapi(spend, async (c) => {
    const { days, utc_offset: utcOffset } = c.req.valid("query");
    return c.json({ ...spendJson(await desk.spending.over({ days, utcOffset })), budget: desk.config.budget }, 200);
  });

  routes.openapi({ ...csvRoute("stats", "The figures of each day"), request: { query: period } }, async (c) =>
    csvResponse(
      "stats.csv",
      {
        date: (day) => day.date,
        confirmed_action: (day) => day.action,
        no_action: (day) => day.silence,
        handed_off: (day) => day.handoff,
        refunded: (day) => Number(day.refunded),
      },
      [(await statsJson(c.req.valid("query"))).days],
    ),
  );
}

export const routes: Routes = { admin: [reportRoutes, outcomeRoutes] };
