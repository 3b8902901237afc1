// Where the policy delivers, for how much, and when it takes a parcel to be lost.
import type { Policy } from "../../../shop/policy.ts";
import { cents, DAY } from "../measures.ts";
import type { Bookkeeper } from "./books.ts";
import type { OrderBook } from "./order.ts";

export function allowCountry(keeper: Bookkeeper, country: string): void {
  const { countries } = keeper.policy.delivery;
  keeper.require(!countries || country in countries, "eligibility", `the shop does not deliver to ${country}`);
}

export function feeTo({ delivery, orders }: Policy, country: string): number {
  return cents(delivery.countries?.[country]?.fee ?? orders.shipping_fee);
}

export function shipsFree({ orders }: Policy, goods: number): boolean {
  return orders.free_shipping_from !== null && goods >= cents(orders.free_shipping_from);
}

export function lostAt({ problems, delivery }: Policy, order: OrderBook): number {
  const { wait_days = 10, wait_days_if_delivered = 2 } = problems.lost ?? {};
  if (order.deliveredAt !== null) return order.deliveredAt + wait_days_if_delivered * DAY;
  const leftAt = order.shippedAt ?? order.placedAt + delivery.dispatch_days * DAY;
  const onTheWay = delivery.countries?.[order.address.country]?.days ?? delivery.days ?? 0;
  return leftAt + (onTheWay + wait_days) * DAY;
}
