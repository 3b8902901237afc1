// A record as a flat list of texts, so that two versions of it can be compared field by field.
import { iso } from "../../base/time.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import { type Currency, toDecimal } from "../../shop/money.ts";
import type { Address } from "../../shop/records.ts";
import type { Records } from "../mirror.ts";

export type Sampled = Records & { ledger: LedgerEntry };

export const FIELDS = [
  ...(["name", "email", "plan", "address", "payment_method", "balance"] as const),
  ...(["price", "stock", "available", "family", "option", "categories", "description"] as const),
  ...(["image", "url", "listing"] as const),
  ...(["customer_id", "alias", "status", "currency", "total", "shipping", "paid", "refunded"] as const),
  ...(["placed_at", "shipped_at", "delivered_at", "invoice_url", "payment_ref", "tracking"] as const),
  ...(["line", "line_total", "shipped", "unreturnable"] as const),
  ...(["order_id", "at"] as const),
] as const;

/** `of` tells apart the fields that a record has several times: it names the line, the option or the gift card. */
export type FieldValue = [field: (typeof FIELDS)[number], value: string | number | null | undefined, of?: string];

type Flattener<Of> = (record: Of, currency: Currency) => FieldValue[];

export const FIELDS_OF: { [Kind in keyof Sampled]: Flattener<Sampled[Kind]> } = {
  customers: ({ name, email, plan, address, paymentMethods }, currency) => [
    ["name", name],
    ["email", email],
    ["plan", plan],
    ["address", onOneLine(address)],
    ...paymentMethods.flatMap(({ id, kind, label, balance }): FieldValue[] => [
      ["payment_method", label ?? kind, id],
      ["balance", balance === null ? null : toDecimal(balance, currency), id],
    ]),
  ],

  products: (product, currency) => [
    ["name", product.name],
    ["price", toDecimal(product.price, currency)],
    ["stock", product.stock],
    ["available", String(product.available)],
    ["family", product.family],
    ...Object.entries(product.options).map(([name, value]): FieldValue => ["option", value, name]),
    ["categories", product.categories?.join(", ")],
    ["description", product.description],
    ["image", product.image],
    ["url", product.url],
    ["listing", product.listing],
  ],

  orders: (order, currency) => [
    ["customer_id", order.customerId],
    ["alias", order.alias],
    ["status", order.status],
    ["currency", order.currency],
    ...(["total", "shipping", "paid", "refunded"] as const).map(
      (it): FieldValue => [it, toDecimal(order[it], currency)],
    ),
    ["placed_at", timeOf(order.placedAt)],
    ["shipped_at", timeOf(order.shippedAt)],
    ["delivered_at", timeOf(order.deliveredAt)],
    ["address", onOneLine(order.address)],
    ["tracking", order.parcels.map(({ carrier, number, url }) => joined([carrier, number, url], " ")).join(", ")],
    ["invoice_url", order.invoiceUrl],
    ["payment_ref", order.paymentRef],
    ["payment_method", order.paymentMethod],
    ...order.lines.flatMap(({ sku, name, quantity, unitPrice, cost, shipped, unreturnable }): FieldValue[] => {
      const item = sku && sku !== name ? `${name} (${sku})` : name;
      return [
        ["line", `${quantity} × ${toDecimal(unitPrice, currency)}`, item],
        ["line_total", cost === null ? null : toDecimal(cost, currency), item],
        ["shipped", shipped, item],
        ["unreturnable", unreturnable, item],
      ];
    }),
  ],

  ledger: ({ at, orderId, customerId, charged, refunded }, currency) => [
    ["at", iso(at)],
    ["order_id", orderId],
    ["customer_id", customerId],
    ["paid", toDecimal(charged, currency)],
    ["refunded", toDecimal(refunded, currency)],
  ],
};

function timeOf(at: number | null | undefined): string | undefined {
  return typeof at === "number" ? iso(at) : undefined;
}

function onOneLine(address: Address | null): string | undefined {
  if (!address) return undefined;
  const { line1, line2, postalCode, city, region, country } = address;
  return joined([line1, line2, joined([postalCode, city], " "), region, country], ", ");
}

function joined(parts: (string | null)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}
