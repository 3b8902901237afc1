import { FORMATS } from "../formats/index.ts";
import { badInput, badValue, type Place, type Problem, quote } from "../messages/index.ts";
import type { ImportOptions } from "../options.ts";
import { fold, mend, tidy } from "../text.ts";
import type { Cell, Format, Header } from "./format.ts";
import { withoutUnit } from "./titles.ts";

/** How far down a title and notes may push the header. */
export const HEADER_ROWS = 50;

/** A table may well have several columns named "Image". The first is read, since no amount rests on the choice. */
const MAY_REPEAT = ["image", "url", "category", "tags"];

const foldedNames = new Map<string, string>();

/** The formats' own headers are compared with every row that may be the header, so each is folded only once. */
function foldName(name: string): string {
  const folded = foldedNames.get(name) ?? fold(name);
  foldedNames.set(name, folded);
  return folded;
}

/** The likeliest header of a table, which may still lack columns. */
export function bestHeader(rows: Cell[][], options: ImportOptions): Header | undefined {
  const formats = FORMATS.filter(({ holds }) => holds === (options.kind ?? holds));
  const candidates = rows.slice(0, HEADER_ROWS).flatMap((cells, index) => {
    const titles = cells.map((cell) => tidy(mend(String(cell))));
    const names = { exact: titles.map(fold), bare: titles.map((title) => fold(withoutUnit(title))) };
    return formats.map((format) => {
      const doubt = options.kind ? undefined : doubtAbout(format, titles, names.bare);
      return { format, index, titles, positions: locate(format, names, options.map), doubt };
    });
  });
  return best(candidates);
}

function doubtAbout(
  { holds: kind, like, unlike = [] }: Format,
  titles: string[],
  folded: string[],
): Problem | undefined {
  const titleAmong = (names: readonly string[]) =>
    names.map((name) => titles[folded.indexOf(foldName(name))]).find(Boolean);
  const foreign = titleAmong(unlike);
  if (foreign) return { code: "other_kind", kind, header: foreign };
  return like && !titleAmong(like) ? { code: "uncertain_kind", kind } : undefined;
}

/** The first of those that score highest. */
export function best<T extends Header>(headers: T[]): T | undefined {
  return headers.reduce<T | undefined>((top, next) => (top && score(top) >= score(next) ? top : next), undefined);
}

function score(header: Header): number {
  const { format, positions } = header;
  if (isComplete(header) || positions.has(format.signature ?? ""))
    return 1000 * (format.specificity + 1) + positions.size;
  if (lacking(header).length === 0) return 500 + positions.size;
  // Otherwise a table that lacks a platform's columns is someone's own.
  return isOwn(format) ? positions.size : 0;
}

/** Whether it is anyone's own table, and not a platform's export. */
export function isOwn({ kind, holds }: Format): boolean {
  return kind === holds;
}

function lacking({ format, positions }: Header) {
  return format.needs.filter((fields) => !fields.some((field) => positions.has(field)));
}

export function isComplete(header: Header): boolean {
  return lacking(header).length === 0 && header.doubt === undefined;
}

/** Throws, with the way to mend it, unless the header will do. */
export function checkHeader(place: Place, header: Header | undefined, options: ImportOptions): asserts header {
  checkMap(options);
  if (!header || header.positions.size === 0) {
    const isOneCell = header?.titles.filter(Boolean).length === 1 && /([,;\t]).*\1/.test(header.titles.join(""));
    const value = header && quote(header.titles.join(", "));
    throw badInput(place, { code: isOneCell ? "rows_in_one_cell" : "no_header", value });
  }
  const { format, titles, positions, doubt } = header;
  const where = { ...place, row: header.index + 1 };
  for (const [field, title] of Object.entries(options.map ?? {})) {
    if (field in format.columns && !positions.has(field)) {
      throw badInput(where, { code: "mapped_column_absent", header: title, value: quote(titles.join(", ")) });
    }
  }
  const [fields] = lacking(header);
  if (fields && !isOwn(format)) {
    throw badInput(where, { code: "export_lacks_column", header: format.columns[fields[0] ?? ""]?.[0] ?? "" });
  }
  if (fields) {
    const code = options.kind ? "no_column" : "no_column_or_other_kind";
    throw badInput(where, { code, kind: format.holds, fields: [...fields] });
  }
  if (doubt) throw badInput(where, doubt);
  for (const [field, position] of positions) {
    if (MAY_REPEAT.includes(field)) continue;
    const title = titles[position] ?? "";
    if (titles.filter((other) => fold(other) === fold(title)).length > 1) {
      throw badInput(where, { code: "twin_columns", header: title });
    }
  }
}

/** Refuses a `--map` of a field that no table has. */
function checkMap({ map = {} }: ImportOptions): void {
  const own = FORMATS.filter(isOwn);
  const unknown = Object.keys(map).find((field) => !own.some(({ columns }) => Object.hasOwn(columns, field)));
  if (unknown === undefined) return;
  const fields = own.map(({ holds, columns }) => `${holds} have ${Object.keys(columns).join(", ")}`);
  throw badValue({ option: "map" }, unknown, { code: "not_a_field", detail: [...new Set(fields)].join("; ") });
}

function locate(format: Format, { exact, bare }: Record<"exact" | "bare", string[]>, map: Record<string, string> = {}) {
  const positions = new Map<string, number>();
  const taken = new Set<number>();
  const place = (field: string, names: readonly string[], among: string[]) => {
    const position = names.map((name) => among.indexOf(name)).find((at) => at >= 0 && !taken.has(at));
    if (position === undefined || positions.has(field)) return;
    positions.set(field, position);
    taken.add(position);
  };
  for (const [field, title] of Object.entries(map)) if (field in format.columns) place(field, [fold(title)], exact);
  for (const among of [exact, bare]) {
    for (const [field, names] of Object.entries(format.columns))
      if (!(field in map)) place(field, names.map(foldName), among);
  }
  return positions;
}
