// The queries on the index of words: FTS5 on SQLite, and a tsvector with a GIN index on PostgreSQL.
import { type RawBuilder, sql } from "kysely";
import { type Database, dialectOf, type Sql } from "../../../db/database.ts";
import { eraseDocuments } from "./erasure.ts";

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

/**
 * Deletes documents that are about to be written again. Overwriting their words in SQLite's file, as an erasure does,
 * takes a hundred times longer, so they are only marked as deleted until `compact` drops them.
 */
export async function deleteOutdated(tx: Sql, conversations: string[]): Promise<void> {
  const isSqlite = dialectOf(tx) === "sqlite";
  const secureDelete = (isOn: 0 | 1) =>
    sql`insert into search_index (search_index, rank) values ('secure-delete', ${sql.lit(isOn)})`.execute(tx);
  if (isSqlite) await secureDelete(0);
  await eraseDocuments(tx, conversations);
  if (isSqlite) await secureDelete(1);
}

/** On PostgreSQL, autovacuum does this. */
export async function compact(database: Database): Promise<void> {
  if (database.dialect === "postgres") return;
  await database.write(["search"], (tx) =>
    sql`insert into search_index (search_index) values ('optimize')`.execute(tx),
  );
}

function numbersOf(words: string[]) {
  const query = `${words.map((word) => `"${word}"`).join(" ")}*`;
  return sql`select rowid from search_index where search_index match ${query}`;
}
