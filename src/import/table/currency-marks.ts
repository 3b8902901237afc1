// Where a table shows a currency, by its code or its sign.
import { isCurrencyMark } from "../currency.ts";
import type { CurrencyMention } from "../source.ts";
import type { Table } from "./format.ts";
import { readNumber } from "./numbers.ts";
import type { Row } from "./row.ts";
import { currencyInTitle } from "./titles.ts";

export function marksInHeader({ place, header: { format, positions, titles } }: Table): CurrencyMention[] {
  return (format.numbers ?? []).flatMap((field) => {
    const title = titles[positions.get(field) ?? -1] ?? "";
    const mark = currencyInTitle(title);
    return mark ? { mark, where: { ...place, column: title } } : [];
  });
}

export function marksInRow({ header: { format } }: Table, row: Row): CurrencyMention[] {
  const stated = row.text("currency");
  if (stated && !isCurrencyMark(stated)) throw row.error("currency", { code: "not_a_currency" });
  const besideAmounts = (format.numbers ?? []).flatMap((field) => {
    const cell = row.cell(field);
    const mark = cell ? readNumber(cell)?.currency : undefined;
    return mark ? { mark, where: row.place(field) } : [];
  });
  return stated ? [{ mark: stated, where: row.place("currency") }, ...besideAmounts] : besideAmounts;
}
