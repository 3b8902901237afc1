/** The matches of a global pattern. `matchAll` copies its pattern at each call, which costs more than the search. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}

/** The text with marks in place of each match, so that no other pattern reads it again. Positions stay as they are. */
export function without(matches: readonly RegExpExecArray[], text: string): string {
  return matches.reduce(
    (rest, { index, 0: { length } }) => rest.slice(0, index) + "¤".repeat(length) + rest.slice(index + length),
    text,
  );
}
