/** What `items.toSorted(compare).slice(0, limit)` gives, without sorting all those that are left out. */
export function firstOf<Item>(items: readonly Item[], limit: number, compare: (a: Item, b: Item) => number): Item[] {
  let first: Item[] = [];
  let toBeat: Item | undefined;
  for (const item of items) {
    if (toBeat !== undefined && compare(item, toBeat) >= 0) continue;
    if (first.push(item) < 2 * limit) continue;
    first = first.sort(compare).slice(0, limit);
    toBeat = first.at(-1);
  }
  return first.sort(compare).slice(0, limit);
}

/** An order of texts that is the same in every locale, and much faster than `localeCompare`. */
export function compareTexts(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
