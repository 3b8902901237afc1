// What a button stands for. A press comes back from the client, so it is parsed strictly and trusted with nothing:
// whatever it says, it only leads to calls through the door.
import { z } from "zod";
import type { Message } from "../runtime/index.ts";

export const MAX_ITEMS = 10;
export const MAX_QUERY_CHARS = 200;

const id = z.string().min(1).max(200);
const quantity = z.int().min(1).max(999_999);

const itemSchema = z.union([
  z.strictObject({ quantity, sku: id }),
  /** Still in the customer's words. */
  z.strictObject({ quantity, name: z.string().max(MAX_QUERY_CHARS) }),
]);

export const choiceSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.enum(["menu", "products", "person"]) }),
  z.strictObject({ kind: z.literal("product"), sku: id }),
  z.strictObject({ kind: z.literal("order"), items: z.array(itemSchema).min(1).max(MAX_ITEMS) }),
  z.strictObject({ kind: z.literal("track"), order: id.optional() }),
  z.strictObject({ kind: z.literal("cancel"), order: id.optional() }),
  z.strictObject({ kind: z.literal("refund"), order: id.optional(), amount: z.string().max(20).optional() }),
  z.strictObject({
    kind: z.literal("return"),
    order: id.optional(),
    sku: id.optional(),
    quantity: quantity.optional(),
    everything: z.literal(true).optional(),
  }),
]);

/** A press sends `text` as the customer's message, or else the label. */
export const buttonSchema = z.object({ label: z.string(), text: z.string().optional(), choice: choiceSchema });

const offerSchema = z.object({ buttons: z.array(buttonSchema) });

export type Item = z.output<typeof itemSchema>;
export type Choice = z.output<typeof choiceSchema>;
export type ChoiceOf<Kind extends Choice["kind"]> = Extract<Choice, { kind: Kind }>;
export type Button = z.output<typeof buttonSchema>;

export function buttonsOf(message: Pick<Message, "extra"> | undefined): Button[] {
  return offerSchema.safeParse(message?.extra).data?.buttons ?? [];
}
