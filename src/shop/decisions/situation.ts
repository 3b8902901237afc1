import type { PresentOrder } from "../ledger.ts";
import { type Currency, decimalsOf, type Money } from "../money.ts";
import { limitIn, type Policy } from "../policy.ts";
import type { Customer } from "../records.ts";

/** All that a decision about one order may look at. */
export interface Situation {
  order: PresentOrder;
  customer: Customer | undefined;
  /** The order's. */
  currency: Currency;
  /** Of the policy's amounts, the catalogue's prices and gift cards. */
  shopCurrency: Currency;
  policy: Policy;
  now: number;
}

/** Why staff must approve a request that the rules allow. */
export type ApprovalReason =
  | "role_limit"
  | "order_limit"
  | "customer_limit"
  | "shop_limit"
  | "old_order"
  | "no_rate"
  | "delivery_date_unknown"
  | "shipment_unknown"
  | "may_be_on_its_way"
  | "warranty"
  | "claim_limit"
  | "free_shipping_lost"
  | "withdrawal_late"
  | "withdrawal_excluded"
  | "withdrawal_partly_shipped"
  | "withdrawal_replaced";

export type Doubt = { approval?: ApprovalReason };

export function isForeign({ currency, shopCurrency }: Pick<Situation, "currency" | "shopCurrency">): boolean {
  return currency !== shopCurrency;
}

/** Undefined if the owner has stated no rate for its currency. */
export function inShopCurrency(money: Money, { shopCurrency, policy }: Pick<Situation, "shopCurrency" | "policy">) {
  const { amount, currency = shopCurrency } = money;
  if (currency === shopCurrency) return amount;
  const rate = policy.currency_rates[currency];
  return rate === undefined ? undefined : limitIn(shopCurrency, (amount / 10 ** decimalsOf(currency)) * rate);
}

/** One of the policy's fees in the order's currency. With no rate it cannot be worked out, and is not charged. */
export function feeIn(situation: Situation, wholeUnits: number): number {
  const rate = isForeign(situation) ? situation.policy.currency_rates[situation.currency] : 1;
  return rate === undefined ? 0 : limitIn(situation.currency, wholeUnits / rate);
}
