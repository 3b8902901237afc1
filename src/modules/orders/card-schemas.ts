import { z } from "@hono/zod-openapi";
import { orderSchema } from "../../server/record-schemas.ts";
import { REFUND_STATES, RETURN_STATES, SHIPMENT_STATES } from "../../shop/progress.ts";
import { TASK_KINDS } from "../../shop/records.ts";
import { ORDER_ACTIONS } from "../../shop/staff/request.ts";

const { id, alias, status, total, paid, placed_at, delivered_at, address, parcels } = orderSchema.shape;

const day = z.iso.date().optional();

const item = z.object({
  sku: z.string().describe("What actions call it: its SKU, or its name if it has none"),
  name: z.string().describe("With its variant's options"),
  quantity: z.int(),
  free: z.int().describe("How many have had no remedy, and are in no request that waits"),
  free_and_shipped: z.int(),
  has_variants: z.boolean(),
});

export const cardSchema = z
  .object({
    ...{ id, alias, status, total, paid, placed_at, delivered_at, address, parcels },
    customer_id: z.string(),
    currency: z.string(),
    expected_by: day,
    is_late: z.boolean(),
    refundable: z.string().describe("What is neither refunded, held nor replaced"),
    payment_method: z.string().nullable().describe("Its name, if the shop's files give one"),
    other_payment_methods: z.array(z.object({ id: z.string(), name: z.string() })).describe("The customer's"),
    items: z.array(item),
    refunds: z
      .array(z.object({ amount: z.string(), state: z.enum(REFUND_STATES), on: day }))
      .describe("All but those that are `paid` are held: for approval, for returned goods or for their payout"),
    returns: z.array(
      z.object({
        kind: z.enum(["return", "exchange", "withdrawal"]),
        items: z.string(),
        state: z.enum(RETURN_STATES),
        on: day,
      }),
    ),
    replacements: z.array(z.object({ items: z.string(), state: z.enum(SHIPMENT_STATES), on: day })),
    unconfirmed: z.enum(["cancellation", "address_change"]).nullable().describe("Asked for, and not confirmed yet"),
    tasks: z.array(z.object({ id: z.string(), kind: z.enum(TASK_KINDS) })).describe("Those that are open"),
    approvals: z.array(z.object({ id: z.string(), tool: z.string(), held: z.string() })).describe("Those that wait"),
    actions: z.array(z.enum(ORDER_ACTIONS)).describe("Those that could apply to it now"),
  })
  .openapi("StaffOrder");

export type Card = z.output<typeof cardSchema>;

export const productSchema = z
  .object({
    sku: z.string(),
    name: z.string().describe("With its variant's options"),
    price: z.string(),
    in_stock: z.int().nullable().describe("Null if the shop does not count it"),
  })
  .openapi("ProductChoice");
