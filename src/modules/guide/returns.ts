// Sending things back: which order, which of its items, and how many.
import type { Button, ChoiceOf } from "../../desk/buttons.ts";
import type { Dialogue } from "./dialogue.ts";
import { chosenOrder, hasLeft } from "./orders.ts";

const MAX_BUTTONS = 8;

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
  const propose = async (items: { sku: string; quantity: number }[]) =>
    dialogue.explain(await dialogue.turn.call("return_items", { order_id: order.order_id, items }));

  // An order that has not left gets the shop's own reason at once, and no questions.
  if (choice.everything || !hasLeft(order)) return propose(lines.map(({ sku, quantity }) => ({ sku, quantity })));

  const line = lines.length === 1 ? lines[0] : lines.find(({ sku }) => sku === choice.sku);
  if (!line) {
    const buttons = lines.slice(0, MAX_BUTTONS).map(({ sku, name }) => button(name, { sku }));
    return dialogue.say(phrases.whichItem, {
      buttons: [...buttons, button(phrases.buttons.everything, { everything: true })],
    });
  }

  const { sku } = line;
  if (choice.quantity || line.quantity === 1) return propose([{ sku, quantity: choice.quantity ?? 1 }]);
  const counts = new Set([1, 2, 3, 4, line.quantity].filter((count) => count <= line.quantity));
  dialogue.say(phrases.howManyBack(line.name), {
    buttons: [...counts].map((quantity) => button(String(quantity), { sku, quantity })),
  });
}
