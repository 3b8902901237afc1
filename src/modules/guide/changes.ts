// Before an order ships: cancelling it, adding items and taking some out.
import type { Button, ChoiceOf, Part } from "../../desk/buttons.ts";
import { nameOf, rowFor } from "./catalogue.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { withVariants } from "./exchanges.ts";
import { chosenGoods, goodsOf, itemsOf } from "./goods.ts";
import { matchProducts } from "./matching.ts";
import { chosenOrder, isToShip, type Order, remediesFor, sayNotInOrder, sayTooLate } from "./orders.ts";
import { partOf } from "./parts.ts";

type Change = ChoiceOf<"change">;

export const EDIT_TOOL = "add_or_remove_items";

export async function cancel(dialogue: Dialogue, choice: ChoiceOf<"cancel">): Promise<void> {
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  const { phrases } = dialogue;
  const { order_id: id } = order;
  const { lines, isElsewhere } = await partOf(dialogue, order.lines, choice.part);
  if (isElsewhere) return sayNotInOrder(dialogue, id);
  const keepsSome =
    lines.length < order.lines.length || lines.some(({ asked, quantity }) => (asked ?? quantity) < quantity);
  if (lines.length === 0 || !keepsSome || !isToShip(order)) return cancelWhole(dialogue, order);
  if (dialogue.hasTool(EDIT_TOOL))
    return remove(dialogue, order, { kind: "change", text: "", edit: "remove", part: choice.part });
  const whole = { label: phrases.buttons.cancelOrder(id), choice: { kind: "cancel" as const, order: id } };
  dialogue.say(phrases.onlyWholeOrders, { buttons: [dialogue.button("person"), whole] });
}

function cancelWhole(dialogue: Dialogue, order: Order): void {
  dialogue.propose({
    tool: "cancel_order",
    args: { order_id: order.order_id },
    line: dialogue.phrases.preparing.cancel(order.order_id),
    instead: () => remediesFor(dialogue, order, "return", "withdraw"),
  });
}

export async function change(dialogue: Dialogue, choice: Change): Promise<void> {
  const isOffered = choice.edit ? dialogue.hasTool(EDIT_TOOL) : dialogue.offers("change");
  if (!isOffered) return dialogue.offer(dialogue.phrases.cannotChange, "person", "menu");
  const order = await chosenOrder(dialogue, choice);
  if (!order) return;
  if (!isToShip(order)) return sayTooLate(dialogue, order);
  if (choice.edit === "add") return add(dialogue, order, { ...choice, order: order.order_id });
  return choice.edit === "remove" ? remove(dialogue, order, choice) : askWhichChange(dialogue, order, choice);
}

async function askWhichChange(dialogue: Dialogue, order: Order, { text }: Change): Promise<void> {
  const { phrases } = dialogue;
  const draft: Change = { kind: "change", text, order: order.order_id };
  const edits: Button[] = [
    { label: phrases.buttons.addItem, choice: { ...draft, edit: "add" } },
    { label: phrases.buttons.removeItem, choice: { ...draft, edit: "remove" } },
  ];
  const maySwap = dialogue.hasTool("change_order_items") && (await withVariants(dialogue, goodsOf(order))).length > 0;
  const buttons = [
    ...(dialogue.hasTool(EDIT_TOOL) ? edits : []),
    ...(maySwap ? remediesFor(dialogue, order, "exchange") : []),
    ...(dialogue.hasTool("change_order_address") ? remediesFor(dialogue, order, "address") : []),
    ...remediesFor(dialogue, order, "cancel"),
    dialogue.button("person"),
  ];
  dialogue.say(phrases.whichChange(order.order_id), { buttons, draft, order_id: order.order_id });
}

async function remove(dialogue: Dialogue, order: Order, asked: Change): Promise<void> {
  const { whatToRemove: which, howManyOut: howMany } = dialogue.phrases;
  const offered = goodsOf(order);
  const chosen = await chosenGoods(dialogue, order, asked, { offered, which, howMany });
  if (!chosen) return;
  const { goods, choice } = chosen;
  const leavesNothing = offered.every(({ sku, quantity }) =>
    goods.some((it) => it.sku === sku && it.quantity === quantity),
  );
  if (leavesNothing) cancelWhole(dialogue, order);
  else proposeEdit(dialogue, order, choice, { remove: itemsOf(goods) });
}

/** Settles the names one by one, and asks at the first that is in doubt. */
async function add(dialogue: Dialogue, order: Order, choice: Change): Promise<void> {
  const { phrases } = dialogue;
  const askAgain = (...texts: string[]) => {
    const draft = { ...choice, part: undefined };
    dialogue.say([...texts, phrases.whatToAdd].join(" "), { draft, buttons: dialogue.buttons("person", "menu") });
  };
  const part = await withoutSmallTalk(dialogue, choice.part ?? []);
  if (part.length === 0) return askAgain();

  for (const [index, { name, sku, quantity = 1 }] of part.entries()) {
    if (sku) continue;
    const { best, isSure, currency } = await matchProducts(dialogue, name.split(" "));
    const settled = (product: (typeof best)[number]) => ({
      sku: product.sku,
      name: clipped(nameOf(product)),
      quantity,
    });
    const [product, another] = best;
    if (!product) return askAgain(phrases.notFound(name));
    if (another || !isSure) {
      const rows = best.map((it) => {
        const button = {
          label: `${quantity} × ${nameOf(it)}`,
          choice: { ...choice, part: part.with(index, settled(it)) },
        };
        return rowFor(dialogue, it, currency, button);
      });
      return dialogue.showList(another ? phrases.whichProduct : phrases.didYouMean, rows, {
        draft: { ...choice, part },
      });
    }
    part[index] = settled(product);
  }
  const items = part.flatMap(({ sku, quantity = 1 }) => (sku ? { sku, quantity } : []));
  proposeEdit(dialogue, order, { ...choice, part }, { add: items });
}

/** Beside a product, words with no count that name none are small talk: "add a grinder, and be quick". */
async function withoutSmallTalk(dialogue: Dialogue, part: Part): Promise<Part> {
  const products: Part = [];
  for (const it of part)
    if (it.sku || it.quantity || (await matchProducts(dialogue, it.name.split(" "))).isSure) products.push(it);
  return products.length > 0 ? products : [...part];
}

function proposeEdit(
  dialogue: Dialogue,
  order: Order,
  draft: Change,
  edit: Record<string, ReturnType<typeof itemsOf>>,
) {
  dialogue.propose({
    tool: EDIT_TOOL,
    args: { order_id: order.order_id, ...edit },
    line: dialogue.phrases.preparing.change(order.order_id),
    draft,
    // After "not available in that quantity", a bare number is a new one.
    draftIfRefused: draft,
    instead: () => remediesFor(dialogue, order, "change", "withdraw"),
  });
}
