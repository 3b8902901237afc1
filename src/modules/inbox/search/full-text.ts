// The queries on the index of words: FTS5 on SQLite, and a tsvector with a GIN index on PostgreSQL.
// A query's words come from `queryWords`. A document must hold them all, the last of them as a prefix.
import { setTimeout as sleep } from "node:timers/promises";
import { type RawBuilder, sql } from "kysely";
import { type Database, dialectOf, type Sql } from "../../../db/database.ts";
import { type Paging, past } from "../../../db/paging.ts";

/** How many documents are read before the index is asked. */
const LATEST_DOCUMENTS = 2000;
const PAGES_PER_MERGE = 100;
const PAUSE_MS = 10;

/** A test of one row of `search_documents`. */
export function holdsWords(db: Sql, words: string[]): RawBuilder<boolean> {
  if (dialectOf(db) === "postgres") return sql`words @@ ${`${words.join(" & ")}:*`}::tsquery`;
  const spaced = words.map((word, index) => (index < words.length - 1 ? ` ${word} ` : ` ${word}`));
  const tests = spaced.map((word) => sql`instr(' ' || words || ' ', ${word}) > 0`);
  return sql`(${sql.join(tests, sql` and `)})`;
}

/** Asks the index, whose work grows with the number of matches. */
export function allWithWords(db: Sql, words: string[]) {
  const documents = db.selectFrom("search_documents").select(["conversation_id as id", "updated_at"]);
  if (dialectOf(db) === "postgres") return documents.where(holdsWords(db, words));
  const query = `${words.map((word) => `"${word}"`).join(" ")}*`;
  return documents.where(sql<boolean>`number in (select rowid from search_index where search_index match ${query})`);
}

/** Reads only the latest documents, in order. That is enough for a page of a common word, on which the index is slowest. */
export async function latestWithWords(db: Sql, words: string[], { limit, after }: Paging): Promise<string[]> {
  const documents = db.selectFrom("search_documents").select(["conversation_id as id", "updated_at", "words"]);
  const latest = db
    .selectFrom(documents.as("documents"))
    .selectAll()
    .where(past("updated_at", "desc", after))
    .orderBy("updated_at", "desc")
    .orderBy("id", "desc")
    .limit(sql.lit(LATEST_DOCUMENTS));
  const rows = await db
    .selectFrom(latest.as("latest"))
    .select("id")
    .where(holdsWords(db, words))
    .orderBy("updated_at", "desc")
    .orderBy("id", "desc")
    .limit(limit)
    .execute();
  return rows.map(({ id }) => id);
}

/** The ids of one page, the last to change first, with one more if another page follows. */
export async function pageWithWords(db: Sql, words: string[], { limit, after }: Paging): Promise<string[]> {
  const latest = await latestWithWords(db, words, { limit: limit + 1, after });
  if (latest.length > limit) return latest;
  const rows = await db
    .selectFrom(allWithWords(db, words).as("found"))
    .select("id")
    .where(past("updated_at", "desc", after))
    // The plus makes the database sort the matches, and not read every document in order.
    .orderBy(sql`+updated_at`, "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  return rows.map(({ id }) => id);
}

/** With spaces between them. Empty if the conversation has no document. */
export async function wordsIndexedFor(db: Sql, conversation: string): Promise<string> {
  const words = dialectOf(db) === "postgres" ? sql`array_to_string(tsvector_to_array(words), ' ')` : sql`words`;
  const document = db.selectFrom("search_documents").where("conversation_id", "=", conversation);
  return (await document.select(words.$castTo<string>().as("words")).executeTakeFirst())?.words ?? "";
}

/**
 * Deletes documents that are about to be written again, or whose index is about to be rebuilt. Overwriting their words in
 * SQLite's file takes a hundred times longer, so they are only marked as deleted until `compact` drops them.
 */
export async function deleteOutdated(tx: Sql, conversations: string[]): Promise<void> {
  const isSqlite = dialectOf(tx) === "sqlite";
  const secureDelete = (isOn: 0 | 1) =>
    sql`insert into search_index (search_index, rank) values ('secure-delete', ${sql.lit(isOn)})`.execute(tx);
  if (isSqlite) await secureDelete(0);
  await tx.deleteFrom("search_documents").where("conversation_id", "in", conversations).execute();
  if (isSqlite) await secureDelete(1);
}

/** On PostgreSQL, autovacuum does this. */
export async function compact(database: Database): Promise<void> {
  if (database.dialect === "postgres") return;
  // This is FTS5's `optimize` in steps: a negative count starts a merge of everything, and a positive one goes on with it.
  let pages = -PAGES_PER_MERGE;
  while (await database.write(["search"], (tx) => merge(tx, pages))) {
    pages = PAGES_PER_MERGE;
    await sleep(PAUSE_MS);
  }
}

/** Returns whether there was anything to merge. The command itself counts as one change. */
async function merge(tx: Sql, pages: number): Promise<boolean> {
  const changes = async () => (await sql<{ n: number }>`select total_changes() as n`.execute(tx)).rows[0]?.n ?? 0;
  const before = await changes();
  await sql`insert into search_index (search_index, rank) values ('merge', ${sql.lit(pages)})`.execute(tx);
  return (await changes()) - before > 1;
}
