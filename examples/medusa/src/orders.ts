// Turns a Medusa order into Guichet's.
import type { PlatformOrder } from "guichet/desk";
import { nameOf } from "./customers.ts";
import { sum, toMinor } from "./money.ts";
import type { Item, Order, Return } from "./order-fields.ts";
import { capturedOf, isManual, paymentsOf, refundsOf } from "./payments.ts";

/** The changes need more of an order than Guichet does, so it carries Medusa's own along. */
export type MedusaOrder = PlatformOrder & { source: Order };

const RETURN_STATUSES = {
  open: "unfinished",
  requested: "open",
  partially_received: "open",
  received: "received",
  canceled: "declined",
} as const satisfies Record<Return["status"], string>;

export function toOrder(order: Order): MedusaOrder {
  const minor = (amount: number) => toMinor(amount, order.currency_code);
  const { customer, shipping_address: address } = order;
  // Medusa gives the lines in no fixed order.
  const items = order.items.filter(({ quantity }) => quantity > 0).sort((a, b) => a.id.localeCompare(b.id));
  const shipping = sum(order.shipping_methods.filter(({ detail }) => !detail.return_id).map(({ total }) => total));
  const parcels = order.fulfillments.filter(({ canceled_at }) => !canceled_at);
  const status = statusOf(order, items);

  return {
    source: order,
    ref: order.id,
    number: `${order.display_id}`,
    customer: { ref: customer?.has_account ? customer.id : null, name: nameOf(address), email: order.email },
    status,
    placedAt: Date.parse(order.created_at),
    updatedAt: Math.max(...[order, ...order.payment_collections].map(({ updated_at }) => Date.parse(updated_at))),
    shippedAt: latest(parcels.map(({ shipped_at }) => shipped_at)),
    deliveredAt: status === "delivered" ? latest(parcels.map(({ delivered_at }) => delivered_at)) : null,
    currency: order.currency_code.toUpperCase(),
    // Medusa's own total falls with each refund and return.
    total: minor(sum(items.map(costAsSold)) + shipping),
    shipping: minor(shipping),
    paid: minor(sum(paymentsOf(order).map(capturedOf))),
    address: address && {
      line1: address.address_1 ?? "",
      line2: address.address_2 ?? "",
      city: address.city ?? "",
      region: address.province ?? "",
      postalCode: address.postal_code ?? "",
      country: address.country_code?.toUpperCase() ?? "",
    },
    parcels: parcels
      .flatMap(({ labels }) => labels)
      .map((label) => ({ number: label.tracking_number, carrier: null, url: label.tracking_url })),
    lines: items.map((item) => ({
      ref: item.id,
      sku: item.variant_sku || item.variant_id,
      name: item.title,
      quantity: item.quantity,
      unitPrice: minor(item.unit_price),
      cost: minor(costAsSold(item)),
      shipped: unitsGone(item),
    })),
    isRefundedByHand: paymentsOf(order).length > 0 && paymentsOf(order).every(isManual),
    refunds: paymentsOf(order).flatMap((payment) => refundsOf(order, payment)),
    returns: order.returns.map(({ id, created_at, received_at, status, metadata, items }) => ({
      ref: id,
      at: Date.parse(created_at),
      status: RETURN_STATUSES[status],
      receivedAt: latest([received_at]),
      note: metadata?.guichet ?? null,
      items: items.map(({ item_id, quantity }) => ({ line: item_id, quantity })),
    })),
  };
}

/** Medusa's own status stays `pending` however far the goods have got. */
function statusOf({ status }: Order, items: Item[]): PlatformOrder["status"] {
  if (status === "canceled") return "cancelled";
  if (status === "requires_action" || items.length === 0) return "unknown";
  if (items.every((item) => item.detail.delivered_quantity >= item.quantity)) return "delivered";
  if (items.every((item) => unitsGone(item) >= item.quantity)) return "shipped";
  if (items.some((item) => unitsGone(item) > 0)) return "partly_shipped";
  // Staff have completed or archived it, and nothing says what became of the goods.
  if (status !== "pending") return "unknown";
  return items.some((item) => item.detail.fulfilled_quantity > 0) ? "processing" : "pending";
}

const costAsSold = (item: Item) => item.total + item.return_received_total + item.return_dismissed_total;

/** Goods that are collected are delivered without being shipped. */
const unitsGone = ({ detail }: Item) => Math.max(detail.shipped_quantity, detail.delivered_quantity);

function latest(times: (string | null)[]): number | null {
  const known = times.flatMap((time) => (time ? Date.parse(time) : []));
  return known.length > 0 ? Math.max(...known) : null;
}
