// A turn on the wire.

import { z } from "@hono/zod-openapi";
import { iso } from "../base/time.ts";
import type { Attachment, Message, Transcript, Turn } from "../runtime/index.ts";
import { extraSchema } from "./extra-schema.ts";
import { time } from "./fields.ts";

export const attachmentSchema = z
  .object({ id: z.string(), media_type: z.string(), name: z.string().optional() })
  .openapi("Attachment");

const messageSchema = z
  .object({
    id: z.int().describe("Grows along the conversation"),
    at: time,
    by: z.enum(["user", "model", "code", "guide", "staff"]),
    kind: z.enum(["text", "recap", "receipt"]),
    text: z.string().describe("May be empty if there is an `extra` or an attachment"),
    name: z.string().optional(),
    proposal: z.string().optional(),
    notice: z.string().optional().describe("Set on what code says between turns, such as that a refund has been paid"),
    extra: extraSchema.optional(),
    attachments: z.array(attachmentSchema).optional(),
  })
  .openapi("Message");

const standing = {
  state: z.enum(["open", "awaiting_confirmation", "awaiting_approval", "with_human"]),
  proposal: z
    .object({
      id: z.string(),
      tool: z.string(),
      summary: z.string(),
      total: z.string().optional(),
      currency: z.string().optional().describe("Of the total, if it is not the shop's"),
      expires_at: time,
    })
    .nullable(),
  messages: z.array(messageSchema),
};

export const turnSchema = z
  .object({
    reply: z.string().describe("All that the customer is told. Empty only while a person has the conversation"),
    ...standing,
    receipts: z.array(z.object({ id: z.string(), tool: z.string(), summary: z.string() })),
  })
  .openapi("Turn");

export const transcriptSchema = z
  .object({
    customer_id: z.string().nullable(),
    locale: z.string().describe("The code of its language, such as `de`"),
    ...standing,
  })
  .openapi("Transcript");

export function turnJson({ reply, receipts, ...rest }: Turn): z.infer<typeof turnSchema> {
  return { reply, ...standingJson(rest), receipts };
}

export function transcriptJson({
  user,
  language,
  locale: _locale,
  ...rest
}: Transcript): z.infer<typeof transcriptSchema> {
  return { customer_id: user, locale: language, ...standingJson(rest) };
}

function standingJson({ state, proposal, messages }: Pick<Turn, "state" | "proposal" | "messages">) {
  const wire = ({ expiresAt, ...rest }: NonNullable<Turn["proposal"]>) => ({ ...rest, expires_at: iso(expiresAt) });
  return { state, proposal: proposal && wire(proposal), messages: messages.map(messageJson) };
}

function messageJson({ attachments, ...message }: Message): z.infer<typeof messageSchema> {
  return { ...message, at: iso(message.at), attachments: attachments?.map(attachmentJson) };
}

function attachmentJson({ id, mediaType, name }: Attachment): z.infer<typeof attachmentSchema> {
  return { id, media_type: mediaType, name };
}
