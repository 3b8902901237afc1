import { setImmediate as yieldToOthers } from "node:timers/promises";

const PAGE = 500;

/** Runs a query a page at a time. `after` makes the query for the rows that follow the last one read. */
export async function* pages<Row>(
  after: (last: Row | undefined) => { limit(rows: number): { execute(): Promise<Row[]> } },
) {
  let rows: Row[] = [];
  do {
    rows = await after(rows.at(-1)).limit(PAGE).execute();
    if (rows.length > 0) yield rows;
    // SQLite's calls never wait, so without this a server would answer nobody until the last page.
    if (rows.length === PAGE) await yieldToOthers();
  } while (rows.length === PAGE);
}
