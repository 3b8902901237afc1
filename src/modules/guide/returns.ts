// Sending things back: which order, which of its items, and how many.
import type { ChoiceOf } from "../../desk/buttons.ts";
import { hasLeft } from "../../shop/records.ts";
import type { Dialogue } from "./dialogue.ts";
import { chosenGoods, goodsOf, itemsOf, unitsShipped } from "./goods.ts";
import { chosenOrder, type Order, remediesFor, sayNotInOrder } from "./orders.ts";
import { partOf } from "./parts.ts";

export async function sendBack(dialogue: Dialogue, { sku, quantity, ...rest }: ChoiceOf<"return">): Promise<void> {
  const { phrases } = dialogue;
  if (!dialogue.offers("return")) return dialogue.offer(phrases.needsStaff, "person", "menu");
  const choice = sku ? { ...rest, part: [{ sku, name: sku, quantity }] } : rest;
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { order_id: id } = order;
  const named = await partOf(dialogue, order.lines, choice.part);
  if (named.isElsewhere && named.lines.length === 0) return sayNotInOrder(dialogue, id);

  const returnable = hasLeft(order) ? returnableIn(order) : [];
  const questions = { offered: returnable, which: phrases.whichItem, howMany: phrases.howManyBack };
  // With nothing that can go back, asking for all of it gets the customer the shop's reason, and no questions.
  const chosen = await (returnable.length > 0
    ? chosenGoods(dialogue, order, choice, questions)
    : chosenGoods(
        dialogue,
        order,
        { ...choice, everything: true as const },
        { ...questions, offered: goodsOf(order) },
      ));
  if (!chosen) return;
  dialogue.propose({
    tool: "return_items",
    args: { order_id: id, items: itemsOf(chosen.goods), reason: choice.reason ?? null },
    line: phrases.preparing.return(id),
    draft: chosen.choice,
    instead: (code) => {
      const isAboutTheItems = ["item_excluded", "item_not_returnable", "quantity_exceeded"].includes(code);
      const hasOthers = isAboutTheItems && returnable.length > 0;
      return remediesFor(dialogue, order, ...(hasOthers ? (["return"] as const) : []), "cancel", "problem");
    },
  });
}

export function returnableIn(order: Order) {
  return goodsOf(order, (line) => (line.unreturnable ? 0 : unitsShipped(line)));
}
