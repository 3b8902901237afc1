// What staff asked for, as a run's journal opens with it. These keys are stored, and never change.
import { z } from "zod";
import type { JournalEvent } from "../../runtime/index.ts";

/** The tools that staff can use on an order, in the order in which its card offers them. */
export const ORDER_ACTIONS = [
  "process_refund",
  "return_items",
  "exchange_items",
  "report_problem",
  "change_order_address",
  "change_order_items",
  "add_or_remove_items",
  "change_order_payment",
  "cancel_order",
  "goodwill_refund",
  "withdraw_order",
] as const;
export type OrderAction = (typeof ORDER_ACTIONS)[number];

/** The refund coordinator's requests fit this too. They name no action, and the command line's name nobody. */
const requestSchema = z.object({
  customer: z.string(),
  order: z.string(),
  action: z.enum(ORDER_ACTIONS).default("process_refund"),
  staff: z.string().optional(),
  /** The id of their account, since a name can be changed. */
  account: z.string().optional(),
  /** The conversation beside which it was asked for, and whether the customer is told there. */
  conversation: z.string().optional(),
  tell: z.boolean().default(false),
});
export type StaffRequest = z.output<typeof requestSchema>;

/** Undefined for a conversation, and for any other kind of run. */
export function staffRequestIn([opened]: readonly JournalEvent[]): StaffRequest | undefined {
  return opened?.type === "opened" ? requestSchema.safeParse(opened.request).data : undefined;
}

export function toldIn(request: StaffRequest | undefined): string | undefined {
  return request?.tell ? request.conversation : undefined;
}
