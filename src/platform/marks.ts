// What marks something on a platform as made for a ledger entry, so that it can be found after a lost answer.
import { createHash } from "node:crypto";
import type { LedgerEntry } from "../shop/entry.ts";

export const REPLACEMENT_MARK_PREFIX = "guichet-replacement-";

/** For a refund, a return or a note. */
export function noteFor({ id }: Pick<LedgerEntry, "id">): string {
  return `Guichet ${id}`;
}

/** Only the first line counts, since a customer's own words may follow it. */
export function isNoteOf(entry: LedgerEntry, note: string | null | undefined): boolean {
  return note?.split("\n")[0]?.trim() === noteFor(entry);
}

/** The hash tells this database's G-1001 from another's. */
export function chatOrderMark({ id, orderId }: LedgerEntry): string {
  return `guichet-${orderId}-${hashOf(id, 8)}`;
}

/** The id of the chat order that a mark claims to be for. */
export function chatOrderIn(mark: string): string | undefined {
  return /^guichet-(G-\d+)-[\da-f]{8}$/.exec(mark)?.[1];
}

/** A tag in Shopify holds 40 characters, which an entry's id could pass. */
export function replacementMark({ id }: LedgerEntry): string {
  return REPLACEMENT_MARK_PREFIX + hashOf(id, 16);
}

function hashOf(id: string, length: number): string {
  return createHash("sha256").update(id).digest("hex").slice(0, length);
}
