// The shop file's records, as they are written. `read.ts` is the other direction.

import { iso, isoOrNull } from "../../base/time.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import { paidInBoth, presentOrder, totalOf } from "../../shop/ledger.ts";
import { type Currency, toDecimal } from "../../shop/money.ts";
import type { Address, Customer, Order, OrderLine, Product, Ticket } from "../../shop/records.ts";
import type { MirroredOrder } from "../mirror.ts";

export function writeCustomer({ id, name, email, plan, address, paymentMethods }: Customer, currency: Currency) {
  const methods = paymentMethods.map(({ id, kind, label, balance }) => ({
    id,
    kind,
    label,
    balance: balance === null ? null : toDecimal(balance, currency),
  }));
  return { id, name, email, plan, address: writeAddress(address), payment_methods: methods };
}

/** Stock is never shown below zero. `oversold` keeps what that hides, so that importing the export loses nothing. */
export function writeProduct(product: Product, stockChange: number, currency: Currency) {
  const { sku, name, price, available, family, options, description, listing, categories, image, url } = product;
  const left = (product.stock ?? Number.POSITIVE_INFINITY) + stockChange;
  return {
    sku,
    name,
    price: toDecimal(price, currency),
    stock: product.stock === null ? null : Math.max(0, left),
    oversold: left < 0 ? -left : undefined,
    available,
    family,
    options,
    description,
    listing,
    categories,
    image,
    url,
  };
}

/**
 * Likewise `refunded` never passes `paid`, and `over_refunded` keeps the rest while staff look into it.
 * `paid_in_both` is what the shop's files and the ledger both hold, and `paid` counts once.
 */
export function writePresentOrder(mirrored: MirroredOrder, entries: LedgerEntry[], shopCurrency: Currency) {
  const { currency = shopCurrency } = mirrored;
  const order = presentOrder(mirrored, entries);
  const ifAny = (amount: number) => (amount > 0 ? toDecimal(amount, currency) : undefined);
  return {
    ...writeOrder(order, shopCurrency),
    ...(mirrored.isCurrencyNamed && { currency }),
    over_refunded: ifAny(mirrored.refunded + totalOf(entries, "refunded") - order.refunded),
    paid_in_both: ifAny(paidInBoth(mirrored, order.entries)),
  };
}

export function writeOrder(order: Order, shopCurrency: Currency) {
  const { currency = shopCurrency } = order;
  const money = (amount: number) => toDecimal(amount, currency);
  return {
    id: order.id,
    ...(order.alias !== undefined && { alias: order.alias }),
    customer_id: order.customerId,
    status: order.status,
    ...(order.currency !== undefined && { currency }),
    total: money(order.total),
    shipping: money(order.shipping),
    paid: money(order.paid),
    refunded: money(order.refunded),
    placed_at: isoOrNull(order.placedAt),
    ...(order.shippedAt !== undefined && { shipped_at: iso(order.shippedAt) }),
    delivered_at: isoOrNull(order.deliveredAt),
    ...(order.invoiceUrl !== undefined && { invoice_url: order.invoiceUrl }),
    payment_ref: order.paymentRef,
    payment_method: order.paymentMethod,
    address: writeAddress(order.address),
    parcels: order.parcels.map(({ number, carrier, url }) => ({ number, carrier, url })),
    lines: order.lines.map((line) => writeLine(line, currency)),
  };
}

export function writeLine(
  { sku, name, quantity, unitPrice, cost, unreturnable, shipped }: OrderLine,
  currency: Currency,
) {
  const money = (amount: number) => toDecimal(amount, currency);
  return {
    sku,
    name,
    quantity,
    unit_price: money(unitPrice),
    cost: cost === null ? null : money(cost),
    unreturnable,
    shipped,
  };
}

export function writeTicket({ id, conversationId, customerId, reason, status, openedAt }: Ticket) {
  return {
    id,
    conversation_id: conversationId,
    customer_id: customerId,
    reason,
    status,
    opened_at: isoOrNull(openedAt),
  };
}

export function writeAddress(address: Address | null) {
  if (!address) return null;
  const { line1, line2, city, region, postalCode, country } = address;
  return { line1, line2, city, region, postal_code: postalCode, country };
}
