// Each order of a table may be in a currency of its own, named in a column, beside an amount or in a header.

import type { Currency } from "../../shop/money.ts";
import { inBatches } from "../batches.ts";
import { codeOf, isMarkOf } from "../currency.ts";
import { badValue } from "../messages/index.ts";
import type { CurrencyMention, OrderCurrency, OwnCurrencies } from "../source.ts";
import { marksInHeader, marksInRow } from "./currency-marks.ts";
import type { Rows, Table } from "./format.ts";
import type { Row } from "./row.ts";

/** A record's rows, ready to have their amounts read. `named` is the currency that the table gives to an order. */
export type Denominated = { rows: Rows<string>; named?: Currency };

export class OrderCurrencies {
  readonly #table: Table;
  readonly #inHeader: CurrencyMention[];
  readonly #tally = new Map<string | null, OrderCurrency & { latest?: string }>();

  constructor(table: Table) {
    this.#table = table;
    this.#inHeader = marksInHeader(table);
  }

  /** Counts the row's order under each currency that the row shows. */
  note(row: Row, orderId: string): void {
    const marks = this.#marksOf([row]);
    // An order's later rows may leave its own values blank, so only the one with its total tells that it names none.
    const isLeftBlank = marks.length === 0 && row.has("currency") && row.cell("total") !== "";
    for (const { mark, where } of isLeftBlank ? [{ mark: null, where: row.where }] : marks) {
      const key = mark && (codeOf(mark) ?? mark);
      const counted = this.#tally.get(key) ?? { mark: key, where, orders: 0 };
      this.#tally.set(key, {
        ...counted,
        orders: counted.orders + Number(counted.latest !== orderId),
        latest: orderId,
      });
    }
  }

  get tally(): OrderCurrency[] {
    return [...this.#tally.values()];
  }

  async *denominate(
    orders: AsyncIterable<Rows<string>>,
    shop: Currency,
    own: OwnCurrencies,
  ): AsyncIterable<Denominated> {
    for await (const batch of inBatches(orders)) {
      const marked = batch.map((rows) => ({
        rows,
        id: this.#table.header.format.key(rows[0]),
        marks: this.#marksOf(rows),
      }));
      const known = await own(marked.filter(({ marks }) => !hasCode(marks)).map(({ id }) => id));
      for (const {
        rows: [first, ...others],
        id,
        marks,
      } of marked) {
        const present = known.get(id) ?? shop;
        const currency = currencyShownBy(marks, [present, shop]);
        // A sign that several currencies share, such as $, confirms none of them.
        const named = hasCode(marks) || currency !== present ? currency : undefined;
        yield { rows: [first.inCurrency(currency), ...others.map((row) => row.inCurrency(currency))], named };
      }
    }
  }

  #marksOf(rows: Row[]): CurrencyMention[] {
    return [...rows.flatMap((row) => marksInRow(this.#table, row)), ...this.#inHeader];
  }
}

function hasCode(marks: CurrencyMention[]): boolean {
  return marks.some(({ mark }) => codeOf(mark));
}

/** The first of the `likely` currencies that every mark fits, or else the one that the marks name. */
function currencyShownBy(marks: CurrencyMention[], likely: [Currency, Currency]): Currency {
  const [first] = marks;
  if (!first) return likely[0];
  const codes = marks.flatMap(({ mark }) => codeOf(mark) ?? []);
  const currency = [...likely, ...codes].find((code) => marks.every(({ mark }) => isMarkOf(mark, code)));
  if (currency) return currency;
  const [code] = codes;
  const odd = code && marks.find(({ mark }) => !isMarkOf(mark, code));
  if (odd) throw badValue(odd.where, odd.mark, { code: "second_currency", currency: code });
  throw badValue(first.where, first.mark, { code: "foreign_sign", currency: likely[1] });
}
