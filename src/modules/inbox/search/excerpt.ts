// Shows staff why a conversation was found.
import { searchable } from "../../../db/search.ts";
import type { Passage } from "./passages.ts";
import { queryWords, tokensOf, wordsMet } from "./words.ts";

export interface Excerpt {
  source: Passage["source"];
  parts: { text: string; is_match: boolean }[];
}

/** What the search was tried against, in one conversation. */
export interface Searched {
  passages: Passage[];
  /** The customer's name, and every address. */
  person: Passage[];
  /** What the search names as a whole, if that leads here. */
  reference: Passage | undefined;
}

type Span = { start: number; end: number };

const EXCERPT_CHARS = 140;
/** How much is shown before the first match. It is little, so that a narrow list still shows the match. */
const LEAD_CHARS = 30;

/** The latest passage with all the words is best. Failing that and every other reason, the one with most of them. */
export function excerptOf(search: string, { passages, person, reference }: Searched): Excerpt | null {
  const query = queryWords(search);
  let best: { passage: Passage; spans: Span[]; met: number } | undefined;
  // An order's number is shown alone only if no message holds it.
  const isNumber = ({ source }: Passage) => source === "order" || source === "tracking";
  for (const passage of [...passages.filter((it) => !isNumber(it)).reverse(), ...passages.filter(isNumber)]) {
    const spans = tokensOf(passage.text).filter(({ word }) => wordsMet(word, query).length > 0);
    const met = new Set(spans.flatMap(({ word }) => wordsMet(word, query))).size;
    if (met > (best?.met ?? 0)) best = { passage, spans, met };
    if (best?.met === new Set(query).size) return around(passage, spans);
  }
  if (reference) return around(reference, [{ start: 0, end: reference.text.length }]);
  for (const passage of person) {
    const span = spanOf(search, passage.text);
    if (span) return around(passage, [span]);
  }
  return best ? around(best.passage, best.spans) : null;
}

/** Where a name or an address holds the search. Folding may change a text's length, so its characters are counted. */
function spanOf(search: string, text: string): Span | undefined {
  const part = searchable(search);
  const at = searchable(text).indexOf(part);
  if (at < 0) return undefined;
  const offsets = [...text.matchAll(/./gsu)].flatMap(({ 0: character, index }) =>
    Array<number>(searchable(character).length).fill(index),
  );
  return { start: offsets[at] ?? 0, end: offsets[at + part.length] ?? text.length };
}

/** `spans` are in the order of the text, and may overlap. */
function around({ source, text }: Passage, spans: Span[]): Excerpt {
  const { start: from, end: to } = windowOn(text, spans[0]?.start ?? 0);
  const parts: Excerpt["parts"] = [];
  let shown = from;
  function showUpTo(end: number, isMatch: boolean): void {
    if (end <= shown) return;
    parts.push({ text: text.slice(shown, end).replace(/[\s\p{Cc}]+/gu, " "), is_match: isMatch });
    shown = end;
  }
  if (from > 0) parts.push({ text: "…", is_match: false });
  for (const { start, end } of spans.filter((span) => span.start < to)) {
    showUpTo(start, false);
    showUpTo(Math.min(end, to), true);
  }
  showUpTo(to, false);
  if (to < text.length) parts.push({ text: "…", is_match: false });
  return { source, parts };
}

/** It starts at a word, and never ends in the middle of an emoji's two halves. */
function windowOn(text: string, firstMatch: number): Span {
  let start = 0;
  if (firstMatch > LEAD_CHARS) {
    const space = text.slice(firstMatch - LEAD_CHARS, firstMatch).search(/\s/);
    start = space < 0 ? firstMatch : firstMatch - LEAD_CHARS + space + 1;
  }
  return { start, end: start + text.slice(start, start + EXCERPT_CHARS).replace(/\p{Cs}$/u, "").length };
}
