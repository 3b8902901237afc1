import { type Currency, isCurrency } from "../../shop/money.ts";
import { BATCH, LIMITS } from "../limits.ts";
import { placeInEnglish } from "../messages/english.ts";
import { type Example, quote, tooLarge } from "../messages/index.ts";
import { Repeats } from "../repeats.ts";
import type { Change, CurrencyMention, OwnCurrencies, Reading, Source } from "../source.ts";
import { bodyOf } from "./body.ts";
import { Clues } from "./clues.ts";
import { marksInHeader, marksInRow } from "./currency-marks.ts";
import { type Rows, type Table, unreadColumns } from "./format.ts";
import { isOwn } from "./header.ts";
import { type Denominated, OrderCurrencies } from "./order-currencies.ts";
import type { Habits, Row } from "./row.ts";

/** Reads the table through once: its last row may be the one that tells how to read the first. */
export async function tableSource(table: Table, reading: Reading): Promise<Source> {
  const { place, header } = table;
  const name = placeInEnglish(place);
  const { options, warnings } = reading;
  const clues = new Clues(table);
  const ofOrders = header.format.holds === "orders" ? new OrderCurrencies(table) : undefined;
  const currencies: CurrencyMention[] = ofOrders ? [] : marksInHeader(table);
  const repeats = new Repeats();
  let records = 0;
  let previous: string | undefined;
  for await (const row of bodyOf(table, {}, warnings)) {
    clues.note(row);
    const key = header.format.key(row);
    if (ofOrders) ofOrders.note(row, key);
    else currencies.push(...marksInRow(table, row).filter(({ mark }) => !currencies.some((it) => it.mark === mark)));
    if (key === previous) continue;
    previous = key;
    repeats.note(key);
    if (++records % BATCH === 0) options.onProgress?.({ file: name, step: "checking", records });
  }
  if (records === 0) warnings.add({ code: "no_rows" }, place);
  const unread = unreadHeaders(table);
  if (unread) warnings.add({ code: "columns_not_read", headers: unread }, place);

  const { suspects } = repeats;
  async function* changes(currency: Currency, ownCurrencies: OwnCurrencies): AsyncIterable<Change> {
    // A cell may be read several times.
    const rounded = new Map<string, Example>();
    const habits: Habits = {
      currency,
      decimal: options.decimal ?? clues.decimal,
      dateOrder: options.dateOrder ?? clues.dateOrder,
      onRounded: (amount) => rounded.set(`${amount.row} ${amount.text}`, amount),
    };
    async function* everyRecord(): AsyncIterable<Denominated> {
      const all = grouped(table, bodyOf(table, habits), suspects);
      if (ofOrders) yield* ofOrders.denominate(all, currency, ownCurrencies);
      else for await (const rows of all) yield { rows };
    }
    const reader = header.format.reader(reading, header);
    if (reader.survey) for await (const { rows } of everyRecord()) reader.survey(rows);
    for await (const { rows, named } of everyRecord()) {
      for (const change of reader.read(rows)) {
        if (change.kind === "orders") change.patch.currency = named;
        yield unread ? { ...change, unread } : change;
      }
    }
    for (const amount of rounded.values()) warnings.count(amount, { code: "rounded", name });
    const [only, another] = ofOrders?.tally ?? [];
    if (only?.mark && !another && isCurrency(only.mark) && only.mark !== currency) {
      warnings.add({ code: "orders_in_other_currency", name: only.mark, currency }, place);
    }
  }
  return {
    name,
    kind: header.format.kind,
    records,
    currencies,
    orderCurrencies: ofOrders?.tally,
    read: (currency, ownCurrencies) => ({ changes: changes(currency, ownCurrencies) }),
  };
}

/** The rows of each record. Those of a `scattered` key are not all together, so they wait for the end. */
async function* grouped(table: Table, body: AsyncIterable<Row>, scattered: ReadonlySet<string>) {
  const waiting = new Map<string, Rows<string>>();
  let waitingRows = 0;
  let current: { key: string; rows: Rows<string> } | undefined;
  for await (const row of body) {
    const key = table.header.format.key(row);
    if (scattered.has(key)) {
      if (++waitingRows > LIMITS.waitingRows) {
        throw tooLarge(table.place, { code: "rows_far_apart" });
      }
      if (!waiting.get(key)?.push(row)) waiting.set(key, [row]);
    } else if (current?.key === key) {
      if (current.rows.push(row) > LIMITS.waitingRows)
        throw tooLarge(row.where, { code: "too_many_rows", value: quote(key) });
    } else {
      if (current) yield current.rows;
      current = { key, rows: [row] };
    }
  }
  if (current) yield current.rows;
  yield* waiting.values();
}

/** A platform's export has dozens of columns of no use here. In someone's own table, one may be a field misnamed. */
function unreadHeaders({ header }: Table): string[] | undefined {
  const titles = isOwn(header.format) ? unreadColumns(header).map(({ title }) => title) : [];
  return titles.length > 0 ? titles : undefined;
}
