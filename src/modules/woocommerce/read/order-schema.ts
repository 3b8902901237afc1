// An order and its refunds as WooCommerce gives them, and the meta that Guichet keeps on them.
import { z } from "zod";
import { addressSchema, figure, metaSchema, text, time } from "./values.ts";

/** Neither a customer nor WooCommerce's own screens can write a key that starts with an underscore. */
export const META = {
  mark: "_guichet_mark",
  /** On an order that Guichet cancelled. A full refund hides that under the status `refunded`. */
  cancelled: "_guichet_cancelled",
  /** On a paid order whose address Guichet changed: its total until then, in minor units. */
  paid: "_guichet_paid",
  /** On a refund of Guichet's: the status that its order had. */
  statusBefore: "_guichet_order_status",
};

/** Totals are before tax. */
const itemSchema = z.object({
  id: z.int(),
  total: figure,
  total_tax: figure,
  taxes: z.array(z.object({ id: z.int(), total: figure })),
});
export type Item = z.output<typeof itemSchema>;

const lineSchema = itemSchema.extend({
  name: text,
  product_id: z.int(),
  variation_id: z.int(),
  /** Today's. It is null once the product is deleted. */
  sku: z.string().nullish(),
  quantity: z.int(),
  /** Before discounts. */
  subtotal: figure,
  subtotal_tax: figure,
  meta_data: metaSchema,
});
export type Line = z.output<typeof lineSchema>;

export const orderSchema = z.object({
  id: z.int(),
  number: z.union([z.string(), z.int()]).transform(String),
  status: z.string(),
  currency: z.string(),
  prices_include_tax: z.boolean(),
  date_created_gmt: time,
  date_modified_gmt: time.nullable(),
  date_paid_gmt: time.nullable(),
  date_completed_gmt: time.nullable(),
  total: figure,
  total_tax: figure,
  customer_id: z.int(),
  billing: addressSchema.extend({ email: text }),
  shipping: addressSchema,
  payment_method: text,
  payment_method_title: text,
  transaction_id: text,
  payment_url: text,
  needs_payment: z.boolean().default(false),
  line_items: z.array(lineSchema),
  shipping_lines: z.array(itemSchema.extend({ method_id: text, method_title: text })),
  fee_lines: z.array(itemSchema),
  tax_lines: z.array(z.object({ rate_id: z.int(), rate_percent: figure.catch(0) })),
  /** These do not say whether they were paid. */
  refunds: z.array(z.unknown()),
  meta_data: metaSchema,
});
export type Order = z.output<typeof orderSchema>;

export const refundSchema = z.object({
  id: z.int(),
  date_created_gmt: time,
  amount: figure,
  reason: text,
  refunded_payment: z.boolean().catch(false),
  /** Their quantities are negative. */
  line_items: z.array(z.object({ quantity: z.number(), meta_data: metaSchema })),
  meta_data: metaSchema,
});
export type Refund = z.output<typeof refundSchema>;

export function withTax({ total, total_tax }: Item): number {
  return total + total_tax;
}
