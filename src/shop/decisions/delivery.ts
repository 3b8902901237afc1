// Where the shop delivers, for how much and by when, and the time limits that run from delivery.

import { DAY_MS } from "../../base/time.ts";
import { countryCode } from "../countries.ts";
import type { Currency } from "../money.ts";
import { limitIn, type Policy } from "../policy.ts";
import type { Address, Order } from "../records.ts";

export function deliversTo({ delivery }: Policy, { country }: Address): boolean {
  return !delivery.countries || Object.hasOwn(delivery.countries, countryCode(country) ?? "");
}

/** In whole units, before any free shipping. */
export function listedFee(policy: Policy, address: Address | null): number {
  return countryRule(policy, address)?.fee ?? policy.orders.shipping_fee;
}

export function shipsFree({ orders }: Policy, goods: number, currency: Currency): boolean {
  return orders.free_shipping_from !== null && goods >= limitIn(currency, orders.free_shipping_from);
}

/** Undefined unless the order is still to arrive, has a date, and the owner has said how long delivery takes. */
export function expectedAt(order: Order, policy: Policy): number | undefined {
  const days = countryRule(policy, order.address)?.days ?? policy.delivery.days;
  const hasEnded = order.status === "delivered" || order.status === "cancelled" || order.deliveredAt !== null;
  // The clock starts only with the payment.
  const awaitsPayment = order.status === "pending" && order.paid < order.total;
  const leavesAt = departureOf(order, policy);
  if (hasEnded || awaitsPayment || order.status === "unknown" || days === undefined || leavesAt === undefined)
    return undefined;
  return leavesAt + days * DAY_MS;
}

/** When the parcel left, or else when it should. */
export function departureOf({ shippedAt, placedAt }: Order, { delivery }: Policy): number | undefined {
  return shippedAt ?? (placedAt === null ? undefined : placedAt + delivery.dispatch_days * DAY_MS);
}

/** A parcel is late once its expected day is over. */
export function isLate(order: Order, policy: Policy, now: number): boolean {
  return startOfDay(now) > (expectedAt(order, policy) ?? Number.POSITIVE_INFINITY);
}

/**
 * Whether no more than `days` have passed since delivery. Without that date, the window is still open if it would be so
 * for a parcel that arrived as it left, and otherwise nobody can tell.
 */
export function windowOf(order: Order, days: number | null, now: number): "open" | "closed" | "unknown" {
  if (days === null) return "open";
  const earliest = order.deliveredAt ?? order.shippedAt ?? order.placedAt;
  if (earliest !== null && now - earliest <= days * DAY_MS) return "open";
  return order.deliveredAt === null ? "unknown" : "closed";
}

export function startOfDay(time: number): number {
  return Math.floor(time / DAY_MS) * DAY_MS;
}

function countryRule({ delivery }: Policy, address: Address | null) {
  return address && delivery.countries ? delivery.countries[countryCode(address.country) ?? ""] : undefined;
}
