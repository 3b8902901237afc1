import { z } from "zod";
import { decideItemEdit, decideSwaps, type ItemChange } from "../decisions/items.ts";
import type { Doubt } from "../decisions/situation.ts";
import { takesUnpaidGoods } from "../decisions/unpaid.ts";
import type { Ground } from "../entry.ts";
import { labelledGoods } from "../labels.ts";
import { toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import type { Connector } from "../tasks/connector.ts";
import {
  bullets,
  type Context,
  defineAction,
  id,
  onLines,
  paragraph,
  paymentMethod,
  skusIn,
  someItems,
  swaps,
  touchedByItems,
  touchedBySwaps,
} from "./kit.ts";
import { guardsFor, HOLD_FOR_APPROVAL } from "./money-back.ts";
import { type Committing, committing, situationOf, totalOf, type WordedSituation } from "./situation.ts";
import { refuseIfTooManyUnpaid } from "./unpaid.ts";

const swapInput = z.object({ order_id: id, items: swaps, payment_method: paymentMethod });

export function changeOrderItems(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "change_order_items",
    description: `Before an order ships, swap items for other variants of the same product.${lastChange(policy)}`,
    input: swapInput,
    touches: touchedBySwaps,
    does: "change",
    async prepare({ order_id, items, payment_method }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const request = { swaps: items, method: payment_method || undefined };
      const change = decideSwaps(situation, request, await context.data.products(skusIn(items)));
      return typeof change === "string" ? situation.refuse(change) : offer(change, situation, context);
    },
    ...HOLD_FOR_APPROVAL,
    commit: async (terms, context) =>
      bookItemChange(await committing(context, terms.orderId, policy, connectors), terms),
  });
}

const editInput = z
  .object({ order_id: id, add: someItems.nullish(), remove: someItems.nullish() })
  .transform(({ order_id, add, remove }) => ({ order_id, add: add ?? [], remove: remove ?? [] }))
  .refine(({ add, remove }) => add.length + remove.length > 0, "give items to add or to remove");

export function addOrRemoveItems(policy: Policy, connectors: readonly Connector[]) {
  return defineAction({
    name: "add_or_remove_items",
    description: `Add items to an order, or take some out, before it ships.${lastChange(policy)}`,
    input: editInput,
    touches: ({ order_id, add }) => touchedByItems({ order_id, items: add }),
    does: "change",
    async prepare({ order_id, add, remove }, context) {
      const situation = await situationOf(context, order_id, policy);
      if ("code" in situation) return situation;
      const products = await context.data.products([...add, ...remove].map(({ sku }) => sku));
      const change = decideItemEdit(situation, { add, remove }, products);
      return typeof change === "string" ? situation.refuse(change) : offer(change, situation, context);
    },
    ...HOLD_FOR_APPROVAL,
    commit: async (terms, context) =>
      bookItemChange(await committing(context, terms.orderId, policy, connectors), terms),
  });
}

function lastChange({ changes }: Policy): string {
  return changes.final_after_item_change ? " No other change can follow, so do it last, with every item." : "";
}

async function offer({ approval, ...change }: ItemChange & Doubt, situation: WordedSituation, context: Context) {
  const { order, policy, phrases, money, method } = situation;
  const tooMany = takesUnpaidGoods(order, change) && (await refuseIfTooManyUnpaid(context, policy, order.id));
  if (tooMany) return tooMany;
  const { difference, stock } = change;
  const moves = difference > 0 ? phrases.money.toCollect : phrases.money.back;
  const listed = bullets(await labelledGoods(context.data, change.goods));
  return {
    terms: { ...change, orderId: order.id, amount: Math.max(0, -difference) },
    recap: onLines(
      phrases.items.recap(order.id, listed, money(order.total), money(change.newTotal)),
      paragraph(
        difference !== 0 && moves(money(Math.abs(difference)), method(change.method)),
        policy.changes.final_after_item_change && phrases.items.final,
      ),
    ),
    ...totalOf(situation, difference),
    ...(await guardsFor(context, situation, { back: -difference, upTo: policy.changes.up_to, stock, approval })),
  };
}

export async function bookItemChange(commit: Committing, change: ItemChange, ground?: Ground) {
  const { order, books, currency, phrases, money, context } = commit;
  const { goods, edit, stock, newTotal, difference, method } = change;
  let moved: string;
  if (difference > 0) {
    const charge = await books.toCollect({ method, amount: difference });
    await books.add("item_change", { goods, edit, stock, paidBefore: order.paid, ...charge });
    moved = phrases.money.toCollect(money(difference), commit.method(method));
  } else {
    const { id: about } = await books.add("item_change", { goods, edit, stock, method, ground, task: "update_order" });
    const isOnlyRemoval = goods.every((it) => it.change === "removed");
    const payouts = await books.payBack([{ method, amount: -difference }], isOnlyRemoval ? { goods, about } : {});
    moved = paragraph(...payouts.map(commit.payout));
  }
  return {
    receipt: onLines(
      phrases.items.receipt(order.id, money(order.total), money(newTotal)),
      bullets(await labelledGoods(context.data, goods)),
      moved,
    ),
    output: { order_id: order.id, total: toDecimal(newTotal, currency), old_total: toDecimal(order.total, currency) },
  };
}
