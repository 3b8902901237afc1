import { mapInSteps } from "../../base/steps.ts";
import type { Place } from "../messages/index.ts";
import type { Reading } from "../source.ts";
import type { Cell, Table } from "./format.ts";
import { best, bestHeader, checkHeader, isComplete } from "./header.ts";
import { readSheets } from "./xlsx.ts";
import { readRounded } from "./xlsx-cells.ts";

/** The sheets that hold products, customers or orders. */
export async function workbookTables(path: string, name: string, { options, warnings }: Reading): Promise<Table[]> {
  const all = await readSheets(path, name);
  const sheets = await mapInSteps(all, async ({ sheet, data }) => {
    const rows = await mapInSteps(data, (cells) => cells.map(toCell));
    const shownDecimals = (row: number, position: number) => readRounded(data[row - 1]?.[position])?.decimals;
    const header = bestHeader(rows, options);
    const place: Place = all.length > 1 ? { file: name, sheet } : { file: name };
    return { place, header, rows, shownDecimals };
  });
  if (!sheets.some(({ header }) => header && isComplete(header))) {
    const closest = best(sheets.flatMap(({ header }) => header ?? []));
    checkHeader(sheets.find(({ header }) => header === closest)?.place ?? { file: name }, closest, options);
  }
  return sheets.flatMap(({ place, header, rows, shownDecimals }) => {
    if (header && isComplete(header)) {
      checkHeader(place, header, options);
      return [{ place, header, rows: () => rows, shownDecimals }];
    }
    if (rows.length > 0) warnings.add({ code: "sheet_skipped" }, place);
    return [];
  });
}

function toCell(cell: unknown): Cell {
  const value = readRounded(cell)?.value ?? cell;
  // A spreadsheet shows 15 digits: beyond them, 0.1 + 0.2 is not 0.3.
  if (typeof value === "number") return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  if (!(value instanceof Date)) return String(value ?? "");
  return Number.isNaN(value.getTime())
    ? String(value)
    : new Date(Math.round(value.getTime() / 1000) * 1000).toISOString();
}
