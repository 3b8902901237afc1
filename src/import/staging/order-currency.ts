// An order stays in its currency until a file names another, and for good once Guichet has booked money on it.

import { groupBy } from "../../base/group.ts";
import { KINDS_WITHOUT_MONEY, type LedgerEntry } from "../../shop/entry.ts";
import type { Currency } from "../../shop/money.ts";
import { inBatches } from "../batches.ts";
import { badInput, type Place } from "../messages/index.ts";
import type { EntriesOf, MirroredOrder } from "../mirror.ts";
import type { OrderPatch } from "../source.ts";
import { isExact, rescaleOrder } from "./rescale.ts";
import { currencyFields, type Stage } from "./stage.ts";

export type CurrencyChange = { where: Place; orderId: string; from: Currency; to: Currency };

export async function ownCurrencies({ draft }: Stage, orderIds: string[]): Promise<Map<string, Currency>> {
  const currencies = new Map<string, Currency>();
  for await (const ids of inBatches(orderIds)) {
    for (const [id, { currency }] of await draft.get("orders", ids)) if (currency) currencies.set(id, currency);
  }
  return currencies;
}

/** The known order in the units of the patch, so that the amounts which the patch leaves out keep their figures. */
export function inCurrencyOf(patch: OrderPatch, known: MirroredOrder, shopCurrency: Currency): MirroredOrder {
  return patch.currency ? rescaleOrder(known, known.currency ?? shopCurrency, patch.currency) : known;
}

/** Gives a merged order the currency that its patch names. `wasIn` is undefined for a new order. */
export function withCurrency(
  stage: Stage,
  merged: MirroredOrder,
  { where, patch, wasIn }: { where: Place; patch: OrderPatch; wasIn: Currency | undefined },
): MirroredOrder {
  const { id, currency: named } = patch;
  if (named === undefined) return merged;
  if (wasIn !== undefined && wasIn !== named) {
    if (!isExact("orders", merged)) {
      throw badInput(where, { code: "order_inexact", id, currency: wasIn, wanted: named });
    }
    stage.redenominated.push({ where, orderId: id, from: wasIn, to: named });
    stage.warnings.count(id, { code: "order_currency_changes", currency: wasIn, wanted: named });
  }
  const { currency: _, isCurrencyNamed: _named, ...order } = merged;
  return { ...order, ...currencyFields(named, stage) };
}

/** This runs as the import is published, under the refunds' lock, so money booked during the import counts too. */
export async function refuseBookedChanges(stage: Stage, entriesOf: EntriesOf): Promise<void> {
  for await (const changes of inBatches(stage.redenominated)) {
    const entries = [...(await entriesOf(changes.map(({ orderId }) => orderId))), ...stage.entries.values()];
    const booked = groupBy(entries.filter(holdsMoney), (entry) => entry.orderId);
    const change = changes.find(({ orderId, to }) =>
      booked.get(orderId)?.some(({ currency = stage.currency }) => currency !== to),
    );
    if (!change) continue;
    const { where, orderId: id, from, to } = change;
    throw badInput(where, { code: "order_currency_tied", id, currency: from, wanted: to });
  }
}

function holdsMoney({ kind, refunded }: LedgerEntry): boolean {
  return !KINDS_WITHOUT_MONEY.includes(kind) || refunded !== 0;
}
