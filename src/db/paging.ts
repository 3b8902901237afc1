import { setImmediate as yieldToOthers } from "node:timers/promises";
import { type RawBuilder, sql } from "kysely";
import { GuichetError } from "../runtime/index.ts";

/** `after` is the `next` of the page before: a key, so that the hundredth page costs no more than the first. */
export interface Paging {
  limit: number;
  after?: string;
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

const BULK_PAGE = 500;

/** Every page of a list, one at a time. */
export async function* pagesOf<Item>(list: (paging: Paging) => Promise<Page<Item>>): AsyncIterable<Item[]> {
  let after: string | undefined;
  do {
    const page = await list({ limit: BULK_PAGE, after });
    yield page.items;
    // SQLite answers without ever waiting, so a long download would otherwise keep customers waiting.
    await yieldToOthers();
    after = page.next ?? undefined;
  } while (after !== undefined);
}

/** `rows` were fetched with one more than the limit, which tells whether a page follows. */
export function pageOf<Row>(rows: Row[], limit: number, keyOf: (row: Row) => string): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: rows.length > limit && last ? keyOf(last) : null };
}

export function timeKey(at: number | null, id: string): string {
  return `${at}.${id}`;
}

/** The rows past that key, in a list ordered by a column or an expression, and then by id. */
export function past(
  order: string | RawBuilder<number>,
  direction: "asc" | "desc",
  key: string | undefined,
): RawBuilder<boolean> {
  if (key === undefined) return sql`true`;
  const [, at, id] = /^(\d{1,15})\.(.+)$/.exec(key) ?? [];
  if (!id) throw new GuichetError("bad_input", "after: it must be the next of an earlier page");
  const beyond = sql.raw(direction === "asc" ? ">" : "<");
  if (typeof order === "string") return sql`(${sql.ref(order)}, id) ${beyond} (${Number(at)}, ${id})`;
  // SQLite does not seek in an expression's index by a pair, so the first condition says where to start.
  return sql`(${order} ${beyond}= ${Number(at)} and (${order}, id) ${beyond} (${Number(at)}, ${id}))`;
}
