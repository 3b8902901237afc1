import { z } from "zod";
import { localText } from "../lang/local-text.ts";
import { GuichetError } from "../runtime/index.ts";
import { countryCode } from "./countries.ts";
import { type Currency, decimalsOf, isCurrency } from "./money.ts";
import { REMEDIES } from "./records.ts";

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

/** For one kind of request, this takes the place of `per_order` and `approve_after_days`. */
const upTo = amount.optional();

const words = z.array(z.string().trim().min(1).max(200)).max(500).default([]);

const country = z.string().transform((written, context) => {
  const code = countryCode(written);
  if (!code) context.issues.push({ code: "custom", input: written });
  return code ?? z.NEVER;
});

/** A list of countries, or each with its own fee and days. */
const countries = z.preprocess(
  (given) => (Array.isArray(given) ? Object.fromEntries(given.map((name) => [name, null])) : given),
  z.record(
    country,
    z.strictObject({ fee: amount.optional(), days: count.optional() }).nullable(),
    "expected countries, such as FR",
  ),
);

const problem = z.strictObject({
  remedies: z
    .array(z.enum(REMEDIES))
    .min(1)
    .default([...REMEDIES]),
  photo: z.boolean().default(false),
  up_to: upTo,
  /** From delivery. */
  within_days: count.nullable().default(30),
});

export const LOST_WAITS = { wait_days: 10, wait_days_if_delivered: 2 };

export const policyShape = {
  /** By tool name. An action that is off is not offered to the assistant. */
  actions: z
    .strictObject({
      create_order: on,
      process_refund: on,
      cancel_order: on,
      change_order_address: on,
      change_order_items: on,
      add_or_remove_items: on,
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
      /** How many of a customer's orders may hold stock that was taken in chat and is not paid for. */
      max_unpaid: z.int().min(1).default(3),
      /** An order placed in chat is cancelled if it is still unpaid by then. */
      unpaid_days: z.int().min(1).default(7),
      shipping_fee: amount.default(0),
      free_shipping_from: amount.nullable().default(null),
      /** Whether `1004` fails to find `#1004`. */
      exact_ids: z.boolean().default(false),
    })
    .prefault({}),
  /** Days are calendar days. */
  delivery: z
    .strictObject({
      /** Unset, the shop delivers everywhere. */
      countries: countries.optional(),
      /** From an order to its parcel leaving. */
      dispatch_days: count.default(2),
      /** From then to its arrival. Unset, no date is promised and nothing is called late. */
      days: count.optional(),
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
      up_to: upTo,
    })
    .prefault({}),
  /** Exchanges too. */
  returns: z
    .strictObject({
      // Many shops' files never say that a shipped order has arrived.
      statuses: z.array(z.enum(["shipped", "delivered"])).default(["shipped", "delivered"]),
      /** From delivery. Unset, it is 30 for the orders that have a date, and the others have no window. */
      within_days: count.nullable().optional(),
      once_per_order: z.boolean().default(false),
      up_to: upTo,
      /** Kept from the refund, once for each return. */
      fee: amount.default(0),
      exchange_fee: amount.default(0),
      /** `{order}` stands for the order's number, in both. */
      instructions: localText(1000).optional(),
      portal: z.url({ protocol: /^https?$/ }).optional(),
      /** A SKU may end in `*`. A name is any part of a product's, in whole words. */
      excluded: z.strictObject({ skus: words, categories: words, names: words }).prefault({}),
    })
    .prefault({}),
  /** A problem that is not named here goes to staff. */
  problems: z
    .strictObject({
      damaged: problem.optional(),
      wrong_item: problem.optional(),
      missing: problem.optional(),
      lost: problem
        .extend({
          /** How long past its expected day a parcel is only late. */
          wait_days: count.default(LOST_WAITS.wait_days),
          /** How long a parcel that is marked as delivered may still turn up. */
          wait_days_if_delivered: count.default(LOST_WAITS.wait_days_if_delivered),
        })
        .optional(),
      /** From delivery. Past its `within_days`, damage is claimed under the warranty, and staff approve. */
      warranty_days: count.optional(),
      /** How many claims and goodwill refunds a customer may have in a year before staff approve each one. */
      max_claims: count.default(3),
    })
    .prefault({}),
  /** The right of withdrawal. Its days run from delivery. */
  withdrawal: z.strictObject({ days: z.int().min(1).default(14) }).optional(),
  /** What one unit of each other currency is worth in the shop's. Without its rate, staff approve an order's refunds. */
  currency_rates: z
    .record(z.string().refine(isCurrency), z.number().positive().max(1e9), "expected currencies, such as GBP: 1.15")
    .default({}),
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
      /** False has customers send goods back, or report a problem, before any money goes back. */
      without_return: z.boolean().default(true),
      /** For a forgotten discount code and the like, once for each order. */
      goodwill: z.strictObject({ up_to: amount }).optional(),
      returns_to: destinations,
      differences_to: destinations,
    })
    .prefault({}),
  staff_limits: z
    .strictObject({
      /** An admin approves an agent's request that would take all that an order has had back past this. */
      agent: z.strictObject({ up_to: amount.default(50) }).prefault({}),
    })
    .prefault({}),
};

const policySchema = z.strictObject(policyShape);

/** The shop's rules as `guichet.yaml` states them. All are optional. */
export type PolicyInput = z.input<typeof policySchema>;
export type Policy = z.output<typeof policySchema> & {
  /** @internal Set in the rules that staff's own requests go by. */
  askedBy?: StaffRole;
};

export type StaffRole = "admin" | "agent";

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
