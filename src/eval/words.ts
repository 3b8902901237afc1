// Finding what a scenario names in what was said, whatever the case, the accents and the way of writing numbers.

import { foldAccents } from "../base/fold.ts";
import { languageShownBy } from "../lang/detect.ts";
import { Languages } from "../lang/languages.ts";

const languages = new Languages();

/** `1.204,50 €` and `1204.5` both give ` 1204.5 `. Leading zeros stay, since they belong to ids. */
function plain(text: string): string {
  const words = foldAccents(text)
    .replace(/(?<=\d)[,\u00a0\u202f](?=\d{3}(?!\d))/g, "")
    .replace(/(?<=\d)\.(?=\d{3}[.,]\d)/g, "")
    .match(/\p{L}+|\d+(?:[.,]\d+)?/gu);
  return ` ${(words ?? []).map((word) => (/[.,]/.test(word) ? Number(word.replace(",", ".")) : word)).join(" ")} `;
}

/** Whole words only, unless the phrase ends in `*`. */
export function mentions(text: string, phrase: string): boolean {
  const wanted = plain(phrase);
  if (wanted.trim() === "") return text.includes(phrase);
  return plain(text).includes(phrase.endsWith("*") ? wanted.trimEnd() : wanted);
}

/** Only a clear lead counts, as when a customer changes language: a product's name may well be in another one. */
export function isInOtherLanguage(text: string, code: string): boolean {
  const language = languages.get(code);
  const shown = languageShownBy(text, languages.all, { language, basis: "shown" });
  return shown !== undefined && shown !== language;
}
