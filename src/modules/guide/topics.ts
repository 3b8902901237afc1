// What each topic leads to. A recap or a ticket needs words that ask for it: meaning alone only offers a button.
import type { ChoiceOf, Intent } from "../../desk/buttons.ts";
import type { Topic } from "../../lang/requests.ts";
import { follow, intentOf as intentOfChoice } from "./choices.ts";
import { clipped, type Dialogue, MENU } from "./dialogue.ts";
import { askAboutFile, filesIn } from "./files.ts";
import { advise, callPerson, offerPerson, quoteHelp } from "./help.ts";
import { intentOfTopic, type Understanding, understand } from "./intent.ts";
import { askWhich, buttonFor, MAX_REQUESTS, offerRemedy, REMEDIES, remedyIn, withOrderAtHand } from "./offers.ts";
import { isDenied, isInstruction, isNothingBut, type Request, textOf } from "./reading/requests.ts";
import { has, isUnknownWord } from "./reading/tokens.ts";
import { asksForEdit, changeIn, moveIn, type NamedRemedy, namedRemedy, reportIn, reportsDamage } from "./remedies.ts";
import { describeProducts, shoppingSignals, takeOrder } from "./shopping.ts";
import { type Signal, signalsIn } from "./signals.ts";

/** `isInstruction` says that the words ask for the topic's action, and are no question. */
type Understood = Understanding & { signals: ReadonlySet<Signal>; isInstruction: boolean };

export async function answerRequests(dialogue: Dialogue, requests: readonly Request[]): Promise<void> {
  if (requests.length > MAX_REQUESTS) return offerPerson(dialogue, dialogue.phrases.offerPerson);
  let last: Understood | undefined;
  for (const request of requests) {
    const { tokens } = request;
    // The "0102" of "cancel 0100 and 0102" has no verb of its own, and that of "cancel 0100, not 0102" asks nothing.
    const hasVerb =
      has(tokens, ...REMEDIES, "track", "waiting", "damage", "change", "address", "policy", "price") ||
      tokens.some(isUnknownWord);
    if (last && !hasVerb && has(tokens, "not")) continue;
    last = last && !hasVerb ? last : await understood(dialogue, request, requests.length === 1);
    const remedy = namedRemedy(dialogue, request, last.topic, last.signals);
    dialogue.intent ??= intentOf(last.topic, remedy);
    if (remedy) await answerRemedy(dialogue, request, remedy);
    else await answerTopic(dialogue, request, { ...last, isInstruction: last.isInstruction && !request.isQuestion });
  }
}

async function understood(dialogue: Dialogue, request: Request, isWholeMessage: boolean): Promise<Understood> {
  const { tokens } = request;
  const signals = signalsIn(request);
  const isAboutAnOrder =
    REMEDIES.some((cue) => signals.has(cue)) || (signals.has("orderId") && signals.has("purchase"));
  const fromCatalogue = isAboutAnOrder ? [] : await shoppingSignals(dialogue, request, signals.has("counted"));
  for (const signal of fromCatalogue) signals.add(signal);
  const text = isWholeMessage ? request.text : textOf(request);
  const { topic, guesses } = await understand(dialogue.desk, text, signals);

  // A model hardly tells "cancel it" from "do not cancel it".
  const cue = topic === "problem" ? "damage" : [...REMEDIES, "person" as const].find((it) => it === topic);
  if (cue && isDenied(tokens, cue) && !signals.has(cue))
    return { topic: signals.has("orderId") ? "track" : "other", guesses: [], signals, isInstruction: false };
  const remedy = REMEDIES.find((it) => it === topic);
  // What "cancel my subscription" asks to cancel is no order.
  const hasOtherObject = signals.has("account") && !signals.has("orderId");
  return { topic, guesses, signals, isInstruction: !!remedy && !hasOtherObject && isInstruction(request, remedy) };
}

function intentOf(topic: Topic, remedy: NamedRemedy | undefined): Intent {
  // A withdrawal may cancel an order, an exchange may change one, and a claim may be for a refund.
  const isAsPrecise = ["cancel", "change", "refund", "return", "question"].includes(topic);
  if (remedy && (remedy.kind === "refund_status" || !isAsPrecise)) return intentOfChoice(remedy);
  return intentOfTopic(topic);
}

async function answerRemedy(dialogue: Dialogue, request: Request, named: NamedRemedy): Promise<void> {
  const choice = named.kind === "refund_status" ? named : await withOrderAtHand(dialogue, request, named);
  if (choice.kind === "withdraw" && !isInstruction(request, "withdraw")) return offerRemedy(dialogue, request, choice);
  if (choice.kind === "exchange" && (await answersInGeneral(dialogue, request, choice))) return;
  return follow(dialogue, choice);
}

/** A question that names no order gets the help pages' answer, if they have one, with a button to go ahead. */
async function answersInGeneral(
  dialogue: Dialogue,
  request: Request,
  choice: ChoiceOf<"change" | "address" | "exchange">,
) {
  if (!request.isQuestion || choice.order !== undefined) return false;
  const next = dialogue.offers(choice.kind) ? { ...dialogue.button(choice.kind), choice } : dialogue.button("person");
  return quoteHelp(dialogue, textOf(request), next);
}

async function answerChange(dialogue: Dialogue, request: Request): Promise<void> {
  const choice = await withOrderAtHand(dialogue, request, changeIn(dialogue, request));
  if (await answersInGeneral(dialogue, request, choice)) return;
  const mayLeadToRecap = choice.edit !== undefined;
  return mayLeadToRecap && !asksForEdit(request) ? offerRemedy(dialogue, request, choice) : follow(dialogue, choice);
}

async function answerTopic(dialogue: Dialogue, request: Request, understanding: Understood): Promise<void> {
  const { phrases } = dialogue;
  const { topic, guesses, signals } = understanding;
  const text = clipped(textOf(request));
  const isShopping = (topic === "order" || topic === "product") && signals.has("named");
  // "Look at this" is about the file that came with it.
  const isVague = topic === "other" || (topic === "product" && !isShopping) || guesses.length > 0;
  if (isVague && !understanding.isInstruction && filesIn(dialogue).length > 0) return askAboutFile(dialogue);
  if (guesses.length > 0 && !isShopping && !understanding.isInstruction) return askWhich(dialogue, request, guesses);

  switch (topic) {
    case "track":
    case "refund_status":
      for (const order of request.orders.length > 0 ? request.orders.slice(0, MAX_REQUESTS) : [undefined])
        await follow(dialogue, { kind: topic, order });
      return;
    case "cancel":
    case "refund":
    case "return": {
      if (topic === "cancel" && signals.has("except")) return answerChange(dialogue, request);
      const choice = await withOrderAtHand(dialogue, request, remedyIn(request, topic));
      const isClear = understanding.isInstruction && request.orders.length <= 1;
      return isClear ? follow(dialogue, choice) : offerRemedy(dialogue, request, choice);
    }
    case "problem": {
      const report = reportIn(request);
      const takesClaims = dialogue.offers(topic);
      // A report that names no problem leads only to questions.
      const isHarmless = takesClaims && !report.problem && !request.isQuestion;
      if (reportsDamage(signals) || isHarmless)
        return follow(dialogue, await withOrderAtHand(dialogue, request, report));
      return dialogue.say(takesClaims ? phrases.onlyIfYouAsk : phrases.offerPerson, {
        buttons: [buttonFor(dialogue, request, topic), dialogue.button("menu")],
      });
    }
    case "change":
      return answerChange(dialogue, request);
    case "address": {
      const choice = await withOrderAtHand(dialogue, request, moveIn(request));
      return (await answersInGeneral(dialogue, request, choice)) ? undefined : follow(dialogue, choice);
    }
    case "question":
      return follow(dialogue, { kind: topic, text });
    case "order":
      return takeOrder(dialogue, request);
    case "product":
      return describeProducts(dialogue, request);
    case "person":
      return asksForPerson(request, signals) ? callPerson(dialogue, text) : offerPerson(dialogue, phrases.offerPerson);
    case "complaint":
      return offerPerson(dialogue, `${phrases.sorry} ${phrases.offerPerson}`);
    case "account":
      return advise(dialogue, text, phrases.needsStaff);
    case "other":
      if (has(request.tokens, "not") && has(request.tokens, ...REMEDIES, "person", "damage"))
        return dialogue.showMenu(phrases.menu);
      if (!(await quoteHelp(dialogue, text))) offerPerson(dialogue, phrases.notUnderstood, dialogue.buttons(...MENU));
  }
}

function asksForPerson({ tokens }: Request, signals: ReadonlySet<Signal>): boolean {
  const isBrief = isNothingBut(tokens, "person") || tokens.filter(({ kind }) => kind === "word").length <= 3;
  const isAsked = signals.has("talk") || signals.has("want") || signals.has("bot") || isBrief;
  return signals.has("person") && isAsked && !signals.has("policy") && !signals.has("past");
}
