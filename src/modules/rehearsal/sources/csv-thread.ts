import { answerWith, asBuffer } from "../../../base/thread.ts";
import { CsvRefusal, readCsv } from "./csv.ts";

export type CsvFile = { bytes: Uint8Array; limit: number; column: number | undefined };
export type CsvReading = Awaited<ReturnType<typeof read>>;

function read({ bytes, limit, column }: CsvFile) {
  return readCsv(asBuffer(bytes), limit, column).catch((error) => {
    if (!(error instanceof CsvRefusal)) throw error;
    return { refused: error.reason, message: error.message };
  });
}

answerWith(read);
