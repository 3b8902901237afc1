// What a button stands for. A press comes back from the client, so it is parsed strictly and trusted with nothing:
// whatever it says, it only leads to calls through the door.
import { z } from "zod";
import type { Message } from "../runtime/index.ts";
import { PROBLEMS, REMEDIES } from "../shop/records.ts";

export const MAX_ITEMS = 10;
export const MAX_QUERY_CHARS = 200;

const id = z.string().min(1).max(200);
const quantity = z.int().min(1).max(999_999);

/** What the customer wrote. */
const text = z.string().max(MAX_QUERY_CHARS);
const amount = z.string().max(20);

const itemSchema = z.union([
  z.strictObject({ quantity, sku: id }),
  /** Still in the customer's words. */
  z.strictObject({ quantity, name: z.string().max(MAX_QUERY_CHARS) }),
]);

/** Some goods. Without its `sku`, a `name` is in the customer's words. A missing `quantity` has yet to be asked for. */
const part = z.array(z.strictObject({ name: text, sku: id.optional(), quantity: quantity.optional() })).max(MAX_ITEMS);

/** What a remedy is for. Whatever is left out is asked for. */
const goods = { order: id.optional(), part: part.optional(), everything: z.literal(true).optional() };

const address = z.strictObject({
  line1: text,
  line2: text.optional(),
  postal_code: text,
  city: text,
  region: text.optional(),
  country: text.optional(),
});

export const choiceSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.enum(["menu", "products"]) }),
  z.strictObject({ kind: z.literal("person"), text: text.optional() }),
  z.strictObject({ kind: z.literal("product"), sku: id }),
  z.strictObject({ kind: z.literal("order"), items: z.array(itemSchema).min(1).max(MAX_ITEMS) }),
  /** Shows a basket that is not ordered yet. With `sku`, it first asks how many of that product to add. */
  z.strictObject({ kind: z.literal("basket"), items: z.array(itemSchema).max(MAX_ITEMS), sku: id.optional() }),
  z.strictObject({ kind: z.literal("track"), order: id.optional() }),
  z.strictObject({ kind: z.literal("refund_status"), order: id.optional() }),
  z.strictObject({ kind: z.literal("cancel"), order: id.optional(), part: part.optional() }),
  z.strictObject({
    kind: z.literal("refund"),
    order: id.optional(),
    /** Left out, it is all that is refundable. Empty, it has yet to be asked for. */
    amount: amount.optional(),
    part: part.optional(),
    /** The words point to a part. If they fit no line of the order, the customer is asked which. */
    partial: z.literal(true).optional(),
  }),
  z.strictObject({
    kind: z.literal("return"),
    ...goods,
    /** A short way to give a `part` of one line. */
    sku: id.optional(),
    quantity: quantity.optional(),
    reason: text.optional(),
  }),
  /** Another variant, before or after the order ships. */
  z.strictObject({ kind: z.literal("exchange"), ...goods, new_sku: id.optional(), reason: text.optional() }),
  z.strictObject({ kind: z.literal("withdraw"), ...goods }),
  z.strictObject({
    kind: z.literal("problem"),
    text,
    ...goods,
    problem: z.enum(PROBLEMS).optional(),
    remedy: z.enum(REMEDIES).optional(),
  }),
  z.strictObject({ kind: z.literal("change"), text, ...goods, edit: z.enum(["add", "remove"]).optional() }),
  z.strictObject({
    kind: z.literal("address"),
    text,
    order: id.optional(),
    /** The address is that of the customer's account, and no order's. */
    account: z.literal(true).optional(),
    to: address.optional(),
  }),
  z.strictObject({ kind: z.literal("goodwill"), text, order: id.optional(), amount: amount.optional() }),
  z.strictObject({ kind: z.literal("invoice"), text, order: id.optional() }),
  z.strictObject({ kind: z.literal("question"), text }),
]);

/** What guided mode took the customer to want. */
export const intentSchema = z.enum([
  "track",
  "cancel",
  "refund",
  "refund_status",
  "return",
  "change",
  "address",
  "problem",
  "order",
  "product",
  "question",
  "person",
  "other",
]);

/** A press sends `text` as the customer's message, or else the label. */
export const buttonSchema = z.object({ label: z.string(), text: z.string().optional(), choice: choiceSchema });

const offerSchema = z.object({ buttons: z.array(buttonSchema) });

export type Item = z.output<typeof itemSchema>;
export type TypedAddress = z.output<typeof address>;
export type Part = z.output<typeof part>;
export type Intent = z.output<typeof intentSchema>;
export type Choice = z.output<typeof choiceSchema>;
export type ChoiceOf<Kind extends Choice["kind"]> = Choice & { kind: Kind };
export type Button = z.output<typeof buttonSchema>;

export function buttonsOf(message: Pick<Message, "extra"> | undefined): Button[] {
  return offerSchema.safeParse(message?.extra).data?.buttons ?? [];
}
