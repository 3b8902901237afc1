// A short message that only makes sense as the answer to the one before: "yes", "0100", "the dark one", "make it 5".

import { type Button, buttonsOf, type Choice, type ChoiceOf, type Item } from "../../desk/buttons.ts";
import { fold, subjectWords } from "../../desk/words.ts";
import type { Message } from "../../runtime/index.ts";
import { searchTerm } from "../../shop/search.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { itemsAmong, wantedIn } from "./items.ts";
import { matchProducts } from "./matching.ts";
import { orderAndAmountIn, topicsOf } from "./topics.ts";

const MAX_ANSWER_WORDS = 3;
const ABOUT_AN_ORDER = ["track", "refund", "cancel", "return"] as const;

/** The recap that has had no answer: code says something of every yes and no. */
export function openRecap({ turn }: Dialogue): Message | undefined {
  const last = turn.history.findLast(({ by }) => by === "code");
  return last?.kind === "recap" ? last : undefined;
}

export async function followUp(dialogue: Dialogue): Promise<Choice | undefined> {
  const { text, history } = dialogue.turn;
  const asked = history.slice(0, -1).findLast(({ by }) => by !== "staff");
  if (asked?.kind === "recap") return amended(asked, text);

  const buttons = buttonsOf(asked);
  const choices = buttons.map(({ choice }) => choice);
  const [first] = choices;
  const is = topicsOf(text);
  const typed = buttons.find(({ label }) => fold(label) === fold(text));
  if (typed) return typed.choice;
  if (is("yes")) return choices.filter(({ kind }) => kind !== "menu").length === 1 ? first : undefined;

  const staysOnTopic = ABOUT_AN_ORDER.every((topic) => topic === first?.kind || !is(topic));
  if (first && "order" in first && first.order && !("sku" in first)) {
    const { order } = orderAndAmountIn(text);
    const isBrief = subjectWords(text).length <= MAX_ANSWER_WORDS;
    if (!staysOnTopic) return undefined;
    return order && isBrief ? { ...first, order } : choices.find((it) => "order" in it && it.order === text.trim());
  }

  const [wanted, more] = wantedIn(text.replace(/(?<=\S) ones?\b/i, ""));
  if (!wanted || more || is("price") || !staysOnTopic) return undefined;
  const { quantity, words } = wanted;
  if (first?.kind === "return" && first.sku) return returned(dialogue, buttons, first, wanted);
  if (quantity === undefined) return first?.kind === "order" ? picked(dialogue, buttons, words) : undefined;
  if (words.length > 0) return undefined;

  const [sku, another] = new Set(choices.flatMap(skusOf));
  return sku && !another ? { kind: "order", items: [{ quantity, sku }] } : undefined;
}

/** "Make it 5" or "and a grinder" after the recap of an order, and "only 20 €" after that of a refund. */
function amended(recap: Message, text: string): Choice | undefined {
  const ordered = [...recap.text.matchAll(/^• (\d+) × (.+) \([^()]+\) = /gm)].map(
    ([, quantity, name = ""]): Item => ({ quantity: Number(quantity), name: clipped(subjectWords(name).join(" ")) }),
  );
  const [only, another] = ordered;
  if (!only) {
    const { order, amount } = orderAndAmountIn(/^\d{1,2}$/.test(text.trim()) ? `${text} €` : text);
    if (!amount || order || !topicsOf(recap.text)("refundRecap")) return undefined;
    return { kind: "refund", order: orderAndAmountIn(recap.text).order, amount };
  }

  const is = topicsOf(text);
  if (is("price") || ABOUT_AN_ORDER.some(is)) return undefined;
  const wanted = wantedIn(text);
  const added = is("adding") ? itemsAmong(wanted) : [];
  if (added.length > 0) return { kind: "order", items: [...ordered, ...added] };
  const [{ quantity = 0, words = [] } = {}, more] = wanted;
  if (quantity === 0 || words.length > 0 || more || another) return undefined;
  return { kind: "order", items: [{ ...only, quantity: is("adding") ? only.quantity + quantity : quantity }] };
}

/** The answer to "which item?" or "how many?" in a return. */
async function returned(
  dialogue: Dialogue,
  buttons: Button[],
  first: ChoiceOf<"return">,
  { quantity, words }: { quantity: number | undefined; words: string[] },
): Promise<Choice | undefined> {
  const line = first.quantity && words.length === 0 ? first : await picked(dialogue, buttons, words);
  return line?.kind === "return" ? { ...line, quantity } : undefined;
}

/** The one button among "which do you mean?" that these words point to. */
async function picked(dialogue: Dialogue, buttons: Button[], words: string[]): Promise<Choice | undefined> {
  if (words.length > MAX_ANSWER_WORDS) return undefined;
  const fitting = buttons.filter(({ label }) => {
    const terms = subjectWords(label).map(searchTerm);
    return words.every((word) => terms.includes(searchTerm(word)));
  });
  if (fitting.length > 0) return fitting.length === 1 ? fitting[0]?.choice : undefined;
  const { best, isSure } = await matchProducts(dialogue, words);
  const found = buttons.filter(({ choice }) => skusOf(choice).some((sku) => best.some((it) => it.sku === sku)));
  return isSure && found.length === 1 ? found[0]?.choice : undefined;
}

function skusOf(choice: Choice): string[] {
  if (choice.kind === "order") return choice.items.flatMap((item) => ("sku" in item ? [item.sku] : []));
  return "sku" in choice && choice.sku ? [choice.sku] : [];
}
