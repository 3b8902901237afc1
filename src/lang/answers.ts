// The few messages that the runtime has to understand by itself.
import type { Language } from "./language.ts";
import { cached, foldedSet, wordsOf } from "./words.ts";

const MAX_ANSWER_CHARS = 80;
const MORE_THAN_WORDS = /[^\p{L}\p{M}\s.,;!¡'’👍🙏🙂😊-]/u;

/**
 * "yes" or "no" if the message says that and nothing more. A question mark, a figure or an unknown sign is more.
 * People answer "ok" or "yes" whatever they speak, so the other languages count too, after the conversation's own.
 */
export function plainAnswer(text: string, own: Language, all: readonly Language[]): "yes" | "no" | undefined {
  if (text.length > MAX_ANSWER_CHARS || MORE_THAN_WORDS.test(text)) return undefined;
  const words = wordsOf(text).join(" ");
  // One letter means too many things: "y" is "yes" in English, and "and" in Spanish.
  const readings = words.length > 1 ? [patternsOf(own), patternsOfAll(all)] : [patternsOf(own)];
  for (const { yes, no } of readings) {
    if (no.test(words)) return "no";
    if (yes.test(words)) return "yes";
  }
  return undefined;
}

/** Whether the message asks for a person, and nothing more. */
export function asksForPerson(text: string, all: readonly Language[]): boolean {
  if (text.length > MAX_ANSWER_CHARS) return false;
  const said = wordsOf(text);
  return all.some(({ words }) => {
    const allowed = [words.person, words.askingFor, words.courtesy].map(foldedSet);
    const namesPerson = said.some((word) => foldedSet(words.person).has(word));
    return namesPerson && said.every((word) => allowed.some((set) => set.has(word)));
  });
}

const patternsOf = cached((language: Language) => answerPatterns([language]));
const patternsOfAll = cached(answerPatterns);

function answerPatterns(languages: readonly Language[]): { yes: RegExp; no: RegExp } {
  function anyOf(list: "yes" | "no" | "courtesy"): string {
    const phrases = languages.flatMap(({ words }) => words[list]).map((phrase) => wordsOf(phrase).join(" "));
    return `(?:${[...new Set(phrases)].join("|")})`;
  }
  const courtesy = anyOf("courtesy");
  const nothingBut = (answer: string) => new RegExp(`^(?:${courtesy} )*${answer}(?: (?:${answer}|${courtesy}))*$`);
  return { yes: nothingBut(anyOf("yes")), no: nothingBut(anyOf("no")) };
}
