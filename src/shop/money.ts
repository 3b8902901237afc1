/** An ISO 4217 code. A shop has one, and an order may have its own. Amounts are whole numbers of its minor unit. */
export type Currency = string;

/** An amount in the currency of an order. With none named, that is the shop's. */
export type Money = { amount: number; currency?: Currency };

export const DEFAULT_CURRENCY: Currency = "EUR";

/** Leaves room to add and multiply amounts without leaving the safe integers. */
export const MAX_AMOUNT = 10 ** 13;

// ISO 4217's exponents. `Intl` gives those of cash, which differ for a few currencies.
const NO_DECIMALS = new Set("BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX VND VUV XAF XOF XPF".split(" "));
const THREE_DECIMALS = new Set("BHD IQD JOD KWD LYD OMR TND".split(" "));

export function isCurrency(code: string): boolean {
  return Intl.supportedValuesOf("currency").includes(code);
}

/** How many decimals Guichet gives a currency. `Intl` gives fewer for some, such as the Iraqi dinar. */
export function decimalsOf(currency: Currency): number {
  if (NO_DECIMALS.has(currency)) return 0;
  return THREE_DECIMALS.has(currency) ? 3 : 2;
}

/** `19.99` or `"19.99"` in minor units. Nothing is rounded: a negative, too fine or too large value is undefined. */
export function parseAmount(value: string | number, currency: Currency): number | undefined {
  const [, whole, fraction = ""] = /^(\d{1,14})(?:\.(\d{1,20}))?$/.exec(String(value).trim()) ?? [];
  const decimals = decimalsOf(currency);
  if (whole === undefined || /[1-9]/.test(fraction.slice(decimals))) return undefined;
  const amount = Number(whole + fraction.slice(0, decimals).padEnd(decimals, "0"));
  return amount <= MAX_AMOUNT ? amount : undefined;
}

/** `5400` as `"54.00"`: how amounts leave, in files, routes and tool results. */
export function toDecimal(amount: number, currency: Currency): string {
  const decimals = decimalsOf(currency);
  const digits = String(Math.abs(amount)).padStart(decimals + 1, "0");
  const text = decimals === 0 ? digits : `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}`;
  return amount < 0 ? `-${text}` : text;
}

const formats = new Map<string, Intl.NumberFormat>();

/** `5400` as people read it: `54,00 €` or `€54.00`. */
export function formatMoney(amount: number, currency: Currency, locale: string): string {
  const decimals = decimalsOf(currency);
  const key = `${locale} ${currency}`;
  const format =
    formats.get(key) ?? new Intl.NumberFormat(locale, { style: "currency", currency, minimumFractionDigits: decimals });
  formats.set(key, format);
  return format.format(amount / 10 ** decimals);
}

export function sum(amounts: readonly number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}
