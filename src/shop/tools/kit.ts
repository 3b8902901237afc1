// What the shop's tools share.
import { z } from "zod";
import { type Hook, type Refusal, refuse, type ToolContext, toolsFor } from "../../runtime/index.ts";
import type { ShopData, ShopRecords } from "../data.ts";
import type { Swap } from "../decisions/goods.ts";
import type { PresentOrder } from "../ledger.ts";

export const { defineRead, defineAction } = toolsFor<ShopRecords>();

export type Context = ToolContext<ShopRecords>;

/** Text from a model, on one line. The limit is left out of the schema that the model reads, where it would cost tokens. */
export function line(maxLength: number) {
  return z
    .string()
    .transform((text) =>
      text
        .normalize()
        .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\s]+/gu, " ")
        .trim(),
    )
    .pipe(z.string().max(maxLength));
}

export const id = line(200);

export const MAX_LINES = 500;
/** Of a new order, whose items may each need a search of the catalogue. */
const MAX_NAMED_LINES = 50;
const item = z.object({ sku: id, quantity: z.int().min(1) });

export const someItems = z.array(item).max(MAX_LINES);
export const items = someItems.min(1);

export const reason = line(500).nullish();

export const itemsOrNames = z
  .array(
    z
      .object({
        product: id.optional().describe("Its name, in the customer's words"),
        quantity: item.shape.quantity,
        sku: id.optional().describe("Only if a result gave it"),
      })
      .refine(({ product, sku }) => product || sku, "give a product or a sku"),
  )
  .min(1)
  .max(MAX_NAMED_LINES);

export const swaps = z
  .array(item.extend({ new_sku: id }))
  .min(1)
  .max(MAX_LINES)
  .transform((all) => all.map(({ new_sku, ...old }): Swap => ({ ...old, newSku: new_sku })));

export const paymentMethod = id.nullish().describe("Default: the order's");

export function skusIn(all: readonly Swap[]): string[] {
  return all.flatMap(({ sku, newSku }) => [sku, newSku]);
}

/** For a tool's `touches`. A connected shop reads these records again before anything is proposed on them. */
export function touchedOrder({ order_id }: { order_id: string }) {
  return [{ kind: "order", id: order_id }];
}

export function touchedProducts(skus: readonly string[]) {
  return skus.map((sku) => ({ kind: "product", id: sku }));
}

export function touchedByItems(input: { order_id: string; items: readonly { sku: string }[] }) {
  return [...touchedOrder(input), ...touchedProducts(input.items.map(({ sku }) => sku))];
}

export function touchedBySwaps(input: { order_id: string; items: readonly Swap[] }) {
  return [...touchedOrder(input), ...touchedProducts(input.items.map(({ newSku }) => newSku))];
}

export function bullets(lines: readonly string[]): string {
  return lines.map((text) => `• ${text}`).join("\n");
}

export function paragraph(...sentences: (string | false | undefined)[]): string {
  return sentences.filter(Boolean).join(" ");
}

export function onLines(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}

/** The answer is the same for someone else's order as for none, and does not repeat what was asked for. */
export async function ownOrder(
  { data, user, now, language }: ToolContext<ShopData>,
  typed: string,
): Promise<PresentOrder | Refusal> {
  return (await data.orderOf(user, typed, now)) ?? refuse("order_not_found", language.phrases.shop.orderNotFound);
}

/** For a shop whose order ids must be typed exactly. As a hook, it also covers the tools that the shop adds. */
export const exactOrderIds: Hook<ShopRecords> = {
  async before({ input, data, user, now, language }) {
    const typed: unknown = Reflect.get(Object(input), "order_id");
    const order = user !== null && typeof typed === "string" ? await data.orderOf(user, typed, now) : undefined;
    return order && order.id !== typed ? refuse("order_not_found", language.phrases.shop.orderNotFound) : undefined;
  },
};
