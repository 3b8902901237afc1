// What the ledger keeps of a refund or a return, so that every try sends the same.
import { z } from "zod";
import type { LedgerEntry } from "../../shop/entry.ts";

/** Fixed when the entry is booked. */
export const moneyRequestSchema = z.object({
  order: z.string(),
  /** What had been refunded other than through Guichet when the customer asked. */
  elsewhere: z.int(),
  /** For the refund of a return, the entry with which staff received its goods. */
  received: z.string().optional(),
});
export type MoneyRequest = z.output<typeof moneyRequestSchema>;

const refundLineSchema = z.object({
  lineItemId: z.string(),
  quantity: z.int(),
  restockType: z.enum(["NO_RESTOCK", "RETURN"]),
  locationId: z.string().optional(),
});
export type RefundLine = z.output<typeof refundLineSchema>;

/** Fixed just before a refund's first try. The `transactions` alone decide how much is paid. */
export const refundInputSchema = z.object({
  currency: z.string(),
  transactions: z.array(z.object({ parentId: z.string(), gateway: z.string(), amount: z.string() })),
  refundLineItems: z.array(refundLineSchema).optional(),
  shipping: z.object({ fullRefund: z.boolean() }).optional(),
});
export type RefundInput = z.output<typeof refundInputSchema>;

/** The lines that our refunds took off the order in Shopify, though their goods did not come back. */
export function refundedWithoutReturn(entries: readonly LedgerEntry[]): RefundLine[] {
  return entries.flatMap(({ errand: assignment }) => {
    if (!assignment?.sent || moneyRequestSchema.safeParse(assignment.request).data?.received) return [];
    return refundInputSchema.safeParse(assignment.sent.request).data?.refundLineItems ?? [];
  });
}
