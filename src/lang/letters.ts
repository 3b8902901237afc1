// A letter says more than its request: it greets and signs. Code that reads by words needs the request alone.
import type { Language } from "./language.ts";
import { cached, type Words, wordsOf } from "./words.ts";

const MAX_SALUTATION_WORDS = 6;
const SIGNATURE_MARK = /^(?:--|_{2,})$/;
const POSTSCRIPT = /^(?:p\.? ?[sd]|n\.? ?b)\b[\s.:-]*/i;
const NAME = /^\p{Lu}[\p{L}'’.-]*(?: \p{Lu}[\p{L}'’.-]*){0,2}$/u;

/** The text without its salutation, its signature and what it quotes. A postscript stays, since it may hold a condition. */
export function bodyOfLetter(text: string, languages: readonly Language[]): string {
  const all = text.split("\n").map((line) => line.trim());
  const lines = all.filter((line) => !line.startsWith(">") && !isSalutation(line, languages));
  const start = lines.findIndex((line) => line !== "");
  const goesOn = (index: number) => isSentence(lines.slice(index + 1, index + 4).find((line) => line !== ""));
  const end = lines.findIndex((line, index) => index > start && isSignOff(line, languages) && !goesOn(index));
  const [body, signature] = end < 0 ? [lines, []] : [lines.slice(0, end), lines.slice(end)];
  const postscript = signature.findIndex((line) => POSTSCRIPT.test(line));
  const added = postscript < 0 ? "" : signature.slice(postscript).join("\n").replace(POSTSCRIPT, "");
  return `${withoutName(body.join("\n").trim())}\n\n${added}`.trim() || text;
}

/** Drops less than `bodyOfLetter`, and so never a request: only the name under a sign-off, and what a phone adds. */
export function withoutSignature(text: string, languages: readonly Language[]): string {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const isName = (line: string, above = "") => NAME.test(line) && isSignOff(above, languages);
  const isFromPhone = (line: string) => languages.some(({ words }) => startsWith(wordsOf(line), words.sentFrom));
  return lines.filter((line, index) => !isName(line, lines[index - 1]) && !isFromPhone(line)).join("\n");
}

export function startsWithSalutation(text: string, languages: readonly Language[]): boolean {
  const words = wordsOf(text.slice(0, 40));
  return languages.some(({ words: { salutations } }) => startsWith(words, salutations));
}

/** Some people sign with their name alone, after an empty line. */
function withoutName(text: string): string {
  const paragraphs = text.split(/\n{2,}/);
  const isSigned = paragraphs.length > 1 && NAME.test(paragraphs.at(-1) ?? "") && !paragraphs.at(-2)?.endsWith(":");
  return (isSigned ? paragraphs.slice(0, -1) : paragraphs).join("\n\n");
}

/** "Thanks!" ends a letter only if a name follows, or nothing. */
function isSentence(line = ""): boolean {
  return /[.?!]$/.test(line) && line.split(" ").length > 3 && !POSTSCRIPT.test(line);
}

function isSalutation(line: string, languages: readonly Language[]): boolean {
  const words = wordsOf(line);
  const mayNameSomeone = /^\D*[,:]$/.test(line) && words.length <= MAX_SALUTATION_WORDS;
  return languages.some(({ words: { salutations } }) => (mayNameSomeone ? startsWith : isOneOf)(words, salutations));
}

function isSignOff(line: string, languages: readonly Language[]): boolean {
  const words = wordsOf(line);
  const isIn = ({ words: { signOffs, sentFrom } }: Language) => isOneOf(words, signOffs) || startsWith(words, sentFrom);
  return SIGNATURE_MARK.test(line) || languages.some(isIn);
}

const phrasesOf = cached((list: Words["signOffs"]) => list.map((phrase) => wordsOf(phrase).join(" ")));

function isOneOf(words: readonly string[], list: readonly string[]): boolean {
  return phrasesOf(list).includes(words.join(" "));
}

function startsWith(words: readonly string[], list: readonly string[]): boolean {
  const line = `${words.join(" ")} `;
  return phrasesOf(list).some((phrase) => line.startsWith(`${phrase} `));
}
