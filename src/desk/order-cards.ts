// An order's status card, which the chat shows beneath the model's reply.
import { z } from "zod";
import type { Message } from "../runtime/index.ts";
import { REFUND_STATES, RETURN_STATES, SHIPMENT_STATES } from "../shop/progress.ts";
import { ORDER_STATUSES } from "../shop/records.ts";

const decimal = z.string().regex(/^-?\d+(\.\d{1,4})?$/);
const parcelSchema = z.object({ number: z.string(), carrier: z.string().optional(), url: z.string().optional() });

const day = z.iso.date().optional();

/** It comes from the shop's files, and becomes a link on the shop's pages. */
const link = z
  .url({ protocol: /^https?$/, normalize: true })
  .optional()
  .catch(undefined);

export const orderCardSchema = z.object({
  order_id: z.string(),
  status: z.enum(ORDER_STATUSES),
  placed_on: day,
  shipped_on: day,
  delivered_on: day,
  expected_by: day.describe("Only while it is to arrive, and if the shop has stated its delivery times"),
  late: z.boolean().optional(),
  currency: z.string().regex(/^[A-Z]{3}$/),
  total: decimal,
  refunded: decimal.optional().describe("What has been paid back. Left out if nothing has"),
  refund_pending: decimal.optional(),
  cancellation_requested: z.boolean(),
  tracking: z.array(parcelSchema).describe("A parcel has a `url` only if it is an http or https address"),
  invoice_url: z.string().optional(),
  to_come: z
    .array(z.object({ name: z.string(), quantity: z.int() }))
    .optional()
    .describe("Of a part shipment"),
  refunds: z.array(z.object({ amount: decimal, state: z.enum(REFUND_STATES), on: day })).optional(),
  returns: z
    .array(
      z.object({
        kind: z.enum(["return", "exchange", "withdrawal"]),
        items: z.string().describe("Of one that is partly accepted, those that were"),
        state: z.enum(RETURN_STATES),
        on: day,
      }),
    )
    .optional(),
  replacements: z.array(z.object({ items: z.string(), state: z.enum(SHIPMENT_STATES), on: day })).optional(),
});
export type OrderCard = z.output<typeof orderCardSchema>;

const cardsSchema = z.array(orderCardSchema);

/** What a card needs of a result of `lookup_order`. Its other fields may be anything. */
const lookupSchema = orderCardSchema.omit({ cancellation_requested: true, to_come: true }).extend({
  requested_not_confirmed: z.unknown().optional(),
  tracking: z.array(parcelSchema.extend({ carrier: parcelSchema.shape.carrier.catch(undefined), url: link })).catch([]),
  invoice_url: link,
  lines: z.array(z.object({ name: z.string(), still_to_come: z.int().optional() })).catch([]),
});

/** A card for each order in results of `lookup_order`. Of an order that was read twice, the later reading counts. */
export function orderCardsFrom(outputs: readonly unknown[]): OrderCard[] {
  const orders = outputs.flatMap((output) => lookupSchema.safeParse(output).data ?? []);
  const cards = orders.map(({ requested_not_confirmed: requested, refunded, lines, ...order }) => {
    const toCome = lines.flatMap(({ name, still_to_come: quantity }) => (quantity ? { name, quantity } : []));
    return {
      ...order,
      refunded: Number(refunded) > 0 ? refunded : undefined,
      cancellation_requested: requested === "cancellation",
      to_come: toCome.length > 0 ? toCome : undefined,
    };
  });
  return [...new Map(cards.map((card) => [card.order_id, card])).values()];
}

export function orderCardsOf({ extra }: Message): OrderCard[] {
  const { orders } = Object(extra);
  return orders ? (cardsSchema.safeParse(orders).data ?? []) : [];
}
