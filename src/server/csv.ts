import { Readable } from "node:stream";
import { adminRoute, answersText } from "./route.ts";

type Cell = string | number | null | undefined;

/** Streams a download. The byte-order mark tells Excel that it is UTF-8. */
export function csvResponse<Row>(
  name: string,
  columns: Record<string, (row: Row) => Cell>,
  pages: AsyncIterable<Row[]> | Iterable<Row[]>,
): Response {
  async function* text() {
    yield `\ufeff${line(Object.keys(columns))}`;
    for await (const rows of pages) {
      yield rows.map((row) => line(Object.values(columns).map((cellOf) => cellOf(row)))).join("");
    }
  }
  return new Response(Readable.toWeb(Readable.from(text(), { objectMode: false })), {
    headers: { "content-type": "text/csv; charset=utf-8", "content-disposition": `attachment; filename="${name}"` },
  });
}

function line(cells: Cell[]): string {
  return `${cells.map(field).join(",")}\r\n`;
}

/**
 * A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. A French one splits the line
 * at semicolons whatever the quotes, so text may also start after one of those, or after a line break.
 */
function field(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const inert = cell.replace(/(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g, "$1'");
  return `"${inert.replaceAll('"', '""')}"`;
}

/** The description of an admin's download, `/NAME.csv`. */
export function csvRoute(name: string, summary: string) {
  return adminRoute(`GET /${name}.csv`, {
    summary,
    responses: answersText("text/csv", "CSV"),
  });
}
