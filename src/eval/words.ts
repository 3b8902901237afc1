// Finding what a scenario names in what was said, whatever the case, the accents and the way of writing numbers.

import { foldAccents } from "../base/fold.ts";
import type { Locale } from "../runtime/index.ts";

/** `4,50 €` and `4.5` both give ` 4.5 `. Leading zeros stay, since they belong to ids. */
function plain(text: string): string {
  const words = foldAccents(text)
    .replace(/(?<=\d)[,\u00a0\u202f](?=\d{3}(?!\d))/g, "")
    .match(/\p{L}+|\d+(?:[.,]\d+)?/gu);
  return ` ${(words ?? []).map((word) => (/[.,]/.test(word) ? Number(word.replace(",", ".")) : word)).join(" ")} `;
}

/** Whole words only, unless the phrase ends in `*`. */
export function mentions(text: string, phrase: string): boolean {
  const wanted = plain(phrase);
  if (wanted.trim() === "") return text.includes(phrase);
  return plain(text).includes(phrase.endsWith("*") ? wanted.trimEnd() : wanted);
}

const GRAMMAR: Record<Locale, RegExp> = {
  en: / (?:the|is|are|you|your|we|i|to|of|for|and|it|have|can)(?= )/g,
  fr: / (?:le|la|les|est|vous|votre|nous|je|de|du|des|pour|et|pas|une?)(?= )/g,
};

/** Only a clear lead counts: a product's name may well be in the other language. */
export function isInOtherLanguage(text: string, language: Locale): boolean {
  const count = (locale: Locale) => plain(text).match(GRAMMAR[locale])?.length ?? 0;
  return count(language === "fr" ? "en" : "fr") >= 2 * count(language) + 2;
}
