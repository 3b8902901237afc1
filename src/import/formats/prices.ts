// What every catalogue has to settle: which of its prices a customer pays today.

import { DAY_MS } from "../../base/time.ts";
import type { Warnings } from "../messages/index.ts";
import type { Column } from "../table/format.ts";
import type { Row } from "../table/row.ts";

/** Whether today is within the row's dates for a sale, if it has any. */
export function isSaleOn(row: Pick<Row<"sale_starts" | "sale_ends">, "date">): boolean {
  const now = Date.now();
  const ends = row.date("sale_ends");
  // A sale that ends on a day, with no time given, includes that day.
  const isOver = ends ? now >= ends + (ends % DAY_MS === 0 ? DAY_MS : 0) : false;
  return !isOver && now >= (row.date("sale_starts") ?? 0);
}

/** As the platforms charge it: a sale price counts while the sale is on, and only if it is the lower one. */
export function priceToday(regular: number | null | undefined, sale: number | null | undefined, isOn: () => boolean) {
  if (typeof sale !== "number" || !isOn()) return regular ?? undefined;
  return Math.min(sale, regular ?? sale);
}

/** Counts a product if a column that is not read gives it another price, or a discount. */
export function warnOfOtherPrices(
  row: Pick<Row, "isNothing" | "amountIfAny">,
  { sku, price }: { sku: string; price?: number },
  columns: Column[],
  warnings: Warnings,
): void {
  if (price === undefined) return;
  for (const { title, position } of columns) {
    if (row.isNothing(position) || row.amountIfAny(position) === price) continue;
    warnings.count(sku, { code: "unread_price", header: title });
  }
}
