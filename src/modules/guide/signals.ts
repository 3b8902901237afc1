// The signals that a message's cues give of its topic. They are the same for every language.
import type { Cue } from "../../lang/requests.ts";
import { DETAILS, KINDS_OF_DAMAGE } from "./reading/cues.ts";
import { wantedIn } from "./reading/items.ts";
import { isDenied, isInstruction, isQuestion, type Request } from "./reading/requests.ts";
import { clausesOf, has, is, isUnknownWord, opensWithOrder } from "./reading/tokens.ts";

export type Signal =
  | Cue
  | "orderId"
  | "amount"
  | "question"
  /** It tells us to cancel, refund or return, in so many words. */
  | "instruction"
  /** Damage is asked about, and not reported. */
  | "askedDamage"
  /** It is a few words that no list has, as a product's name would be. */
  | "unknownWords"
  /** It starts with a count or an article, as "2 teas" does. */
  | "counted"
  /** Some of its words name a product of the catalogue. With `fullName`, enough do to act on it. */
  | "named"
  | "fullName";

const MAX_NAME_WORDS = 4;

/** A cue of these that is denied counts for nothing. */
const DENIABLE = ["cancel", "refund", "return", "damage", "person", "buy", "want"] as const;

/** All signals but those that need the catalogue. */
export function signalsIn(request: Request): Set<Signal> {
  const { tokens, orders, amounts } = request;
  const signals = new Set<Signal>(tokens.flatMap(({ cues }) => cues));
  for (const cue of [...DETAILS, ...KINDS_OF_DAMAGE, "pause" as const]) signals.delete(cue);
  for (const cue of DENIABLE) if (isDenied(tokens, cue)) signals.delete(cue);
  // "I did not get my refund" denies no wish for one. It says that one is due.
  if (has(tokens, "refund") && !signals.has("refund") && has(tokens, "waiting", "received", "past"))
    signals.add("refund").add("waiting");
  // In "order 2 teas", the word for an order is a verb.
  const [first, second] = tokens.filter((token) => token.kind !== "break" && !is(token, "greeting", "filler", "and"));
  if (is(first, "purchase") && second?.value !== undefined && orders.length === 0) {
    signals.delete("purchase");
    signals.add("buy");
  }
  if (orders.length > 0) signals.add("orderId");
  if (amounts.length > 0) signals.add("amount");
  const words = tokens.filter(({ kind }) => kind === "word");
  const isBrief = words.length > 0 && words.length <= MAX_NAME_WORDS;
  if (isBrief && words[0] === tokens[0] && words.every(isUnknownWord)) signals.add("unknownWords");
  if (isCounted(request)) signals.add("counted");
  if (isInstruction(request, "cancel", "refund", "return")) signals.add("instruction");
  if (isQuestion(tokens)) signals.add("question");
  const aboutDamage = clausesOf(tokens).filter((clause) => has(clause, "damage"));
  if (signals.has("damage") && aboutDamage.every(isQuestion)) signals.add("askedDamage");
  return signals;
}

function isCounted(request: Request): boolean {
  const isAsked = has(request.tokens, "want", "buy") || opensWithOrder(request.tokens);
  return wantedIn(request).some((it) => it.words.length > 0 && (it.isBare || (isAsked && it.quantity !== undefined)));
}
