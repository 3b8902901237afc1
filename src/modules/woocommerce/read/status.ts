// What an order's status means. Whatever WooCommerce leaves in doubt is `unknown`, which allows no change.
import { isUnshipped, type OrderStatus } from "../../../shop/records.ts";
import type { Statuses } from "../settings.ts";
import { META, type Order, type Refund } from "./order-schema.ts";
import { metaOf, minorUnits, text } from "./values.ts";

const USUAL: Statuses = {
  pending: "pending",
  "on-hold": "pending",
  failed: "pending",
  processing: "processing",
  completed: "shipped",
  cancelled: "cancelled",
};
const NOT_ORDERS = ["trash", "checkout-draft", "auto-draft", "draft"];

export function isOrder(status: unknown): boolean {
  return !NOT_ORDERS.includes(String(status));
}

/** Whether it comes from a plugin, so that only the owner can say what it means. */
export function isCustom(slug: string): boolean {
  return isOrder(slug) && slug !== "refunded" && !Object.hasOwn(USUAL, slug);
}

/** `left` is how much of the order its parcels hold. */
export function statusOf(order: Order, refunds: Refund[], left: "none" | "some" | "all", own: Statuses): OrderStatus {
  const meaningOf = (slug: string) => new Map(Object.entries({ ...USUAL, ...own })).get(slug);
  const status = order.status === "refunded" ? beforeRefund(order, refunds, meaningOf) : meaningOf(order.status);
  const isWaiting = status ? isUnshipped({ status }) : order.status === "refunded";
  if (left !== "none" && isWaiting) return left === "all" ? "shipped" : "partly_shipped";
  return status === undefined || (isWaiting && needsStaff(order)) ? "unknown" : status;
}

/** What was paid. WooCommerce keeps no such figure, only a date. */
export function paidOn(order: Order): number {
  const isCashStillDue = order.payment_method === "cod" && order.date_completed_gmt === null;
  if (order.date_paid_gmt === null || isCashStillDue) return 0;
  const noted = Number.parseInt(String(metaOf(order, META.paid)), 10);
  return Number.isNaN(noted) ? minorUnits(order.total, order.currency) : noted;
}

/** `refunded` takes the place of any status, so only other traces tell whether the goods left. */
function beforeRefund(order: Order, refunds: Refund[], meaningOf: (slug: string) => OrderStatus | undefined) {
  const last = refunds.at(-1);
  const noted = last && meaningOf(text.parse(metaOf(last, META.statusBefore)));
  if (noted && !isUnshipped({ status: noted })) return noted;
  if (order.date_completed_gmt !== null) return meaningOf("completed");
  return metaOf(order, META.cancelled) && !noted ? "cancelled" : undefined;
}

/** A payment that has failed since, as in a dispute, or a total that has moved away from what was paid. */
function needsStaff(order: Order): boolean {
  const paid = paidOn(order);
  return paid > 0 && (order.status === "failed" || paid !== minorUnits(order.total, order.currency));
}
