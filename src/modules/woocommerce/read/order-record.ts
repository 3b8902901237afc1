// One of WooCommerce's orders as Guichet needs it. Nothing here reads or writes.
import type { PlatformLine, PlatformOrder, PlatformRefund } from "../../../platform/records.ts";
import { fraction } from "../../../shop/decisions/goods.ts";
import { sum } from "../../../shop/money.ts";
import type { Statuses } from "../settings.ts";
import { type Line, META, type Order, type Refund, withTax } from "./order-schema.ts";
import { paidOn, statusOf } from "./status.ts";
import type { Shipment } from "./tracking.ts";
import { addressIn, metaOf, minorUnits, nameIn, personIn, skuOf, text } from "./values.ts";

interface Beside {
  refunds: Refund[];
  shipments: Shipment[];
  parentSkus: Map<number, string>;
  statuses: Statuses;
}

export function orderRecord(order: Order, beside: Beside): PlatformOrder {
  const { currency, billing, customer_id: account, date_created_gmt: placedAt } = order;
  const { shipments, statuses } = beside;
  const lines = linesOf(order, beside);
  const refunds = beside.refunds.map((refund) => refundOf(refund, currency));
  const leftAt = [order.date_completed_gmt, ...shipments.map(({ at }) => at)].filter((at) => at !== null);
  return {
    ref: String(order.id),
    number: order.number,
    // Anyone may type any address at the checkout, so an account's is taken only from the account.
    customer: account
      ? { ref: String(account), name: personIn(billing), email: null }
      : { ref: null, name: personIn(billing), email: billing.email || null },
    status: statusOf(order, beside.refunds, howMuchLeft(lines, refunds, shipments), statuses),
    placedAt,
    updatedAt: order.date_modified_gmt ?? placedAt,
    // A plugin gives only the day, which can begin before the order was placed.
    shippedAt: leftAt.length > 0 || shipments.length > 0 ? Math.max(placedAt, ...leftAt) : null,
    currency,
    total: minorUnits(order.total, currency),
    shipping: minorUnits(sum(order.shipping_lines.map(withTax)), currency),
    paid: paidOn(order),
    address: addressIn(order.shipping),
    parcels: shipments.flatMap(({ parcel }) => parcel ?? []),
    lines,
    refunds,
    mark: text.parse(metaOf(order, META.mark)) || null,
    paymentLink: (order.needs_payment && order.date_paid_gmt === null && order.payment_url) || null,
    addedTax: order.prices_include_tax ? 0 : minorUnits(order.total_tax, currency),
  };
}

function linesOf(order: Order, { shipments, parentSkus }: Beside): PlatformLine[] {
  const money = (amount: number) => minorUnits(amount, order.currency);
  const goods = sum(order.line_items.map((line) => money(withTax(line))));
  // Plugins give discounts as negative fees, which the lines do not show.
  const discount = -money(sum(order.fee_lines.map(withTax).filter((fee) => fee < 0)));
  const units = shipments.every((it) => it.units) ? shipments.flatMap((it) => it.units ?? []) : undefined;
  return order.line_items.map((line) => {
    const listed = line.subtotal + (order.prices_include_tax ? line.subtotal_tax : 0);
    return {
      ref: String(line.id),
      sku: skuOn(line, parentSkus),
      name: nameIn(line.name),
      quantity: line.quantity,
      unitPrice: money(listed / (line.quantity || 1)),
      cost: fraction(money(withTax(line)), Math.max(0, goods - discount), goods),
      shipped: units && sum(units.filter((it) => it.item_id === line.id).map((it) => it.qty)),
    };
  });
}

function skuOn({ sku, product_id, variation_id }: Line, parentSkus: Map<number, string>): string | null {
  if (typeof sku !== "string" || product_id === 0) return null;
  // A parent that is in the trash is not listed, so there is no telling whose SKU this is.
  return variation_id ? skuOf(variation_id, sku, parentSkus.get(product_id) ?? sku) : skuOf(product_id, sku);
}

function refundOf(refund: Refund, currency: string): PlatformRefund {
  const items = refund.line_items.map((line) => ({
    line: String(metaOf(line, "_refunded_item_id")),
    quantity: Math.floor(Math.abs(line.quantity)),
  }));
  return {
    ref: String(refund.id),
    at: refund.date_created_gmt,
    amount: minorUnits(refund.amount, currency),
    status: refund.refunded_payment ? "paid" : "booked",
    note: refund.reason || null,
    items: items.filter(({ quantity }) => quantity > 0),
  };
}

/** A plugin's parcel does not say what it holds, so it counts as a part until staff complete the order. */
function howMuchLeft(lines: PlatformLine[], refunds: PlatformRefund[], shipments: Shipment[]) {
  if (shipments.length === 0) return "none";
  const refunded = refunds.flatMap(({ items = [] }) => items);
  const isDone = ({ ref, quantity, shipped }: PlatformLine) =>
    shipped !== undefined && shipped + sum(refunded.map((it) => (it.line === ref ? it.quantity : 0))) >= quantity;
  return lines.every(isDone) ? "all" : "some";
}
