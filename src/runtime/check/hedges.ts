// Whether words that look like a claim stop short of making it.
import { grammarOf } from "./grammar.ts";
import type { Clause } from "./sentences.ts";

export function isAsked({ words, all, index, isInQuestion }: Clause): boolean {
  if (!isInQuestion) return false;
  const { asking } = grammarOf(words).hedges;
  // "…, would you like anything else?" asks nothing about what comes before it.
  return (
    index === all.length - 1 || all.slice(0, index + 1).some((clause) => clause.includes("¿") || asking.test(clause))
  );
}

/**
 * Whether the clause is asked, denied, doubted, conditional, an offer, or about customers at large.
 * `lead` is the clause up to the end of the words that make the claim.
 */
export function isHedged(clause: Clause, lead = clause.folded): boolean {
  const { all, index, folded } = clause;
  const { hedges, tenses } = grammarOf(clause.words);
  if (isAsked(clause) || hedges.generality.test(folded)) return true;
  // "Nothing more to do: it is refunded" denies only the first half.
  const statement = lead.slice(lead.lastIndexOf(": ") + 1);
  if (hedges.negation.test(statement) || hedges.doubt.test(statement)) return true;

  // What lies in the past is under a condition only if its own clause says so.
  const isPast = tenses.past.test(lead) && !tenses.promise.test(lead);
  if (isPast) return hedges.condition.test(lead);
  const sentence = all.join(", ");
  const isHabit = hedges.habit.test(sentence) && !tenses.particular.test(lead);
  const followsRequest = all.slice(0, index + 1).some((earlier) => hedges.request.test(earlier));
  return isHabit || followsRequest || hedges.condition.test(sentence) || hedges.offer.test(folded);
}
