// Another size or colour: a swap before the order ships, and an exchange after.
import type { ChoiceOf } from "../../desk/buttons.ts";
import { hasLeft } from "../../shop/records.ts";
import { listVariants } from "../../shop/tools/catalogue.ts";
import { rowFor } from "./catalogue.ts";
import type { Dialogue } from "./dialogue.ts";
import { chosenGoods, type Goods, goodsOf } from "./goods.ts";
import { chosenOrder, type Order, remediesFor } from "./orders.ts";
import { MAX_PART_BUTTONS, partOf } from "./parts.ts";
import { returnableIn, sendBack } from "./returns.ts";

const MAX_VARIANT_BUTTONS = 12;

export async function exchange(dialogue: Dialogue, asked: ChoiceOf<"exchange">): Promise<void> {
  const { phrases } = dialogue;
  const order = await chosenOrder(dialogue, asked);
  if (!order) return;
  const { order_id: id } = order;
  const { part, reason } = asked;
  const tool = hasLeft(order) ? "exchange_items" : "change_order_items";
  if (!dialogue.hasTool(tool)) {
    if (hasLeft(order)) return sendBack(dialogue, { kind: "return", order: id, part, reason });
    return dialogue.offer(phrases.cannotChange, "person", "menu");
  }

  const named = new Set((await partOf(dialogue, order.lines, part)).lines.map(({ sku }) => sku));
  const goods = hasLeft(order) ? returnableIn(order) : goodsOf(order);
  // Only the first few are offered, and a line that is named may be far down a long order.
  const namedFirst = goods.toSorted((a, b) => Number(named.has(b.sku)) - Number(named.has(a.sku)));
  const offered = await withVariants(dialogue, namedFirst);
  if (offered.length === 0) return sayNoVariant(dialogue, order, asked);
  const questions = { offered, which: phrases.whichAffected, allowsAll: false };
  // Words that fit no line may name the variant that is wanted. Each line needs its own, so a request is for one line.
  const oneLine = { ...asked, part: named.size > 0 ? part : undefined, everything: undefined };
  const chosen = await chosenGoods(dialogue, order, oneLine, questions);
  const [line] = chosen?.goods ?? [];
  if (!chosen || !line) return;
  const choice = { ...chosen.choice, part: [line] };

  if (choice.new_sku) {
    const items = [{ sku: line.sku, quantity: line.quantity, new_sku: choice.new_sku }];
    return dialogue.propose({
      tool,
      args: { order_id: id, items, ...(hasLeft(order) && reason ? { reason } : {}) },
      line: phrases.preparing.exchange(id),
      draft: choice,
      instead: () => otherWays(dialogue, order, choice),
    });
  }

  const variants = await variantsFor(dialogue, line.sku);
  if (variants.length === 0) return sayNoVariant(dialogue, order, choice);
  const rows = variants.slice(0, MAX_VARIANT_BUTTONS).map((variant) => {
    const button = { label: variant.label, choice: { ...choice, new_sku: variant.sku } };
    return rowFor(dialogue, variant, variant.currency, button);
  });
  dialogue.showList(phrases.whichVariant(line.name), rows, {
    buttons: otherWays(dialogue, order, choice),
    draft: choice,
  });
}

/** The product's other variants that are in stock. */
export async function variantsFor({ turn }: Dialogue, sku: string) {
  const outcome = await turn.call(listVariants, { sku });
  if (outcome.status !== "ok") return [];
  const { variants, name: shared, currency } = outcome.output;
  return variants
    .filter((variant) => variant.sku !== sku && variant.stock !== 0)
    .map(({ name = shared, ...variant }) => {
      return { ...variant, name, currency, label: Object.values(variant.options ?? {}).join(", ") || name };
    });
}

export async function withVariants(dialogue: Dialogue, goods: readonly Goods[]): Promise<Goods[]> {
  const having: Goods[] = [];
  for (const line of goods)
    if (having.length < MAX_PART_BUTTONS && (await variantsFor(dialogue, line.sku)).length > 0) having.push(line);
  return having;
}

function sayNoVariant(dialogue: Dialogue, order: Order, choice: ChoiceOf<"exchange">): void {
  const buttons = [...otherWays(dialogue, order, choice), ...dialogue.buttons("person", "menu")];
  dialogue.say(dialogue.phrases.noVariant, { buttons, order_id: order.order_id });
}

/** A return keeps the goods and the reason that were given for the exchange. */
function otherWays(dialogue: Dialogue, order: Order, { part, reason }: ChoiceOf<"exchange">) {
  return remediesFor(dialogue, order, "return", "change").map(({ label, choice }) => {
    return { label, choice: choice.kind === "return" ? { ...choice, part, reason } : choice };
  });
}
