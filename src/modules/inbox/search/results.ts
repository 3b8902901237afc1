// A page of the conversations that a search finds, each with its excerpt.
import { sql } from "kysely";
import type { Database, Sql } from "../../../db/database.ts";
import { type Paging, pageOf, past, timeKey } from "../../../db/paging.ts";
import { summaries } from "../conversations.ts";
import { excerptOf } from "./excerpt.ts";
import { anyOf, byPerson, type Matches } from "./fitting.ts";
import { allWithWords, latestWithWords } from "./full-text.ts";
import { indexRecent } from "./indexing.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { type Reference, referencesIn } from "./references.ts";
import { queryWords } from "./words.ts";

type Summary = Awaited<ReturnType<typeof summaries>>[number];

/** The last to change comes first. */
export async function searchConversations(database: Database, search: string, paging: Paging) {
  const isComplete = await indexRecent(database);
  const db = database.sql;
  const [words, people, references] = await Promise.all([
    pageByWords(db, queryWords(search), paging),
    byPerson(db, search),
    referencesIn(db, search),
  ]);
  const rows = await db
    .selectFrom("conversations")
    .selectAll()
    .where("status", "is not", null)
    .where(past("updated_at", "desc", paging.after))
    .where(anyOf(db, [words, ...people], references))
    .orderBy("updated_at", "desc")
    .orderBy("id", "desc")
    .limit(paging.limit + 1)
    .execute();
  const { items, next } = pageOf(rows, paging.limit, ({ updated_at, id }) => timeKey(updated_at, id));
  return {
    items: await withExcerpts(db, await summaries(db, items), search, references),
    next,
    is_complete: isComplete,
  };
}

/** This list has no other filter, so of the conversations that hold the words it needs only the next page. */
async function pageByWords(db: Sql, words: string[], { limit, after }: Paging): Promise<Matches> {
  if (words.length === 0) return { column: "id", keys: [] };
  const latest = await latestWithWords(db, words, { limit: limit + 1, after });
  if (latest.length > limit) return { column: "id", keys: latest };
  const page = await db
    .selectFrom(allWithWords(db, words).as("found"))
    .select("id")
    .where(past("updated_at", "desc", after))
    // The plus makes the database sort the matches, and not read every document in order.
    .orderBy(sql`+updated_at`, "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  return { column: "id", keys: page.map(({ id }) => id) };
}

async function withExcerpts(db: Sql, found: Summary[], search: string, references: Reference[]) {
  if (found.length === 0) return [];
  const ids = found.map(({ id }) => id);
  const [passages, readers] = await Promise.all([
    passagesOf(db, ids),
    db.selectFrom("readers").select(["conversation_id", "email"]).where("conversation_id", "in", ids).execute(),
  ]);
  const addressLeftIn = new Map(readers.map((reader) => [reader.conversation_id, reader.email]));
  return found.map((summary) => {
    const { id, customer, address } = summary;
    const addresses = [customer?.email, address, addressLeftIn.get(id)];
    const person: Passage[] = [
      { source: "name", text: customer?.name ?? "" },
      ...addresses.map((text): Passage => ({ source: "address", text: text ?? "" })),
    ];
    const reference = references.find(({ column, key }) => key === (column === "id" ? id : customer?.id));
    return { ...summary, excerpt: excerptOf(search, { passages: passages.get(id) ?? [], person, reference }) };
  });
}
