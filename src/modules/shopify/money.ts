import { type Currency, decimalsOf } from "../../shop/money.ts";

export type Money = { amount: string };
export type InShopMoney = { shopMoney: Money };
/** `presentmentMoney` is in the currency that the customer paid. */
export type InBoth = InShopMoney & { presentmentMoney: Money };

/** Shopify writes `"1000.0"` for yen, and keeps decimals for a few currencies that have none. */
export function minorUnits(amount: string, currency: Currency): number {
  return Math.round(Number(amount) * 10 ** decimalsOf(currency));
}

/** `currency` is the one that the order has here: the shop's, or else the one that the customer paid. */
export function amountIn(currency: Currency, order: { currencyCode: string }, amounts: InBoth): number {
  const { amount } = currency === order.currencyCode ? amounts.shopMoney : amounts.presentmentMoney;
  return minorUnits(amount, currency);
}
