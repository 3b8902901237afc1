import type { Language } from "../runtime/index.ts";
import { isPending, type Payout } from "./decisions/payment.ts";
import type { Goods } from "./entry.ts";
import { type Currency, formatMoney, sum } from "./money.ts";
import type { Address, Customer } from "./records.ts";

/** How one customer's amounts and payment methods read in one language. */
export function wordingFor(language: Language, currency: Currency, customer: Customer | undefined) {
  const phrases = language.phrases.shop;
  const money = (amount: number) => formatMoney(amount, currency, language.code);
  function method(id: string | null | undefined): string {
    if (!id) return phrases.methods.original;
    const known = customer?.paymentMethods.find((candidate) => candidate.id === id);
    return known ? [phrases.methods[known.kind], known.label].filter(Boolean).join(" ") : id;
  }
  return {
    phrases,
    money,
    method,
    /** A sentence for the receipt of something else. */
    payout: (it: Payout) =>
      (it.pending ? phrases.money.requested : phrases.money.booked)(money(it.amount), method(it.method)),
    /** The receipt of a refund. */
    refund(order: string, payouts: readonly Payout[]): string {
      const receipt = isPending(payouts) ? phrases.refund.requested : phrases.refund.receipt;
      return receipt(order, money(sum(payouts.map(({ amount }) => amount))));
    },
  };
}

export type Wording = ReturnType<typeof wordingFor>;

export function addressText({ line1, line2, postalCode, city, region, country }: Address): string {
  return [line1, line2, `${postalCode} ${city}`.trim(), region, country].filter(Boolean).join(", ");
}

export function goodsText({ quantity, name, replacement }: Goods): string {
  return `${quantity} × ${name}${replacement ? ` → ${replacement.name}` : ""}`;
}
