import { GuichetError } from "../../runtime/index.ts";
import { type Currency, DEFAULT_CURRENCY, decimalsOf, parseAmount } from "../../shop/money.ts";
import { LIMITS } from "../limits.ts";
import { type BadValue, badInput, badValue, type Example, type Place } from "../messages/index.ts";
import { fold, mend, oneLine, tidy } from "../text.ts";
import { type DateOrder, readDate } from "./dates.ts";
import type { Cell, Table } from "./format.ts";
import { type DecimalMark, readNumber } from "./numbers.ts";

/** How a table writes its values, as far as its own rows and the options tell. */
export type Habits = {
  currency?: Currency;
  decimal?: DecimalMark;
  dateOrder?: DateOrder;
  /** Told of each amount that is read as it is shown, and not as it is stored. */
  onRounded?(amount: Example): void;
};

/** A field, or the position of a column that no field reads. */
type Key<Field> = Field | number;

/** What people and programs write in place of a number, a date or an e-mail that they do not have. */
const NO_VALUE = /^(|[-–—]+|n\/?a|n\.?[cd]\.?|null|none|\\N|0000-00-00.*)$/i;
const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|VALEUR!|DIV\/0!|NAME\?|NOM\?|NUM!|NULL!)$/;

export const FLAGS = vocabulary([
  [true, "true, yes, y, vrai, oui, o, x, active, actif, enabled, published, publié, disponible, in stock, en stock"],
  [false, "false, no, n, faux, non, inactive, inactif, disabled, draft, brouillon, archived, archivé, indisponible"],
  [true, "ja, sí, wahr, verdadero, vero, waar, activé, available, online, en ligne, visible, publish, live"],
  [false, "nein, nee, falsch, falso, onwaar, désactivé, unavailable, offline, hors ligne, hidden, masqué, private"],
  [false, "unpublished, discontinued, deleted, supprimé, arrêté"],
  [false, "out of stock, sold out, épuisé, rupture, en rupture, rupture de stock"],
]);

/** The meanings of words, whatever their case and accents. */
export function vocabulary<const Meaning>(entries: [Meaning, string][]): Map<string, Meaning> {
  return new Map(entries.flatMap(([meaning, words]) => words.split(",").map((word) => [fold(word), meaning] as const)));
}

/** A row, read by field. Each reader gives undefined if the table has no such column, and null if the cell is empty. */
export class Row<Field extends string = string> {
  readonly number: number;
  readonly #cells: Cell[];
  readonly #table: Table;
  readonly #habits: Habits;

  constructor(table: Table, number: number, cells: Cell[], habits: Habits) {
    this.number = number;
    this.#cells = cells;
    this.#table = table;
    this.#habits = habits;
  }

  /** The same row, with its amounts read in `currency`. */
  inCurrency(currency: Currency): Row<Field> {
    if (currency === this.#habits.currency) return this;
    return new Row(this.#table, this.number, this.#cells, { ...this.#habits, currency });
  }

  get where(): Place {
    return { ...this.#table.place, row: this.number };
  }

  place(field: Key<Field>): Place {
    return { ...this.where, column: this.#table.header.titles[this.#position(field) ?? -1] };
  }

  /** An error that quotes the cell. */
  error(field: Key<Field>, problem: BadValue): GuichetError {
    return badValue(this.place(field), this.cell(field), problem);
  }

  /** Throws: for a cell that must be filled. */
  missing(field: Field): never {
    throw badInput(this.place(field), { code: "empty_cell", field });
  }

  has(field: Field): boolean {
    return this.#table.header.positions.has(field);
  }

  cell(field: Key<Field>): Cell | undefined {
    const position = this.#position(field);
    if (position === undefined) return undefined;
    const cell = this.#cells[position] ?? "";
    return typeof cell === "string" ? tidy(mend(cell)) : cell;
  }

  text(field: Key<Field>): string | null | undefined {
    const text = this.paragraphs(field);
    return text && oneLine(text);
  }

  /** For a column that is not worth stopping an import for: a spreadsheet's error counts as an empty cell. */
  textIfAny(field: Key<Field>): string | null | undefined {
    return this.#value(field, (cell) => (SPREADSHEET_ERROR.test(String(cell)) ? null : String(cell)));
  }

  paragraphs(field: Key<Field>): string | null | undefined {
    const cell = this.cell(field);
    if (cell === undefined) return undefined;
    if (SPREADSHEET_ERROR.test(String(cell))) throw this.error(field, { code: "spreadsheet_error" });
    return String(cell) || null;
  }

  /** Exporters write `'007` or `="007"` to keep a spreadsheet from dropping the zeros. */
  id(field: Key<Field>): string | null | undefined {
    const text = this.text(field);
    if (!text) return text === undefined ? undefined : null;
    if (/^\d(?:[.,]\d+)?E\+\d+$/i.test(text)) {
      throw this.error(field, { code: "lost_digits" });
    }
    if (text.length > LIMITS.idLength) throw this.error(field, { code: "too_long", limit: LIMITS.idLength });
    return text.replace(/^'|^="(.*)"$/g, "$1") || null;
  }

  email(field: Key<Field>): string | null | undefined {
    return this.#value(field, (cell) => {
      const email = String(cell).replace(/^mailto:|^.*<(.+)>$/i, "$1");
      if (email.length > 254 || !/^[^\s@]+@[^\s@]+$/.test(email)) throw this.error(field, { code: "not_an_email" });
      return email;
    });
  }

  /** `rounding` is for a platform that exports more decimals than it shows or charges. */
  amount(field: Key<Field>, { rounding = false } = {}): number | null | undefined {
    const amount = this.signedAmount(field, { rounding });
    if (amount && amount < 0) throw this.error(field, { code: "below_zero" });
    return amount;
  }

  signedAmount(field: Key<Field>, { rounding = false } = {}): number | null | undefined {
    return this.#value(field, (cell) => {
      const { currency = DEFAULT_CURRENCY, onRounded } = this.#habits;
      const decimals = decimalsOf(currency);
      const digits = this.#digits(field, cell, { code: "not_an_amount" });
      this.#checkUnsplit(field, cell);
      const signed = (amount: number) => (digits.startsWith("-") ? 0 - amount : amount);
      // Programs that count in floating point write 19.989999999999998.
      const size = String(/\.\d{9}/.test(digits) ? Number(Number(digits).toPrecision(13)) : digits).replace("-", "");
      const amount = parseAmount(size, currency);
      if (amount !== undefined) return signed(amount);
      if (Number(size) > LIMITS.count) throw this.error(field, { code: "too_large" });

      const isShownRounded = this.#table.shownDecimals?.(this.number, this.#position(field) ?? -1) === decimals;
      if (!rounding && !isShownRounded)
        throw this.error(field, { code: "too_many_decimals", limit: decimals, currency });
      onRounded?.({ text: digits, row: this.number });
      // Multiplying instead would make 1.005 a little less than 100.5.
      return signed(Math.round(Number(`${Number(size).toFixed(9)}e${decimals}`)));
    });
  }

  /** For a column that is only compared with others: whatever is not an amount counts as none. */
  amountIfAny(field: Key<Field>): number | undefined {
    try {
      return this.signedAmount(field) ?? undefined;
    } catch (error) {
      if (error instanceof GuichetError) return undefined;
      throw error;
    }
  }

  /** Whether the cell is empty, or says zero or no. */
  isNothing(field: Key<Field>): boolean {
    const text = String(this.cell(field) ?? "");
    return NO_VALUE.test(text) || FLAGS.get(fold(text)) === false || this.amountIfAny(field) === 0;
  }

  integer(field: Key<Field>): number | null | undefined {
    return this.#value(field, (cell) => {
      const value = Number(this.#digits(field, cell, { code: "not_a_whole_number" }));
      if (!Number.isInteger(value)) throw this.error(field, { code: "not_a_whole_number" });
      if (Math.abs(value) > LIMITS.count) throw this.error(field, { code: "too_large" });
      return value;
    });
  }

  date(field: Key<Field>): number | null | undefined {
    return this.#value(field, (cell) => {
      const readings = readDate(cell);
      if (!readings) throw this.error(field, { code: "not_a_date" });
      const at = settle(readings.dmy, readings.mdy, this.#habits.dateOrder && readings[this.#habits.dateOrder]);
      if (at !== undefined) return at;
      throw this.error(field, { code: "ambiguous_date" });
    });
  }

  /** A number above zero is a yes: WooCommerce writes -1 for a draft. */
  flag(field: Key<Field>): boolean | null | undefined {
    if (!/\d/.test(String(this.cell(field)))) return this.word(field, FLAGS, { code: "not_yes_or_no" });
    return (this.integer(field) ?? 0) > 0;
  }

  word<Meaning>(field: Key<Field>, words: Map<string, Meaning>, otherwise: BadValue): Meaning | null | undefined {
    return this.#value(field, (cell) => {
      const meaning = words.get(fold(String(cell)));
      if (meaning === undefined) throw this.error(field, otherwise);
      return meaning;
    });
  }

  #position(field: Key<Field>): number | undefined {
    return typeof field === "number" ? field : this.#table.header.positions.get(field);
  }

  /** Unquoted between commas, `4,50` is two cells, and pushes the rest of its row along. */
  #checkUnsplit(field: Key<Field>, cell: Cell): void {
    const { delimiter, header } = this.#table;
    if (delimiter !== "," || this.#cells.length <= header.titles.length || this.#habits.decimal === ".") return;
    const written = `${cell},${this.#cells[(this.#position(field) ?? 0) + 1]}`;
    if (!/^\d+,\d\d?$/.test(written)) return;
    throw badInput(this.place(field), { code: "split_amount", amount: written });
  }

  #digits(field: Key<Field>, cell: Cell, otherwise: BadValue): string {
    const readings = readNumber(cell)?.readings;
    if (!readings) throw this.error(field, otherwise);
    const digits = settle(readings["."], readings[","], this.#habits.decimal && readings[this.#habits.decimal]);
    if (digits !== undefined) return digits;
    const [amount, other] = [String(Number(readings["."])), String(Number(readings[","]))];
    throw this.error(field, { code: "ambiguous_number", amount, other });
  }

  #value<T>(field: Key<Field>, read: (cell: Cell) => T): T | null | undefined {
    const cell = this.cell(field);
    if (cell === undefined) return undefined;
    return NO_VALUE.test(String(cell)) ? null : read(cell);
  }
}

/** Chooses between two readings of a cell. If both are possible and they differ, the table's usual reading wins. */
function settle<T>(one: T | undefined, other: T | undefined, usual: T | undefined): T | undefined {
  const isAmbiguous = one !== undefined && other !== undefined && one !== other;
  return isAmbiguous ? usual : (one ?? other);
}
