// "3 cafés 1 kg et deux chocolats" as a list of quantities and names.
import type { Cue } from "../../../lang/requests.ts";
import { isSize } from "../../../shop/search.ts";
import type { Reading } from "./cues.ts";
import { figuresIn } from "./figures.ts";
import { clausesOf, has, is, isConjunction, isCurrency, isUnit, type Token } from "./tokens.ts";

export interface Wanted {
  /** Undefined when none is stated. "A" and "un" state none: they are articles just as often. */
  quantity: number | undefined;
  hasArticle: boolean;
  /** Whether it starts with its count or its article: "2 teas" asks for them, and "I have 2 teas" does not. */
  isBare: boolean;
  /** What is left once the asking is taken out. */
  words: string[];
  tokens: Token[];
}

/** The words around a product's name. Other cues may be part of one, as in "address book". */
const ASKING: readonly Cue[] = [
  ...([
    "want",
    "buy",
    "price",
    "stock",
    "browse",
    "purchase",
    "bought",
    "greeting",
    "thanks",
    "filler",
    "pause",
  ] as const),
  ...([
    "add",
    "remove",
    "without",
    "change",
    "replace",
    "instead",
    "insteadOf",
    "only",
    "article",
    "and",
    "but",
  ] as const),
  ...(["opener", "doubt", "not", "cancel", "refund", "return", "received", "number", "currency"] as const),
];

/** One for each clause that has a count or a name. */
export function wantedIn(reading: Reading): Wanted[] {
  const { taken } = figuresIn(reading);
  return clausesOf(reading.tokens.filter((token) => !taken.has(token) || token.kind === "code"))
    .map((clause) => itemIn(clause, reading))
    .filter(({ quantity, words }) => quantity !== undefined || words.length > 0);
}

export function itemIn(tokens: Token[], { language, text }: Reading): Wanted {
  const texts = tokens.filter(({ kind }) => kind !== "break").map(({ text }) => text);
  function isName(token: Token, at: number): boolean {
    if (token.kind === "break" || token.kind === "sign") return false;
    // The "one" of "the dark one" names nothing, and the "g" of "200 g" does.
    if (token.kind === "word" && token.value === 1) return false;
    // The "non" of "non attends, 2" takes something back, and that of "café non moulu" does not.
    const next = tokens[at + 1];
    const startsCorrection = at === 0 && (is(next, "pause", "instead") || next?.value !== undefined);
    if (startsCorrection && language.words.no.includes(token.folded)) return false;
    if (isUnit(token) && tokens[at - 1]?.kind === "number") return true;
    if (token.isStopWord) return isSize(texts, at, language) && text[token.start - 1] === " ";
    return token.isTypo ? !is(token, "want", "buy", "cancel", "refund", "return") : !is(token, ...ASKING);
  }
  function isCount(token: Token, at: number): boolean {
    const isMeasure = isUnit(tokens[at + 1]) || isCurrency(tokens[at + 1]);
    return token.value !== undefined && !is(token, "article") && !isMeasure;
  }
  const isTimes = (token: Token | undefined) => token?.folded === "x" || token?.folded === "×";

  // A count comes before the name. After it, a number needs a sign that it counts, or it belongs to the name.
  const first = tokens.findIndex(isCount);
  const leads = first >= 0 && !tokens.slice(0, first).some(isName);
  const amends = has(tokens, "instead", "change", "replace");
  const trailing = tokens.findLastIndex((token, at) => {
    const isMarked = isTimes(tokens[at - 1]) || (token.kind === "number" && is(tokens[at + 1], "filler"));
    return isCount(token, at) && (isMarked || (amends && (token.kind === "number" || token.value !== 1)));
  });
  const position = leads ? first : trailing;
  const opening = tokens.find(
    (token) => !isConjunction(token) && !is(token, "greeting", "filler", "pause", "add", "instead"),
  );
  return {
    quantity: tokens[position]?.value,
    hasArticle: has(tokens, "article"),
    isBare: is(opening, "article") || (position >= 0 && (opening === tokens[position] || !leads)),
    words: tokens.filter((token, at) => at !== position && isName(token, at)).map(({ text }) => text),
    tokens,
  };
}
