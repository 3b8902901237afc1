// What the ledger keeps of a refund, so that every try sends the same.
import { z } from "zod";
import type { LedgerEntry } from "../../shop/entry.ts";

const refundLineSchema = z.object({
  lineItemId: z.string(),
  quantity: z.int(),
  restockType: z.enum(["NO_RESTOCK", "RETURN", "CANCEL"]),
  locationId: z.string().optional(),
});
export type RefundLine = z.output<typeof refundLineSchema>;

/** Fixed just before a refund's first try. The `transactions` alone decide how much is paid. */
export const refundInputSchema = z.object({
  currency: z.string(),
  transactions: z.array(z.object({ parentId: z.string(), gateway: z.string(), amount: z.string() })),
  refundLineItems: z.array(refundLineSchema).optional(),
  shipping: z.union([z.object({ fullRefund: z.boolean() }), z.object({ amount: z.string() })]).optional(),
});
export type RefundInput = z.output<typeof refundInputSchema>;

/** Whether that refund, as it was sent, takes units that have not left off the order. */
export function cancelsUnits({ errand: assignment }: LedgerEntry): boolean {
  const lines = refundInputSchema.safeParse(assignment?.sent?.request).data?.refundLineItems ?? [];
  return lines.some(({ restockType }) => restockType === "CANCEL");
}
