import { z } from "zod";
import { GuichetError } from "../runtime/index.ts";
import { type Currency, decimalsOf } from "./money.ts";

const NOT_AN_AMOUNT = "expected an amount such as 100.00";

/** In whole units of the shop's currency. */
const amount = z
  .union(
    [
      z.number(),
      z
        .string()
        .regex(/^\d+(\.\d+)?$/, NOT_AN_AMOUNT)
        .transform(Number),
    ],
    NOT_AN_AMOUNT,
  )
  .pipe(z.number().min(0, NOT_AN_AMOUNT).max(1e9));
const count = z.int().min(0);

const on = z.boolean().default(true);

/** Which of the customer's payment methods money may go back to. */
const destinations = z.enum(["original", "original_or_gift_card", "any"]).default("original_or_gift_card");
export type Destinations = z.output<typeof destinations>;

export const policyShape = {
  /** By tool name. An action that is off is not offered to the assistant. */
  actions: z
    .strictObject({
      create_order: on,
      process_refund: on,
      cancel_order: on,
      change_order_address: on,
      change_order_items: on,
      change_order_payment: on,
      return_items: on,
      exchange_items: on,
      change_customer_address: on,
    })
    .prefault({}),
  orders: z
    .strictObject({
      max_quantity: count.default(20),
      max_total: amount.default(500),
      /** An order placed in chat is cancelled if it is still unpaid by then. */
      unpaid_days: z.int().min(1).default(7),
      shipping_fee: amount.default(0),
      free_shipping_from: amount.nullable().default(null),
      /** Whether `1004` fails to find `#1004`. */
      exact_ids: z.boolean().default(false),
    })
    .prefault({}),
  /** Cancellations too. */
  changes: z
    .strictObject({
      statuses: z.array(z.enum(["pending", "processing"])).default(["pending", "processing"]),
      within_hours: count.nullable().default(null),
      /** With none, any reason will do, or none at all. */
      cancel_reasons: z.array(z.string().trim().min(1).max(100)).max(20).default([]),
      final_after_item_change: z.boolean().default(false),
      max_payment_changes: count.default(1),
    })
    .prefault({}),
  /** Exchanges too. */
  returns: z
    .strictObject({
      // Many shops' files never say that a shipped order has arrived.
      statuses: z.array(z.enum(["shipped", "delivered"])).default(["shipped", "delivered"]),
      within_days: count.nullable().default(30),
      once_per_order: z.boolean().default(false),
    })
    .prefault({}),
  refunds: z
    .strictObject({
      /** Staff approve a refund that would take a total past one of these. 0 sends every refund to them. */
      approve_above: z
        .strictObject({
          per_order: amount.default(100),
          per_customer_30_days: amount.default(300),
          per_shop_day: amount.default(1000),
        })
        .prefault({}),
      approve_after_days: count.default(30),
      returns_to: destinations,
      differences_to: destinations,
    })
    .prefault({}),
};

const policySchema = z.strictObject(policyShape);

/** The shop's rules as `guichet.yaml` states them. All are optional. */
export type PolicyInput = z.input<typeof policySchema>;
export type Policy = z.output<typeof policySchema>;

export function parsePolicy(input: unknown): Policy {
  return parseSettings(policySchema, input ?? {});
}

/** The policy among wider settings. */
export function policyIn(settings: Policy): Policy {
  return z.object(policyShape).parse(settings);
}

/** Refuses with the first problem, naming its key and quoting its value. */
export function parseSettings<Settings>(schema: z.ZodType<Settings>, input: unknown): Settings {
  const result = schema.safeParse(input, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue?.code === "unrecognized_keys") {
    throw new GuichetError("bad_setting", `there is no setting named ${[...issue.path, issue.keys[0]].join(".")}`);
  }
  const where = issue?.path.join(".") || "the top level";
  // A whole section is too long to quote, and may hold a secret.
  const isSection = issue?.input instanceof Object && !Array.isArray(issue.input);
  const fault = isSection ? "is not valid" : `cannot be ${JSON.stringify(issue?.input)}`;
  throw new GuichetError("bad_setting", `${where} ${fault}: ${issue?.message}`);
}

/** A policy's amount in minor units. */
export function limitIn(currency: Currency, wholeUnits: number): number {
  return Math.round(wholeUnits * 10 ** decimalsOf(currency));
}
