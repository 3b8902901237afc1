// What each topic leads to. A recap or a ticket needs words that ask for it: meaning alone only offers a button.
import type { Intent } from "../../desk/buttons.ts";
import type { Topic } from "../../lang/requests.ts";
import { follow } from "./choices.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { advise, callPerson, quoteHelp } from "./help.ts";
import { type Understanding, understand } from "./intent.ts";
import { askWhich, buttonFor, MAX_REQUESTS, offerRemedy, REMEDIES, remedyIn, withOrderAtHand } from "./offers.ts";
import { isDenied, isInstruction, isNothingBut, type Request, textOf } from "./reading/requests.ts";
import { has, isUnknownWord } from "./reading/tokens.ts";
import { describeProducts, shoppingSignals, takeOrder } from "./shopping.ts";
import { type Signal, signalsIn } from "./signals.ts";

/** `isInstruction` says that the words ask for the topic's action, and are no question. */
type Understood = Understanding & { signals: ReadonlySet<Signal>; isInstruction: boolean };

export async function answerRequests(dialogue: Dialogue, requests: readonly Request[]): Promise<void> {
  if (requests.length > MAX_REQUESTS) return dialogue.offer(dialogue.phrases.offerPerson, "person", "menu");
  let last: Understood | undefined;
  for (const request of requests) {
    const { tokens } = request;
    // The "0102" of "cancel 0100 and 0102" has no verb of its own, and that of "cancel 0100, not 0102" asks nothing.
    const hasVerb =
      has(tokens, ...REMEDIES, "track", "waiting", "damage", "change", "address", "policy", "price") ||
      tokens.some(isUnknownWord);
    if (last && !hasVerb && has(tokens, "not")) continue;
    last = last && !hasVerb ? last : await understood(dialogue, request, requests.length === 1);
    dialogue.intent ??= intentOf(last.topic);
    await answerTopic(dialogue, request, { ...last, isInstruction: last.isInstruction && !request.isQuestion });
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

function intentOf(topic: Topic): Intent {
  if (topic === "complaint") return "person";
  return topic === "account" ? "other" : topic;
}

async function answerTopic(dialogue: Dialogue, request: Request, understanding: Understood): Promise<void> {
  const { phrases } = dialogue;
  const { topic, guesses, signals } = understanding;
  const text = clipped(textOf(request));
  const isShopping = (topic === "order" || topic === "product") && signals.has("named");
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
      // Only staff can cancel a part of an order.
      if (topic === "cancel" && signals.has("except")) return follow(dialogue, { kind: "change", text });
      const choice = withOrderAtHand(dialogue, request, remedyIn(request, topic));
      const isClear = understanding.isInstruction && request.orders.length <= 1;
      return isClear ? follow(dialogue, choice) : offerRemedy(dialogue, request, choice);
    }
    case "problem":
      if (reportsDamage(signals)) return follow(dialogue, { kind: topic, text });
      return dialogue.say(phrases.offerPerson, {
        buttons: [buttonFor(dialogue, request, topic), dialogue.button("menu")],
      });
    case "change":
    case "address": {
      // Only staff can change a given order. The help pages may say how it is done in general.
      const isGeneral = signals.has("question") && !signals.has("orderId");
      if (isGeneral && (await quoteHelp(dialogue, text, dialogue.button("person")))) return;
      return follow(dialogue, { kind: topic, text });
    }
    case "question":
      return follow(dialogue, { kind: topic, text });
    case "order":
      return takeOrder(dialogue, request);
    case "product":
      return describeProducts(dialogue, request);
    case "person":
      return asksForPerson(request, signals)
        ? callPerson(dialogue, text)
        : dialogue.offer(phrases.offerPerson, "person", "menu");
    case "complaint":
      return dialogue.offer(`${phrases.sorry} ${phrases.offerPerson}`, "person", "menu");
    case "account":
      return advise(dialogue, text, phrases.needsStaff);
    case "other":
      if (has(request.tokens, "not") && has(request.tokens, ...REMEDIES, "person", "damage"))
        return dialogue.showMenu(phrases.menu);
      if (!(await quoteHelp(dialogue, text))) dialogue.showMenu(phrases.notUnderstood);
  }
}

/** "I need a grinder, my old one is broken" and "my password is not working" report nothing about the shop's goods. */
function reportsDamage(signals: ReadonlySet<Signal>): boolean {
  const hasAny = (...some: Signal[]) => some.some((signal) => signals.has(signal));
  const isAboutAnOrder = hasAny("orderId", "purchase", "bought", "received", ...REMEDIES);
  const isAboutSomethingElse = hasAny("want", "buy", "price", "account", "policy");
  return hasAny("damage") && !hasAny("askedDamage") && (isAboutAnOrder || !isAboutSomethingElse);
}

function asksForPerson({ tokens }: Request, signals: ReadonlySet<Signal>): boolean {
  const isBrief = isNothingBut(tokens, "person") || tokens.filter(({ kind }) => kind === "word").length <= 3;
  const isAsked = signals.has("talk") || signals.has("want") || signals.has("bot") || isBrief;
  return signals.has("person") && isAsked && !signals.has("policy") && !signals.has("past");
}
