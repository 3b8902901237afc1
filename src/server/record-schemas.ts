// Customers, orders and tickets as staff's routes give them, which is how the shop file writes them.
import { z } from "@hono/zod-openapi";
import { ORDER_STATUSES, UNRETURNABLE } from "../shop/records.ts";
import { time } from "./fields.ts";

const address = z.object({
  line1: z.string(),
  line2: z.string(),
  city: z.string(),
  region: z.string(),
  postal_code: z.string(),
  country: z.string(),
});

const paymentMethod = z.object({
  id: z.string(),
  kind: z.enum(["card", "paypal", "gift_card", "other"]),
  label: z.string().nullable(),
  balance: z.string().nullable().describe("Only a gift card has one"),
});

export const customerSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string().nullable(),
  plan: z.string().nullable(),
  address: address.nullable(),
  payment_methods: z.array(paymentMethod),
});

const line = z.object({
  sku: z.string().nullable(),
  name: z.string(),
  quantity: z.int(),
  unit_price: z.string(),
  cost: z.string().nullable().describe("Of the whole line, after discount and with tax"),
  unreturnable: z.enum(UNRETURNABLE).optional(),
  shipped: z.int().optional().describe("How many of its units have left, if the shop says"),
});

export const orderSchema = z
  .object({
    id: z.string(),
    alias: z.string().optional().describe("The number that the shop's own system gave to an order placed in chat"),
    customer_id: z.string().nullable(),
    status: z.enum(ORDER_STATUSES),
    currency: z.string().optional().describe("Of its amounts, if that is not the shop's"),
    total: z.string(),
    shipping: z.string(),
    paid: z.string(),
    refunded: z.string(),
    placed_at: time.nullable(),
    shipped_at: time.optional(),
    delivered_at: time.nullable(),
    invoice_url: z.string().optional(),
    payment_ref: z.string().nullable(),
    payment_method: z.string().nullable(),
    address: address.nullable(),
    parcels: z.array(z.object({ number: z.string(), carrier: z.string().nullable(), url: z.string().nullable() })),
    lines: z.array(line),
  })
  .openapi("Order");

export const ticketSchema = z
  .object({
    id: z.string(),
    conversation_id: z.string(),
    customer_id: z.string().nullable(),
    reason: z.string(),
    status: z.enum(["open", "resolved"]),
    opened_at: time.nullable(),
  })
  .openapi("Ticket");

export const profileSchema = z.object({ customer: customerSchema.nullable(), orders: z.array(orderSchema) });
