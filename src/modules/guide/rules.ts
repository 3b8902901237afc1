// What the cues in a message say about its topic. The rules are the same for every language.
import type { Cue, Topic } from "../../lang/requests.ts";
import { isDenied, isQuestion, type Request } from "./reading/requests.ts";
import { clausesOf, has, is, isUnknownWord } from "./reading/tokens.ts";

export type Signal =
  | Cue
  | "orderId"
  | "amount"
  | "question"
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

/** It needs a signal from each of its lists, and none of those in `unless`. */
type Rule = { weight: number; needs: Signal[][]; unless: Signal[] };

function when(weight: number, needs: (Signal | Signal[])[], unless: Signal[] = []): Rule {
  return { weight, needs: needs.map((it) => [it].flat()), unless };
}

const AN_ORDER: Signal[] = ["purchase", "bought", "orderId"];
const A_REMEDY: Signal[] = ["refund", "return", "cancel"];
const AN_EDIT: Signal[] = ["change", "remove", "insteadOf"];
const NOT_SHOPPING: Signal[] = [...AN_ORDER, ...A_REMEDY, "price", "stock", "past", "received", "damage", "remove"];

/** A weight of 3 is a plain statement of the topic, 2 a fair sign, and 1 a hint. A topic has its heaviest rule's. */
const RULES: Record<Topic, Rule[]> = {
  track: [
    when(2.7, ["track", [...AN_ORDER, "shipping"]]),
    when(2.5, ["waiting", AN_ORDER]),
    when(2, ["track"]),
    when(1.7, ["waiting", "shipping"]),
    when(1.4, [AN_ORDER]),
    when(1, ["waiting"]),
  ],
  cancel: [when(3.1, ["cancel", "orderId"]), when(3.1, ["cancel"], ["account"]), when(2.3, ["regret"])],
  refund: [when(2.9, ["refund"]), when(1.3, ["money"])],
  refund_status: [
    when(3.7, ["refund", "track"], ["policy"]),
    when(3.5, ["refund", ["waiting", "past"]], ["want", "cancel"]),
    when(3.2, ["money", ["waiting", "past"]], ["want"]),
    when(2.6, ["refund", "waiting"]),
  ],
  return: [
    when(3, ["return"]),
    when(3.4, [["change", "replace"], "received"], ["address", "waiting"]),
    when(1.5, ["replace"], ["change"]),
  ],
  change: [
    when(2.8, [AN_EDIT, AN_ORDER], ["address"]),
    when(2.4, [["add", "instead"], AN_ORDER], ["address"]),
    when(2, [AN_EDIT], ["address", "account"]),
    when(1.2, [["add", "replace"]]),
  ],
  address: [when(3.3, ["address"]), when(2, ["shipping", "instead"])],
  problem: [
    when(3.6, ["damage"], ["askedDamage", "address"]),
    when(3.2, ["damage", [...AN_ORDER, "received"]], ["if"]),
  ],
  order: [
    when(3.6, ["fullName", "counted"], NOT_SHOPPING),
    when(3, ["named", "counted"], [...NOT_SHOPPING, "policy", "shipping"]),
    when(2.7, ["named", ["want", "buy", "add"]], [...NOT_SHOPPING, "policy", "product"]),
    when(2.2, ["buy"]),
    when(1.3, ["counted"], NOT_SHOPPING),
  ],
  product: [
    when(2.5, ["named", ["price", "stock", "product", "askedDamage"]]),
    when(1.9, [["named", "price", "stock", "product"]]),
    when(1.3, [["browse", "askedDamage", "unknownWords"]]),
  ],
  question: [
    when(3.8, ["damage", "if"]),
    when(4.2, ["policy", [...A_REMEDY, "person"]], ["orderId", "amount"]),
    when(2.6, ["policy"]),
    when(2.6, ["shipping", ["price", "stock"]]),
    when(2.6, ["buy", ["shipping", "waiting"], "question"]),
    when(1.6, ["shipping"]),
  ],
  person: [when(3.5, ["person", ["talk", "want", "bot"]]), when(2.1, ["person"]), when(1.5, ["talk"])],
  complaint: [when(2.8, ["complaint"])],
  account: [when(3.3, [["account", "signIn"]], ["orderId", "refund", "money"]), when(2, ["account"])],
  other: [when(0.8, [["greeting", "thanks"]])],
};

export const TOPICS = Object.keys(RULES) as Topic[];
/** A cue of these that is denied counts for nothing. */
export const DENIABLE = ["cancel", "refund", "return", "damage", "person", "buy", "want"] as const;

export function weightOf(topic: Topic, signals: ReadonlySet<Signal>): number {
  const isPresent = (signal: Signal) => signals.has(signal);
  const fitting = RULES[topic].filter(
    ({ needs, unless }) => needs.every((it) => it.some(isPresent)) && !unless.some(isPresent),
  );
  return Math.max(0, ...fitting.map(({ weight }) => weight));
}

/** All signals but those that need the catalogue. */
export function signalsIn({ tokens, orders, amounts }: Request): Set<Signal> {
  const signals = new Set<Signal>(tokens.flatMap(({ cues }) => cues));
  for (const cue of DENIABLE) if (isDenied(tokens, cue)) signals.delete(cue);
  // "I did not get my refund" denies no wish for one. It says that one is due.
  if (has(tokens, "refund") && !signals.has("refund") && has(tokens, "waiting", "received", "past"))
    signals.add("refund").add("waiting");
  // In "order 2 teas", the word for an order is a verb.
  const [first, second] = tokens.filter((token) => token.kind !== "break" && !is(token, "greeting", "filler"));
  if (is(first, "purchase") && second?.value !== undefined && orders.length === 0) {
    signals.delete("purchase");
    signals.add("buy");
  }
  if (orders.length > 0) signals.add("orderId");
  if (amounts.length > 0) signals.add("amount");
  const words = tokens.filter(({ kind }) => kind === "word");
  const isBrief = words.length > 0 && words.length <= MAX_NAME_WORDS;
  if (isBrief && words[0] === tokens[0] && words.every(isUnknownWord)) signals.add("unknownWords");
  if (isQuestion(tokens)) signals.add("question");
  const aboutDamage = clausesOf(tokens).filter((clause) => has(clause, "damage"));
  if (signals.has("damage") && aboutDamage.every(isQuestion)) signals.add("askedDamage");
  return signals;
}
