// Whether a typed word is a listed one. Both are folded, and the listed one may have a `*` at either end.

/** In a shorter word, one changed letter too often makes another word. Two swapped letters do not. */
const MIN_LETTERS = { changed: 6, swapped: 5 };

export function fits(typed: string, word: string): boolean {
  if (word.startsWith("*"))
    return word.endsWith("*") ? typed.includes(word.slice(1, -1)) : typed.endsWith(word.slice(1));
  return word.endsWith("*") ? typed.startsWith(word.slice(0, -1)) : typed === word;
}

export function isTypoOf(typed: string, word: string): boolean {
  if (word.length >= MIN_LETTERS.changed && fits(roughly(typed), roughly(word))) return true;
  if (!word.endsWith("*")) return isLikelySlip(typed, word);
  const stem = word.slice(0, -1);
  const lengths = stem.length > MIN_LETTERS.changed ? [stem.length - 1, stem.length, stem.length + 1] : [];
  return isLikelySlip(typed, stem) || lengths.some((length) => isLikelySlip(typed.slice(0, length), stem));
}

/** Without doubled letters, and without the "e" that stands for an umlaut on a keyboard that has none. */
function roughly(word: string): string {
  return word.replace(/(?<=[aou])e/g, "").replace(/(.)\1/g, "$1");
}

function isLikelySlip(typed: string, word: string): boolean {
  const slip = slipBetween(typed, word);
  return slip !== undefined && word.length >= MIN_LETTERS[slip];
}

/** `changed` is one letter that was replaced, added or left out. Undefined if the words differ by more. */
export function slipBetween(typed: string, word: string): keyof typeof MIN_LETTERS | undefined {
  if (Math.abs(typed.length - word.length) > 1) return undefined;
  let at = 0;
  while (at < word.length && typed[at] === word[at]) at++;
  const restsAgree = (inTyped: number, inWord: number) => typed.slice(at + inTyped) === word.slice(at + inWord);
  if (typed[at] === word[at + 1] && typed[at + 1] === word[at] && restsAgree(2, 2)) return "swapped";
  return restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1) ? "changed" : undefined;
}
