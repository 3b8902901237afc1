// The shop file's records, as they are read. `write.ts` is the other direction.
import { z } from "zod";
import type { Currency } from "../../shop/money.ts";
import { type Address, ORDER_STATUSES, type OrderLine, UNRETURNABLE } from "../../shop/records.ts";
import type { CustomerPatch, OrderPatch, ProductPatch } from "../source.ts";
import { overlay } from "../staging/merge.ts";
import { BLANK_ADDRESS } from "../staging/parts.ts";
import { oneLine } from "../text.ts";
import {
  amount,
  because,
  count,
  currencyCode,
  id,
  integer,
  name,
  oneOf,
  optionalText,
  signedAmount,
  text,
  time,
} from "./values.ts";

const part = text
  .nullable()
  .transform((input) => oneLine(input ?? ""))
  .optional();

const addressParts = z
  .object({ line1: part, line2: part, city: part, region: part, postal_code: part, country: part })
  .transform(({ postal_code, ...rest }): Partial<Address> => ({ ...rest, postalCode: postal_code }));

export const addressSchema = addressParts.transform((parts) => overlay(BLANK_ADDRESS, parts));

/** An address with a street and a city replaces the old one. Anything less changes only the parts that it gives. */
const statedAddress = addressParts.nullable().transform((parts) => {
  if (parts === null) return { address: null };
  const isWhole = parts.line1 !== undefined && parts.city !== undefined;
  return isWhole ? { address: overlay(BLANK_ADDRESS, parts) } : { parts: { address: parts } };
});

export function customerSchema(currency: Currency) {
  const paymentMethod = z.object({
    id,
    kind: oneOf(["card", "paypal", "gift_card", "other"]),
    label: optionalText.default(null),
    balance: signedAmount(currency).nullable().default(null),
  });
  return z
    .object({
      id,
      name: optionalText.optional(),
      email: optionalText
        .refine((email) => (email?.length ?? 0) <= 254, because({ code: "email_too_long" }))
        .optional(),
      plan: optionalText.optional(),
      address: statedAddress.optional(),
      payment_methods: z.array(paymentMethod).optional(),
    })
    .transform(
      ({ name, address, payment_methods, ...rest }): CustomerPatch => ({
        ...rest,
        ...address,
        name: name ? oneLine(name) : undefined,
        paymentMethods: payment_methods,
      }),
    );
}

export function productSchema(currency: Currency) {
  return z
    .object({
      sku: id,
      name: name.optional(),
      price: amount(currency).optional(),
      stock: integer.nullish(),
      oversold: count.default(0),
      available: z.boolean().optional(),
      family: id.nullish(),
      options: z.record(z.string(), text).optional(),
      description: optionalText.optional(),
      listing: id.optional(),
      categories: z.array(name).nullish(),
      image: optionalText.optional(),
      url: optionalText.optional(),
    })
    .transform(
      ({ stock, oversold, ...rest }): ProductPatch => ({
        ...rest,
        stock: typeof stock === "number" ? stock - oversold : stock,
      }),
    );
}

export function lineSchema(currency: Currency) {
  const money = amount(currency);
  return z
    .object({
      sku: optionalText.default(null),
      name,
      quantity: count,
      unit_price: money,
      cost: money.nullable().default(null),
      unreturnable: oneOf(UNRETURNABLE).nullish(),
      shipped: count.nullish(),
    })
    .refine(({ quantity, shipped }) => (shipped ?? 0) <= quantity, {
      path: ["shipped"],
      ...because({ code: "above_quantity" }),
    })
    .transform(
      ({ unit_price, unreturnable, shipped, ...rest }): OrderLine => ({
        ...rest,
        unitPrice: unit_price,
        ...(unreturnable && { unreturnable }),
        ...(typeof shipped === "number" && { shipped }),
      }),
    );
}

/** `currency` is the one that the order's amounts are in, which the caller has found out first. */
export function orderSchema(currency: Currency) {
  const money = amount(currency);
  const parcel = z.object({ number: id, carrier: optionalText.default(null), url: optionalText.default(null) });
  return z
    .object({
      id,
      alias: id.optional(),
      customer_id: id.nullish(),
      status: oneOf(ORDER_STATUSES).optional(),
      currency: currencyCode.nullish(),
      total: money.optional(),
      shipping: money.optional(),
      paid: money.optional(),
      refunded: money.optional(),
      over_refunded: money.default(0),
      paid_in_both: money.default(0),
      placed_at: time.nullish(),
      shipped_at: time.nullish(),
      delivered_at: time.nullish(),
      invoice_url: optionalText.optional(),
      payment_ref: optionalText.optional(),
      payment_method: id.nullish(),
      address: statedAddress.optional(),
      parcels: z.array(parcel).optional(),
      lines: z.array(lineSchema(currency)).optional(),
    })
    .refine(({ paid, refunded = 0 }) => paid === undefined || refunded <= paid, {
      path: ["refunded"],
      ...because({ code: "above_paid" }),
    })
    .transform(
      (order): OrderPatch => ({
        id: order.id,
        alias: order.alias,
        customerId: order.customer_id,
        status: order.status,
        currency: order.currency === undefined ? undefined : currency,
        total: order.total,
        shipping: order.shipping,
        paid: order.paid === undefined ? undefined : order.paid + order.paid_in_both,
        refunded: order.refunded === undefined ? undefined : order.refunded + order.over_refunded,
        placedAt: order.placed_at,
        shippedAt: order.shipped_at,
        deliveredAt: order.delivered_at,
        invoiceUrl: order.invoice_url,
        paymentRef: order.payment_ref,
        paymentMethod: order.payment_method,
        ...order.address,
        parcels: order.parcels,
        lines: order.lines,
      }),
    );
}
