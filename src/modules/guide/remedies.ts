// The remedies that share a topic with others, and that only their own words tell apart.
import type { Choice, ChoiceOf } from "../../desk/buttons.ts";
import type { Topic } from "../../lang/requests.ts";
import { EDIT_TOOL } from "./changes.ts";
import { clipped, type Dialogue } from "./dialogue.ts";
import { lookUp } from "./orders.ts";
import { goodsIn } from "./parts.ts";
import { isCovered } from "./problems.ts";
import { addressIn } from "./reading/address.ts";
import type { Reading } from "./reading/cues.ts";
import { figuresIn } from "./reading/figures.ts";
import { aboutDamage, problemIn, reasonIn, remedyWantedIn, says } from "./reading/remedies.ts";
import { isInstruction, type Request, textOf } from "./reading/requests.ts";
import { clausesOf, has, is, type Token } from "./reading/tokens.ts";
import type { Signal } from "./signals.ts";

export type NamedRemedy = ChoiceOf<"refund_status" | "withdraw" | "invoice" | "problem" | "exchange">;

/** Undefined if the topic says all that there is to say, or the shop does not offer what the words ask for. */
export function namedRemedy(
  dialogue: Dialogue,
  request: Request,
  topic: Topic,
  signals: ReadonlySet<Signal>,
): NamedRemedy | undefined {
  const { tokens, orders } = request;
  const [order] = orders;
  const isAbout = (...topics: Topic[]) => topics.includes(topic);

  const asksAfter = has(tokens, "track") || (has(tokens, "waiting") && has(tokens, "past", "replacement"));
  const isFollowingUp = asksAfter && has(tokens, "return", "replacement", "withdraw") && !has(tokens, "want", "damage");
  if (isFollowingUp && isAbout("track", "return", "refund_status", "problem")) return { kind: "refund_status", order };

  const withdraws = says(tokens, "withdraw") && !withdrawsSomethingElse(tokens) && !isAbout("refund_status");
  if (withdraws && dialogue.offers("withdraw")) {
    const part = goodsIn(request);
    const isWhole = !part && !has(tokens, "except", "partly");
    return { kind: "withdraw", order, ...(isWhole ? { everything: true } : { part: withoutExceptions(request) }) };
  }

  const wantsInvoice = says(tokens, "invoice") && !has(tokens, "change", "address", "policy", "complaint");
  if (wantsInvoice && isAbout("account", "track", "other")) return { kind: "invoice", text: textFor(request), order };

  if (reportsDamage(signals)) {
    const report = reportIn(request);
    // An amount, or a return in so many words, says what the customer wants instead.
    const wantsOther = signals.has("amount") || (topic === "return" && !report.remedy);
    const isClaim = isAbout("problem", "refund", "return", "change") && !wantsOther;
    if (isClaim && isCovered(dialogue, report.problem)) return report;
  }

  const sendsBack = tokens.some((token) => is(token, "return", "refund") && !is(token, "exchange"));
  const wantsVariant = says(tokens, "exchange") || (has(tokens, "misfit") && !sendsBack);
  // "Is it too small?" asks about a product, and "it is too small" tells of one that was bought.
  const isStated = has(tokens, "misfit") && !request.isQuestion && isAbout("product", "other");
  if (
    wantsVariant &&
    (isStated || isAbout("return", "change", "problem")) &&
    !signals.has("damage") &&
    dialogue.offers("exchange")
  )
    return { kind: "exchange", order, part: goodsIn(request), reason: reasonFor(request) };
  return undefined;
}

/** A consent, a complaint or "my refund request" can be withdrawn too. */
function withdrawsSomethingElse(tokens: readonly Token[]): boolean {
  const clause = clausesOf(tokens).find((it) => has(it, "withdraw")) ?? [];
  const isEarlierRequest = (token: Token) => is(token, "past") && is(token, "refund", "cancel");
  return has(clause, "account", "complaint") || clause.some(isEarlierRequest);
}

/** "I need a grinder, my old one is broken" and "my password is not working" report nothing about the shop's goods. */
export function reportsDamage(signals: ReadonlySet<Signal>): boolean {
  const hasAny = (...some: Signal[]) => some.some((signal) => signals.has(signal));
  const isAboutAnOrder = hasAny("orderId", "purchase", "bought", "received", "cancel", "refund", "return");
  const isAboutSomethingElse = hasAny("want", "buy", "price", "account", "policy");
  return hasAny("damage") && !hasAny("askedDamage") && (isAboutAnOrder || !isAboutSomethingElse);
}

export function reportIn(request: Request): ChoiceOf<"problem"> {
  const { tokens, orders } = request;
  const damaged = aboutDamage(tokens);
  const named = goodsIn(request, damaged) ?? goodsIn(request);
  // In "I only got 2 of the 3", no number is that of the missing ones.
  const counts = tokens.filter(
    (token) => token.value !== undefined && !is(token, "article") && !orders.includes(token.text),
  );
  const isCountUnsafe =
    counts.length > (named?.length ?? 0) || tokens.some((it) => is(it, "missing") && is(it, "only"));
  return {
    kind: "problem",
    text: textFor(request),
    order: orders[0],
    problem: problemIn(tokens),
    remedy: remedyWantedIn(tokens),
    part: isCountUnsafe ? named?.map(({ name }) => ({ name })) : named,
    everything: !named && has(damaged, "all") ? true : undefined,
  };
}

/** With an `edit` only if the words tell us to add or to remove, and not both. Otherwise the customer is asked. */
export function changeIn(dialogue: Dialogue, request: Request): ChoiceOf<"change"> {
  const { tokens, orders } = request;
  const choice = { kind: "change" as const, text: textFor(request), order: orders[0] };
  const removes = says(tokens, "remove", "cancel");
  const isSwap = has(tokens, "instead", "insteadOf", "replace");
  if (removes === says(tokens, "add") || isSwap || !dialogue.hasTool(EDIT_TOOL)) return choice;
  return { ...choice, edit: removes ? "remove" : "add", part: withoutExceptions(request) };
}

export function asksForEdit(request: Request): boolean {
  return isInstruction(request, "add", "remove", "cancel");
}

export function moveIn(request: Request): ChoiceOf<"address"> {
  const { text, tokens, orders, isQuestion } = request;
  // Without a colon before it, nothing says where the street's name starts.
  const to = text.includes(":") && !isQuestion ? addressIn(text) : undefined;
  const [order] = orders.filter((id) => !to || text.indexOf(id) < text.lastIndexOf(":"));
  const isForAccount = has(tokens, "account") && !has(tokens, "purchase") && !order;
  return { kind: "address", text: textFor(request), order, account: isForAccount || undefined, to };
}

/** It reads the whole message, because a code such as "WELCOME10" would be taken for a second order. */
export async function forgottenCodeIn(dialogue: Dialogue, reading: Reading): Promise<Choice | undefined> {
  const { tokens } = reading;
  const isForgotten = has(tokens, "discount") && has(tokens, "forgot");
  const isAboutOther = has(tokens, "if", "address", "account", "signIn", "cancel", "person");
  if (!isForgotten || isAboutOther || !dialogue.hasTool("goodwill_refund")) return undefined;
  const choice = { kind: "goodwill" as const, text: textFor(reading) };
  for (const order of dialogue.turn.user === null ? [] : figuresIn(reading).orders.slice(0, 2))
    if (await lookUp(dialogue, order)) return { ...choice, order };
  return choice;
}

export function reasonFor(request: Request): string | undefined {
  const reason = reasonIn(request);
  return reason && clipped(reason);
}

/** What is named beside "except" is the part that is not meant, so the customer is asked for the one that is. */
function withoutExceptions(request: Request) {
  return has(request.tokens, "except") ? undefined : goodsIn(request);
}

function textFor(reading: Reading): string {
  return clipped(textOf(reading));
}
