// Orders as the page and the console offer them for a withdrawal.

import { z } from "@hono/zod-openapi";
import { isoOrNull } from "../../base/time.ts";
import type { Desk } from "../../desk/desk.ts";
import { time } from "../../server/fields.ts";
import { openUnits } from "../../shop/decisions/units.ts";
import type { PresentOrder } from "../../shop/ledger.ts";
import { toDecimal } from "../../shop/money.ts";
import { ORDER_STATUSES, type Order } from "../../shop/records.ts";
import { MAX_LINES } from "../../shop/tools/kit.ts";

export const itemsSchema = z
  .array(z.object({ sku: z.string().min(1).max(200), quantity: z.int().min(1) }))
  .min(1)
  .max(MAX_LINES)
  .optional()
  .describe("Left out, it is the whole order");

export type Items = z.output<typeof itemsSchema>;

export const offeredOrderSchema = z
  .object({
    id: z.string(),
    status: z.enum(ORDER_STATUSES),
    placed_at: time.nullable(),
    total: z.string(),
    currency: z.string(),
    items: z.array(z.object({ sku: z.string().nullable(), name: z.string(), quantity: z.int() })),
  })
  .openapi("WithdrawalOrder");

export async function offeredOrder({ store }: Desk, order: PresentOrder): Promise<z.infer<typeof offeredOrderSchema>> {
  const currency = order.currency ?? (await store.data.currency());
  return {
    id: order.id,
    status: order.status,
    placed_at: isoOrNull(order.placedAt),
    total: toDecimal(order.total, currency),
    currency,
    items: goodsOf({ lines: openUnits(order, { withReplaced: true }) }),
  };
}

/** One for each SKU, since that is how items are named to the tool. */
export function goodsOf({ lines }: Pick<Order, "lines">) {
  const goods = new Map<string, { sku: string | null; name: string; quantity: number }>();
  for (const { sku, name, quantity, unreturnable } of lines) {
    if (unreturnable === "not_goods") continue;
    const key = sku ?? name;
    goods.set(key, { sku, name, quantity: quantity + (goods.get(key)?.quantity ?? 0) });
  }
  return [...goods.values()];
}
