// The lines of an order in anyone's own table, and how they add up to its total.

import { sum } from "../../shop/money.ts";
import type { Counted, Warnings } from "../messages/index.ts";
import type { LinePart } from "../source.ts";
import type { Rows } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import { isNamedAsCharge } from "./charges.ts";
import { agreed, idOf } from "./order-rows.ts";
import type { OrderField as Field } from "./order-words.ts";
import { share } from "./share.ts";

/** What a column that is called "Total" is the total of. */
export type TotalOf = "line" | "order";

type Amounts = { total: number | undefined; shipping: number | undefined; lines: LinePart[] | undefined };

const worthOf = (line: LinePart) => line.cost ?? (line.quantity ?? 1) * line.unitPrice;

/** The column that names a line's item, in a table that has lines. */
export function itemField(row: Row<Field>): Field | undefined {
  if (!row.has("unit_price") && !row.has("line_total")) return undefined;
  return (["item", "name", "sku"] as const).find((field) => row.has(field));
}

export function isLine(row: Row<Field>): boolean {
  const item = itemField(row);
  return item !== undefined && Boolean(row.text(item) ?? row.text("sku") ?? row.text("unit_price"));
}

/** Whether "Total" means the line's total or the order's. Only an order with several rows can show which. */
export function totalShownBy(rows: Rows<Field>): TotalOf | undefined {
  if (rows.length === 1) return undefined;
  const worths = readLines(rows)?.map(worthOf) ?? [];
  const totals = rows.map((row) => row.amount("total"));
  if (totals.every((total, index) => total === worths[index])) return "line";
  return new Set(totals.filter((total) => total !== null)).size === 1 ? "order" : undefined;
}

/** `totalOf` is undefined where the table does not show it. */
export function readAmounts(rows: Rows<Field>, totalOf: TotalOf | undefined, warnings: Warnings): Amounts {
  const warn = (fault: Counted) => warnings.count(idOf(rows[0]), fault);
  const stated = agreed(rows, "shipping", "amount");
  const shipping = stated === null ? 0 : stated;
  const lines = readLines(rows, totalOf === "line" && !rows[0].has("line_total") ? "total" : "line_total");
  const total = totalOf === "line" ? undefined : agreed(rows, "total", "amount");
  if (!lines?.length) {
    if (total === null) rows[0].missing("total");
    const repeatsTotal = rows.filter((row) => row.text("total")).length > 1;
    if (repeatsTotal && (rows[0].has("item") || rows[0].has("sku"))) warn({ code: "total_repeated" });
    return { total: total ?? agreed(rows, "unit_price", "amount") ?? undefined, shipping, lines };
  }

  const worth = sum(lines.map(worthOf));
  const isOffPrice = (line: LinePart) => worthOf(line) !== (line.quantity ?? 1) * line.unitPrice;
  if (totalOf === "line" && lines.some(isOffPrice)) {
    warn({ code: "line_total_differs" });
  }
  if (typeof total !== "number") {
    if (rows.some((row) => !row.isNothing("discount") || !row.isNothing("tax"))) {
      warn({ code: "no_total" });
    }
    return { total: worth + (shipping ?? 0), shipping, lines: rows[0].has("total") ? withCosts(lines, worth) : lines };
  }

  const goods = Math.max(0, total - (shipping ?? 0));
  if (isExplained(goods - worth, rows)) return { total, shipping, lines: withCosts(lines, goods) };
  if (totalOf === undefined && total === worth) {
    warn({ code: "total_without_shipping" });
    return { total, shipping, lines: withCosts(lines, worth) };
  }
  if (goods < worth) {
    warn({ code: "total_below_lines" });
    return { total, shipping, lines: withCosts(lines, goods) };
  }
  warn({ code: "total_above_lines" });
  const discount = Math.max(...readingsOf(rows, "discount").filter((amount) => amount <= worth));
  return { total, shipping, lines: withCosts(lines, worth - discount) };
}

function readLines(rows: Rows<Field>, costField: Field = "line_total"): LinePart[] | undefined {
  const item = itemField(rows[0]);
  if (!item) return undefined;
  return rows.filter(isLine).map((row) => {
    const quantity = row.has("quantity") ? (row.integer("quantity") ?? row.missing("quantity")) : undefined;
    if (quantity !== undefined && quantity < 1) throw row.error("quantity", { code: "below_one" });
    const sku = row.id("sku");
    const name = item === "sku" ? undefined : (row.text(item) ?? undefined);
    if (!sku && !name) row.missing(item);
    const cost = row.amount(costField) ?? null;
    const unitPrice = row.amount("unit_price") ?? Math.round((cost ?? row.missing("unit_price")) / (quantity ?? 1));
    return {
      sku,
      name,
      quantity,
      unitPrice,
      cost,
      unreturnable: isNamedAsCharge({ sku, name }) ? "not_goods" : undefined,
    };
  });
}

/** Whether the order's tax and discount, each of which the lines may include already, make up the gap. */
function isExplained(gap: number, rows: Rows<Field>): boolean {
  const discounts = readingsOf(rows, "discount");
  return readingsOf(rows, "tax").some((tax) => discounts.includes(tax - gap));
}

/** The column's possible totals: 0 if prices include it, one amount repeated on each row, or the sum of the rows. */
function readingsOf(rows: Rows<Field>, field: "tax" | "discount"): number[] {
  const amounts = rows.map((row) => Math.abs(row.amountIfAny(field) ?? 0));
  return [0, amounts.find(Boolean) ?? 0, sum(amounts)];
}

/** A charge such as a tip takes no part of a discount or a tax. */
function withCosts(lines: LinePart[], amount: number): LinePart[] {
  const charges = lines.map((line) => (line.unreturnable ? worthOf(line) : 0));
  const goods = lines.map((line) => (line.unreturnable ? 0 : worthOf(line)));
  const costs = share(Math.max(0, amount - sum(charges)), goods);
  return lines.map((line, index) => ({ ...line, cost: (costs[index] ?? 0) + (charges[index] ?? 0) }));
}
