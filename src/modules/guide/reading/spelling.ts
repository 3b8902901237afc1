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
  if (!word.endsWith("*")) return isOneEditApart(typed, word);
  const stem = word.slice(0, -1);
  const lengths = stem.length > MIN_LETTERS.changed ? [stem.length - 1, stem.length, stem.length + 1] : [];
  return isOneEditApart(typed, stem) || lengths.some((length) => isOneEditApart(typed.slice(0, length), stem));
}

/** Without doubled letters, and without the "e" that stands for an umlaut on a keyboard that has none. */
function roughly(word: string): string {
  return word.replace(/(?<=[aou])e/g, "").replace(/(.)\1/g, "$1");
}

function isOneEditApart(typed: string, word: string): boolean {
  if (word.length < MIN_LETTERS.swapped || Math.abs(typed.length - word.length) > 1) return false;
  let at = 0;
  while (at < word.length && typed[at] === word[at]) at++;
  const restsAgree = (inTyped: number, inWord: number) => typed.slice(at + inTyped) === word.slice(at + inWord);
  const isSwapped = typed[at] === word[at + 1] && typed[at + 1] === word[at] && restsAgree(2, 2);
  return (
    isSwapped || (word.length >= MIN_LETTERS.changed && (restsAgree(1, 1) || restsAgree(1, 0) || restsAgree(0, 1)))
  );
}
