// What a message says of a problem, of the remedy that it wants, and of why goods go back.
import type { Cue } from "../../../lang/requests.ts";
import type { Problem, Remedy } from "../../../shop/records.ts";
import type { Reading } from "./cues.ts";
import { isDenied, textOf } from "./requests.ts";
import { clausesOf, has, is, isUnknownWord, type Token } from "./tokens.ts";

const PROBLEM_CUES = { damaged: "broken", wrong_item: "wrongItem", missing: "missing", lost: "lost" } as const;
const REASON_CUES: readonly Cue[] = ["because", "misfit", "damage", "regret"];
/** A shorter clause, such as "the grinder", names goods and gives no reason. */
const MIN_REASON_WORDS = 3;

/** Whether the cue is there, and not denied. */
export function says(tokens: readonly Token[], ...cues: Cue[]): boolean {
  return cues.some((cue) => has(tokens, cue) && !isDenied(tokens, cue));
}

/** Undefined if the words name no problem, or several. */
export function problemIn(tokens: readonly Token[]): Problem | undefined {
  const problems = Object.keys(PROBLEM_CUES) as Problem[];
  const [problem, another] = problems.filter((it) => says(tokens, PROBLEM_CUES[it]));
  // "My parcel is missing" may be about all of it, unlike "a mug is missing from my parcel".
  const isParcelMissing = problem === "missing" && has(tokens, "purchase") && !tokens.some(namesGoods);
  return another || isParcelMissing ? undefined : problem;
}

function namesGoods(token: Token): boolean {
  return isUnknownWord(token) || is(token, "filler", "article");
}

/** Undefined if the words ask for neither remedy, or for either. */
export function remedyWantedIn(tokens: readonly Token[]): Remedy | undefined {
  const [refund, replace] = [says(tokens, "refund", "money"), says(tokens, "replacement", "exchange")];
  if (refund === replace) return undefined;
  return refund ? "refund" : "replace";
}

/** The clauses that tell of damage, with those that "and" joins to them: not the "coffee is fine, but" before them. */
export function aboutDamage(tokens: readonly Token[]): Token[] {
  const groups: Token[][] = [];
  for (const clause of clausesOf(tokens)) {
    const last = groups.at(-1);
    if (last && is(clause[0], "and")) last.push(...clause);
    else groups.push([...clause]);
  }
  return groups.filter((group) => has(group, "damage")).flat();
}

/** The customer's own words, if they say more than what is to go back. */
export function reasonIn(reading: Reading): string | undefined {
  function givesReason(clause: Token[]): boolean {
    if (has(clause, ...REASON_CUES)) return true;
    const isRequest = has(clause, "return", "exchange", "refund", "greeting") || is(clause[0], "and");
    const words = clause.filter(({ kind }) => kind === "word");
    const isList = clause.some(({ kind }) => kind === "number");
    return (
      !isRequest &&
      !isList &&
      words.length >= MIN_REASON_WORDS &&
      words.some((it) => isUnknownWord(it) || is(it, "not"))
    );
  }
  return clausesOf(reading.tokens).some(givesReason) ? textOf(reading) : undefined;
}
