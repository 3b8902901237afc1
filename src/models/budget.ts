import type { JournalEvent } from "../runtime/index.ts";
import { type Prices, priceAll, type Usage, usageIn } from "./prices.ts";

/** A limit in dollars, tokens or both. Without `tokens`, a model of unknown price gets 200,000 for each dollar. */
interface Allowance {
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
  async function covers(
    { usd = Number.POSITIVE_INFINITY, tokens }: Allowance,
    usage: readonly Usage[],
  ): Promise<boolean> {
    const cost = await priceAll(usage, prices);
    const assumedCost = (used: Usage) =>
      tokens === undefined ? (used.input + used.output) / TOKENS_PER_UNPRICED_DOLLAR : 0;
    const spent = cost.models.reduce((total, model) => total + (model.usd ?? assumedCost(model)), 0);
    return spent < usd && cost.tokens < (tokens ?? Number.POSITIVE_INFINITY);
  }
  return async ({ events }) => {
    if (conversation && !(await covers(conversation, usageIn(events)))) return false;
    return !day || covers(day, await day.usage());
  };
}
