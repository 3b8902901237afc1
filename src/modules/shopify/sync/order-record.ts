// One of Shopify's orders as the mirror keeps it. Nothing here reads or writes.
import type { OrderPatch } from "../../../import/source.ts";
import type { LedgerEntry } from "../../../shop/entry.ts";
import { sum } from "../../../shop/money.ts";
import type { OrderLine } from "../../../shop/records.ts";
import { NAME } from "../connection.ts";
import { type InShopMoney, minorUnits } from "../money.ts";
import type { LineNode, OrderNode } from "../queries.ts";
import { refundedWithoutReturn } from "../requests.ts";
import { addressOf, personOf } from "./customers.ts";
import { unitsOf } from "./lines.ts";
import { refundedElsewhere } from "./payments.ts";
import { deliveryTime, shipmentsOf, statusOf } from "./status.ts";

/** `id` is the order's name, unless it was placed in chat. `ours` are its entries in the ledger. */
export function orderRecord(id: string, node: OrderNode, lineNodes: LineNode[], ours: LedgerEntry[]): OrderPatch {
  const lines = linesOf(node, lineNodes, ours);
  const status = statusOf(node, lines.length > 0);
  return {
    id,
    alias: id === node.name ? undefined : node.name,
    asOf: Date.parse(node.updatedAt),
    ...(node.customer ? { buyer: personOf(node.customer) } : { customerId: null }),
    status,
    total: amountOf(node, node.totalPriceSet),
    shipping: amountOf(node, node.currentShippingPriceSet),
    paid: amountOf(node, node.totalReceivedSet),
    refunded: refundedElsewhere(node, ours),
    leavesOutRefundsBy: NAME,
    placedAt: Date.parse(node.processedAt),
    deliveredAt: status === "delivered" ? deliveryTime(node) : null,
    paymentRef: node.id,
    paymentMethod: null,
    address: addressOf(node.shippingAddress),
    parcels: shipmentsOf(node)
      .flatMap(({ trackingInfo }) => trackingInfo)
      .flatMap(({ number, company, url }) => (number ? { number, carrier: company, url } : [])),
    lines,
  };
}

export function amountOf({ currencyCode }: Pick<OrderNode, "currencyCode">, { shopMoney }: InShopMoney): number {
  return minorUnits(shopMoney.amount, currencyCode);
}

/**
 * Units that staff removed or refunded in Shopify are left out. Those that went through Guichet stay, as they would in
 * any other shop, since the ledger accounts for them.
 */
function linesOf(order: OrderNode, nodes: LineNode[], ours: LedgerEntry[]): OrderLine[] {
  const takeReturned = unitsOf(ours.flatMap(({ kind, goods = [] }) => (kind === "goods_received" ? goods : [])));
  const refunded = new Map(refundedWithoutReturn(ours).map(({ lineItemId, quantity }) => [lineItemId, quantity]));
  return nodes.flatMap((node) => {
    const removed = node.quantity - node.currentQuantity;
    const ourRefunds = Math.min(removed, refunded.get(node.id) ?? 0);
    const ourReturns = takeReturned(node, removed - ourRefunds);
    const quantity = order.cancelledAt ? node.quantity : node.currentQuantity + ourRefunds + ourReturns;
    if (quantity === 0) return [];

    const unitPrice = amountOf(order, node.originalUnitPriceSet);
    const discount = sum(node.discountAllocations.map((it) => amountOf(order, it.allocatedAmountSet)));
    const tax = order.taxesIncluded ? 0 : sum(node.taxLines.map((it) => amountOf(order, it.priceSet)));
    const cost = Math.floor((Math.max(0, node.quantity * unitPrice - discount + tax) * quantity) / node.quantity);
    return { sku: node.sku, name: node.name, quantity, unitPrice, cost };
  });
}
