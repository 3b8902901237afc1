import { deserialize } from "node:v8";
import { codeOf, messageOf } from "../../base/errors.ts";
import { mapInSteps } from "../../base/steps.ts";
import { inThread } from "../../base/thread.ts";
import { LIMITS, MB } from "../limits.ts";
import { badInput, tooLarge } from "../messages/index.ts";
import type { Workbook } from "./xlsx-thread.ts";

type Sheet = { sheet: string; data: unknown[][] };

const READER_HEAP_MB = 400;

const readWorkbook = inThread<string, Workbook>("import/table/xlsx-thread.js", {
  keepMs: 0,
  resourceLimits: { maxOldGenerationSizeMb: READER_HEAP_MB },
});

export async function readSheets(path: string, name: string): Promise<Sheet[]> {
  const place = { file: name };
  const workbook = await readWorkbook(path).catch((error) => {
    if (codeOf(error) === "ERR_WORKER_OUT_OF_MEMORY") throw tooLarge(place, { code: "sheet_too_large" });
    throw badInput(place, { code: "damaged_workbook", detail: messageOf(error).split("\n")[0] ?? "" });
  });
  if (workbook === "too_large") throw tooLarge(place, { code: "workbook_too_large", limit: LIMITS.workbookBytes / MB });
  if (workbook === "not_a_workbook") throw badInput(place, { code: workbook });
  return mapInSteps(workbook, async ({ sheet, batches }) => {
    const rows = await mapInSteps(batches, (batch): unknown[][] => deserialize(batch));
    return { sheet, data: rows.flat() };
  });
}
