// "The second one" or "la dernière", as a place in a list.
import type { Language } from "../../../lang/language.ts";
import type { Cue } from "../../../lang/requests.ts";
import { fold } from "../../../lang/words.ts";
import { isStopWord } from "../../../shop/search.ts";
import type { Reading } from "./cues.ts";
import { is, type Token } from "./tokens.ts";

/** A number counts from 0. */
export type Position = number | "last" | "latest";

const AROUND_A_POSITION: readonly Cue[] = ["filler", "pause", "want", "buy", "purchase", "thanks", "instead", "only"];

/** Undefined if the message says anything more, other than words of `topic`, as in "cancel the first one". */
export function positionIn({ tokens }: Reading, languages: readonly Language[], topic: Cue[]): Position | undefined {
  // "The last" has no cue to tell its language by, so each one is tried.
  for (const language of languages) {
    const words = withOrdinalsJoined(tokens).filter((token) => token.kind !== "break");
    // "One second" asks for time.
    const place = words.find((token) => !is(token, "pause") && positionOf(token, language) !== undefined);
    const isIdle = (token: Token) =>
      is(token, ...AROUND_A_POSITION, ...topic) ||
      isStopWord(token.text, language) ||
      (token.kind === "word" && token.value === 1) ||
      language.requests.everyday.includes(token.folded);
    const isPlain = words.every((token) => token === place || (isIdle(token) && !rulesOut(token, language)));
    if (place && isPlain) return positionOf(place, language);
  }
  return undefined;
}

/** "Not the first", "the one before last" and "the first and the last" each mean something else. */
function rulesOut(token: Token, language: Language): boolean {
  const isRelative = language.requests.positions.relative.some((word) => fold(word) === token.folded);
  return isRelative || is(token, "not", "except", "insteadOf") || positionOf(token, language) !== undefined;
}

function positionOf({ folded }: Token, { requests: { positions } }: Language): Position | undefined {
  const fits = (words: string) => fold(words).split("/").includes(folded);
  if (positions.last.some(fits)) return "last";
  if (positions.latest.some(fits)) return "latest";
  const place = positions.nth.findIndex(fits);
  return place < 0 ? undefined : place;
}

/** "2nd" comes as a number and a word. */
function withOrdinalsJoined(tokens: readonly Token[]): Token[] {
  const result: Token[] = [];
  for (const token of tokens) {
    const last = result.at(-1);
    const isEnding = last?.kind === "number" && token.kind === "word" && last.end === token.start;
    if (isEnding) result.splice(-1, 1, { ...last, folded: last.folded + token.folded });
    else result.push(token);
  }
  return result;
}
