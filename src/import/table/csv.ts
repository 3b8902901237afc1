import { pipeline, Readable } from "node:stream";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { mapInSteps } from "../../base/steps.ts";
import { LIMITS, MB } from "../limits.ts";
import { badInput, tooLarge } from "../messages/index.ts";
import type { Reading } from "../source.ts";
import type { Text } from "../text.ts";
import type { Table } from "./format.ts";
import { best, bestHeader, checkHeader, HEADER_ROWS } from "./header.ts";

const DELIMITERS = [",", ";", "\t", "|"];

const LENIENT: Options = {
  record_delimiter: ["\r\n", "\n", "\r"],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: true,
  max_record_size: LIMITS.recordBytes,
};

/** The delimiter is the one under which the top of the file has the best header. */
export async function csvTable(text: Text, { options }: Reading): Promise<Table> {
  const candidates = await mapInSteps(DELIMITERS, (delimiter) => {
    const rows = parseWhole(text.head, { ...LENIENT, delimiter, to: HEADER_ROWS, skip_records_with_error: true });
    const header = bestHeader(rows, options);
    return header ? [{ ...header, delimiter }] : [];
  });
  const header = best(candidates.flat());
  const place = { file: text.name };
  checkHeader(place, header, options);
  return { place, header, delimiter: header.delimiter, rows: () => rowsOf(text, header.delimiter) };
}

async function* rowsOf({ name, chunks }: Text, delimiter: string): AsyncIterable<string[]> {
  const parser = parse({ ...LENIENT, delimiter });
  try {
    // A failure anywhere in the pipeline destroys the parser with it, and so arrives below.
    yield* pipeline(Readable.from(chunks(), { highWaterMark: 1 }), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const where = { file: name, row: parser.info.records + 1 };
    if (error.code === "CSV_MAX_RECORD_SIZE") {
      throw tooLarge(where, { code: "row_too_large", limit: LIMITS.recordBytes / MB });
    }
    if (error.code === "CSV_QUOTE_NOT_CLOSED") throw badInput(where, { code: "open_quote" });
    throw badInput(where, { code: "bad_csv", detail: error.message });
  }
}
