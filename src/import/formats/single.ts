import { isDeepStrictEqual } from "node:util";
import { badValue } from "../messages/index.ts";
import type { Stated } from "../source.ts";
import type { Rows } from "../table/format.ts";
import type { Row } from "../table/row.ts";

/** For records that take one row. The same row twice is harmless; between two that differ, nobody can choose. */
export function single<Field extends string, Patch>(
  [first, ...others]: Rows<Field>,
  key: (row: Row<Field>) => string,
  read: (row: Row<Field>) => Patch,
): Stated<Patch> {
  const patch = read(first);
  const rival = others.find((row) => !isDeepStrictEqual(read(row), patch));
  if (rival) throw badValue(rival.where, key(rival), { code: "on_two_rows", earlier: first.number });
  return { where: first.where, patch };
}
