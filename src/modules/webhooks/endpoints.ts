// The `webhooks` section of guichet.yaml.
import { z } from "zod";
import { EVENT_TYPES, type EventType } from "../../desk/events/shop-events.ts";

const MAX_ENDPOINTS = 20;

function typesFitting(pattern: string): EventType[] {
  return EVENT_TYPES.filter((type) => [type, type.replace(/\w+$/, "*"), "*"].includes(pattern));
}

const eventPattern = z
  .string()
  .refine((pattern) => typesFitting(pattern).length > 0, "expected an event such as refund.completed, or refund.*");

const endpointSchema = z.strictObject({
  /** One that is itself a secret, as team chat's are, belongs in the environment instead. */
  url: z.string().optional(),
  format: z.enum(["standard", "slack", "mattermost", "discord"]).default("standard"),
  /** Of the messages for team chat. */
  language: z.enum(["en", "fr"]).default("en"),
  events: z
    .array(eventPattern)
    .min(1)
    .transform((patterns) => [...new Set(patterns.flatMap(typesFitting))])
    .prefault(["*"]),
});
export type Endpoint = z.output<typeof endpointSchema>;

/** By name. A name becomes part of the names of environment variables. */
export const endpointsSchema = z
  .record(z.string().regex(/^[a-z][a-z\d_]{0,39}$/), endpointSchema, {
    error: ({ code }) => (code === "invalid_key" ? "expected a name of lower-case letters, digits and _" : undefined),
  })
  .refine((endpoints) => Object.keys(endpoints).length <= MAX_ENDPOINTS, `at most ${MAX_ENDPOINTS} endpoints`)
  .default({});
