import { setImmediate as yieldToOthers } from "node:timers/promises";
import { BATCH } from "../limits.ts";
import { badInput, badValue, type Place, quote, type Warnings } from "../messages/index.ts";
import type { Cell, Table } from "./format.ts";
import { readNumber } from "./numbers.ts";
import { type Habits, Row } from "./row.ts";

const TOTAL = /^(?:(?:grand|sous|sub)[ -]?)?tota(?:l|ls|ux)(?![^\s:(])/i;
/** `12 products`, or a sum that was never calculated. */
const TALLY = /^(\d+ \p{L}+|#N\/A)$/u;

const isFilled = (cell: Cell) => typeof cell === "number" || /[^\s=_*+–—-]/.test(cell);

/** The rows that hold records: not the header and what is above it, rules, notes or totals. */
export async function* bodyOf(table: Table, habits: Habits, warnings?: Warnings): AsyncIterable<Row> {
  const { index, titles, positions, format } = table.header;
  const idColumn = positions.get(format.needs[0]?.[0] ?? "") ?? 0;
  const width = titles.findLastIndex(Boolean) + 1;
  let number = 0;
  let shortRows = 0;
  let lastIfShort: Place | undefined;
  for await (const cells of table.rows()) {
    if (number++ <= index) continue;
    // A workbook is in memory, so reading it never waits.
    if (number % BATCH === 0) await yieldToOthers();
    const first = cells.findIndex(isFilled);
    if (first < 0 || isHeaderAgain(cells, titles)) continue;

    const where = { ...table.place, row: number };
    const last = cells.findLastIndex(isFilled);
    const hasOneCell = first === last;
    const isLoneId = hasOneCell && first === idColumn && isId(String(cells[first]));
    const isRemark = hasOneCell && !isLoneId && isNote(String(cells[first]));
    if (isRemark || isTotal(cells, first, idColumn)) {
      warnings?.add({ code: "row_skipped", value: quote(cells[first]) }, where);
      continue;
    }
    if (table.delimiter && last >= width) {
      throw badValue(where, cells[last], { code: "past_header", limit: width, other: quote(table.delimiter) });
    }
    lastIfShort = table.delimiter && cells.length < width ? where : undefined;
    if (lastIfShort) shortRows++;
    yield new Row(table, number, cells, habits);
  }
  // Some programs leave out empty cells at the end of any row. When only the last row lacks some, the file was cut.
  if (lastIfShort && shortRows === 1) {
    throw badInput(lastIfShort, { code: "short_last_row", limit: width });
  }
}

function isHeaderAgain(cells: Cell[], titles: string[]): boolean {
  return titles.every((title, position) => title === String(cells[position] ?? "").trim());
}

/** Alone in its row, `CAFE-1KG` or an e-mail is a record with empty cells. `Cafés` and `2026` are headings. */
function isId(text: string): boolean {
  return /^(?!20\d\d$)[^\s:]*[\d@][^\s:]*$/.test(text.trim());
}

/** A lone cell is a heading or a remark, unless it is a whole row under another delimiter. */
function isNote(text: string): boolean {
  return text.startsWith("# ") || !/[;\t|].*[;\t|]|,\S.*,\S/.test(text);
}

/** A row that starts with "Total", and has no id and nothing else but figures. */
function isTotal(cells: Cell[], first: number, idColumn: number): boolean {
  if (!TOTAL.test(String(cells[first]).trim())) return false;
  const rest = cells.map((cell, position) => (position > first && isFilled(cell) ? String(cell).trim() : ""));
  return !rest[idColumn] && rest.every((text) => text === "" || TALLY.test(text) || readNumber(text));
}
