// What has left of an order in anyone's own table, and when.
import type { OrderStatus } from "../../shop/records.ts";
import type { LinePart } from "../source.ts";
import type { Rows } from "../table/format.ts";
import { FLAGS, type Row } from "../table/row.ts";
import { fold } from "../text.ts";
import { isLine } from "./order-lines.ts";
import type { OrderField as Field } from "./order-words.ts";

type Shipment = { status?: OrderStatus; shippedAt?: number | null; lines?: LinePart[] };

type Line = { line: LinePart; count: number | undefined; isDated: boolean };

/** `stated` is what the table's other columns say. */
export function readShipment(rows: Rows<Field>, stated: Pick<Shipment, "status" | "lines">): Shipment {
  const dates = rows.flatMap((row) => row.date("shipped_at") ?? []);
  const latest = dates.length > 0 ? dates.reduce((a, b) => Math.max(a, b)) : null;
  const lineRows = rows.filter(isLine);
  const lines = stated.lines?.map((line, index): Line => {
    const row = lineRows[index] ?? rows[0];
    return { line, count: countOn(row, line), isDated: Boolean(row.date("shipped_at")) };
  });
  const goods = lines?.filter(({ line }) => !line.unreturnable) ?? [];
  const status = statusShownBy(goods, stated.status) ?? (dates.length === rows.length ? "shipped" : undefined);

  const isCounted = goods.some(({ count }) => count !== undefined);
  const isDatedByLine = goods.some(({ isDated }) => isDated) && goods.some(({ isDated }) => !isDated);
  function shippedOf({ line, count, isDated }: Line): number | null | undefined {
    if (status === "partly_shipped" && isCounted) return count ?? 0;
    if (status === "partly_shipped" && isDatedByLine) return isDated ? unitsOf(line) : 0;
    // Until an order leaves, its zeros would only go stale: staff may yet ship it from here.
    const hasLeft = status === "shipped" || status === "delivered";
    return rows[0].has("shipped") ? ((hasLeft ? count : null) ?? null) : undefined;
  }
  return {
    status,
    shippedAt: rows[0].has("shipped_at") ? latest : undefined,
    lines: lines?.map((it) => ({ ...it.line, shipped: shippedOf(it) })),
  };
}

/** Many shops call an order "processing" until its last parcel leaves, but it can no longer be cancelled or changed. */
function statusShownBy(goods: Line[], stated: OrderStatus | undefined): OrderStatus | undefined {
  const isUnshipped = stated === undefined || stated === "pending" || stated === "processing";
  if (!isUnshipped || !goods.some(({ count }) => count)) return stated;
  return goods.every(({ line, count }) => count === unitsOf(line)) ? "shipped" : "partly_shipped";
}

const unitsOf = (line: LinePart) => line.quantity ?? 1;

/** The column holds a count, or yes and no. */
function countOn(row: Row<Field>, line: LinePart): number | undefined {
  const isWhole = FLAGS.get(fold(row.text("shipped") ?? ""));
  if (isWhole !== undefined) return isWhole ? unitsOf(line) : 0;
  const count = row.integer("shipped") ?? undefined;
  if (count && (count < 0 || count > unitsOf(line))) {
    throw row.error("shipped", { code: "not_a_shipped_count", limit: unitsOf(line) });
  }
  return count;
}
