/** A longer text ends in an ellipsis, which counts, and never in half a character. */
export function cutTo(maxChars: number, text: string): string {
  return text.length <= maxChars ? text : `${text.slice(0, maxChars - 1).replace(/\p{Cs}$/u, "")}…`;
}
