// A few rules that add to what the examples teach. They only tip the balance: a topic that fits scores about 1.
import type { Topic } from "../../lang/requests.ts";
import type { Signal } from "./signals.ts";

/** It needs all the signals in `needs`, and none of those in `unless`. */
type Rule = { topic: Topic; bonus: number; needs: Signal[]; unless: Signal[] };

const AN_ORDER: Signal[] = ["purchase", "bought", "orderId", "received"];
const AN_ENQUIRY: Signal[] = ["price", "stock", "policy", "shipping", "product"];
const NOT_ORDERING: Signal[] = [...AN_ORDER, ...AN_ENQUIRY, "past", "damage", "remove", "person"];
const NOT_CHANGING: Signal[] = ["address", "cancel", "refund", "return", "damage", "track", "waiting", "received"];

const RULES: Rule[] = [
  // The examples are the same for every shop, so they cannot teach the names of this one's products.
  { topic: "order", bonus: 0.5, needs: ["fullName", "counted"], unless: NOT_ORDERING },
  { topic: "order", bonus: 0.3, needs: ["fullName", "want"], unless: NOT_ORDERING },
  { topic: "order", bonus: 0.2, needs: ["named", "counted"], unless: NOT_ORDERING },
  { topic: "product", bonus: 0.2, needs: ["fullName"], unless: [...AN_ORDER, "counted", "want", "buy", "damage"] },
  { topic: "product", bonus: 0.2, needs: ["named", "price"], unless: [] },
  { topic: "product", bonus: 0.2, needs: ["unknownWords"], unless: [] },
  // A plain request must work whichever product or reason comes with it.
  { topic: "cancel", bonus: 0.3, needs: ["instruction", "cancel"], unless: ["account"] },
  { topic: "refund", bonus: 0.3, needs: ["instruction", "refund"], unless: ["cancel", "track", "waiting"] },
  { topic: "refund", bonus: 0.3, needs: ["refund", "amount"], unless: ["past", "track", "waiting"] },
  { topic: "return", bonus: 0.3, needs: ["instruction", "return"], unless: ["cancel", "refund"] },
  { topic: "change", bonus: 0.2, needs: ["add", "orderId", "named"], unless: NOT_CHANGING },
  { topic: "change", bonus: 0.2, needs: ["remove", "orderId"], unless: NOT_CHANGING },
  { topic: "problem", bonus: 0.2, needs: ["damage"], unless: ["askedDamage", "address", "account", "instruction"] },
  // These differ from a refund or from a report of damage by a word or two, which similarity hardly sees.
  { topic: "refund_status", bonus: 0.2, needs: ["refund", "track"], unless: ["policy"] },
  { topic: "refund_status", bonus: 0.2, needs: ["refund", "waiting"], unless: ["policy", "want"] },
  { topic: "product", bonus: 0.4, needs: ["askedDamage"], unless: [...AN_ORDER, "if", "policy"] },
];

/** A topic gets the largest bonus among its rules that apply. */
export function bonusOf(topic: Topic, signals: ReadonlySet<Signal>): number {
  const isPresent = (signal: Signal) => signals.has(signal);
  const applying = RULES.filter((it) => it.topic === topic && it.needs.every(isPresent) && !it.unless.some(isPresent));
  return Math.max(0, ...applying.map(({ bonus }) => bonus));
}
