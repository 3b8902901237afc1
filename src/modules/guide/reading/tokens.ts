// A message as a list of words, numbers and signs. Nothing here knows a language.
import type { Cue } from "../../../lang/requests.ts";
import { fold } from "../../../lang/words.ts";

export interface Token {
  /** A `code` mixes letters and digits, as "G-1001" does. A `break` is punctuation that ends a clause. */
  kind: "word" | "number" | "code" | "sign" | "break";
  text: string;
  folded: string;
  /** Its place in the message. */
  start: number;
  end: number;
  /** What it signals, alone or as part of a phrase. */
  cues: Cue[];
  /** Whether it has its cues only by being read as a typo. */
  isTypo?: boolean;
  isStopWord?: boolean;
  /** Whether it is a word for "not", even within a phrase such as "not yet", whose cue hides that one. */
  isNegation?: boolean;
  /** Of a whole number that could be a count, in figures or in words. */
  value?: number;
}

const PATTERNS = {
  // An e-mail address or a link is one sign, so that its digits are no order's number.
  sign: String.raw`(?<!\S)\S*(?:@|:\/\/)\S*|[nN] ?[°º]|[#€$£%×&]|\+(?!\d{2})`,
  code: String.raw`(?<![\p{L}\d])(?![xX]\d)(?:[a-zA-Z]{1,3}-?\d{3}|(?=[A-Z-]{1,12}\d)[A-Z][A-Z\d-]{3})[\w-]*`,
  number: String.raw`[1-9]\d{0,2}(?:[ \u00a0\u202f]\d{3}){1,3}(?:[.,]\d\d?\b|(?= ?[€$£]))|(?:(?<!\S)[-+])?\d+(?:[-./:,']\d+)*`,
  word: String.raw`[\p{L}\p{M}]+`,
  break: String.raw`[.,;:!?¿\n]`,
} satisfies Record<Token["kind"], string>;

const KINDS = Object.keys(PATTERNS) as Token["kind"][];
const TOKEN = new RegExp(KINDS.map((kind) => `(?<${kind}>${PATTERNS[kind]})`).join("|"), "gu");

export function tokensOf(message: string): Token[] {
  return [...message.matchAll(TOKEN)].map(({ 0: text, index: start, groups = {} }) => ({
    kind: KINDS.find((kind) => groups[kind] !== undefined) ?? "sign",
    text,
    folded: /^n ?[°º]$/i.test(text) ? "#" : fold(text),
    start,
    end: start + text.length,
    cues: [],
    // A number with a leading zero is a reference, and not a count.
    value: /^(?:0|[1-9]\d{0,5})$/.test(text) ? Number(text) : undefined,
  }));
}

export function is(token: Token | undefined, ...cues: Cue[]): boolean {
  return token !== undefined && cues.some((cue) => token.cues.includes(cue));
}

export function has(tokens: readonly Token[], ...cues: Cue[]): boolean {
  return tokens.some((token) => is(token, ...cues));
}

/** A word that the language's lists do not know, such as a product's name. */
export function isUnknownWord(token: Token | undefined): boolean {
  const isKnown = token?.isStopWord || token?.value !== undefined || (token?.cues.length !== 0 && !token?.isTypo);
  return token?.kind === "word" && !isKnown;
}

/** A clause ends with its punctuation, and starts with its "and" or "but". */
export function clausesOf(tokens: readonly Token[]): Token[][] {
  const clauses: Token[][] = [];
  for (const token of tokens) {
    const clause = clauses.at(-1);
    const hasEnded = clause?.at(-1)?.kind === "break" && token.kind !== "break";
    if (clause && !hasEnded && !isConjunction(token)) clause.push(token);
    else clauses.push([token]);
  }
  return clauses;
}

export function isConjunction(token: Token | undefined): boolean {
  return is(token, "and", "but") || token?.text === "&" || token?.text === "+";
}

export function isCurrency(token: Token | undefined): boolean {
  return is(token, "currency") || /^[€$£]$/.test(token?.text ?? "");
}

export function isUnit(token: Token | undefined): boolean {
  return is(token, "unit") || token?.text === "%";
}

/** In "order 2 teas" and "and order 2 teas", the word for an order is a verb. */
export function opensWithOrder(tokens: readonly Token[]): boolean {
  const opening = tokens.find((token) => !is(token, "and"));
  return is(opening, "purchase");
}
