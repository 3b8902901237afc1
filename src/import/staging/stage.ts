import { isDeepStrictEqual } from "node:util";
import type { LedgerEntry } from "../../shop/entry.ts";
import type { Currency } from "../../shop/money.ts";
import type { Draft, RecordKind } from "../mirror.ts";
import type { Counts } from "../report.ts";
import type { Reading } from "../source.ts";
import type { ReducedOrder } from "./overlaps.ts";

/** An import under way: its draft, and what it has found so far. */
export type Stage = Reading & {
  draft: Draft;
  currency: Currency;
  counts: Record<RecordKind | "ledger", Counts>;
  /** The ledger entries that are in the files, and not yet in the ledger. */
  entries: Map<string, LedgerEntry>;
  reduced: ReducedOrder[];
  /** Whether any amount was read, which ties the shop to the currency. */
  hasAmounts: boolean;
};

export function newStage(draft: Draft, currency: Currency, reading: Reading): Stage {
  const none = (): Counts => ({ added: 0, updated: 0, unchanged: 0 });
  const counts = { customers: none(), products: none(), orders: none(), ledger: none() };
  return { ...reading, draft, currency, counts, entries: new Map(), reduced: [], hasAmounts: false };
}

/** Counts a record, and returns whether it has to be written. */
export function tally<T>(counts: Counts, before: T | undefined, after: T): boolean {
  const outcome = before === undefined ? "added" : isDeepStrictEqual(before, after) ? "unchanged" : "updated";
  counts[outcome]++;
  return outcome !== "unchanged";
}
