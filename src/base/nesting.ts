/** Far above any real request, and far below what overflows the stack of a validator or of `JSON.stringify`. */
export const MAX_LEVELS = 64;
export const NESTING_LIMIT = `may nest lists and objects at most ${MAX_LEVELS} levels deep`;

/** Reads the text, so that what is refused is never parsed. False for one that does not start as a list or an object. */
export function isNestedTooDeep(json: string): boolean {
  if (!/^\s*[[{]/.test(json)) return false;
  let levels = 0;
  let isInString = false;
  for (let at = 0; at < json.length && levels <= MAX_LEVELS; at++) {
    const sign = json[at];
    if (sign === '"') isInString = !isInString;
    else if (isInString) at += sign === "\\" ? 1 : 0;
    else if (sign === "[" || sign === "{") levels++;
    else if (sign === "]" || sign === "}") levels--;
  }
  return levels > MAX_LEVELS;
}
