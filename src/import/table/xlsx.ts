import { once } from "node:events";
import { readFile, stat } from "node:fs/promises";
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { type Unzipped, unzipSync, zipSync } from "fflate";
import { GuichetError } from "../../runtime/index.ts";
import { LIMITS, MB } from "../limits.ts";
import { badInput, tooLarge } from "../messages/index.ts";
import { asShown } from "./xlsx-cells.ts";

type Sheet = { sheet: string; data: unknown[][] };

// The library holds a sheet whole and fills it out to its farthest cell, so one stray value can cost gigabytes.
// In a thread of its own it can neither stall a server nor exhaust its memory.
const READER = `
  const { parentPort, workerData: { library, zip } } = require("node:worker_threads");
  require(library)(Buffer.from(zip.buffer)).then((sheets) => {
    for (const { data } of sheets) for (const row of data) row.length = row.findLastIndex((cell) => cell !== null) + 1;
    parentPort.postMessage(sheets);
  })`;
const READER_HEAP_MB = 400;

export async function readSheets(path: string, name: string): Promise<Sheet[]> {
  try {
    const zip = zipSync(asShown(await unzip(path, name)), { level: 0 });
    const reader = new Worker(READER, {
      eval: true,
      execArgv: [],
      workerData: { library: createRequire(import.meta.url).resolve("read-excel-file/node"), zip },
      transferList: [zip.buffer],
      resourceLimits: { maxOldGenerationSizeMb: READER_HEAP_MB },
    });
    const [sheets] = await once(reader, "message").finally(() => reader.terminate());
    return sheets;
  } catch (error) {
    if (error instanceof GuichetError || !(error instanceof Error)) throw error;
    if (Reflect.get(error, "code") === "ERR_WORKER_OUT_OF_MEMORY") {
      throw tooLarge({ file: name }, { code: "sheet_too_large" });
    }
    throw badInput({ file: name }, { code: "damaged_workbook", detail: error.message.split("\n")[0] ?? "" });
  }
}

/** The parts that hold data: pictures stay behind. */
async function unzip(path: string, name: string): Promise<Unzipped> {
  const refusal = tooLarge({ file: name }, { code: "workbook_too_large", limit: LIMITS.workbookBytes / MB });
  if ((await stat(path)).size > LIMITS.workbookBytes) throw refusal;
  let size = 0;
  const parts = unzipSync(await readFile(path), {
    filter(part) {
      if (!/^xl\/.*\.(xml|rels)$/.test(part.name)) return false;
      size += part.originalSize;
      if (size > LIMITS.workbookBytes) throw refusal;
      return true;
    },
  });
  if (parts["xl/workbook.xml"]) return parts;
  throw badInput({ file: name }, { code: "not_a_workbook" });
}
