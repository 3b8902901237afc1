import { type DateOrder, readDate } from "./dates.ts";
import type { Table } from "./format.ts";
import { type DecimalMark, readNumber } from "./numbers.ts";
import type { Row } from "./row.ts";

/** Learns a table's formats from its clear values: `18,50` shows how to read `1,234`, and `25/04` does for `03/04`. */
export class Clues {
  readonly #numbers: string[];
  readonly #dates: string[];
  readonly #decimals = new Set<DecimalMark>();
  readonly #dateOrders = new Set<DateOrder>();

  constructor({ header: { format, positions } }: Table) {
    this.#numbers = (format.numbers ?? []).filter((field) => positions.has(field));
    this.#dates = (format.dates ?? []).filter((field) => positions.has(field));
  }

  note(row: Row): void {
    for (const field of this.#numbers) {
      const cell = row.cell(field);
      const number = cell ? readNumber(cell) : undefined;
      if (!number) continue;
      if (number.readings[","] === undefined) this.#decimals.add(".");
      if (number.readings["."] === undefined) this.#decimals.add(",");
    }
    for (const field of this.#dates) {
      const cell = row.cell(field);
      const readings = cell ? readDate(cell) : undefined;
      if (readings && readings.mdy === undefined) this.#dateOrders.add("dmy");
      if (readings && readings.dmy === undefined) this.#dateOrders.add("mdy");
    }
  }

  get decimal(): DecimalMark | undefined {
    return sole(this.#decimals);
  }

  get dateOrder(): DateOrder | undefined {
    return sole(this.#dateOrders);
  }
}

/** Clues that disagree settle nothing. */
function sole<T>(clues: Set<T>): T | undefined {
  return clues.size === 1 ? [...clues][0] : undefined;
}
