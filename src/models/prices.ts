import { folded, type JournalEvent } from "../runtime/index.ts";

/** Dollars per million tokens, by `PROVIDER:NAME`. They win over the bundled list, and cover what it lacks. */
export type Prices = Record<string, { input: number; output: number; cache_read?: number; cache_write?: number }>;

/** `input` is all of the prompts; the two cache counts are parts of it. */
export interface Usage {
  model: string;
  calls: number;
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export interface Cost {
  /** `usd` is null for a model whose price is unknown. */
  models: (Usage & { usd: number | null })[];
  tokens: number;
  /** Null as soon as one price is unknown: that is never zero. */
  usd: number | null;
}

/** What a conversation's model calls cost, from its events. */
export function costOf(events: readonly JournalEvent[], prices: Prices = {}): Promise<Cost> {
  return priceAll(usageIn(events), prices);
}

/** For a journal that is asked about again and again as it grows. */
export const usageByModelIn = folded<Usage[]>(
  () => [],
  (totals, event) => {
    if (event.type !== "replied") return totals;
    const { model, usage } = event;
    const index = totals.findIndex((total) => total.model === model);
    const call = { model, calls: 1, ...usage };
    const earlier = totals[index];
    return earlier ? totals.with(index, addUp(model, [earlier, call])) : [...totals, addUp(model, [call])];
  },
);

export function usageIn(events: readonly JournalEvent[]): Usage[] {
  return events.filter((event) => event.type === "replied").map(({ model, usage }) => ({ model, calls: 1, ...usage }));
}

export async function priceAll(usages: readonly Usage[], prices: Prices): Promise<Cost> {
  const names = [...new Set(usages.map((usage) => usage.model))];
  const totals = names.map((model) =>
    addUp(
      model,
      usages.filter((usage) => usage.model === model),
    ),
  );
  const models = await Promise.all(totals.map(async (usage) => ({ ...usage, usd: await priceOf(usage, prices) })));
  return {
    models,
    tokens: models.reduce((total, { input, output }) => total + input + output, 0),
    usd: models.reduce<number | null>((total, { usd }) => (total === null || usd === null ? null : total + usd), 0),
  };
}

/** All of these as if one model had served them. */
export function addUp(model: string, usages: readonly Usage[]): Usage {
  const total = (field: Exclude<keyof Usage, "model">) => usages.reduce((sum, usage) => sum + usage[field], 0);
  return {
    model,
    calls: total("calls"),
    input: total("input"),
    output: total("output"),
    cacheRead: total("cacheRead"),
    cacheWrite: total("cacheWrite"),
  };
}

/** A self-hosted server has no list price, even if its model has the name of a hosted one. */
const SELF_HOSTED = new Set(["ollama", "compatible"]);

export async function priceOf(
  { model, calls, input, output, cacheRead, cacheWrite }: Usage,
  prices: Prices,
): Promise<number | null> {
  const own = Object.hasOwn(prices, model) ? prices[model] : undefined;
  if (own) {
    const { cache_read = own.input, cache_write = own.input } = own;
    return (
      ((input - cacheRead - cacheWrite) * own.input +
        cacheRead * cache_read +
        cacheWrite * cache_write +
        output * own.output) /
      1e6
    );
  }
  const [, providerId = "", name = ""] = /^([^:]*):(.*)$/.exec(model) ?? [];
  if (SELF_HOSTED.has(providerId)) return null;

  const { calcPrice } = await import("@pydantic/genai-prices");
  // Some rates rise with the size of one prompt, so it is an average call that is priced.
  const each = (tokens: number) => tokens / Math.max(calls, 1);
  const usage = {
    input_tokens: each(input),
    output_tokens: each(output),
    cache_read_tokens: each(cacheRead),
    cache_write_tokens: each(cacheWrite),
  };
  const price = calcPrice(usage, name, { providerId });
  return price && price.total_price * Math.max(calls, 1);
}
