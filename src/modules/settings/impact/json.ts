import { z } from "@hono/zod-openapi";
import { iso } from "../../../base/time.ts";
import { time } from "../../../server/fields.ts";
import { type Currency, sum, toDecimal } from "../../../shop/money.ts";
import { type Comparison, type Difference, LIMITS } from "./compare.ts";
import type { Exposure } from "./exposure.ts";

const LISTED_PER_KIND = 50;

/** Each kind of change says which differences are of that kind, and how much money one of them is about. */
const KINDS = {
  needs_approval: { is: turns("allowed", "approval"), amount: ({ after }) => after.back },
  no_approval: { is: turns("approval", "allowed"), amount: ({ after }) => after.back },
  refused: { is: ({ after }) => after.outcome === "refused", amount: ({ before }) => before.back },
  allowed: { is: ({ before }) => before.outcome === "refused", amount: ({ after }) => after.back },
  fee: {
    is: ({ before, after }) => ![before.outcome, after.outcome].includes("refused") && before.cost !== after.cost,
    amount: ({ before, after }) => after.cost - before.cost,
  },
} satisfies Record<string, { is(difference: Difference): boolean; amount(difference: Difference): number }>;

type Kind = keyof typeof KINDS;
const KIND_NAMES = Object.keys(KINDS) as Kind[];

const money = z.object({ amount: z.string(), currency: z.string() });
const decision = z.object({ outcome: z.enum(["allowed", "approval", "refused"]), reason: z.string().nullable() });

const exposureSchema = z.object({
  per_order: z.string(),
  through: z.string().nullable().describe("The action that gives `per_order`"),
  money_in_30_days: z.string(),
  replacements_in_30_days: z.string(),
});

const changeSchema = z.object({
  kind: z.enum(KIND_NAMES),
  count: z.int(),
  totals: z.array(money).describe("What goes back to customers, by currency. For `fee`, how much more they pay"),
  requests: z
    .array(
      money.extend({
        conversation: z.string(),
        at: time,
        tool: z.string(),
        order: z.string().nullable(),
        before: decision,
        after: decision,
      }),
    )
    .describe(`The latest ${LISTED_PER_KIND}`),
});

export const impactSchema = z
  .object({
    since: time,
    is_cut_short: z
      .boolean()
      .describe(`Whether it stopped at ${LIMITS.requests} requests or ${LIMITS.conversations} conversations`),
    replayed: z.int(),
    not_replayed: z.object({
      by_staff: z.int().describe("Staff started them"),
      records_changed: z.int().describe("The records no longer give the answer that the customer got"),
    }),
    changes: z.array(changeSchema).describe("Only the kinds that occur"),
    currency: z.string(),
    exposure: z
      .object({ before: exposureSchema, after: exposureSchema })
      .describe("The most that one customer could get back with no approval from staff"),
  })
  .openapi("PolicyImpact");

export function impactJson(
  { since, isCutShort, replayed, notReplayed, differences }: Comparison,
  exposure: { before: Exposure; after: Exposure },
  currency: Currency,
): z.infer<typeof impactSchema> {
  const latestFirst = differences.toSorted((a, b) => b.at - a.at);
  return {
    since: iso(since),
    is_cut_short: isCutShort,
    replayed,
    not_replayed: { by_staff: notReplayed.byStaff, records_changed: notReplayed.recordsChanged },
    changes: KIND_NAMES.map((kind) => changeJson(kind, latestFirst, currency)).filter(({ count }) => count > 0),
    currency,
    exposure: { before: exposureJson(exposure.before, currency), after: exposureJson(exposure.after, currency) },
  };
}

function changeJson(kind: Kind, all: Difference[], shopCurrency: Currency): z.infer<typeof changeSchema> {
  const found = all
    .filter(KINDS[kind].is)
    .map((it) => ({ ...it, amount: KINDS[kind].amount(it), currency: it.currency ?? shopCurrency }));
  const totalIn = (currency: Currency) => sum(found.map((it) => (it.currency === currency ? it.amount : 0)));
  const currencies = [...new Set(found.map(({ currency }) => currency))];
  return {
    kind,
    count: found.length,
    totals: currencies.map((currency) => ({ amount: toDecimal(totalIn(currency), currency), currency })),
    requests: found.slice(0, LISTED_PER_KIND).map(({ at, amount, before, after, ...request }) => ({
      ...request,
      at: iso(at),
      amount: toDecimal(amount, request.currency),
      before: { outcome: before.outcome, reason: before.reason },
      after: { outcome: after.outcome, reason: after.reason },
    })),
  };
}

function exposureJson(exposure: Exposure, currency: Currency): z.infer<typeof exposureSchema> {
  return {
    per_order: toDecimal(exposure.perOrder, currency),
    through: exposure.through,
    money_in_30_days: toDecimal(exposure.moneyIn30Days, currency),
    replacements_in_30_days: toDecimal(exposure.replacementsIn30Days, currency),
  };
}

function turns(from: string, to: string) {
  return ({ before, after }: Difference) => before.outcome === from && after.outcome === to;
}
