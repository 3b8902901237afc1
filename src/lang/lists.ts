// Long lists read better as running text than as an array with an item on each line.

export function wordList(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The items are separated by commas. */
export function phraseList(text: string): string[] {
  return text.split(",").map((phrase) => phrase.trim().replace(/\s+/g, " "));
}

/** The source of a pattern with these alternatives, which are separated by a comma and white space. */
export function anyOf(text: TemplateStringsArray, ...parts: string[]): string {
  return `(?:${String.raw(text, ...parts)
    .trim()
    .split(/,\s+/)
    .join("|")})`;
}

/** Number words by value: `numbered("two three", 2)`. Several words for one value are joined by slashes. */
export function numbered(text: string, first: number, step = 1): [word: string, value: number][] {
  return wordList(text).flatMap((words, index) =>
    words.split("/").map((word): [string, number] => [word, first + index * step]),
  );
}
