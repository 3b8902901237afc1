// The rows of one order, in anyone's own table. They may repeat a value of the order, but not contradict each other.
import { isDeepStrictEqual } from "node:util";
import type { Rows } from "../table/format.ts";
import type { Row } from "../table/row.ts";
import type { OrderField as Field } from "./order-words.ts";

export const idOf = (row: Row<Field>) => row.id("order_id") ?? row.missing("order_id");

export function agreedOn<T>(rows: Rows<Field>, field: Field, read: (row: Row<Field>) => T | null | undefined) {
  if (!rows[0].has(field)) return undefined;
  const [first, ...others] = rows
    .map((row) => ({ row, value: read(row) ?? null }))
    .filter(({ value }) => value !== null);
  const rival = others.find(({ value }) => !isDeepStrictEqual(value, first?.value));
  if (!first || !rival) return first?.value ?? null;
  const code = field === "total" ? "total_differs" : "differs_in_order";
  throw rival.row.error(field, { code, earlier: first.row.number });
}

export function agreed(rows: Rows<Field>, field: Field, as: "amount" | "date"): number | null | undefined;
export function agreed(rows: Rows<Field>, field: Field, as: "id" | "text"): string | null | undefined;
export function agreed(rows: Rows<Field>, field: Field, as: "amount" | "date" | "id" | "text") {
  return agreedOn<string | number>(rows, field, (row) => row[as](field));
}
