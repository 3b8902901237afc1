// An order's status card, which the chat shows beneath the model's reply.
import { z } from "zod";
import type { Message } from "../runtime/index.ts";
import { ORDER_STATUSES } from "../shop/records.ts";

const decimal = z.string().regex(/^-?\d+(\.\d{1,4})?$/);
const parcelSchema = z.object({ number: z.string(), carrier: z.string().optional(), url: z.string().optional() });

export const orderCardSchema = z.object({
  order_id: z.string(),
  status: z.enum(ORDER_STATUSES),
  placed_on: z.iso.date().optional(),
  currency: z.string().regex(/^[A-Z]{3}$/),
  total: decimal,
  refunded: decimal.optional().describe("Left out if nothing is"),
  refund_pending: decimal.optional(),
  cancellation_requested: z.boolean(),
  tracking: z.array(parcelSchema).describe("A parcel has a `url` only if it is an http or https address"),
});
export type OrderCard = z.output<typeof orderCardSchema>;

/** What a card needs of a result of `lookup_order`. Its other fields may be anything. */
const lookupSchema = orderCardSchema.omit({ cancellation_requested: true }).extend({
  requested_not_confirmed: z.unknown().optional(),
  tracking: z
    .array(
      parcelSchema.extend({
        carrier: parcelSchema.shape.carrier.catch(undefined),
        // It comes from the shop's files, and becomes a link on the shop's pages.
        url: z
          .url({ protocol: /^https?$/, normalize: true })
          .optional()
          .catch(undefined),
      }),
    )
    .catch([]),
});

/** A card for each order in results of `lookup_order`. Of an order that was read twice, the later reading counts. */
export function orderCardsFrom(outputs: readonly unknown[]): OrderCard[] {
  const orders = outputs.flatMap((output) => lookupSchema.safeParse(output).data ?? []);
  const cards = orders.map(({ requested_not_confirmed: requested, refunded, ...order }) => ({
    ...order,
    refunded: Number(refunded) > 0 ? refunded : undefined,
    cancellation_requested: requested === "cancellation",
  }));
  return [...new Map(cards.map((card) => [card.order_id, card])).values()];
}

export function orderCardsOf({ extra }: Message): OrderCard[] {
  return z.object({ orders: z.array(orderCardSchema) }).safeParse(extra).data?.orders ?? [];
}
