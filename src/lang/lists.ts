// Long lists read better as running text than as an array with an item on each line.

export function wordList(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The items are separated by commas. */
export function phraseList(text: string): string[] {
  return text.split(",").map((phrase) => phrase.trim().replace(/\s+/g, " "));
}
