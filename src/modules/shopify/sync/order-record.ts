// One of Shopify's orders as the mirror keeps it. Nothing here reads or writes.
import type { OrderPatch } from "../../../import/source.ts";
import type { Counted } from "../../../platform/sync/units.ts";
import type { LedgerEntry } from "../../../shop/entry.ts";
import { type Currency, sum } from "../../../shop/money.ts";
import type { OrderLine, OrderStatus } from "../../../shop/records.ts";
import { NAME } from "../connection.ts";
import { amountIn, type InBoth } from "../money.ts";
import type { LineNode, OrderNode } from "../queries.ts";
import { addressOf, personOf } from "./customers.ts";
import { refundedElsewhere } from "./payments.ts";
import { deliveryTime, shipmentsOf, shippingTime, statusOf } from "./status.ts";

interface Reading {
  /** The order's name, unless it was placed in chat. */
  id: string;
  currency: Currency;
  lines: Counted<LineNode>[];
  /** Its entries in the ledger. */
  ours: LedgerEntry[];
}

export function orderRecord(node: OrderNode, { id, currency, lines: all, ours }: Reading): OrderPatch {
  const lines = all.filter(({ quantity }) => quantity > 0);
  const status = statusOf(node, lines.length > 0);
  const amount = (amounts: InBoth) => amountIn(currency, node, amounts);
  return {
    id,
    alias: id === node.name ? undefined : node.name,
    asOf: Date.parse(node.updatedAt),
    ...(node.customer ? { buyer: personOf(node.customer) } : { customerId: null }),
    status,
    currency,
    total: amount(node.totalPriceSet),
    shipping: amount(node.currentShippingPriceSet),
    paid: amount(node.totalReceivedSet),
    refunded: refundedElsewhere(node, ours, currency),
    leavesOutRefundsBy: NAME,
    placedAt: Date.parse(node.processedAt),
    shippedAt: shippingTime(node),
    deliveredAt: status === "delivered" ? deliveryTime(node) : null,
    paymentRef: node.id,
    paymentMethod: null,
    address: addressOf(node.shippingAddress),
    parcels: shipmentsOf(node)
      .flatMap(({ trackingInfo }) => trackingInfo)
      .flatMap(({ number, company, url }) => (number ? { number, carrier: company, url } : [])),
    lines: lines.map((line) => lineRecord(node, line, status, currency)),
  };
}

function lineRecord(order: OrderNode, counted: Counted<LineNode>, status: OrderStatus, currency: Currency): OrderLine {
  const { line: node, quantity, unshipped } = counted;
  const amount = (amounts: InBoth) => amountIn(currency, order, amounts);
  const unitPrice = amount(node.originalUnitPriceSet);
  const discount = sum(node.discountAllocations.map((it) => amount(it.allocatedAmountSet)));
  const tax = order.taxesIncluded ? 0 : sum(node.taxLines.map((it) => amount(it.priceSet)));
  const cost = Math.floor((Math.max(0, node.quantity * unitPrice - discount + tax) * quantity) / node.quantity);
  const record = { sku: node.sku, name: node.name, quantity, unitPrice, cost };
  return status === "partly_shipped" && unshipped > 0 ? { ...record, shipped: quantity - unshipped } : record;
}
