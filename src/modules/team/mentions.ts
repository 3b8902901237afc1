import { foldAccents } from "../../base/fold.ts";

type Colleague = { id: string; name: string };

/** An at sign that starts a word, which the one in an e-mail address does not. */
const AT_SIGN = /(?<![\p{L}\p{N}])@/gu;
const WORD_GOES_ON = /^[\p{L}\p{N}]/u;

/** Those whose whole name follows an at sign, whatever its case and accents. "@Kim Lee" is not also Kim. */
export function mentionedIn(text: string, colleagues: readonly Colleague[]): Colleague[] {
  const folded = foldAccents(text);
  const longestFirst = colleagues
    .map((colleague) => ({ colleague, name: foldAccents(colleague.name) }))
    .sort((a, b) => b.name.length - a.name.length);

  const found = [...folded.matchAll(AT_SIGN)].flatMap(({ index }) => {
    const start = index + 1;
    const fits = (name: string) =>
      folded.startsWith(name, start) && !WORD_GOES_ON.test(folded.charAt(start + name.length));
    const longest = longestFirst.find(({ name }) => fits(name))?.name;
    // Zoe and Zoé are both told, rather than the wrong one alone.
    return longestFirst.filter(({ name }) => name === longest).map(({ colleague }) => colleague);
  });
  return [...new Set(found)];
}
