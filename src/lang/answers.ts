// The few messages that the runtime has to understand by itself.
import { en } from "./en/index.ts";
import { fr } from "./fr/index.ts";
import type { Language } from "./language.ts";
import { cached, foldedSet, type Words, wordsOf } from "./words.ts";

const MAX_ANSWER_CHARS = 80;
/** Any other sign, or the dots of a sentence that is left unfinished. */
const MORE_THAN_WORDS = /[^\p{L}\p{M}\s.,;!¡'’。！、👍🙏🙂😊-]|\.\./u;

type Answers = Pick<Words, "yes" | "no" | "courtesy">;

/** "yes" or "no" if the message says that and nothing more. A question mark, a figure or an unknown sign is more. */
export function plainAnswer(text: string, own: Language, all: readonly Language[]): "yes" | "no" | undefined {
  if (text.length > MAX_ANSWER_CHARS || MORE_THAN_WORDS.test(text)) return undefined;
  const words = wordsOf(text);
  // One letter means too many things: "y" is "yes" in English, and "and" in Spanish.
  const readings =
    words.join("").length > 1 ? [...readingsOf(own), ...foreignReadings(words, own, all)] : readingsOf(own).slice(0, 1);
  for (const { yes, no } of readings) {
    if (no.test(words.join(" "))) return "no";
    if (yes.test(words.join(" "))) return "yes";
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

/** The conversation's own words come first. People also mix in "ok" or "yes" whatever they speak. */
const readingsOf = cached(({ code, words }: Language) => {
  // An English conversation takes every French answer too, which released programs rely on.
  const mixedIn = code === "en" ? fr.words : withoutLetters(en.words);
  return [patternsOf([words]), patternsOf([words, mixedIn])];
});

/** Another language counts by its first yes and no, said once, unless the conversation's own has a use for that word. */
function foreignReadings(said: readonly string[], { words: own }: Language, all: readonly Language[]) {
  const isOwn =
    said.some((word) => foldedSet(own.stop).has(word)) || said.every((word) => foldedSet(own.courtesy).has(word));
  const isRepeated = new Set(said).size < said.length;
  return isOwn || isRepeated ? [] : all.map(firstAnswersOf);
}

const firstAnswersOf = cached(({ words: { yes, no, courtesy } }: Language) =>
  patternsOf([{ yes: yes.slice(0, 1), no: no.slice(0, 1), courtesy }]),
);

function withoutLetters({ yes, no, courtesy }: Answers): Answers {
  const isWord = (phrase: string) => phrase.length > 1;
  return { yes: yes.filter(isWord), no: no.filter(isWord), courtesy };
}

function patternsOf(lists: readonly Answers[]): { yes: RegExp; no: RegExp } {
  function anyOf(list: keyof Answers): string {
    const phrases = lists.flatMap((words) => words[list]).map((phrase) => wordsOf(phrase).join(" "));
    return `(?:${[...new Set(phrases)].join("|")})`;
  }
  const courtesy = anyOf("courtesy");
  const nothingBut = (answer: string) => new RegExp(`^(?:${courtesy} )*${answer}(?: (?:${answer}|${courtesy}))*$`);
  return { yes: nothingBut(anyOf("yes")), no: nothingBut(anyOf("no")) };
}
