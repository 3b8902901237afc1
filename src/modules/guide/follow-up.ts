// A short message that only makes sense as the answer to the one before: "yes", "0100", "the dark one", "150".

import { type Button, buttonsOf, type Choice, type ChoiceOf, MAX_ITEMS } from "../../desk/buttons.ts";
import { orderCardsOf } from "../../desk/order-cards.ts";
import { wordsOf } from "../../lang/words.ts";
import type { Message } from "../../runtime/index.ts";
import type { Dialogue } from "./dialogue.ts";
import { isDraftAtHand, linesOf, withLine } from "./draft.ts";
import type { AboutGoods } from "./goods.ts";
import { matchProducts, mentions } from "./matching.ts";
import { partIn } from "./parts.ts";
import { pickedByPosition } from "./places.ts";
import { wantedIn } from "./reading/items.ts";
import type { Request } from "./reading/requests.ts";
import { clausesOf, has, is, isUnknownWord, opensWithOrder, type Token } from "./reading/tokens.ts";
import { amended, isAboutGoods } from "./replies.ts";

const MAX_ANSWER_WORDS = 3;
const ABOUT_AN_ORDER = ["track", "refund", "cancel", "return"] as const;
const AMENDING = ["add", "instead", "only", "not", "damage", "replacement", "exchange", "refund"] as const;

export async function followUp(dialogue: Dialogue, request: Request, isYes: boolean): Promise<Choice | undefined> {
  const { text, history } = dialogue.turn;
  const last = history.slice(0, -1).findLast(({ by }) => by !== "staff");
  const buttons = buttonsOf(last);
  const choices = buttons.map(({ choice }) => choice);
  const [first] = choices;
  if (isYes) return last && agreedTo(dialogue, last, choices);
  // What follows may lead to a recap, which a question never does.
  if (request.isQuestion || has(request.tokens, "price", "stock")) return undefined;
  const typed = buttons.find(({ label }) => wordsOf(label).join() === wordsOf(text).join());
  if (typed) return typed.choice;
  const placed = pickedByPosition(dialogue, request, last);
  if (placed) return placed;

  const { draft } = dialogue;
  const asked = isDraftAtHand(history) ? draft : undefined;
  if (isAboutGoods(asked)) {
    // Once a claim's goods are settled, a count of something else is no answer to it.
    const isSettled = asked.kind === "problem" && last?.kind === "text" && hasItsGoods(asked);
    if (isSettled && (await ordersOtherGoods(dialogue, asked, request))) return undefined;
    const choice = await withRemedy(dialogue, asked, request, buttons);
    if (choice) return choice;
    // A word or two that answer nothing get the question again, and not a search of the catalogue.
    const isWaiting = last?.kind === "text" && (first?.kind === asked.kind || asked.kind === "problem");
    if (asked.order) {
      const isIdle = isWaiting && saysNothing(request, asked.order);
      return isIdle && !(await ordersOtherGoods(dialogue, asked, request)) ? asked : undefined;
    }
  }
  if (asked?.kind === "goodwill" && asked.order) return withAmount(asked, request);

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

async function withRemedy(dialogue: Dialogue, draft: AboutGoods, request: Request, buttons: Button[]) {
  const isAdding = draft.kind === "change" && draft.edit === "add";
  const [wanted, more] = wantedIn(request);
  // "The dark one" picks among the products that were listed, and keeps the quantity.
  const listed = buttons.filter(({ choice }) => choice.kind === "change" && choice.part);
  const mayPick = isAdding && draft.order && wanted && !more && wanted.words.length > 0 && !wanted.quantity;
  const choice =
    mayPick && !has(request.tokens, "not", "remove") ? await picked(dialogue, listed, wanted.words) : undefined;
  if (choice) return choice;
  // Until the order is known, a number is one of the orders'.
  const namesOrder = request.orders.length > 0 || request.tokens.every(({ kind }) => kind !== "word");
  return !draft.order && namesOrder ? undefined : amended(dialogue, draft, request, buttons);
}

function hasItsGoods({ everything, part = [] }: AboutGoods): boolean {
  return everything === true || (part.length > 0 && part.every(({ sku, quantity }) => sku && quantity));
}

/** "2 coffees" or "I want a grinder", of a product that the draft is not about. "And 2 coffees" amends the draft. */
async function ordersOtherGoods(dialogue: Dialogue, { part = [] }: AboutGoods, request: Request): Promise<boolean> {
  const { tokens } = request;
  const wanted = wantedIn(request).find(({ words }) => words.length > 0);
  if (!wanted || is(tokens[0], "and") || has(tokens, ...AMENDING)) return false;
  const isCounted = wanted.quantity !== undefined || wanted.hasArticle;
  if (!isCounted || !(wanted.isBare || has(tokens, "want") || opensWithOrder(tokens))) return false;
  const { best, isSure } = await matchProducts(dialogue, wanted.words);
  return isSure && !best.some(({ sku }) => part.some((line) => line.sku === sku));
}

function saysNothing({ tokens, orders }: Request, order: string): boolean {
  const isIdle = (token: Token) =>
    token.cues.every((cue) => cue === "filler" || cue === "article") || is(token, "pause");
  return tokens.length <= MAX_ANSWER_WORDS && tokens.every(isIdle) && orders.every((id) => id === order);
}

/** A yes takes the person that was offered in words, or else the only thing on offer, or the basket that was shown. */
function agreedTo({ phrases, draft, turn }: Dialogue, last: Message, choices: Choice[]): Choice | undefined {
  if (last.text.endsWith(phrases.puttingThrough)) return choices.find(({ kind }) => kind === "person");
  // An order's card asks nothing, unless it offers to treat the parcel as lost.
  if (orderCardsOf(last).length > 0) return choices.find((it) => it.kind === "problem" && it.problem === "lost");
  // An "ok" to "please send a photo" asks for none of the buttons beneath it, so the question stands.
  const isAboutRemedy = isAboutGoods(draft) || draft?.kind === "address" || draft?.kind === "goodwill";
  if (isAboutRemedy && last.kind === "text" && isDraftAtHand(turn.history) && choices.length > 1) return draft;
  return choices.filter(({ kind }) => kind !== "menu").length === 1 || isBasket(choices) ? choices[0] : undefined;
}

function isBasket([first, second]: Choice[]): boolean {
  return first?.kind === "order" && second?.kind === "products";
}

/** "Only 20 €", or a bare "150", once a refund has been asked about or offered. */
function withAmount(draft: ChoiceOf<"refund" | "goodwill">, request: Request): Choice | undefined {
  const { order } = draft;
  const choice = draft.kind === "goodwill" ? draft : { kind: draft.kind, order };
  const { tokens, amounts, bareNumbers, orders } = request;
  // A share is no amount, so the amount is asked for.
  if (orders.length === 0 && tokens.some(({ text }) => text === "%")) return { ...choice, amount: "" };
  const [only, more] = tokens.filter(({ value }) => value !== undefined);
  const isBare = only && !more && !tokens.some(isUnknownWord) && !has(tokens, "purchase", "unit", "article");
  const amount = amounts[0] ?? bareNumbers[0] ?? (isBare ? String(only.value) : undefined);
  const namesOtherOrder = orders.some((id) => id !== order && id !== amount);
  const isDenied = clausesOf(tokens).some((it) => has(it, "not") && it.some(({ kind }) => kind === "number"));
  const isReport = isDenied || has(tokens, "waiting", "past", "bought", "damage", "buy");
  return amount && !namesOtherOrder && !isReport ? { ...choice, amount } : undefined;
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

/** The one button among "which do you mean?" that these words point to. */
async function picked(dialogue: Dialogue, buttons: Button[], words: string[]): Promise<Choice | undefined> {
  const fitting = buttons.filter(({ label }) => words.every((word) => mentions(label, word, dialogue.turn.language)));
  if (fitting.length > 0) return fitting.length === 1 ? fitting[0]?.choice : undefined;
  const { best, isSure } = await matchProducts(dialogue, words);
  const found = buttons.filter(({ label }) => best.some((product) => label.includes(product.name)));
  return isSure && found.length === 1 ? found[0]?.choice : undefined;
}
