// What an import reports of its records: how many are added and changed, and the first few of them.
import { isDeepStrictEqual } from "node:util";
import type { Sampled } from "../samples/fields.ts";
import { SAMPLE_RECORDS, type Samples, sampleOf } from "../samples/sample.ts";
import { Included } from "./included.ts";
import type { Stage } from "./stage.ts";

/** Counts a record, and returns whether it has to be written. */
export function tally<Kind extends keyof Sampled>(
  { counts, samples, currency }: Stage,
  kind: Kind,
  before: Sampled[Kind] | undefined,
  after: Sampled[Kind],
): boolean {
  const outcome = before === undefined ? "added" : isDeepStrictEqual(before, after) ? "unchanged" : "updated";
  counts[kind][outcome]++;
  if (outcome === "unchanged") return false;
  const taken = samples?.[kind][outcome];
  if (taken && taken.length < SAMPLE_RECORDS) taken.push(sampleOf(kind, before, after, currency));
  return true;
}

/** Called before publishing. The mirror's stock leaves out the sales in chat, and people want to see what is left. */
export async function samplesOf({ samples, draft, entries }: Stage): Promise<Samples | undefined> {
  if (!samples) return undefined;
  const products = [...samples.products.added, ...samples.products.updated];
  const booked = await draft.stockChanges(products.map(({ id }) => id));
  const arriving = new Included({ ledger: [...entries.values()] });
  for (const { id, fields } of products) {
    const stock = fields.find(({ field }) => field === "stock");
    if (!stock) continue;
    const left = (stated: number) => String(Math.max(0, stated + (booked.get(id) ?? 0)));
    stock.before &&= left(Number(stock.before));
    stock.after &&= left(Number(stock.after) + arriving.stock(id));
  }
  return samples;
}
