// The replies that staff keep ready, under `saved_replies` in guichet.yaml.
import { z } from "zod";

const PLACEHOLDERS = [
  "customer.name",
  "customer.first_name",
  "customer.email",
  "order.id",
  "order.total",
  "order.status",
  "order.tracking",
  "agent.name",
  "shop.name",
] as const;

export type Placeholder = (typeof PLACEHOLDERS)[number];

/** Whatever stands between braces, so that a misspelt placeholder is found too. */
export const IN_BRACES = /\{([^{}]*)\}/g;

export function isPlaceholder(name: string): name is Placeholder {
  return PLACEHOLDERS.some((it) => it === name);
}

const replyText = z
  .string()
  .trim()
  .min(1)
  .max(2000)
  .superRefine((text, context) => {
    const fault = (message: string) => context.addIssue({ code: "custom", message });
    for (const [written, name = ""] of text.matchAll(IN_BRACES))
      if (!isPlaceholder(name)) fault(`${written} is not a placeholder: use {${PLACEHOLDERS.join("}, {")}}`);
    if (/[{}]/.test(text.replace(IN_BRACES, ""))) fault("a placeholder has one brace on each side, as in {order.id}");
  });

const savedReply = z.strictObject({
  name: z
    .string()
    .trim()
    .regex(/^\P{Cc}{1,80}$/u, "expected 1 to 80 characters, on one line"),
  text: replyText,
});

export const teamSettings = { saved_replies: z.array(savedReply).max(100).default([]) };
