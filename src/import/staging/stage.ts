import type { LedgerEntry } from "../../shop/entry.ts";
import type { Currency } from "../../shop/money.ts";
import type { Draft, MirroredOrder, RecordKind, ShopCurrency } from "../mirror.ts";
import type { Counts } from "../report.ts";
import { noSamples, type Samples } from "../samples/sample.ts";
import type { Reading } from "../source.ts";
import type { CurrencyChange } from "./order-currency.ts";
import type { ReducedOrder } from "./overlaps.ts";

/** An import under way: its draft, and what it has found so far. */
export type Stage = Reading & {
  draft: Draft;
  currency: Currency;
  /** False while the shop's currency may still be corrected. */
  isCurrencyFixed: boolean;
  counts: Record<RecordKind | "ledger", Counts>;
  /** Only if they were asked for. */
  samples: Samples | undefined;
  /** The ledger entries that are in the files, and not yet in the ledger. */
  entries: Map<string, LedgerEntry>;
  reduced: ReducedOrder[];
  redenominated: CurrencyChange[];
  /** Whether any amount was read, which ties the shop to the currency. */
  hasAmounts: boolean;
};

export function newStage(draft: Draft, { code, basis }: ShopCurrency, reading: Reading): Stage {
  const none = (): Counts => ({ added: 0, updated: 0, unchanged: 0 });
  const counts = { customers: none(), products: none(), orders: none(), ledger: none() };
  return {
    ...reading,
    draft,
    currency: code,
    isCurrencyFixed: basis === "named",
    counts,
    samples: reading.options.withSamples ? noSamples() : undefined,
    entries: new Map(),
    reduced: [],
    redenominated: [],
    hasAmounts: false,
  };
}

/** How an order records the currency that a file named for it. */
export function currencyFields(named: Currency, stage: Stage): Pick<MirroredOrder, "currency" | "isCurrencyNamed"> {
  if (named !== stage.currency) return { currency: named };
  return stage.isCurrencyFixed ? {} : { isCurrencyNamed: true };
}
