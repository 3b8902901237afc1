import { FORMATS } from "../formats/index.ts";
import type { ImportOptions } from "../options.ts";
import { badInput, quote } from "../report.ts";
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

function doubtAbout({ like, unlike = [] }: Format, titles: string[], folded: string[]): string | undefined {
  const titleAmong = (names: readonly string[]) =>
    names.map((name) => titles[folded.indexOf(foldName(name))]).find(Boolean);
  const foreign = titleAmong(unlike);
  if (foreign) return `its column ${quote(foreign)} suggests another kind of table`;
  return like && !titleAmong(like) ? "none of its columns makes that certain" : undefined;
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
export function checkHeader(name: string, header: Header | undefined, options: ImportOptions): asserts header {
  checkMap(options);
  if (!header || header.positions.size === 0) {
    const isOneCell = header?.titles.filter(Boolean).length === 1 && /([,;\t]).*\1/.test(header.titles.join(""));
    const advice = isOneCell
      ? "if each row is in one cell, import the file as it was before a spreadsheet saved it, or split the column"
      : "a catalogue needs sku, name, price and stock; name other columns with --map FIELD=HEADER";
    const start = header ? `it starts with ${quote(header.titles.join(", "))}; ` : "";
    throw badInput(name, `no header of products, customers or orders was found: ${start}${advice}`);
  }
  const { format, titles, positions, doubt } = header;
  const where = `${name}, row ${header.index + 1}`;
  for (const [field, title] of Object.entries(options.map ?? {})) {
    if (field in format.columns && !positions.has(field)) {
      throw badInput(where, `--map names the column ${quote(title)}, which is not among ${quote(titles.join(", "))}`);
    }
  }
  const [fields] = lacking(header);
  if (fields && !isOwn(format)) {
    throw badInput(
      where,
      `the export lacks its column ${quote(format.columns[fields[0] ?? ""]?.[0])}: export it again`,
    );
  }
  if (fields) {
    const advice = `name it with --map ${fields[0]}=HEADER${options.kind ? "" : ", or say what the table holds with --kind"}`;
    throw badInput(where, `these ${format.holds} have no column for ${fields.join(" or ")}: ${advice}`);
  }
  if (doubt) throw badInput(where, `the table may hold ${format.holds}, but ${doubt}: say what it holds with --kind`);
  for (const [field, position] of positions) {
    if (MAY_REPEAT.includes(field)) continue;
    const title = titles[position] ?? "";
    if (titles.filter((other) => fold(other) === fold(title)).length > 1) {
      throw badInput(where, `two columns are named ${quote(title)}: rename or remove one`);
    }
  }
}

/** Refuses a `--map` of a field that no table has. */
function checkMap({ map = {} }: ImportOptions): void {
  const own = FORMATS.filter(isOwn);
  const unknown = Object.keys(map).find((field) => !own.some(({ columns }) => Object.hasOwn(columns, field)));
  if (unknown === undefined) return;
  const fields = own.map(({ holds, columns }) => `${holds} have ${Object.keys(columns).join(", ")}`);
  throw badInput("--map", `${quote(unknown)} is not a field: ${[...new Set(fields)].join("; ")}`);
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
