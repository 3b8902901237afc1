// A short message that only makes sense as the answer to the one before: "yes", "0100", "the dark one", "150".

import { type Button, buttonsOf, type Choice, type ChoiceOf, MAX_ITEMS } from "../../desk/buttons.ts";
import { wordsOf } from "../../lang/words.ts";
import type { Dialogue } from "./dialogue.ts";
import { linesOf, withLine } from "./draft.ts";
import { matchProducts, mentions } from "./matching.ts";
import { partIn } from "./parts.ts";
import { type Wanted, wantedIn } from "./reading/items.ts";
import type { Request } from "./reading/requests.ts";
import { clausesOf, has, isUnknownWord } from "./reading/tokens.ts";

const MAX_ANSWER_WORDS = 3;
const ABOUT_AN_ORDER = ["track", "refund", "cancel", "return"] as const;

export async function followUp(dialogue: Dialogue, request: Request, isYes: boolean): Promise<Choice | undefined> {
  const { text, history } = dialogue.turn;
  const buttons = buttonsOf(history.slice(0, -1).findLast(({ by }) => by !== "staff"));
  const choices = buttons.map(({ choice }) => choice);
  const [first] = choices;
  if (isYes) return isOneOffer(choices) ? first : undefined;
  // What follows may lead to a recap, which a question never does.
  if (request.isQuestion || has(request.tokens, "price", "stock")) return undefined;
  const typed = buttons.find(({ label }) => wordsOf(label).join() === wordsOf(text).join());
  if (typed) return typed.choice;

  const { draft } = dialogue;
  const topic =
    draft?.kind === "refund" && !(first && "order" in first) ? "refund" : first?.kind.replace("_status", "");
  if (ABOUT_AN_ORDER.some((cue) => cue !== topic && has(request.tokens, cue))) return undefined;
  if (request.tokens.filter(isUnknownWord).length > MAX_ANSWER_WORDS) return undefined;

  const orders = choices.flatMap((choice) => ("order" in choice && choice.order ? [choice] : []));
  const [offered] = orders;
  const asksWhichOrder = new Set(orders.map(({ order }) => order)).size > 1;
  if (offered && asksWhichOrder) {
    const [order] = request.orders;
    const amount = offered.kind === "refund" && request.amounts[0] ? { amount: request.amounts[0] } : {};
    if (has(request.tokens, "not", "waiting", "past", "damage")) return undefined;
    return orders.find((it) => it.order === text.trim()) ?? (order ? { ...offered, order, ...amount } : undefined);
  }
  const refund = first?.kind === "refund" && first.order ? first : draft;
  if (refund?.kind === "refund") {
    const isJustAsked = !first || first.kind === "refund";
    return withAmount(refund, request) ?? (isJustAsked ? withPart(dialogue, refund, request) : undefined);
  }

  const [wanted, more] = wantedIn(request);
  if (!wanted || more) return undefined;
  if (first?.kind === "return" && first.sku) return returned(dialogue, buttons, first, wanted);
  if (wanted.quantity === undefined) {
    const asksWhichProduct = (first?.kind === "order" || first?.kind === "basket") && !isBasket(choices);
    return asksWhichProduct && !has(wanted.tokens, "not", "remove", "add")
      ? picked(dialogue, buttons, wanted.words)
      : undefined;
  }
  return wanted.words.length === 0 && wanted.quantity > 0
    ? withQuantity(dialogue, choices, wanted.quantity)
    : undefined;
}

/** A yes takes the only thing on offer, or orders the basket that was shown. */
function isOneOffer(choices: Choice[]): boolean {
  return choices.filter(({ kind }) => kind !== "menu").length === 1 || isBasket(choices);
}

function isBasket([first, second]: Choice[]): boolean {
  return first?.kind === "order" && second?.kind === "products";
}

/** "Only 20 €", or a bare "150", once a refund has been asked about or offered. */
function withAmount({ order }: ChoiceOf<"refund">, request: Request): Choice | undefined {
  const { tokens, amounts, bareNumbers, orders } = request;
  // A share is no amount, so the amount is asked for.
  if (orders.length === 0 && tokens.some(({ text }) => text === "%")) return { kind: "refund", order, amount: "" };
  const [only, more] = tokens.filter(({ value }) => value !== undefined);
  const isBare = only && !more && !tokens.some(isUnknownWord) && !has(tokens, "purchase", "unit", "article");
  const amount = amounts[0] ?? bareNumbers[0] ?? (isBare ? String(only.value) : undefined);
  const namesOtherOrder = orders.some((id) => id !== order && id !== amount);
  const isDenied = clausesOf(tokens).some((it) => has(it, "not") && it.some(({ kind }) => kind === "number"));
  const isReport = isDenied || has(tokens, "waiting", "past", "bought", "damage", "buy");
  return amount && !namesOtherOrder && !isReport ? { kind: "refund", order, amount } : undefined;
}

/** "Just the grinder", said to the recap of a refund. */
async function withPart(
  dialogue: Dialogue,
  { order }: ChoiceOf<"refund">,
  request: Request,
): Promise<Choice | undefined> {
  const part = partIn(request);
  const [{ name = "" } = {}] = part ?? [];
  if (!name || request.orders.length > 0 || has(request.tokens, "want", "buy", "damage", "past")) return undefined;
  return (await matchProducts(dialogue, name.split(" "))).isSure ? { kind: "refund", order, part } : undefined;
}

/** A bare number, after "how many?" or after the price of one product. */
function withQuantity({ draft }: Dialogue, choices: Choice[], quantity: number): Choice | undefined {
  const [only, another] = choices;
  const priced = only?.kind === "product" && !another ? only.sku : undefined;
  const sku = priced ?? (draft?.kind === "basket" ? draft.sku : undefined);
  const items = sku ? withLine(linesOf(draft), { sku, quantity }) : [];
  return items.length > 0 && items.length <= MAX_ITEMS ? { kind: "order", items } : undefined;
}

/** The answer to "which item?" or "how many?" in a return. */
async function returned(
  dialogue: Dialogue,
  buttons: Button[],
  first: ChoiceOf<"return">,
  { quantity, words }: Wanted,
): Promise<Choice | undefined> {
  const line = first.quantity && words.length === 0 ? first : await picked(dialogue, buttons, words);
  return line?.kind === "return" ? { ...line, quantity: quantity || undefined } : undefined;
}

/** The one button among "which do you mean?" that these words point to. */
async function picked(dialogue: Dialogue, buttons: Button[], words: string[]): Promise<Choice | undefined> {
  const fitting = buttons.filter(({ label }) => words.every((word) => mentions(label, word, dialogue.turn.language)));
  if (fitting.length > 0) return fitting.length === 1 ? fitting[0]?.choice : undefined;
  const { best, isSure } = await matchProducts(dialogue, words);
  const found = buttons.filter(({ label }) => best.some((product) => label.includes(product.name)));
  return isSure && found.length === 1 ? found[0]?.choice : undefined;
}
