// Which units of an order have had a remedy, so that none gets a second.

import { groupBy } from "../base/group.ts";
import { fraction, itemOf, keyOf, unitsBySku, unitsIn } from "./decisions/goods.ts";
import { type Goods, inForce, type LedgerEntry } from "./entry.ts";
import { sum } from "./money.ts";
import type { OrderLine } from "./records.ts";

type History = { lines: readonly OrderLine[]; entries: readonly LedgerEntry[] };

/** The returns, exchanges and claims that stand, oldest first. Of a return, staff may have accepted only a part. */
export function remediesOf({ entries }: Pick<History, "entries">): { entry: LedgerEntry; goods: Goods[] }[] {
  return inForce({ entries }, "return", "exchange", "claim").map((entry) => {
    const receipt = entries.find(({ kind, settles }) => kind === "goods_received" && settles === entry.id);
    return { entry, goods: receipt?.goods ?? entry.goods ?? [] };
  });
}

/** Delivery goes back only once, and not to a customer who keeps what an exchange brought. */
export function mayRefundDelivery(order: Pick<History, "entries">): boolean {
  const hasDelivery = ({ shipping = 0 }: LedgerEntry) => shipping > 0;
  const isRuledOut = remediesOf(order).some(({ entry, goods }) => {
    const isWhole = unitsIn(goods) === unitsIn(entry.goods ?? []);
    return entry.kind === "exchange" || (hasDelivery(entry) && isWhole);
  });
  return !isRuledOut && !inForce(order, "refund").some(hasDelivery);
}

/** What the replaced units had cost, as far as the customer keeps their replacements once `alsoGone` has gone back. */
export function replacedValue(order: History, alsoGone: readonly Goods[] = []): number {
  const remedies = remediesOf(order);
  const replaced = remedies.flatMap(({ entry, goods }) => (entry.remedy === "replace" ? goods : []));
  const gone = [...remedies.flatMap(({ entry, goods }) => (entry.remedy === "replace" ? [] : goods)), ...alsoGone];
  if (replaced.length === 0) return 0;

  const [unitsBought, unitsGone] = [unitsBySku(order.lines.map(itemOf)), unitsBySku(gone.map(itemOf))];
  const values = [...groupBy(replaced, keyOf)].map(([key, own]) => {
    const unitsLeft = (unitsBought.get(key) ?? 0) - (unitsGone.get(key) ?? 0);
    const stillKept = Math.max(0, Math.min(unitsIn(own), unitsLeft));
    return fraction(sum(own.map(({ value = 0 }) => value)), stillKept, unitsIn(own));
  });
  return sum(values);
}
