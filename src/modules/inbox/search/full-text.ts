// The queries on the index of words: FTS5 on SQLite, and a tsvector with a GIN index on PostgreSQL.
import { type RawBuilder, sql } from "kysely";
import { dialectOf, type Sql } from "../../../db/database.ts";

/** Whether a row of `search_documents` holds all the words, the last of them as a prefix. They come from `queryWords`. */
export function holdsWords(db: Sql, words: string[]): RawBuilder<boolean> {
  if (dialectOf(db) === "postgres") return sql`words @@ ${`${words.join(" & ")}:*`}::tsquery`;
  // The plus makes SQLite test each row against the matches, and not fetch every match.
  return sql`+number in (${numbersOf(words)})`;
}

/** The ids of up to `limit` of the conversations that hold the words, in no order. */
export function someWithWords(db: Sql, words: string[], limit: number) {
  const isAmongThem =
    dialectOf(db) === "postgres" ? holdsWords(db, words) : sql<boolean>`number in (${numbersOf(words)} limit ${limit})`;
  return db.selectFrom("search_documents").select("conversation_id as key").where(isAmongThem).limit(limit);
}

function numbersOf(words: string[]) {
  const query = `${words.map((word) => `"${word}"`).join(" ")}*`;
  return sql`select rowid from search_index where search_index match ${query}`;
}
