// Sending things back: which order, which of its items, and how many.
import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import type { Dialogue } from "./dialogue.ts";
import { chosenOrder, hasLeft, sayNotInOrder } from "./orders.ts";
import { countsUpTo, isSettled, MAX_PART_BUTTONS, partOf } from "./parts.ts";

export async function sendBack(dialogue: Dialogue, choice: ChoiceOf<"return">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { phrases } = dialogue;
  const returnable = order.lines.filter((line) => !line.unreturnable);
  // With nothing that can go back, asking for it anyway gets the customer the shop's reason.
  const offered = returnable.length > 0 ? returnable : order.lines;
  const lines = offered.map(({ sku, name, quantity }) => ({ sku: sku ?? name, name, quantity }));
  const button = (label: string, more: Omit<ChoiceOf<"return">, "kind">): Button => ({
    label,
    choice: { kind: "return", order: order.order_id, ...more },
  });
  const propose = (items: { sku: string; quantity: number }[]) =>
    dialogue.propose({
      tool: "return_items",
      args: { order_id: order.order_id, items },
      line: phrases.preparing.return(order.order_id),
    });

  // An order that has not left gets the shop's own reason at once, and no questions.
  if (choice.everything || !hasLeft(order)) return propose(lines.map(({ sku, quantity }) => ({ sku, quantity })));

  const part = await partOf(dialogue, order.lines, choice.part);
  if (part.isElsewhere) return sayNotInOrder(dialogue, order.order_id);
  if (isSettled(part)) return propose(part.lines.map(({ sku, asked = 1 }) => ({ sku, quantity: asked })));
  // Of several things named, all of each goes back unless a number was given. The recap lists them.
  if (part.isSure && part.lines.length > 1)
    return propose(part.lines.map(({ sku, asked, quantity }) => ({ sku, quantity: asked ?? quantity })));

  const meant = choice.sku ?? (part.isSure ? part.lines[0]?.sku : undefined);
  const line = lines.length === 1 ? lines[0] : lines.find(({ sku }) => sku === meant);
  if (!line) {
    const buttons = lines.slice(0, MAX_PART_BUTTONS).map(({ sku, name }) => button(name, { sku }));
    return dialogue.say(phrases.whichItem, {
      buttons: [...buttons, button(phrases.buttons.everything, { everything: true })],
    });
  }

  const { sku } = line;
  if (choice.quantity || line.quantity === 1) return propose([{ sku, quantity: choice.quantity ?? 1 }]);
  dialogue.say(phrases.howManyBack(line.name), {
    buttons: countsUpTo(line.quantity).map((quantity) => button(String(quantity), { sku, quantity })),
  });
}
