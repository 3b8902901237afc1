const PAGE = 500;

/** Runs a query a page at a time. `after` makes the query for the rows that follow the last one read. */
export async function* pages<Row>(
  after: (last: Row | undefined) => { limit(rows: number): { execute(): Promise<Row[]> } },
) {
  let rows: Row[] = [];
  do {
    rows = await after(rows.at(-1)).limit(PAGE).execute();
    if (rows.length > 0) yield rows;
  } while (rows.length === PAGE);
}
