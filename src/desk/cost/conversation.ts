// What one conversation used, in a form that can be stored now and priced later.
import { priceAll, type Usage, usageByModelIn } from "../../models/prices.ts";
import type { JournalEvent } from "../../runtime/index.ts";
import type { Config } from "../config.ts";
import { roundUsd } from "./json.ts";

/** Null if no model was called. */
export function storedUsageOf(events: readonly JournalEvent[]): string | null {
  const totals = usageByModelIn(events);
  return totals.length === 0 ? null : JSON.stringify(totals);
}

/** `usd` is null if a price is unknown. */
export async function priceStoredUsage(stored: string | null, { prices }: Pick<Config, "prices">) {
  const usages: Usage[] = JSON.parse(stored ?? "[]");
  const { usd, tokens } = await priceAll(usages, prices);
  return { usd: roundUsd(usd), tokens };
}
