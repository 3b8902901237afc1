// What a header may say besides the name of its field.
import { isCurrencyMark } from "../currency.ts";

const LAST_WORD = /[\s_([]+(?:en |in )?([^\s_()[\]]+)[)\]]?$/;

/** The currency in `Prix (€)` or `price_usd`. */
export function currencyInTitle(title: string): string | undefined {
  const mark = LAST_WORD.exec(title)?.[1];
  return mark && isCurrencyMark(mark) ? mark : undefined;
}

/** Other remarks stay, since `Price (cents)` and `Prix (HT)` are not the price. */
export function withoutUnit(title: string): string {
  return currencyInTitle(title)
    ? title.replace(LAST_WORD, "")
    : title.replace(/\((pcs|pi[eè]ces|unit[eé]?s|utc)\)$/i, "");
}
