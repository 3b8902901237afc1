// What trials cost, in a form that can be added up and held to a cap.
import { TOKENS_PER_UNPRICED_DOLLAR } from "../../models/budget.ts";
import { costOf, type Prices } from "../../models/prices.ts";
import type { Trial } from "../../runtime/index.ts";
import { sum } from "../../shop/money.ts";

/** `usd` is what the models with a known price cost. The others' use is in `unpriced_tokens`. */
export interface TrialCost {
  usd: number;
  tokens: number;
  unpriced_tokens: number;
}

export async function costOfTrial({ events }: Trial, prices: Prices): Promise<TrialCost> {
  const { models, tokens } = await costOf(events, prices);
  const unpriced = models.filter(({ usd }) => usd === null);
  return {
    usd: sum(models.map(({ usd }) => usd ?? 0)),
    tokens: Math.round(tokens),
    unpriced_tokens: Math.round(sum(unpriced.map(({ input, output }) => input + output))),
  };
}

/** A model of unknown price is counted as the budgets count it. */
export function dollarsCounted({ usd, unpriced_tokens: unpriced }: TrialCost): number {
  return usd + unpriced / TOKENS_PER_UNPRICED_DOLLAR;
}
