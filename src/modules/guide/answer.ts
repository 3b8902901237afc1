// One guided turn: first what the message may be an answer to, then each of its requests by its topic.
import type { Choice } from "../../desk/buttons.ts";
import { choicePicked } from "../../desk/channels/choices.ts";
import type { Desk } from "../../desk/desk.ts";
import { plainAnswer } from "../../lang/answers.ts";
import { bodyOfLetter } from "../../lang/letters.ts";
import type { Cue } from "../../lang/requests.ts";
import { foldedSet } from "../../lang/words.ts";
import type { CodeTurn } from "../../runtime/index.ts";
import { amend } from "./amend.ts";
import { follow } from "./choices.ts";
import { Dialogue } from "./dialogue.ts";
import { isDraftAtHand, linesOf } from "./draft.ts";
import { askAboutFile, backsProblem, filesIn } from "./files.ts";
import { followUp } from "./follow-up.ts";
import { MAX_READ_CHARS } from "./intent.ts";
import { read } from "./reading/cues.ts";
import { isDenied, isNothingBut, type Request, requestsIn } from "./reading/requests.ts";
import { has, isUnknownWord, type Token } from "./reading/tokens.ts";
import { forgottenCodeIn } from "./remedies.ts";
import { answersAddress } from "./replies.ts";
import { answerRequests } from "./topics.ts";

/** An e-mail address, or the dots that stand for a sign-in code. */
const SIGN_IN_ATTEMPT = /^[^\s@]+@\S+$|•{6}/;
/** With one of these, a message is about something other than the basket. */
const OTHER_TOPICS: readonly Cue[] = [
  ...(["refund", "return", "track", "address", "damage", "person", "complaint", "account"] as const),
  ...(["policy", "shipping", "price", "stock", "bought", "past"] as const),
];
/** With one of these, a message that says no also asks for something else. */
const REQUEST_CUES: readonly Cue[] = [...OTHER_TOPICS, "cancel", "buy", "want", "waiting", "browse", "add", "remove"];

export async function playTurn(turn: CodeTurn, desk: Desk, button?: Choice): Promise<void> {
  const isInChat = turn.channel === undefined;
  const text = isInChat ? turn.text : bodyOfLetter(turn.text, desk.shop.languages.all);
  const pressed = isInChat ? button : choicePicked(text, turn.history.at(-2));
  const dialogue = new Dialogue({ ...turn, text: text.slice(0, MAX_READ_CHARS) }, desk);
  // A starter gives its own label as its text, which would reach staff as the customer's account of the problem.
  const isStarter = pressed?.kind === "problem" && pressed.text === turn.text;
  await (pressed ? follow(dialogue, isStarter ? { ...pressed, text: "" } : pressed) : answer(dialogue));
  await dialogue.finish();
}

async function answer(dialogue: Dialogue): Promise<void> {
  const { phrases, turn, draft } = dialogue;
  const languages = dialogue.desk.shop.languages.all;
  const reading = read(turn.text, turn.language, languages);
  const { tokens } = reading;
  const requests = requestsIn(reading);

  if (filesIn(dialogue).length > 0) {
    if (await backsProblem(dialogue, requests)) return;
    if (tokens.length === 0 || isNothingBut(tokens, "greeting", "thanks")) return askAboutFile(dialogue);
  }
  if (isNothingBut(tokens, "greeting")) return dialogue.showMenu(phrases.welcome);
  if (has(tokens, "whoAreYou")) return dialogue.showMenu(phrases.whoIAm);
  const isSigningIn = has(tokens, "signIn") || SIGN_IN_ATTEMPT.test(turn.text.trim());
  if (isSigningIn && !dialogue.requireCustomer({ kind: "menu" })) return;

  const plain = plainAnswer(turn.text, turn.language, languages);
  // "Ok thanks" closes a matter. It does not take up an offer.
  const isThanks = isNothingBut(tokens, "thanks");
  const wasAskedAddress = draft?.kind === "address" && !plain && !isThanks;
  if (wasAskedAddress && (await answersAddress(dialogue, draft, reading))) return;
  const [only, another] = requests;
  const choice = only && !another && !isThanks ? await followUp(dialogue, only, plain === "yes") : undefined;
  const next = choice ?? (await forgottenCodeIn(dialogue, reading));
  if (next) return follow(dialogue, next);

  // Said to a recap, "cancel" may mean either answer.
  const hasBasket = linesOf(draft).length > 0;
  const isBackingOut = has(tokens, "cancel") && isNothingBut(tokens, "cancel", hasBasket ? "purchase" : "cancel");
  const isAboutRecap = plain || isBackingOut || isNothingBut(tokens, "pause") || requests.every(hasSecondThoughts);
  if (isAboutRecap && dialogue.hasOpenRecap()) return dialogue.offer(phrases.recapWaits, "menu");
  if (isThanks) return dialogue.offer(phrases.thanks, "menu");
  if (plain) return dialogue.showMenu(phrases.menu);
  // In answer to a question, "cancel" drops the request. Only to "what would you like to change?" is it about the order.
  const isAsked = isDraftAtHand(turn.history) && (draft?.kind !== "change" || draft.edit);
  if (isBackingOut && !hasBasket && draft && isAsked) return dialogue.showMenu(phrases.menu, { draft: null });
  if (isBackingOut && hasBasket) return follow(dialogue, { kind: "basket", items: [] });

  if (hasBasket && requests.every(mayAmend) && (await amend(dialogue, reading))) dialogue.intent = "order";
  else await answerRequests(dialogue, requests);
}

function mayAmend({ tokens, orders }: Request): boolean {
  return orders.length === 0 && !has(tokens, ...OTHER_TOPICS);
}

/** "No, don't cancel it" or "I changed my mind", with nothing else asked for. */
function hasSecondThoughts({ tokens, language, isQuestion }: Request): boolean {
  const isNo = ({ folded }: Token) => foldedSet(language.words.no).has(folded);
  const saysNo = has(tokens, "not", "regret") || tokens.some(isNo);
  const asksForMore = REQUEST_CUES.some((cue) => has(tokens, cue) && !isDenied(tokens, cue));
  const namesSomething = tokens.some((token) => token.value !== undefined || (isUnknownWord(token) && !isNo(token)));
  return saysNo && !asksForMore && !namesSomething && !isQuestion;
}
