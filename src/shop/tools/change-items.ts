import { z } from "zod";
import { Books } from "../books.ts";
import { decideItemChange } from "../decisions/change.ts";
import { labelledGoods } from "../labels.ts";
import { toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import type { Connector } from "../tasks/connector.ts";
import { bullets, defineAction, id, onLines, paragraph, paymentMethod, skusIn, swaps, touchedBySwaps } from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { committedOrder, situationOf, wordingOf } from "./situation.ts";

export function changeOrderItems(policy: Policy, connectors: readonly Connector[]) {
  const isFinal = policy.changes.final_after_item_change;
  return defineAction({
    name: "change_order_items",
    description: `Before an order ships, swap items for other variants of the same product.${isFinal ? " No other change can follow, so do it last, with every item." : ""}`,
    input: z.object({ order_id: id, items: swaps, payment_method: paymentMethod }),
    touches: touchedBySwaps,
    does: "change",

    async prepare({ order_id, items, payment_method }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const request = { swaps: items, method: payment_method || undefined };
      const change = decideItemChange(situation, request, await context.data.products(skusIn(items)));
      if (typeof change === "string") return situation.refuse(change);

      const { order, phrases, money, method } = situation;
      const { difference } = change;
      const size = Math.abs(difference);
      const moves = difference > 0 ? phrases.money.toCollect : phrases.money.back;
      const listed = bullets(await labelledGoods(context.data, change.goods));
      return {
        terms: { ...change, orderId: order.id, amount: Math.max(0, -difference) },
        recap: onLines(
          phrases.items.recap(order.id, listed, money(order.total), money(change.newTotal)),
          paragraph(size > 0 && moves(money(size), method(change.method)), isFinal && phrases.items.final),
        ),
        total: size > 0 ? toDecimal(size, situation.currency) : undefined,
        ...(await guardsFor(context, situation, -difference, change.stock)),
      };
    },
    ...HOLD_FOR_APPROVAL,

    async commit({ orderId, goods, edit, stock, newTotal, difference, amount, method }, context) {
      const books = new Books(context, orderId, connectors);
      const { phrases, money, ...wording } = await wordingOf(context);
      const { paid, total: oldTotal } = await committedOrder(context, orderId);
      let moved: string;
      if (difference > 0) {
        const charge = await books.toCollect({ method, amount: difference });
        await books.add("item_change", { goods, edit, stock, paidBefore: paid, ...charge });
        moved = phrases.money.toCollect(money(difference), wording.method(method));
      } else {
        await books.add("item_change", { goods, edit, stock, method, task: "update_order" });
        moved = paragraph(...(await books.payBack([{ method, amount }])).map(wording.payout));
      }
      const currency = await context.data.currency();
      return {
        receipt: onLines(
          phrases.items.receipt(orderId, money(oldTotal), money(newTotal)),
          bullets(await labelledGoods(context.data, goods)),
          moved,
        ),
        output: { order_id: orderId, total: toDecimal(newTotal, currency), old_total: toDecimal(oldTotal, currency) },
      };
    },
  });
}
