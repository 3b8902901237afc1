// Turns what staff typed into a condition on `conversations`.
//
// A search can fit in several ways: by words, by a person or by an id. If one way's matches are few, the condition lists
// them, and the database fetches just those. If they are many, the condition is a test of one conversation: the
// database then walks its list in order, and soon has a page.
import { type RawBuilder, sql } from "kysely";
import { type Database, dialectOf, type Sql } from "../../../db/database.ts";
import type { Paging } from "../../../db/paging.ts";
import { holds, searchable } from "../../../db/search.ts";
import { allWithWords, holdsWords, latestWithWords, pageWithWords } from "./full-text.ts";
import { indexRecent } from "./indexing.ts";
import { type Reference, referencesIn } from "./references.ts";
import { queryWords } from "./words.ts";

type Condition = RawBuilder<boolean>;
type Column = Reference["column"];

/** The conversations whose `column` is among `keys`, or those that pass `test`. */
type Matches = { column: Column; keys: string[] } | { test: Condition };

/** Of customers or of addresses. */
const MAX_LISTED = 2000;
/** Among the latest documents. It is a little more than a page of the usual size. */
const COMMON_MATCHES = 60;

/**
 * `fits` is for a query on `conversations`, under that name. Give `page` only for a list that has no other filter and
 * puts the last to change first: `fits` may then leave out what lies beyond that page, which is faster.
 */
export async function findMatches(database: Database, search: string, page?: Paging) {
  const isComplete = await indexRecent(database);
  const db = database.sql;
  const [words, people, references] = await Promise.all([
    byWords(db, queryWords(search), page),
    byPerson(db, search),
    referencesIn(db, search),
  ]);
  return { fits: anyOf(db, [words, ...people], references), references, isComplete };
}

async function byWords(db: Sql, words: string[], page: Paging | undefined): Promise<Matches> {
  if (words.length === 0) return { column: "id", keys: [] };
  if (page) return { column: "id", keys: await pageWithWords(db, words, page) };
  // What counts is whether they are common lately: a walk would take long to reach "Christmas" in November.
  const isCommon = (await latestWithWords(db, words, { limit: COMMON_MATCHES })).length === COMMON_MATCHES;
  if (!isCommon) return { column: "id", keys: (await allWithWords(db, words).execute()).map(({ id }) => id) };
  return {
    test: sql`(select ${holdsWords(db, words)} from search_documents where conversation_id = conversations.id)`,
  };
}

/** By part of a customer's name or address, of the address that a guest wrote from, or of the one that they left. */
function byPerson(db: Sql, search: string): Promise<Matches[]> {
  const name = searchable(search);
  async function byRowOf(table: string, key: string, column: Column, fits: Condition): Promise<Matches> {
    const from = sql`from ${sql.table(table)} where ${fits}`;
    const some = sql<{ key: string }>`select ${sql.ref(key)} as key ${from} limit ${sql.lit(MAX_LISTED + 1)}`;
    const isOwn = sql`${sql.ref(`${table}.${key}`)} = ${sql.ref(`conversations.${column}`)}`;
    const keys = (await some.execute(db)).rows.map((row) => row.key);
    return keys.length > MAX_LISTED ? { test: sql`(select true ${from} and ${isOwn} limit 1)` } : { column, keys };
  }
  // An accent alone is folded to nothing, which every name holds.
  if (name === "") return Promise.resolve([]);
  return Promise.all([
    // The view of published customers takes three times as long to read, and differs only during an import.
    byRowOf("customer_versions", "id", "user_id", holds(sql`search`, name)),
    byRowOf("channel_threads", "conversation_id", "id", addressHolds(db, "address", search)),
    byRowOf("readers", "conversation_id", "id", sql`email is not null and ${addressHolds(db, "email", search)}`),
  ]);
}

/** SQLite's LIKE ignores the case of ASCII letters. PostgreSQL lowers just those twice as fast as it does by its locale. */
function addressHolds(db: Sql, column: string, search: string): Condition {
  const address = dialectOf(db) === "postgres" ? sql`lower(${sql.ref(column)} collate "C")` : sql.ref(column);
  return holds(address, search.toLowerCase());
}

function anyOf(db: Sql, matches: Matches[], references: Reference[]): Condition {
  const all = [...matches, ...references.map(({ column, key }) => ({ column, keys: [key] }))];
  const lists = (["id", "user_id"] as const).map((column) => {
    const keys = all.flatMap((it) => ("keys" in it && it.column === column ? it.keys : []));
    return isAmong(db, column, keys);
  });
  const tests = matches.flatMap((it) => ("test" in it ? [it.test] : []));
  return sql`(${sql.join([...lists, ...tests], sql` or `)})`;
}

/** The list is one parameter, so that the statement is the same whatever its length. */
function isAmong(db: Sql, column: Column, keys: string[]): Condition {
  const value = sql.ref(`conversations.${column}`);
  // The subquery hides that length from the planner, which would walk every conversation for a long list.
  if (dialectOf(db) === "postgres") return sql`${value} = any((select ${keys}::text[])::text[])`;
  return sql`${value} in (select value from json_each(${JSON.stringify(keys)}))`;
}
