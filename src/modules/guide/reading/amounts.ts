// Amounts of money, as people write them.
import type { Language } from "../../../lang/language.ts";
import { cached } from "../../../lang/words.ts";
import type { Reading } from "./cues.ts";
import { is, isCurrency, isUnit, type Token } from "./tokens.ts";

export const MAX_AMOUNT_CHARS = 20;

/** "12,50 €", "€12.50", "12€50", "12 euros 50", "ten euros" or "50 cents". */
export function moneyAt({ tokens, language }: Reading, at: number): { amount: string; tokens: Token[] } | undefined {
  const [before, token, after, cents, last] = [-1, 0, 1, 2, 3].map((offset) => tokens[at + offset]);
  // "0100 €20" starts with an order, and "two hundred euros" is more than the last of its words.
  const isPartOfNumber = token?.kind === "word" && before?.kind === "word" && before.value !== undefined;
  if (!token || token.kind === "code" || /^0\d/.test(token.text) || isPartOfNumber) return undefined;
  const amount = token.kind === "word" ? String(token.value) : decimalOf(token.text, language);
  const startsNextAmount = after && cents?.kind === "number" && after.start > token.end && after.end === cents.start;

  if (after && isCurrency(after) && !startsNextAmount) {
    const digits = cents?.start === after.end ? /^\d\d?$/ : /^\d\d$/;
    const hasCents = cents && /^\d+$/.test(amount) && digits.test(cents.text) && !isUnit(last) && !is(last, "month");
    return hasCents ? { amount: `${amount}.${cents.text}`, tokens: [token, cents] } : { amount, tokens: [token] };
  }
  if (is(after, "cents") && token.value !== undefined)
    return { amount: (token.value / 100).toFixed(2), tokens: [token] };
  const endsLastAmount = tokens[at - 2]?.kind === "number" && before?.end !== token.start;
  return isCurrency(before) && !endsLastAmount && token.kind === "number" ? { amount, tokens: [token] } : undefined;
}

const decimalSignOf = cached(({ code }: Language) => new Intl.NumberFormat(code).format(0.5).replace(/\p{N}/gu, ""));

/** "1.234,50" and "1,234.50" have one reading. "1.234" has two, and the language decides. */
export function decimalOf(typed: string, language: Language): string {
  const text = typed.replace(/'(?=\d\d?$)/, ".").replace(/[\s'+]/g, "");
  const [, whole = text, sign = "", fraction = ""] = /^(.*)([.,])(\d+)$/.exec(text) ?? [];
  const isGrouped = /^[1-9]\d{0,2}(?:[.,]\d{3})*$/.test(whole);
  const partsThousands = whole.includes(sign) || (!/[.,]/.test(whole) && sign !== decimalSignOf(language));
  if (sign === "" || (/[.,]/.test(whole) && !isGrouped)) return text.slice(0, MAX_AMOUNT_CHARS);
  const point = isGrouped && fraction.length === 3 && partsThousands ? "" : ".";
  return `${whole.replace(/[.,]/g, "")}${point}${fraction}`.slice(0, MAX_AMOUNT_CHARS);
}
