import { type Currency, DEFAULT_CURRENCY, sum } from "../shop/money.ts";
import { badInput, badValue } from "./messages/index.ts";
import type { Draft, ShopCurrency } from "./mirror.ts";
import type { CurrencyMention, OrderCurrency, Reading, Source } from "./source.ts";

const SIGNS: Record<string, Currency> = { "€": "EUR", EURO: "EUR", EUROS: "EUR", "£": "GBP", US$: "USD", CA$: "CAD" };

// `Intl` is slow, and these are asked for every row of a table.
let codes: Set<string> | undefined;
const signs = new Map<Currency, string | undefined>();

/** Whether `mark` is a currency's code or sign. */
export function isCurrencyMark(mark: string): boolean {
  return codeOf(mark) !== undefined || /^\p{Sc}$/u.test(mark);
}

/** Whether amounts in `currency` may be written with `mark`. */
export function isMarkOf(mark: string, currency: Currency): boolean {
  return codeOf(mark) === currency || signOf(currency) === mark;
}

/** The one currency that the shop, the option and the files agree on. Where none of them names any, it is assumed. */
export async function settleCurrency(draft: Draft, sources: Source[], { options }: Reading): Promise<ShopCurrency> {
  const stated = sources.flatMap((source) => source.currencies);
  const isOpen = options.currency === undefined && draft.currency?.basis !== "named" && !stated.some(isNaming);
  const ofOrders = isOpen
    ? await shownByOrders(
        draft,
        sources.flatMap((source) => source.orderCurrencies ?? []),
      )
    : [];
  const inFiles = [...stated, ...ofOrders];
  const hasPrices = sources.some(({ kind }) => !kind.endsWith("customers"));
  const isNamedInFiles = inFiles.some(isNaming);
  const mustAsk = !draft.currency && hasPrices && !isNamedInFiles;
  const option = options.currency ?? (mustAsk ? await options.askCurrency?.(guess(null, inFiles)) : undefined);
  const mentions =
    option === undefined ? inFiles : [{ mark: option, where: { option: "currency" } as const }, ...inFiles];

  const wanted = choose(draft.currency, mentions, option !== undefined);
  const isTied = draft.currency !== null && draft.currency.code !== wanted.code && (await draft.hasMovedMoney());
  const currency = (isTied && draft.currency) || wanted;
  // An order may be in any currency, so it only helps to choose the shop's.
  for (const { mark, where } of mentions.filter((mention) => !ofOrders.includes(mention))) {
    if (!isCurrencyMark(mark)) throw badValue(where, mark, { code: "not_a_currency" });
    if (isMarkOf(mark, currency.code)) continue;
    if (currency.basis === "assumed" && !codeOf(mark) && !isTied) {
      throw badValue(where, mark, { code: "shared_sign" });
    }
    throw badInput(where, { code: whyNot(currency, isTied), name: mark, currency: currency.code });
  }
  return currency;
}

function isNaming({ mark, isAssumed }: CurrencyMention): boolean {
  return codeOf(mark) !== undefined && !isAssumed;
}

/** Orders that are all in one currency name the shop's. Of several, the commonest is only a guess, for a new shop. */
async function shownByOrders(draft: Draft, shown: OrderCurrency[]): Promise<CurrencyMention[]> {
  const code = shown.map(({ mark }) => mark && codeOf(mark)).find(Boolean);
  const marked = shown.flatMap(({ mark, where }) => (mark ? { mark, where } : []));
  const isUnanimous = !code || shown.every(({ mark }) => mark && isMarkOf(mark, code));
  if (isUnanimous) return marked.length > 0 && (await hasOrderWithCurrency(draft)) ? [] : marked;
  if (draft.currency) return [];

  const ordersIn = (mark: string | null) => sum(shown.map((it) => (it.mark === mark ? it.orders : 0)));
  const [commonest] = shown.toSorted((a, b) => ordersIn(b.mark) - ordersIn(a.mark));
  return commonest?.mark ? [{ mark: commonest.mark, where: commonest.where, isAssumed: true }] : [];
}

/** In a shop that is known to sell in several currencies, one file of orders says nothing of its own. */
async function hasOrderWithCurrency(draft: Draft): Promise<boolean> {
  for await (const page of draft.all("orders")) if (page.some((order) => order.currency)) return true;
  return false;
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

function whyNot({ basis }: ShopCurrency, isTied: boolean) {
  if (isTied) return "currency_tied";
  return basis === "unknown" ? "currency_unconfirmed" : "other_currency";
}

export function warnOfCurrency(before: ShopCurrency | null, after: ShopCurrency | null, { warnings }: Reading): void {
  if (!after || after.code === before?.code) return;
  if (before) warnings.add({ code: "currency_changes", currency: before.code, wanted: after.code });
  if (after.basis === "assumed") warnings.add({ code: "currency_assumed", currency: after.code });
}

export function codeOf(mark: string): Currency | undefined {
  const upper = mark.toUpperCase();
  codes ??= new Set(Intl.supportedValuesOf("currency"));
  return codes.has(upper) ? upper : SIGNS[upper];
}

function signOf(currency: Currency): string | undefined {
  if (!signs.has(currency)) {
    const format = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay: "narrowSymbol" });
    signs.set(currency, format.formatToParts(0).find(({ type }) => type === "currency")?.value);
  }
  return signs.get(currency);
}
