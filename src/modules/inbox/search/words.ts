// How text is cut into words. Guichet does this itself, so that both databases find the same conversations.
import { foldAccents } from "../../../base/fold.ts";

/** A word in its folded form, and where it stands in the text as it was written. */
export interface Token {
  word: string;
  start: number;
  end: number;
}

const MAX_WORD_CHARS = 64;
const MAX_QUERY_WORDS = 12;

const WORD = /[\p{L}\p{N}\p{M}]+/gu;
/** Words with no space between them, such as `well-known`, `G-1001` or `ann@example.com`. */
const CHAIN = /[\p{L}\p{N}\p{M}]+(?:[-_/.+@][\p{L}\p{N}\p{M}]+){0,20}/gu;
/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = { œ: "oe", æ: "ae", ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };

/** Every word of a text. A reference is there both whole and in parts, so `G-1001` gives `g1001`, `g` and `1001`. */
export function tokensOf(text: string): Token[] {
  return cut(text, { keepsParts: true });
}

/** The words that a conversation must all hold. They are only letters and digits, so none can be query syntax. */
export function queryWords(search: string): string[] {
  return cut(search, { keepsParts: false })
    .slice(0, MAX_QUERY_WORDS)
    .map(({ word }) => word);
}

/** Which of a query's words this word is. The query's last word may be only its start, since staff are still typing it. */
export function wordsMet(word: string, query: readonly string[]): string[] {
  return query.filter((asked, index) => (index === query.length - 1 ? word.startsWith(asked) : word === asked));
}

function cut(text: string, { keepsParts }: { keepsParts: boolean }): Token[] {
  const tokens: Token[] = [];
  function add(written: string, start: number): void {
    const word = folded(written);
    if (word) tokens.push({ word, start, end: start + written.length });
  }
  for (const { 0: chain, index: start } of text.matchAll(CHAIN)) {
    const hasParts = /[-_/.+@]/.test(chain);
    const isOneWord = !hasParts || isReference(chain);
    if (isOneWord) add(chain, start);
    if (hasParts && (keepsParts || !isOneWord))
      for (const part of chain.matchAll(WORD)) add(part[0], start + part.index);
  }
  return tokens;
}

/** An address, or a number such as an order's. A price is none, or `12.50` would be found as order 1250. */
function isReference(chain: string): boolean {
  return chain.includes("@") || (/\d/.test(chain) && !chain.includes("."));
}

function folded(written: string): string {
  // Most words are plain, and this is several times faster.
  if (/^[a-zA-Z0-9]+$/.test(written)) return written.slice(0, MAX_WORD_CHARS).toLowerCase();
  const letters = foldAccents(written.normalize("NFKD")).match(/[\p{L}\p{N}]/gu) ?? [];
  return letters
    .slice(0, MAX_WORD_CHARS)
    .map((letter) => PLAIN_LETTERS[letter] ?? letter)
    .join("");
}
