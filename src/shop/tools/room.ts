// A long result is shortened from its end before a model reads it, so the tools that list things mind their length.

/** The characters that a result can count on. The runtime's default limit is 8,000, which leaves some for a note. */
export const RESULT_CHARS = 7_500;

export function jsonLength(value: unknown): number {
  return JSON.stringify(value).length;
}

/** How many of these, from the first on, fit in that many characters of JSON. */
export function countThatFit(values: readonly unknown[], room: number): number {
  let left = room;
  const firstLeftOut = values.findIndex((value) => {
    left -= jsonLength(value) + 1;
    return left < 0;
  });
  return firstLeftOut === -1 ? values.length : firstLeftOut;
}
