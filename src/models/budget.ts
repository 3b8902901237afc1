import type { JournalEvent } from "../runtime/index.ts";
import { type Prices, priceAll, type Usage, usageByModelIn } from "./prices.ts";

/** A limit in dollars, tokens or both. Without `tokens`, a model of unknown price gets 200,000 for each dollar. */
export interface Allowance {
  usd?: number;
  tokens?: number;
}

export interface Budget {
  conversation?: Allowance;
  /** `usage` gives all that has been used today, by every process. */
  day?: Allowance & { usage(): Promise<Usage[]> };
  prices?: Prices;
}

/** This assumes $5 for a million tokens. Few models cost more, so the budget errs towards stopping early. */
export const TOKENS_PER_UNPRICED_DOLLAR = 200_000;

/** For a runtime's `withinBudget`. It is asked before each model call, so the call that crosses a limit is the last. */
export function budget({
  conversation,
  day,
  prices = {},
}: Budget): (asking: { events: readonly JournalEvent[] }) => Promise<boolean> {
  const covers = async (allowance: Allowance, usage: Usage[]) => (await fractionSpent(allowance, usage, prices)) < 1;
  return async ({ events }) => {
    if (conversation && !(await covers(conversation, usageByModelIn(events)))) return false;
    return !day || covers(day, await day.usage());
  };
}

/** Of its dollars or of its tokens, whichever is the larger. */
export async function fractionSpent(allowance: Allowance, usage: readonly Usage[], prices: Prices): Promise<number> {
  const cost = await priceAll(usage, prices);
  const assumedCost = (used: Usage) =>
    allowance.tokens === undefined ? (used.input + used.output) / TOKENS_PER_UNPRICED_DOLLAR : 0;
  const usd = cost.models.reduce((total, model) => total + (model.usd ?? assumedCost(model)), 0);
  return fractionOf(allowance, { usd, tokens: cost.tokens });
}

export function fractionOf(allowance: Allowance, used: Required<Allowance>): number {
  const { usd = Number.POSITIVE_INFINITY, tokens = Number.POSITIVE_INFINITY } = allowance;
  // An allowance of nothing is spent from the start.
  return usd > 0 && tokens > 0 ? Math.max(used.usd / usd, used.tokens / tokens) : 1;
}
