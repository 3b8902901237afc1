/** On one line, and without a NUL or half a character, neither of which PostgreSQL's text can hold. */
export function storableLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}]+/gu, " ");
}
