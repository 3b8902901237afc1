import type { Button, Choice } from "../../desk/buttons.ts";
import type { Desk } from "../../desk/desk.ts";
import { HELP_TOOL, hasHelp, helpOutputSchema } from "../../desk/sources.ts";
import { STAFF_PHRASES } from "../../lang/staff.ts";
import type { CodeTurn } from "../../runtime/index.ts";
import { clipped, Dialogue } from "./dialogue.ts";
import { followUp, openRecap } from "./follow-up.ts";
import { itemsAmong, wantedIn } from "./items.ts";
import { matchProducts } from "./matching.ts";
import { cancel, refund, track } from "./orders.ts";
import { sendBack } from "./returns.ts";
import { askQuantity, browse, order, showMatch } from "./shopping.ts";
import { orderAndAmountIn, topicsOf } from "./topics.ts";

/** Matching reads no further, which bounds its time. */
const MAX_READ_CHARS = 1_000;
/** In a longer sentence that is not about shopping, a word that resembles a product's is a coincidence. */
const MAX_NAME_WORDS = 3;

/** Quotes the help pages, with that button beneath. False if they do not say. */
type AnswerFromHelp = (next?: Button) => Promise<boolean>;

export async function playTurn(turn: CodeTurn, desk: Desk, pressed?: Choice): Promise<void> {
  if (pressed) return follow(new Dialogue(turn), pressed);
  const dialogue = new Dialogue({ ...turn, text: turn.text.slice(0, MAX_READ_CHARS) });
  await answer(dialogue, async (next) => hasHelp(desk) && (await quoteHelp(dialogue, next)));
}

async function follow(dialogue: Dialogue, choice: Choice): Promise<void> {
  switch (choice.kind) {
    case "menu":
      return dialogue.showMenu(dialogue.phrases.menu);
    case "products":
      return browse(dialogue);
    case "product":
      return askQuantity(dialogue, choice.sku);
    case "order":
      return order(dialogue, choice.items);
    case "track":
      return track(dialogue, choice);
    case "refund":
      return refund(dialogue, choice);
    case "cancel":
      return cancel(dialogue, choice);
    case "return":
      return sendBack(dialogue, choice);
    case "person": {
      const before = dialogue.turn.history.filter(({ by }) => by === "user").at(-2);
      return handOff(dialogue, STAFF_PHRASES[dialogue.turn.locale].personReason(before && clipped(before.text)));
    }
  }
}

/** The first topic that fits wins, so the order matters: "refund my broken grinder" is one for a person. */
async function answer(dialogue: Dialogue, answerFromHelp: AnswerFromHelp): Promise<void> {
  const { phrases, turn } = dialogue;
  const is = topicsOf(turn.text);
  const about = orderAndAmountIn(turn.text);

  if (is("greeting")) return dialogue.showMenu(phrases.welcome);
  if (is("whoAreYou")) return dialogue.showMenu(phrases.whoIAm);
  if (is("person") && !is("negated"))
    return handOff(dialogue, STAFF_PHRASES[dialogue.turn.locale].personReason(clipped(turn.text)));
  if (is("policy") && !about.order) {
    if (await answerFromHelp()) return;
    if (is("problem") || !is("track")) return dialogue.offer(turn.language.phrases.desk.notInHelp, "person", "menu");
  }
  if (is("problem") && !is("negated")) {
    dialogue.say(phrases.sorry);
    return handOff(dialogue, STAFF_PHRASES[dialogue.turn.locale].problemReason(clipped(turn.text)));
  }

  if (is("dispute")) return dialogue.offer(phrases.needsStaff, "person", "menu");
  if (is("signIn") && !dialogue.requireCustomer({ kind: "menu" })) return;

  const choice = await followUp(dialogue);
  if (choice) return follow(dialogue, choice);
  if ((is("yes") || is("no") || is("backingOut")) && openRecap(dialogue))
    return dialogue.offer(phrases.recapWaits, "menu");
  if (is("negated") && about.order) return track(dialogue, { kind: "track", order: about.order });
  if (is("yes") || is("no") || is("negated")) return dialogue.showMenu(phrases.menu);
  if (is("thanks")) return dialogue.offer(phrases.thanks, "menu");
  if (is("change")) {
    if (about.order || is("track") || !(await answerFromHelp(dialogue.button("person"))))
      dialogue.offer(phrases.needsStaff, "person", "menu");
    return;
  }
  // Both give money back, so "cancel it and refund me" is a cancellation.
  const kind = (["cancel", "return"] as const).find(is);
  if (kind) {
    if (is("mayI") && !about.order && (await answerFromHelp(dialogue.button(kind)))) return;
    return follow(dialogue, { kind, order: about.order });
  }
  if (is("refund") && !is("refundStatus")) return refund(dialogue, { kind: "refund", ...about });
  if (is("track") || is("refundStatus") || (about.order && isOnlyAnOrderNumber(turn.text)))
    return track(dialogue, { kind: "track", order: about.order });
  return shop(dialogue, answerFromHelp);
}

async function shop(dialogue: Dialogue, answerFromHelp: AnswerFromHelp): Promise<void> {
  const { phrases, turn } = dialogue;
  const is = topicsOf(turn.text);
  const wanted = wantedIn(turn.text).filter(({ words }) => words.length > 0);
  const isShopping = is("buy") || is("price") || is("browse");
  const items = itemsAmong(wanted);

  if (!is("price") && wanted.some(({ quantity }) => quantity !== undefined)) return order(dialogue, items);
  if (is("delivery") && (await answerFromHelp())) return;
  if (wanted.length === 0) return isShopping ? browse(dialogue) : dialogue.showMenu(phrases.notUnderstood);

  const words = wanted.flatMap((item) => item.words);
  const match = await matchProducts(dialogue, words);
  const isRequest = is("buy") || is("oneOf");
  if (match.isSure && isRequest && !is("price") && items.length > 0) return order(dialogue, items);
  if (!match.isSure && !is("delivery") && (await answerFromHelp())) return;
  const isNamed = match.named.length > 0 && (match.isSure || match.isSpelt || words.length <= MAX_NAME_WORDS);
  if (isNamed || (isShopping && !is("delivery"))) return showMatch(dialogue, match);
  dialogue.showMenu(phrases.notUnderstood);
}

async function quoteHelp(dialogue: Dialogue, next: Button | undefined): Promise<boolean> {
  const outcome = await dialogue.turn.call(HELP_TOOL, { query: clipped(dialogue.turn.text) });
  const [best] = outcome.status === "ok" ? helpOutputSchema.parse(outcome.output).passages : [];
  if (!best) return false;
  dialogue.say(best.text, { sources: [best], buttons: [...(next ? [next] : []), dialogue.button("menu")] });
  return true;
}

async function handOff(dialogue: Dialogue, reason: string): Promise<void> {
  dialogue.explain(await dialogue.turn.call("transfer_to_human", { reason }));
}

function isOnlyAnOrderNumber(text: string): boolean {
  return /^(?:(?:order|commande) )?(?:n[°º] ?|#)?\w{0,3}-?\d[\d-]*\W*$/i.test(text.trim());
}
