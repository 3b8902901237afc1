import { type Currency, DEFAULT_CURRENCY, isCurrency } from "../shop/money.ts";
import type { Draft, ShopCurrency } from "./mirror.ts";
import { badInput, quote } from "./report.ts";
import type { CurrencyMention, Reading, Source } from "./source.ts";

const SIGNS: Record<string, Currency> = { "€": "EUR", EURO: "EUR", EUROS: "EUR", "£": "GBP", US$: "USD", CA$: "CAD" };

let codes: Set<string> | undefined;

/** Whether `mark` is a currency's code or sign. */
export function isCurrencyMark(mark: string): boolean {
  codes ??= new Set(Intl.supportedValuesOf("currency"));
  return codes.has(mark.toUpperCase()) || mark.toUpperCase() in SIGNS || /^\p{Sc}$/u.test(mark);
}

/** The one currency that the shop, the option and the files agree on. Where none of them names any, it is assumed. */
export async function settleCurrency(draft: Draft, sources: Source[], { options }: Reading): Promise<ShopCurrency> {
  const inFiles = sources.flatMap((source) => source.currencies);
  const hasPrices = sources.some(({ kind }) => !kind.endsWith("customers"));
  const isNamedInFiles = inFiles.some(({ mark, isAssumed }) => codeOf(mark) && !isAssumed);
  const mustAsk = !draft.currency && hasPrices && !isNamedInFiles;
  const option = options.currency ?? (mustAsk ? await options.askCurrency?.(guess(null, inFiles)) : undefined);
  const mentions = option === undefined ? inFiles : [{ mark: option, where: "--currency" }, ...inFiles];

  const wanted = choose(draft.currency, mentions, option !== undefined);
  const isTied = draft.currency !== null && draft.currency.code !== wanted.code && (await draft.hasMovedMoney());
  const currency = (isTied && draft.currency) || wanted;
  for (const { mark, where } of mentions) {
    if (!isCurrencyMark(mark)) throw badInput(where, `${quote(mark)} is not a currency code, such as EUR`);
    if (codeOf(mark) === currency.code || signOf(currency.code) === mark) continue;
    if (currency.basis === "assumed" && !codeOf(mark) && !isTied) {
      throw badInput(where, `${quote(mark)} is the sign of several currencies: say which with --currency`);
    }
    throw badInput(where, `amounts in ${mark} cannot join a shop in ${currency.code}: ${whyNot(currency, isTied)}`);
  }
  return currency;
}

function choose(shop: ShopCurrency | null, mentions: CurrencyMention[], hasOption: boolean): ShopCurrency {
  if (shop?.basis === "named") return shop;
  const named = mentions.map(({ mark, isAssumed }) => (isAssumed ? undefined : codeOf(mark))).find(Boolean);
  // If it is not known how the shop got its currency, a file may confirm it, but only `--currency` may change it.
  const isSettled = named !== undefined && (hasOption || named === shop?.code);
  if (shop?.basis === "unknown" && !isSettled) return shop;
  return named ? { code: named, basis: "named" } : { code: guess(shop, mentions), basis: "assumed" };
}

function guess(shop: ShopCurrency | null, mentions: CurrencyMention[]): Currency {
  const usual = shop?.code ?? mentions.map(({ mark }) => codeOf(mark)).find(Boolean) ?? DEFAULT_CURRENCY;
  const hasOtherDollars = mentions.some(({ mark }) => mark === "$") && signOf(usual) !== "$";
  return hasOtherDollars ? "USD" : usual;
}

function whyNot({ basis }: ShopCurrency, isTied: boolean): string {
  if (isTied) return "Guichet has already booked or promised money in that currency";
  return basis === "unknown" ? "if that is not its currency, correct it with --currency" : "a shop has one currency";
}

export function warnOfCurrency(before: ShopCurrency | null, after: ShopCurrency | null, { warnings }: Reading): void {
  if (!after || after.code === before?.code) return;
  if (before) {
    const change = `the currency changes from ${before.code} to ${after.code}`;
    warnings.add("currency", `${change}: the amounts already imported keep their figures, and are not converted`);
  }
  if (after.basis === "assumed") {
    const advice = "until money has moved, importing again with --currency corrects it";
    warnings.add("currency", `nothing names the currency, so it is assumed to be ${after.code}: ${advice}`);
  }
}

function codeOf(mark: string): Currency | undefined {
  const upper = mark.toUpperCase();
  return isCurrency(upper) ? upper : SIGNS[upper];
}

function signOf(currency: Currency): string | undefined {
  const format = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" });
  return format.formatToParts(0).find(({ type }) => type === "currency")?.value;
}
