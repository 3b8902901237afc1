// The library holds a sheet whole and fills it out to its farthest cell, so one stray value can cost gigabytes.
// In a thread of its own it can neither stall a server nor exhaust its memory.
import { readFile, stat } from "node:fs/promises";
import { serialize } from "node:v8";
import { type Unzipped, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/node";
import { answerWith, asBuffer } from "../../base/thread.ts";
import { inBatches } from "../batches.ts";
import { LIMITS } from "../limits.ts";
import { asShown } from "./xlsx-cells.ts";

/** A sheet's rows are serialised in batches, since taking them all in at once would be a stall too. */
export type Workbook = { sheet: string; batches: Uint8Array[] }[] | "too_large" | "not_a_workbook";

answerWith(async (path: string): Promise<Workbook> => {
  const parts = await unzip(path);
  if (!parts) return "too_large";
  if (!parts["xl/workbook.xml"]) return "not_a_workbook";
  const sheets = [];
  for (const { sheet, data } of await readWorkbook(asBuffer(zipSync(asShown(parts), { level: 0 })))) {
    for (const row of data) row.length = row.findLastIndex((cell) => cell !== null) + 1;
    const batches = [];
    for await (const rows of inBatches(data)) batches.push(serialize(rows));
    sheets.push({ sheet, batches });
  }
  return sheets;
});

/** The parts that hold data: pictures stay behind. Undefined if they are too large. */
async function unzip(path: string): Promise<Unzipped | undefined> {
  if ((await stat(path)).size > LIMITS.workbookBytes) return undefined;
  let size = 0;
  const parts = unzipSync(await readFile(path), {
    filter(part) {
      if (!/^xl\/.*\.(xml|rels)$/.test(part.name)) return false;
      size += part.originalSize;
      return size <= LIMITS.workbookBytes;
    },
  });
  return size <= LIMITS.workbookBytes ? parts : undefined;
}
