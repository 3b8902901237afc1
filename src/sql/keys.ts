import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";

/** Two keys of this length, at three bytes a character, fit in an entry of a PostgreSQL index. */
const LONGEST_KEY = 300;

/**
 * An id or a name as it is stored. Most are unchanged. JSON's escapes stand for NUL and lone surrogates, which a text
 * column cannot hold. One that is too long becomes its hash, after a mark that no escaped text starts with.
 * This is part of the format.
 */
export function keyOf(name: string): string {
  const escaped = JSON.stringify(name).slice(1, -1);
  return escaped.length <= LONGEST_KEY ? escaped : `\\#${bytesToHex(sha256(utf8ToBytes(escaped)))}`;
}

/** As in `(?, ?), (?, ?)`. */
export function placeholders(rows: number, columns: number): string {
  return Array(rows)
    .fill(`(${Array(columns).fill("?").join(", ")})`)
    .join(", ");
}
