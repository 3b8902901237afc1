import type { Place, Problem } from "../messages/index.ts";
import type { RecordKind } from "../mirror.ts";
import type { FileKind } from "../report.ts";
import type { Change, Reading } from "../source.ts";
import type { Row } from "./row.ts";

/** A workbook's numbers stay numbers, so that no one has to guess their decimal mark. */
export type Cell = string | number;

/** The rows of one record. */
export type Rows<Field extends string> = [Row<Field>, ...Row<Field>[]];

/** One kind of table: how to know it, and how to read it. */
export interface Format<Field extends string = string> {
  kind: FileKind;
  holds: RecordKind;
  /** The headers that each field goes by, the likeliest first. */
  columns: Record<Field, readonly string[]>;
  /** A table is of this kind only if it has at least one field of each group. The first group is its id. */
  needs: readonly (readonly NoInfer<Field>[])[];
  /** A field whose header only this platform writes: with it, a table is of this kind even if it lacks columns. */
  signature?: NoInfer<Field>;
  /** Headers that suggest another kind of table. With one of them, only `--kind` makes a table this kind. */
  unlike?: readonly string[];
  /** Likewise for a table that has none of these headers. */
  like?: readonly string[];
  /** Of the formats that fit a table, the most specific wins, then the one that reads most columns. */
  specificity: 0 | 1 | 2;
  /** These fields tell how the file writes numbers, dates and its currency. */
  numbers?: readonly NoInfer<Field>[];
  dates?: readonly NoInfer<Field>[];
  /** Rows with the same key make one record. */
  key(row: Row<NoInfer<Field>>): string;
  /** Makes the reader of one table, which may remember earlier records. */
  reader(reading: Reading, header: Header): Reader<NoInfer<Field>>;
}

interface Reader<Field extends string> {
  /** Sees every record before any is read, for a table in which one record tells how to read another. */
  survey?(rows: Rows<Field>): void;
  read(rows: Rows<Field>): Change[];
}

/** Type-checks a format against its own fields, then widens its type so that all formats fit in one list. */
export function defineFormat<Field extends string>(format: Format<Field>): Format {
  return format;
}

/** `"sku, référence"` as a list of headers. */
export function headers(...lists: string[]): string[] {
  return lists.flatMap((list) => list.split(", "));
}

export type Header = {
  format: Format;
  /** Its place among the rows, from 0. */
  index: number;
  titles: string[];
  /** Where each field's column is. */
  positions: Map<string, number>;
  /** Why the table may be of another kind, although it has this one's columns. */
  doubt?: Problem;
};

export type Column = { title: string; position: number };

/** The columns that no field reads. */
export function unreadColumns({ titles, positions }: Header): Column[] {
  const read = new Set(positions.values());
  return titles.flatMap((title, position) => (title && !read.has(position) ? { title, position } : []));
}

export type Table = {
  /** Its file, and its sheet if the workbook has several. */
  place: Place;
  header: Header;
  /** Only text has one. */
  delimiter?: string;
  /** Only a workbook has it: how many decimals a cell shows, if that is fewer than it holds. */
  shownDecimals?(row: number, position: number): number | undefined;
  /** Every row, from the top of the file. */
  rows(): AsyncIterable<Cell[]> | Iterable<Cell[]>;
};
