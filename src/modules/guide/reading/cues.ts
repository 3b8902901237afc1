// Finds a language's cues among the tokens of a message, and which language reads the message best.
import type { Language } from "../../../lang/language.ts";
import type { Cue } from "../../../lang/requests.ts";
import { cached, fold, foldedSet, wordsOf } from "../../../lang/words.ts";
import { isStopWord } from "../../../shop/search.ts";
import { fits, isTypoOf } from "./spelling.ts";
import { clausesOf, is, isCurrency, type Token, tokensOf } from "./tokens.ts";

const GAP = "_";
const MAX_GAP_WORDS = 4;
export const KINDS_OF_DAMAGE = ["broken", "wrongItem", "missing", "lost"] as const satisfies Cue[];
/** These tell remedies apart, and say nothing of a message's topic. */
export const DETAILS: readonly Cue[] = [
  ...(["withdraw", "exchange", "misfit", "replacement", "invoice", "discount", "forgot", "because"] as const),
  ...(["keep", "both"] as const),
];
/** A question is one even within a longer phrase, as with "how" in "how much". Nor does a phrase hide a detail. */
const NEVER_HIDDEN: readonly Cue[] = ["opener", "doubt", "if", ...DETAILS];

/** A message, or a part of one, as one language reads it. */
export interface Reading {
  text: string;
  language: Language;
  tokens: Token[];
}

/** People switch language for a few words, which is too little to move the conversation, so every language tries. */
export function read(text: string, own: Language, all: readonly Language[]): Reading {
  const plain = tokensOf(text);
  const inOwn = readIn(own, text, plain);
  let best = { reading: inOwn, known: knownIn(inOwn) + 1 };
  for (const language of all.filter((it) => it !== own)) {
    const reading = readIn(language, text, plain);
    if (knownIn(reading) > best.known) best = { reading, known: knownIn(reading) };
  }
  markForeignDenials(best.reading, all);
  return best.reading;
}

/** "No, non annullarlo" may be read as English, and its "non" must still deny the action that follows it. */
function markForeignDenials({ tokens }: Reading, all: readonly Language[]): void {
  for (const [at, token] of tokens.entries()) {
    const precedesAction = token.cues.length === 0 && is(tokens[at + 1], "cancel", "refund", "return");
    if (precedesAction && all.some(({ requests }) => foldedSet(requests.cues.not).has(token.folded)))
      token.cues = ["not"];
  }
}

function knownIn({ tokens }: Reading): number {
  const worth = ({ kind, cues, isTypo, isStopWord, value }: Token) => {
    const isNumberWord = kind === "word" && value !== undefined;
    if (isTypo) return 1.5;
    return cues.length > 0 || isNumberWord ? 2 : Number(isStopWord ?? false);
  };
  return tokens.reduce((sum, token) => sum + worth(token), 0);
}

function readIn(language: Language, text: string, plain: readonly Token[]): Reading {
  const tokens = withNumberWords(plain, language).map(
    (token): Token => ({ ...token, cues: [], isStopWord: token.kind === "word" && isStopWord(token.text, language) }),
  );
  const { phrasesStartingWith } = lexiconOf(language);
  const words = tokens.map((token) => listedWordsFor(token, language));
  const found = words.flatMap(({ listed }, start) =>
    listed
      .flatMap((word) => phrasesStartingWith.get(word) ?? [])
      .map(({ cue, rest }) => ({ cue, places: placesOf(rest, [start]) }))
      .filter(({ places }) => places.length > 0),
  );

  /** Where the phrase's words are, given those found so far. Empty if the rest does not follow. */
  function placesOf(rest: readonly string[], places: number[]): number[] {
    if (rest.length === 0) return places;
    const hasGap = rest[0] === GAP;
    const [word = "", ...after] = hasGap ? rest.slice(1) : rest;
    const next = (places.at(-1) ?? 0) + 1;
    for (let at = next; at <= next + (hasGap ? MAX_GAP_WORDS : 0) && tokens[at]?.kind !== "break"; at++)
      if (words[at]?.listed.includes(word)) return placesOf(after, [...places, at]);
    return [];
  }

  const longestAt = tokens.map(() => 0);
  for (const { cue, places } of found.filter((it) => !NEVER_HIDDEN.includes(it.cue))) {
    // A filler or a past tense says nothing new about the words within it.
    const hides = cue !== "past" && cue !== "filler";
    for (const at of hides ? places : []) longestAt[at] = Math.max(longestAt[at] ?? 0, places.length);
  }
  for (const { cue, places } of found) {
    const isHidden = !NEVER_HIDDEN.includes(cue) && places.every((at) => (longestAt[at] ?? 0) > places.length);
    for (const at of places) {
      const token = tokens[at];
      if (token && cue === "not") token.isNegation = true;
      if (token && !isHidden) Object.assign(token, { cues: [...token.cues, cue], isTypo: words[at]?.isTypo });
    }
  }
  adjustToContext(tokens);
  return { text, language, tokens };
}

function adjustToContext(tokens: readonly Token[]): void {
  for (const clause of clausesOf(tokens)) {
    const hasAmount = clause.some(isCurrency);
    for (const token of clause) {
      // The "not" of "I do not know how" denies nothing.
      if (is(token, "doubt")) token.cues = token.cues.filter((cue) => cue !== "not");
      // The "one" of "one moment" counts nothing.
      if (is(token, "pause")) token.value = undefined;
      if (is(token, ...KINDS_OF_DAMAGE)) token.cues = [...token.cues, "damage"];
      if (hasAmount && is(token, "back")) token.cues = ["refund"];
    }
  }
}

/** The words of the language's lists that a token stands for. */
function listedWordsFor(token: Token, language: Language): { listed: string[]; isTypo: boolean } {
  const { folded } = token;
  if (token.kind !== "word") return { listed: [], isTypo: false };
  const { wordsByInitial } = lexiconOf(language);
  const candidates = [...(wordsByInitial.get(folded.charAt(0)) ?? [])];
  const exact = [...candidates, ...(wordsByInitial.get("*") ?? [])].filter((word) => fits(folded, word));
  const isCommon = token.isStopWord || token.value !== undefined || foldedSet(language.words.telltale).has(folded);
  if (exact.length > 0 || isCommon) return { listed: exact, isTypo: false };
  return { listed: candidates.filter((word) => isTypoOf(folded, word)), isTypo: true };
}

const lexiconOf = cached(({ requests }: Language) => {
  const phrasesStartingWith = new Map<string, { cue: Cue; rest: string[] }[]>();
  const wordsByInitial = new Map<string, Set<string>>();
  for (const cue of Object.keys(requests.cues) as Cue[]) {
    for (const phrase of requests.cues[cue]) {
      const [first = "", ...rest] = fold(phrase).match(/[\p{L}*]+|_/gu) ?? [];
      phrasesStartingWith.set(first, [...(phrasesStartingWith.get(first) ?? []), { cue, rest }]);
      for (const word of [first, ...rest])
        wordsByInitial.set(word.charAt(0), (wordsByInitial.get(word.charAt(0)) ?? new Set<string>()).add(word));
    }
  }
  const numbers = new Map(Object.entries(requests.numbers).map(([words, value]) => [wordsOf(words).join(" "), value]));
  return { phrasesStartingWith, wordsByInitial, numbers };
});

/** Gives number words their value. "Dix-huit" and "twenty five" each become one token. */
function withNumberWords(tokens: readonly Token[], language: Language): Token[] {
  const { numbers } = lexiconOf(language);
  const result: Token[] = [];
  for (const token of tokens) {
    const last = result.at(-1);
    const value = numbers.get(token.folded) ?? token.value;
    const tens = last?.kind === "word" && token.kind === "word" ? (last.value ?? 0) : 0;
    const folded = `${last?.folded} ${token.folded}`;
    const addsUp = tens >= 20 && tens % 10 === 0 && value !== undefined && value < 10;
    const joined = numbers.get(folded) ?? (addsUp ? tens + value : undefined);
    if (!last || joined === undefined) result.push({ ...token, value });
    else result.splice(-1, 1, { ...last, text: `${last.text} ${token.text}`, folded, end: token.end, value: joined });
  }
  return result;
}
