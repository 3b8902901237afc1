import type { LedgerEntry } from "../entry.ts";
import { type PresentOrder, valuesOf } from "../ledger.ts";
import { sum } from "../money.ts";
import type { Destinations } from "../policy.ts";
import type { PaymentMethod } from "../records.ts";
import { isForeign, type Situation } from "./situation.ts";

/** Money on one of the customer's payment methods. Null is the way they paid, when the shop's files do not name it. */
export type Share = { method: string | null; amount: number };

/** It is `pending` if a payment service is to pay it, and not staff. */
export type Payout = Share & { pending: boolean };

export function isPending(payouts: readonly Payout[]): boolean {
  return payouts.some(({ pending }) => pending);
}

/** Splits what goes back among the methods that paid, so that none gets more than is left of what it gave. */
export function sharesOf(order: PresentOrder, amount: number): Share[] {
  const [first = order.paymentMethod] = valuesOf("paymentMethod", order.entries);
  const others = new Set(order.entries.flatMap(({ method }) => (method && method !== first ? method : [])));
  let left = amount;
  const shares = [...others].map((method) => {
    const moves = order.entries.filter((entry) => entry.method === method);
    const share = Math.max(0, Math.min(left, sum(moves.map((entry) => entry.charged - entry.refunded))));
    left -= share;
    return { method, amount: share };
  });
  return [{ method: first, amount: left }, ...shares].filter((share) => share.amount > 0);
}

/** The latest payment, of those that a service took on that method, with enough left for this refund. */
export function paymentFor(order: PresentOrder, { method, refunded, balances }: LedgerEntry): string | undefined {
  const [first = order.paymentMethod] = valuesOf("paymentMethod", order.entries);
  if (balances.length > 0 || (method ?? null) !== first) return undefined;
  const booked = order.entries.filter(({ kind }) => kind === "payment");
  const original = { paymentRef: order.paymentRef, charged: order.paid - sum(booked.map(({ charged }) => charged)) };
  const sentBack = (ref: string) => sum(order.entries.map((entry) => (entry.paymentRef === ref ? entry.refunded : 0)));
  const payment = [original, ...booked].findLast(
    ({ paymentRef: ref, charged }) => ref && charged - sentBack(ref) >= refunded,
  );
  return payment?.paymentRef ?? undefined;
}

export type MethodRefusal =
  "unknown_payment_method" | "gift_card_insufficient" | "refund_method_not_allowed" | "other_currency";

/** The method that pays a positive `difference` or gets a negative one: the one asked for, or else the order's. */
export function chooseMethod(
  situation: Situation,
  asked: string | undefined,
  difference: number,
  destinations: Destinations,
): Pick<Share, "method"> | MethodRefusal {
  const { order, customer } = situation;
  const method = asked ?? order.paymentMethod;
  const isOriginal = method === order.paymentMethod;
  const owned = customer?.paymentMethods.find(({ id }) => id === method);
  if (!owned && !isOriginal) return "unknown_payment_method";
  // A gift card's balance is in the shop's currency.
  const needsBalance = owned?.kind === "gift_card" && (difference > 0 || !isOriginal);
  if (needsBalance && isForeign(situation)) return "other_currency";
  if (difference > 0) return covers(owned, difference) ? { method } : "gift_card_insufficient";
  const takesRefunds =
    isOriginal || destinations === "any" || (destinations === "original_or_gift_card" && owned?.kind === "gift_card");
  return takesRefunds || difference === 0 ? { method } : "refund_method_not_allowed";
}

export function covers(method: PaymentMethod | undefined, amount: number): boolean {
  return method?.kind !== "gift_card" || (method.balance ?? 0) >= amount;
}
