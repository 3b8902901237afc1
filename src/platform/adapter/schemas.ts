// What a platform's code returns is checked before it gets near the mirror or the money.
import { z } from "zod";
import { firstFault } from "../../base/errors.ts";
import { LIMITS } from "../../import/limits.ts";
import { GuichetError } from "../../runtime/index.ts";
import { MAX_AMOUNT } from "../../shop/money.ts";
import { ORDER_STATUSES } from "../../shop/records.ts";

const id = z
  .string()
  .max(LIMITS.idLength)
  .regex(/^\P{Cc}+$/u, "expected some text on one line");
const text = z.string();
const amount = z.int().min(0).max(MAX_AMOUNT);
const quantity = z.int().min(0).max(LIMITS.count);
/** The least is in 1973, which any time in seconds falls short of. */
const time = z.int().min(1e11, "expected milliseconds since 1970");
const currency = z.string().regex(/^[A-Z]{3}$/, "expected a code such as EUR");
const link = z.url({ protocol: /^https?$/ });
const address = z.object({ line1: text, line2: text, city: text, region: text, postalCode: text, country: text });
const items = z.array(z.object({ line: id, quantity }));

export const shopSchema = z.object({ id, currency });

export const pageSchema = z.object({ records: z.array(z.unknown()), next: text.nullable(), total: z.int().optional() });

export const refsSchema = z.array(z.object({ kind: z.enum(["product", "customer", "order"]), ref: id }));

export const productSchema = z.object({
  ref: id,
  variants: z.array(
    z.object({
      ref: id,
      sku: id,
      name: text,
      price: amount,
      stock: z.int().min(-LIMITS.count).max(LIMITS.count).nullable(),
      options: z.record(text, text).optional(),
      description: text.nullish(),
      categories: z.array(text).optional(),
      image: text.nullish(),
      url: text.nullish(),
    }),
  ),
});

export const customerSchema = z.object({ ref: id, name: text, email: text.nullable(), address: address.nullish() });

export const orderSchema = z.object({
  ref: id,
  number: id,
  customer: z.object({ ref: id.nullable(), name: text, email: text.max(LIMITS.idLength).nullable() }),
  status: z.enum(ORDER_STATUSES),
  placedAt: time,
  updatedAt: time,
  shippedAt: time.nullish(),
  deliveredAt: time.nullish(),
  currency,
  total: amount,
  shipping: amount,
  paid: amount,
  address: address.nullable(),
  parcels: z.array(z.object({ number: text, carrier: text.nullable(), url: text.nullable() })).optional(),
  lines: z.array(
    z.object({
      ref: id,
      sku: id.nullable(),
      name: text,
      quantity,
      unitPrice: amount,
      cost: amount,
      shipped: quantity.optional(),
    }),
  ),
  refunds: z.array(
    z.object({
      ref: id,
      at: time,
      amount,
      status: z.enum(["paid", "pending", "booked", "failed"]),
      note: text.nullable(),
      byCancellation: z.boolean().optional(),
      items: items.optional(),
    }),
  ),
  returns: z
    .array(
      z.object({
        ref: id,
        at: time,
        status: z.enum(["unfinished", "open", "received", "declined"]),
        receivedAt: time.nullish(),
        note: text.nullable(),
        items,
      }),
    )
    .optional(),
  isRefundedByHand: z.boolean().optional(),
  mark: text.nullish(),
  paymentLink: link.nullish(),
  addedTax: amount.optional(),
});

/** Returns the value itself, since a platform's own fields must survive. */
export function checked<Value>(schema: z.ZodType, value: Value, what: string): Value {
  const { error } = schema.safeParse(value);
  if (error) throw new GuichetError("bad_input", firstFault(what, error));
  return value;
}
