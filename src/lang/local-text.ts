// A text that the owner writes for customers: one for everybody, or one for each language.
import { z } from "zod";

export type LocalText = string | Record<string, string>;

export function localText(maxChars: number) {
  const text = z.string().trim().min(1).max(maxChars);
  const byLanguage = z
    .record(z.string().regex(/^[a-z]{2,3}$/), text)
    .refine((texts) => Object.keys(texts).length > 0, "expected at least one language");
  return z.union([text, byLanguage], `expected 1 to ${maxChars} characters, or such a text for each language`);
}

/** In that language if the owner has written it so, else in English, else in the first that they gave. */
export function textIn(text: LocalText, languageCode: string): string {
  if (typeof text === "string") return text;
  return text[languageCode] ?? text.en ?? Object.values(text)[0] ?? "";
}
