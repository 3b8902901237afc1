// The ids, SKUs, links and e-mail addresses in a sentence, and whether the evidence has them.
import type { ClaimWords } from "../../lang/claims.ts";
import { cached, fold } from "../../lang/words.ts";
import { type Evidence, fieldsOf } from "./evidence.ts";
import { matchesOf, without } from "./matches.ts";
import { currencyAfter, MEASURE } from "./numbers.ts";
import { piecesOf, type Sentence } from "./sentences.ts";

const ID_KEY = /id$|number|ref|code|order|ticket|sku/i;

/** Each shape is behind a far cheaper pattern that the text must have too. Group 1, if it has one, is the id itself. */
const SHAPES: [hint: RegExp, shape: RegExp][] = [
  [/:\/|w\./, /\bhttps?:\/\/[^\s<>"')\]]*[\w/]|\bwww\.[\w./-]*\w/g],
  [/@/, /(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g],
  [/\w\.[a-z]{2}/, /(?<![\w.@/-])[a-z\d-]{3,}(?:\.[a-z\d-]+)*\.[a-z]{2,7}\/[\w./?=&-]*\w/g],
  [/#/, /#[A-Za-z-]{0,8}\d[\w-]*\w\w?/g],
  [/°/, /\bn°\s?([\w-]*\d[\w-]*\w)/gi],
  // CAFE-1KG, CHOCO-NOIR and G-1001, but not T-SHIRT or USB-C.
  [/[A-Z][-_]/, /(?<![\w-])(?:[A-Z]{3,}(?:[-_][A-Z]{3,})+|[A-Z]+(?:[-_][A-Z]+)*[-_]\d[A-Z\d]+)(?:[-_][A-Z\d]+)*\b/g],
  [/_/, /\b[a-z]{2,5}_(?=[A-Za-z]*\d)[A-Za-z\d]{8,}\b/g],
  [/\d{3}/, /\b(?=[A-Z\d]{0,40}\d{3})(?!\d+(?:K?G|M?L|W|EUR|USD)?\b|(?:EUR|USD)\d)[A-Z\d]{4,40}\b/g],
  [/\d{4}/, /(?<![\w.,:/-])(?:0\d{3,}|\d{7,})(?![\w/]|[.,-]\d)/g],
];

/** "Order 4821": a plain number is an id only after the name of a record. */
const namedIdOf = cached(({ figures }: ClaimWords) => {
  const name = String.raw`\b${figures.record}\b(?:[\s:.]{1,3}${figures.number})*[\s:.]{1,3}`;
  const notAQuantity = String.raw`(?![.,]\d|\s?(?:×|x\b|${currencyAfter(figures)}|${MEASURE}))`;
  return new RegExp(String.raw`${name}([a-z_-]{0,8}\d{3}[\w-]*)\b${notAQuantity}`, "g");
});

export function idsIn({ text, readings }: Sentence): string[] {
  let rest = text;
  const ids: string[] = [];
  for (const [hint, shape] of SHAPES) {
    if (!hint.test(rest)) continue;
    const matches = matchesOf(shape, rest);
    for (const match of matches) ids.push(match[1] ?? match[0]);
    rest = without(matches, rest);
  }
  if (/\d{3}/.test(rest))
    for (const words of readings) for (const [, id = ""] of matchesOf(namedIdOf(words), fold(rest))) ids.push(id);
  return [...new Set(ids)];
}

/** `#1004` and `1004` are the same id, and so are `cafe-1kg` and `CAFE-1KG`. */
export function idKey(id: string): string {
  return id
    .toLowerCase()
    .replace(/^https?:\/\//, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/** The key of everything in a trusted value that could be quoted as an id. */
export function idKeysOf(trusted: unknown): string[] {
  return fieldsOf(trusted).flatMap(({ key, value }) => {
    if (typeof value === "number") return ID_KEY.test(key) ? String(value) : [];
    if (typeof value !== "string") return [];
    const quotable = piecesOf(value).flatMap((text) => [...text.split(/[\s,;()"]+/), ...idsIn({ text, readings: [] })]);
    return quotable.map(idKey).filter(({ length }) => length > 1);
  });
}

export function idCheck(evidence: Evidence): (sentence: Sentence) => string[] {
  const known = evidence.gather(({ value }) => idKeysOf(value));
  return (sentence) => idsIn(sentence).filter((id) => !known.has(idKey(id)));
}
