// Stripe's minor units are not always ISO's: https://docs.stripe.com/currencies
import { type Currency, decimalsOf } from "../../shop/money.ts";

// ISK and UGX have no decimals either, but Stripe takes them with two.
const NO_DECIMALS = new Set("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(" "));
const THREE_DECIMALS = new Set("BHD JOD KWD OMR TND".split(" "));

function stripeDecimals(currency: Currency): number {
  if (NO_DECIMALS.has(currency)) return 0;
  return THREE_DECIMALS.has(currency) ? 3 : 2;
}

/** Undefined for an amount that is finer than Stripe takes. Nothing is rounded: staff handle it instead. */
export function toStripe(amount: number, currency: Currency): number | undefined {
  const scaled = (amount * 10 ** stripeDecimals(currency)) / 10 ** decimalsOf(currency);
  return scaled % (THREE_DECIMALS.has(currency) ? 10 : 1) === 0 ? scaled : undefined;
}

export function fromStripe(amount: number, currency: Currency): number {
  return Math.round((amount * 10 ** decimalsOf(currency)) / 10 ** stripeDecimals(currency));
}
