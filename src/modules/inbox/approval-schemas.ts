import { z } from "@hono/zod-openapi";
import { personOrNull, time } from "../../server/fields.ts";
import { attachmentSchema } from "../../server/turns.ts";
import { GROUNDS } from "../../shop/entry.ts";
import { APPROVAL_STATUSES } from "./approvals.ts";

const pastSchema = z.object({
  kind: z.enum(["refund", "replacement"]),
  ground: z.enum(GROUNDS).nullable().describe("Of a claim, or of a gesture"),
  order_id: z.string().nullable(),
  amount: z.string().describe("What went back, or what the replaced goods had cost"),
  currency: z.string(),
  at: time.nullable().describe("Null for what the shop's own records show as refunded"),
});

const reviewSchema = z
  .object({
    summary: z
      .string()
      .describe("In `locale`. That of an action which the shop has added is in the customer's language"),
    asked_by: z.object({
      kind: z.enum(["customer", "staff"]),
      name: z.string().nullable().describe("Of the member of staff. Null for the command line"),
    }),
    is_customer_told: z.boolean().describe("Of the outcome, and so of a rejection's reason"),
    cannot_approve: z.enum(["needs_admin", "own_request"]).nullable().describe("Why the caller may not approve it"),
    evidence: z
      .object({
        conversation_id: z.string(),
        messages: z.array(z.string()).describe("The start of the customer's last messages before the request"),
        attachments: z.array(attachmentSchema),
      })
      .nullable()
      .describe("Null if staff asked for it outside any conversation"),
    earlier: z
      .object({ items: z.array(pastSchema).describe("The latest"), count: z.int() })
      .nullable()
      .describe("The customer's earlier claims and refunds. Null once it is decided"),
  })
  .openapi("ApprovalReview");

export type Review = z.output<typeof reviewSchema>;

export const approvalSchema = z
  .object({
    id: z.string(),
    conversation_id: z.string(),
    customer_id: z.string().nullable(),
    customer: personOrNull,
    tool: z.string(),
    summary: z.string(),
    total: z.string().optional(),
    currency: z.string().optional().describe("Of the total, if it is not the shop's"),
    note: z.string().optional().describe("The reason that was given with the request"),
    reason: z.string(),
    attachments: z.array(attachmentSchema).describe("The files that the customer sent in its conversation"),
    asked_at: time,
    expires_at: time,
    status: z.enum(APPROVAL_STATUSES),
    decided_by: z.string().nullable(),
    decided_at: time.nullable(),
    rejection_reason: z.string().optional(),
    review: reviewSchema.optional().describe("What staff need to decide. It is given where `locale` is asked for"),
  })
  .openapi("Approval");

export const decisionSchema = z
  .object({
    id: z.string(),
    status: z.enum(["approved", "rejected", "expired", "void", "unknown"]),
    receipt: z.string().nullable(),
  })
  .openapi("Decision");
