import { type RawBuilder, sql } from "kysely";
import { foldAccents } from "../base/fold.ts";
import type { Parcel } from "../shop/records.ts";
import type { Sql } from "./database.ts";

/** The form in which staff's searches are stored and asked: no case and no accents, whatever the database's locale. */
export function searchable(text: string): string {
  return foldAccents(text).replaceAll("\0", "");
}

/** Has the index read a conversation again, after a change that left its journal as it was. */
export async function markForIndexing(tx: Sql, conversation: string): Promise<void> {
  await tx.updateTable("conversations").set({ indexed_length: 0 }).where("id", "=", conversation).execute();
}

/** An index entry on PostgreSQL holds about 2,700 bytes. */
const MAX_PARCEL_KEYS_CHARS = 2000;

/** What is left of a tracking number however it is typed: `6A 123-45` gives `6a12345`. */
export function parcelKey(number: string): string {
  return number.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/** An order's tracking numbers, with a space between them. */
export function parcelKeys(parcels: readonly Parcel[]): string {
  const keys = parcels.map(({ number }) => parcelKey(number));
  return keys.join(" ").slice(0, MAX_PARCEL_KEYS_CHARS);
}

/** Whether `text` holds `part`. LIKE's own signs in it are plain text. */
export function holds(text: RawBuilder<unknown>, part: string): RawBuilder<boolean> {
  return sql`${text} like ${`%${part.replace(/[!%_]/g, "!$&")}%`} escape '!'`;
}
