// What each number in a message is: an amount, an order's id, or something else such as a date.
import { decimalOf, MAX_AMOUNT_CHARS, moneyAt } from "./amounts.ts";
import type { Reading } from "./cues.ts";
import { clausesOf, has, is, isUnit, isUnknownWord, type Token } from "./tokens.ts";

const MAX_ID_CHARS = 100;
const MIN_ID_DIGITS = 3;
const MIN_PHONE_DIGITS = 9;
const DATE_OR_TIME = /[/:]|^\d{1,2}([-.])\d{1,2}\1\d{2,4}$|^\d{4}([-.])\d{1,2}\2\d{1,2}$/;
const YEAR_OR_SHORT_DATE = /^(?:19|20)\d\d$|^[0-3]?\d[.-](?:0[1-9]|1[0-2])$/;

export interface Figures {
  orders: string[];
  /** As decimals, such as "12.50". One that is negative or too fine is kept, for the shop to refuse. */
  amounts: string[];
  /** Whole numbers with no currency and nothing that they count: the 10 of "refund 10 on 0100". */
  bareNumbers: string[];
  /** The tokens of the orders' ids and the amounts, and those of dates and phone numbers. */
  taken: Set<Token>;
}

export function figuresIn(reading: Reading): Figures {
  const { tokens } = reading;
  const figures: Figures = { orders: [], amounts: [], bareNumbers: [], taken: new Set() };
  const { taken } = figures;
  const ids = new Map<Token, { id: string; isCertain: boolean }>();
  const phone = phoneNumbersIn(tokens);

  for (const [at, token] of tokens.entries()) {
    const isFigure = token.kind === "number" || token.kind === "code";
    if (taken.has(token) || (!isFigure && token.value === undefined)) continue;
    const money = moneyAt(reading, at);
    if (money) {
      figures.amounts.push(money.amount.slice(0, MAX_AMOUNT_CHARS));
      for (const used of money.tokens) taken.add(used);
    } else if (!isFigure) continue;
    else if (isCalledAnOrder(tokens, at)) ids.set(token, { id: wholeIdAt(reading.text, token), isCertain: true });
    else if (phone.has(token) || isDateOrPostcode(tokens, at)) taken.add(token);
    else if (isUnit(tokens[at + 1])) continue;
    else if (token.kind === "code" || /^0\d\d[\d-]*$/.test(token.text))
      ids.set(token, { id: token.text, isCertain: true });
    else if (/^-|[.,']/.test(token.text)) figures.amounts.push(decimalOf(token.text, reading.language));
    else if (token.text.length > MIN_ID_DIGITS) ids.set(token, { id: token.text, isCertain: false });
    else if (countsSomething(tokens, at)) continue;
    else if (token.text.length === MIN_ID_DIGITS) ids.set(token, { id: token.text, isCertain: false });
    else figures.bareNumbers.push(token.text);
  }

  const longest = Math.max(0, ...[...ids.values()].map(({ id }) => id.length));
  for (const clause of clausesOf(tokens)) {
    const inClause = clause.filter((token) => ids.has(token));
    for (const token of inClause) {
      const { id = "", isCertain = false } = ids.get(token) ?? {};
      const followsRefund = is(clause[clause.indexOf(token) - 1], "refund");
      const isAmount = id.length < longest || (followsRefund && (inClause.length > 1 || id.length === MIN_ID_DIGITS));
      if (!isCertain && isAmount) figures.bareNumbers.push(id.slice(0, MAX_AMOUNT_CHARS));
      else if (!figures.orders.includes(id)) figures.orders.push(id.slice(0, MAX_ID_CHARS));
      taken.add(token);
    }
  }
  return figures;
}

/** "Order 0100", "#12" or "order no. 1001", but not "order 2 coffees". */
function isCalledAnOrder(tokens: readonly Token[], at: number): boolean {
  const { text = "" } = tokens[at] ?? {};
  const before = wordBefore(tokens, at);
  if (/[.,:']|^[-+]/.test(text) || /^\d\d?\/\d\d?(?:\/|$)/.test(text) || is(tokens[at + 1], "month")) return false;
  if (before?.folded === "#") return true;
  if (text.length <= MIN_ID_DIGITS && (isUnit(tokens[at + 1]) || countsSomething(tokens, at))) return false;
  return is(before, "purchase", "number") && !is(before, "otherNumber") && !DATE_OR_TIME.test(text.replace("/", ""));
}

/** An id may go on in letters, as "1001-A" does. */
function wholeIdAt(text: string, { start }: Token): string {
  return /^[\w/-]*\w/.exec(text.slice(start, start + MAX_ID_CHARS))?.[0] ?? "";
}

function wordBefore(tokens: readonly Token[], at: number): Token | undefined {
  const isAbbreviation = tokens[at - 1]?.text === "." && (tokens[at - 2]?.text.length ?? 0) <= 3;
  return tokens[at - (isAbbreviation || tokens[at - 1]?.text === ":" ? 2 : 1)];
}

function isDateOrPostcode(tokens: readonly Token[], at: number): boolean {
  const [{ text = "" } = {}, next, afterNext] = tokens.slice(at, at + 3);
  const before = wordBefore(tokens, at);
  const isLabelled = is(before, "otherNumber") || (before?.isStopWord && is(tokens[at - 2], "otherNumber"));
  if (DATE_OR_TIME.test(text) || (isLabelled && text.length > MIN_ID_DIGITS)) return true;
  if (YEAR_OR_SHORT_DATE.test(text) && is(before, "date")) return true;
  const isYear = /^(?:19|20)\d\d$/.test(text) && has(tokens.slice(Math.max(0, at - 3), at), "month");
  const leadsToMonth = is(next, "month") || (!isUnknownWord(next) && is(afterNext, "month"));
  const isDay = text.length <= 2 && (is(before, "month") || leadsToMonth);
  const leadsToTown = /^(?:\d{5}|[1-9]\d{3})$/.test(text) && isUnknownWord(next) && /^\p{Lu}/u.test(next?.text ?? "");
  return isYear || isDay || leadsToTown;
}

/** "2 coffees" and "2 of the coffees" count something. "10 for the coffee" does not. */
function countsSomething(tokens: readonly Token[], at: number): boolean {
  const next = tokens
    .slice(at + 1)
    .find((token) => is(token, "with", "but") || !(token.isStopWord || is(token, "filler")));
  return isUnknownWord(next);
}

/** A phone number is a long run of digits, often in groups, that starts with + or 0, or has at least three groups. */
function phoneNumbersIn(tokens: readonly Token[]): Set<Token> {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    if (token.kind === "number" && !token.text.includes(",")) runs.at(-1)?.push(token);
    else runs.push([]);
  }
  const phones = runs.filter((run) => {
    const typed = run.map(({ text }) => text).join(" ");
    const groups = typed.match(/\d+/g) ?? [];
    const isListOfIds = groups.length > 1 && groups.every(({ length }) => length > 3 && length === groups[0]?.length);
    return groups.join("").length >= MIN_PHONE_DIGITS && !isListOfIds && (/^[+0]/.test(typed) || groups.length >= 3);
  });
  return new Set(phones.flat());
}
