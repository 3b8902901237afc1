import { z } from "zod";
import type { Limits } from "../runtime/index.ts";
import { policyShape } from "../shop/policy.ts";
import { costShape } from "./cost/settings.ts";
import { hoursSchema } from "./hours.ts";
import { sharesSchema } from "./shares/settings.ts";

export const CONFIG_FILE = "guichet.yaml";

const FIRST_TOKEN_MS = 15_000;

const seconds = z
  .number()
  .positive()
  .max(3600)
  .transform((value) => Math.ceil(value * 1000));

/** As browsers write it in the Origin header: no path, and no usual port. */
const origin = z
  .url({ protocol: /^https?$/, error: "expected a site's address, such as https://shop.example", abort: true })
  .refine((url) => !url.includes("*"), "list each site: there are no wildcards")
  .transform((url) => new URL(url).origin);

/** The kernel's settings that the console can change too. */
export const EDITABLE_SHAPE = {
  ...policyShape,
  /** The shop's, as customers know it. */
  name: z
    .string()
    .trim()
    .regex(/^\P{Cc}{1,80}$/u, "expected 1 to 80 characters, on one line")
    .optional(),
  /** The sites that may show the widget. E-mails point to the first. */
  origins: z.array(origin).max(50).default([]),
  /** When staff answer. Unset, customers are never told that they are away. */
  hours: hoursSchema.optional(),
  /** Of the reasons that code gives for a ticket. Unset: French in a French conversation, and English in any other. */
  staff_language: z.enum(["en", "fr"]).optional(),
  /** Added to the assistant's own: its tone, what to stress. */
  instructions: z.string().max(4000).optional(),
};

/** The kernel's part of `guichet.yaml`: the shop's policy, and how the desk runs. Secrets are in the environment. */
export const kernelConfig = z.strictObject({
  ...EDITABLE_SHAPE,
  ...costShape,
  shares: sharesSchema,
  /** `terse` suits small local models. */
  prompt: z.enum(["full", "terse"]).optional(),
  /** Whether the model is shown customers' photos. One that turns them down is asked again without. */
  vision: z.boolean().default(true),
  reply_check: z
    .strictObject({
      off: z.array(z.enum(["amounts", "ids", "claims", "stock", "durations"])).optional(),
      /** The fields of added tools' results that hold minor units, each with its number of decimals. */
      minor_units: z.record(z.string(), z.int().min(0).max(3)).optional(),
    })
    .optional(),
  /** Conversations that have been quiet for this long are erased. Unset, they are kept. */
  retention_days: z.int().min(8).optional(),
  limits: z
    .strictObject({
      model_calls: z.int().min(1).max(50).optional(),
      model_seconds: seconds.optional(),
      /** Null sets no limit of its own, so the model streams only for a customer who is watching. */
      first_token_seconds: seconds.nullish(),
      turn_seconds: seconds.optional(),
      history_tokens: z.int().min(500).optional(),
      reply_tokens: z.int().min(64).optional(),
      /** How many of the customer's messages one conversation holds. The next starts a new conversation. */
      conversation_messages: z.int().min(2).max(10_000).optional(),
    })
    .prefault({}),
});

export type Config = z.output<typeof kernelConfig> & {
  /** The file as it is written, without defaults, for the console to show beside its own values. */
  written?: unknown;
};

export function runtimeLimits(limits: Config["limits"]): Partial<Limits> {
  // An owner who has given a slow model more time has also given it more time to start.
  const usualFirstTokenMs = Math.max(FIRST_TOKEN_MS, Math.ceil((limits.model_seconds ?? 0) / 3));
  const { first_token_seconds: firstTokenMs = usualFirstTokenMs } = limits;
  return {
    steps: limits.model_calls,
    modelMs: limits.model_seconds,
    firstTokenMs: firstTokenMs ?? undefined,
    turnMs: limits.turn_seconds,
    historyTokens: limits.history_tokens,
    replyTokens: limits.reply_tokens,
  };
}
