// Where an order stands, which decides whether it can still be cancelled, or can be refunded and returned.
import type { OrderStatus } from "../../../shop/records.ts";
import type { FulfilmentStatus, OrderNode } from "../queries.ts";

/** What each status means for an order of which no parcel has left. */
const BEFORE_ANY_PARCEL: Record<FulfilmentStatus, OrderStatus> = {
  UNFULFILLED: "pending",
  OPEN: "pending",
  RESTOCKED: "pending",
  ON_HOLD: "pending",
  SCHEDULED: "pending",
  REQUEST_DECLINED: "pending",
  IN_PROGRESS: "processing",
  PENDING_FULFILLMENT: "processing",
  PARTIALLY_FULFILLED: "partly_shipped",
  FULFILLED: "shipped",
  // There is nothing to send, as with a service or a tip, so the order will never move on.
  FULFILLMENT_NOT_REQUIRED: "delivered",
};

/** `hasItems` is false once staff have removed every item from the order. */
export function statusOf(order: OrderNode, hasItems = order.lineItems.nodes.some(isOnOrder)): OrderStatus {
  if (order.cancelledAt) return "cancelled";
  const status = order.displayFulfillmentStatus;
  const needsNoFulfilment = status === "FULFILLMENT_NOT_REQUIRED";
  const shipments = shipmentsOf(order);
  if (shipments.length === 0) return needsNoFulfilment && !hasItems ? "cancelled" : BEFORE_ANY_PARCEL[status];
  // A status such as ON_HOLD or SCHEDULED speaks only of the items that have not left.
  if (status !== "FULFILLED" && !needsNoFulfilment) return "partly_shipped";
  return shipments.every(({ deliveredAt }) => deliveredAt) ? "delivered" : "shipped";
}

/** For an order that is delivered: when its last parcel came, or when it was placed if it had none. */
export function deliveryTime(order: OrderNode): number {
  const times = shipmentsOf(order).map(({ deliveredAt }) => Date.parse(deliveredAt ?? ""));
  return times.length > 0 ? Math.max(...times) : Date.parse(order.processedAt);
}

/** When its latest parcel left. */
export function shippingTime(order: OrderNode): number | null {
  const times = shipmentsOf(order).map(({ createdAt }) => Date.parse(createdAt));
  return times.length > 0 ? Math.max(...times) : null;
}

export function shipmentsOf({ fulfillments }: OrderNode): OrderNode["fulfillments"] {
  return fulfillments.filter(({ status }) => status === "SUCCESS");
}

function isOnOrder({ currentQuantity }: { currentQuantity: number }): boolean {
  return currentQuantity > 0;
}
