// Parts a message into its requests, and tells an instruction from a question, a denial or a report.
import type { Cue } from "../../../lang/requests.ts";
import type { Reading } from "./cues.ts";
import { type Figures, figuresIn } from "./figures.ts";
import { clausesOf, has, is, isConjunction, isUnknownWord, type Token } from "./tokens.ts";

export interface Request extends Reading, Figures {
  /** Whether its sentence is a question, which may show only in the request before or after it. */
  isQuestion: boolean;
}

const VERBS = ["cancel", "refund", "return", "track", "buy"] as const;
/** "Not" bears on a word that is at most this far from it. */
const REACH_OF_NOT = { before: 6, after: 3 };
/** Further from the verb, "not yet" gives a reason: "cancel 0105 as it has not yet arrived". */
const REACH_OF_NOT_YET = 3;

/** "Track 0103 and refund 10 on 0100" is two requests. "Cancel 0105 and refund me" is one. */
export function requestsIn(reading: Reading): Request[] {
  const { orders, taken } = figuresIn(reading);
  const ordersIn = (tokens: Token[]) =>
    orders.filter((id) => tokens.some((token) => taken.has(token) && reading.text.startsWith(id, token.start)));

  const parts: Token[][] = [];
  for (const clause of clausesOf(reading.tokens).flatMap((it) => partedAtVerbs(it, ordersIn))) {
    const last = parts.at(-1) ?? [];
    const [before, now] = [ordersIn(last), ordersIn(clause)];
    const [earlierVerb, verb] = [last, clause].map((tokens) => verbIn(tokens, taken));
    const isOtherOrder = before.length > 0 && now.some((id) => !before.includes(id));
    // Cancelling and returning both give money back, so those verbs together are one request.
    const isOtherKind = verb !== earlierVerb && [verb, earlierVerb].some((it) => it === "track" || it === "buy");
    const isSetApart = orders.length > 0 && (isConjunction(clause[0]) || endsSentence(last));
    const isOtherRequest = earlierVerb && isSetApart && (verb ? isOtherKind : asksAboutPolicy(clause));
    if (parts.length === 0 || isOtherOrder || isOtherRequest) parts.push(clause);
    else last.push(...clause);
  }

  const sentences: Token[][][] = [[]];
  for (const part of parts.length > 0 ? parts : [[]]) {
    sentences.at(-1)?.push(part);
    if (endsSentence(part)) sentences.push([]);
  }
  return sentences.flatMap((sentence) => {
    // "Where is 0103 and refund 0100" asks only about the first order.
    const asksThroughout = sentence.some((tokens) => isQuestion(tokens) && !has(tokens, "track"));
    return sentence.map((tokens) => {
      const part = { ...reading, tokens };
      return { ...part, ...figuresIn(part), isQuestion: asksThroughout || isQuestion(tokens) };
    });
  });
}

/** "Order 2 teas" and "I want 2 teas" ask to buy, although neither has a word for it. */
function verbIn(tokens: readonly Token[], taken: Figures["taken"]): (typeof VERBS)[number] | undefined {
  // The number of "order 1001 stinks" is already taken, as an id.
  const isCount = (token: Token | undefined) => token?.value !== undefined && !taken.has(token);
  const asksForGoods = tokens.some(
    (token, at) => is(token, "purchase", "want") && isCount(tokens[at + 1]) && isUnknownWord(tokens[at + 2]),
  );
  const isBuying = asksForGoods && !has(tokens, "instead", "insteadOf", "only", "not", "back");
  return VERBS.find((cue) => has(tokens, cue)) ?? (isBuying ? "buy" : undefined);
}

function asksAboutPolicy(clause: readonly Token[]): boolean {
  return isQuestion(clause) && (has(clause, "policy") || (has(clause, "price") && has(clause, "shipping")));
}

function endsSentence(tokens: readonly Token[]): boolean {
  return /^[.!?\n]$/.test(tokens.at(-1)?.text ?? "");
}

/** "Track 0103 refund 0100" has no "and", but a second verb stands between its two orders. */
function partedAtVerbs(clause: Token[], ordersIn: (tokens: Token[]) => string[]): Token[][] {
  if (ordersIn(clause).length < 2) return [clause];
  const isComplete = (tokens: Token[]) => has(tokens, ...VERBS) && ordersIn(tokens).length > 0;
  const at = clause.findIndex((token, index) => is(token, ...VERBS) && isComplete(clause.slice(0, index)));
  return at > 0 && isComplete(clause.slice(at)) ? [clause.slice(0, at), clause.slice(at)] : [clause];
}

/** The request's own words, as they were typed. */
export function textOf({ text, tokens }: Reading): string {
  return text.slice(tokens[0]?.start, tokens.at(-1)?.end);
}

export function isQuestion(tokens: readonly Token[]): boolean {
  return clausesOf(tokens).some((clause) => {
    const first = clause.find((it) => it.kind === "word" && !isConjunction(it) && !is(it, "greeting", "filler"));
    const opensQuestion = is(first, "opener") && !is(first, "want", "buy", "instead");
    return opensQuestion || has(clause, "doubt", "if") || clause.some(({ text }) => text === "?" || text === "¿");
  });
}

/** Whether every mention of the cue is denied: "nothing is broken". In "no bot, a human" it is the bot that is. */
export function isDenied(tokens: readonly Token[], cue: Cue): boolean {
  const mentions = clausesOf(tokens).filter((clause) => has(clause, cue));
  const denies = (clause: Token[]) => {
    const at = clause.findIndex((token) => is(token, cue));
    const near = clause.slice(Math.max(0, at - REACH_OF_NOT.before), at + REACH_OF_NOT.after + 1);
    const not = clause.findIndex((token) => is(token, "not") && near.includes(token));
    return not >= 0 && !has(clause.slice(not, at), "bot");
  };
  return mentions.length > 0 && mentions.every(denies);
}

/**
 * Whether the customer tells us to do this, in so many words. Only then does a recap follow. Everything else gets a
 * button, so a doubt here costs one press.
 */
export function isInstruction(request: Request, ...cues: Cue[]): boolean {
  const clauses = clausesOf(request.tokens).filter((clause) => has(clause, ...cues));
  function isPlain(clause: Token[]): boolean {
    const at = clause.findIndex((token) => is(token, ...cues));
    const isPutOff = clause
      .slice(Math.max(0, at - REACH_OF_NOT_YET), at + REACH_OF_NOT_YET + 1)
      .some((token) => token.isNegation && is(token, "waiting"));
    if (has(clause, "not") || isPutOff) return false;
    if (has(clause, "want")) return true;
    // An imperative comes first, or in some languages last. "The courier will return it" has it in between.
    const words = clause.filter((token) => token.kind !== "break" && !is(token, "filler", "thanks"));
    const before = words.slice(
      0,
      words.findIndex((token) => is(token, ...cues)),
    );
    return !has(clause, "past") && (!before.some(isUnknownWord) || is(words.at(-1), ...cues));
  }
  return clauses.length > 0 && clauses.every(isPlain) && !request.isQuestion;
}

/** Whether the message has one of these cues, and no word that is not one, a stop word or a filler. */
export function isNothingBut(tokens: readonly Token[], ...cues: Cue[]): boolean {
  const isIdle = (token: Token) => token.kind === "break" || is(token, "filler", "want", ...cues) || token.isStopWord;
  return has(tokens, ...cues) && tokens.every(isIdle);
}
