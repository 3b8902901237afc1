import { type RawBuilder, sql } from "kysely";
import { foldAccents } from "../base/fold.ts";

/** The form in which staff's searches are stored and asked: no case and no accents, whatever the database's locale. */
export function searchable(text: string): string {
  return foldAccents(text).replaceAll("\0", "");
}

/** Whether `text` holds `part`. LIKE's own signs in it are plain text. */
export function holds(text: RawBuilder<unknown>, part: string): RawBuilder<boolean> {
  return sql`${text} like ${`%${part.replace(/[!%_]/g, "!$&")}%`} escape '!'`;
}
