// Keeps the index in step with the journal. An append does none of this work: it only makes its conversation longer
// than what was indexed. So the same steps serve a new message, an upgrade, and a server that stopped halfway.
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { mapInSteps } from "../../../base/steps.ts";
import { type Database, dialectOf, type Sql } from "../../../db/database.ts";
import { parcelKeys } from "../../../db/search.ts";
import type { Order } from "../../../shop/records.ts";
import { peopleOf } from "../customers.ts";
import { deleteOutdated, wordsIndexedFor } from "./full-text.ts";
import { passagesOf } from "./passages.ts";
import { tokensOf } from "./words.ts";

const CONVERSATIONS_PER_STEP = 100;
/** From this many events on, the new words are added to those indexed, and the rest is not read again. */
const LONG_CONVERSATION = 200;
const ORDERS_PER_STEP = 300;
/** A search indexes up to this many conversations before it answers. It leaves a longer backlog to the periodic job. */
const MAX_INDEXED_BY_SEARCH = 500;
/** Of a conversation's distinct words. A tsvector holds a megabyte, and a character may take three bytes. */
const MAX_DOCUMENT_CHARS = 200_000;
/** Between steps, so that requests and SQLite's other writers get their turn. */
const PAUSE_MS = 10;

export async function indexAll(database: Database, stopping?: AbortSignal): Promise<void> {
  while (!stopping?.aborted) {
    const { conversations, orders } = await backlog(database.sql);
    const indexed =
      (conversations > 0 ? await database.write(["search"], indexConversations) : 0) +
      (orders > 0 ? await database.write(["search"], indexParcels) : 0);
    const isDone = conversations <= CONVERSATIONS_PER_STEP && orders === 0;
    if (isDone || indexed === 0) return;
    await sleep(PAUSE_MS);
  }
}

/** Lets a search find what was written a moment ago. Returns false while much is left to index, as after an upgrade. */
export async function indexRecent(database: Database): Promise<boolean> {
  const { conversations, orders } = await backlog(database.sql);
  if (conversations > MAX_INDEXED_BY_SEARCH) return false;
  for (let left = conversations; left > 0; left -= CONVERSATIONS_PER_STEP)
    await database.write(["search"], indexConversations);
  return orders === 0;
}

/** Each count stops as soon as it has told us enough. */
function backlog(db: Sql) {
  const count = sql<number>`count(*)`;
  const conversations = unindexedConversations(db).limit(sql.lit(MAX_INDEXED_BY_SEARCH + 1));
  const orders = unindexedOrders(db).limit(sql.lit(1));
  return db
    .selectNoFrom([
      db.selectFrom(conversations.as("some")).select(count.as("count")).$asScalar().as("conversations"),
      db.selectFrom(orders.as("some")).select(count.as("count")).$asScalar().as("orders"),
    ])
    .executeTakeFirstOrThrow();
}

function unindexedConversations(db: Sql) {
  return db
    .selectFrom("conversations")
    .select(["id", "user_id", "updated_at", "indexed_length"])
    .where(sql<boolean>`indexed_length < length and status is not null`)
    .orderBy("updated_at", "desc");
}

function unindexedOrders(db: Sql) {
  return db
    .selectFrom("order_versions")
    .select(["id", "since"])
    .where("parcel_keys", "is", null)
    .orderBy("parcel_keys");
}

async function indexConversations(tx: Sql): Promise<number> {
  const rows = await unindexedConversations(tx)
    .limit(CONVERSATIONS_PER_STEP)
    // The lock keeps an erasure from coming between the reading of a conversation and the storing of its words.
    .$if(dialectOf(tx) === "postgres", (query) => query.forUpdate().skipLocked())
    .execute();
  if (rows.length === 0) return 0;
  const ids = rows.map(({ id }) => id);
  const personOf = await peopleOf(
    tx,
    rows.map(({ user_id: customer }) => customer),
  );
  const shortIds = rows.filter((row) => row.indexed_length < LONG_CONVERSATION).map(({ id }) => id);
  const passagesOfShort = await passagesOf(tx, shortIds);
  const documents = [];
  for (const { id, user_id: customer, updated_at, indexed_length: from } of rows) {
    const whole = passagesOfShort.get(id);
    const { indexed, passages } = whole ? { indexed: "", passages: whole } : await additionsTo(tx, id, from);
    // With the name among its words, "martin mug" finds what Martin said about a mug.
    const texts = [personOf(customer)?.name ?? "", ...passages.map(({ text }) => text)];
    documents.push({ conversation_id: id, updated_at, words: await distinctWords(indexed, texts) });
  }
  await deleteOutdated(tx, ids);
  await tx.insertInto("search_documents").values(documents).execute();
  await tx.updateTable("conversations").set({ indexed_length: sql`length` }).where("id", "in", ids).execute();
  return rows.length;
}

/** A long conversation's indexed words, and its passages from position `from` on. With no words, it gives all passages. */
async function additionsTo(tx: Sql, id: string, from: number) {
  const indexed = await wordsIndexedFor(tx, id);
  const passages = await passagesOf(tx, [id], indexed === "" ? 0 : from);
  return { indexed, passages: passages.get(id) ?? [] };
}

async function distinctWords(indexed: string, texts: string[]): Promise<string> {
  const added = await mapInSteps(texts, (text) => tokensOf(text).map(({ word }) => word));
  const words = [...new Set([...(indexed.match(/\S+/g) ?? []), ...added.flat()])].join(" ");
  return words.length <= MAX_DOCUMENT_CHARS ? words : words.slice(0, words.lastIndexOf(" ", MAX_DOCUMENT_CHARS));
}

/** Only for orders from before format 6, since an import writes the keys itself. */
async function indexParcels(tx: Sql): Promise<number> {
  const rows = await unindexedOrders(tx)
    .select("record")
    .limit(ORDERS_PER_STEP)
    .$if(dialectOf(tx) === "postgres", (query) => query.forUpdate().skipLocked())
    .execute();
  for (const { id, since, record } of rows) {
    const { parcels }: Order = JSON.parse(record);
    const version = tx.updateTable("order_versions").where("id", "=", id).where("since", "=", since);
    await version.set({ parcel_keys: parcelKeys(parcels) }).execute();
  }
  return rows.length;
}
