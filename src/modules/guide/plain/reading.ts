// Whether a message is one plain request and nothing else. Unlike guided mode, it never guesses.
import { asksForPerson } from "../../../lang/answers.ts";
import type { Language } from "../../../lang/language.ts";
import { cached, wordsOf } from "../../../lang/words.ts";

const MAX_CHARS = 200;
/** Such as 1042, #1042 or G-1042. Nothing is said of it unless it is the id of one of the customer's orders. */
const ORDER_ID = /(?<![\p{L}\d])#?(?:[a-z]{1,4}-?)?\d{3,}(?:-\w+)*(?![\p{L}\d])/giu;
/** Another sign may be a price, a link or an angry face, and "??" or "..." shows impatience. */
const MORE_THAN_WORDS = /[^\p{L}\p{M}\d\s.,:!?¿¡'’#°&🙏🙂😊👍👋-]|\?[?!]|!\?|\.\./u;

const QUESTIONS = ["whereabouts", "arrival", "refund"] as const;
/** Of two phrases with the same words, the earlier kind counts. */
const KINDS = [...QUESTIONS, "thanks", "greeting", "filler"] as const;
type Kind = (typeof KINDS)[number];

export interface PlainQuestion {
  kind: (typeof QUESTIONS)[number];
  order: string | undefined;
}
export type PlainRequest = PlainQuestion | { kind: "greeting" | "thanks" | "person" };

export function plainRequestIn(text: string, language: Language): PlainRequest | undefined {
  if (text.length > MAX_CHARS || MORE_THAN_WORDS.test(text)) return undefined;
  if (asksForPerson(text, [language])) return { kind: "person" };
  const [order, anotherOrder] = new Set(text.match(ORDER_ID)?.map((id) => id.replace("#", "")));
  const words = text.split(ORDER_ID).flatMap((part, index) => [...(index > 0 ? ["#"] : []), ...wordsOf(part)]);
  const kinds = kindsOfPhrasesIn(words, language);
  if (!kinds || anotherOrder) return undefined;

  const asked = QUESTIONS.filter((kind) => kinds.has(kind));
  const kind = asked.at(-1);
  // "Where is my order? When will it come?" is one request, but an order and a refund are two.
  if (kind) return kind === "refund" && asked.length > 1 ? undefined : { kind, order };
  const [courtesy, another] = kinds;
  return (courtesy === "greeting" || courtesy === "thanks") && !another ? { kind: courtesy } : undefined;
}

/** Takes the longest known phrase again and again. Undefined if a word belongs to none. */
function kindsOfPhrasesIn(words: readonly string[], language: Language): Set<Kind> | undefined {
  const kinds = new Set<Kind>();
  let [start, end] = [0, words.length];
  while (start < end) {
    const phrase = words.slice(start, end).join(" ");
    const found = patternsOf(language).find(({ pattern }) => pattern.test(phrase));
    if (found) kinds.add(found.kind);
    [start, end] = found ? [end, words.length] : [start, end - 1];
  }
  return start === words.length ? kinds : undefined;
}

const patternsOf = cached(({ plain, words }: Language) => {
  const signOffs = words.signOffs.map((phrase) => wordsOf(phrase).join(" "));
  const sources = { ...plain, filler: [plain.filler, ...signOffs].join("|") };
  return KINDS.map((kind) => ({ kind, pattern: new RegExp(`^(?:${sources[kind]})$`) }));
});
