import { type RawBuilder, sql } from "kysely";
import type { Page } from "../desk/staff/paging.ts";
import { GuichetError } from "../runtime/index.ts";

/** `rows` were fetched with one more than the limit, which tells whether a page follows. */
export function pageOf<Row>(rows: Row[], limit: number, keyOf: (row: Row) => string): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last ? keyOf(last) : null };
}

export function timeKey(at: number | null, id: string): string {
  return `${at}.${id}`;
}

/** The rows past that key, in a list ordered by `column` and then by id. */
export function past(column: string, direction: "asc" | "desc", key: string | undefined): RawBuilder<boolean> {
  if (key === undefined) return sql`true`;
  const [, at, id] = /^(\d{1,15})\.(.+)$/.exec(key) ?? [];
  if (!id) throw new GuichetError("bad_input", "after: it must be the next of an earlier page");
  return sql`(${sql.ref(column)}, id) ${sql.raw(direction === "asc" ? ">" : "<")} (${Number(at)}, ${id})`;
}
