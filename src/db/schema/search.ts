import type { Generated } from "kysely";
import type { Dialect } from "../database.ts";

/** What staff's searches read. All of it is derived, from the journal and from the shop's orders. */
export interface SearchTables {
  /** How many of its events the index had seen when it was last indexed. */
  conversations: { indexed_length: Generated<number> };
  /** Its tracking numbers, as `parcelKeys` writes them. Null for an order from before format 6 that is not yet indexed. */
  order_versions: { parcel_keys: Generated<string | null> };
  /**
   * Each conversation's distinct words, folded. They are written with spaces between them, which PostgreSQL reads as a
   * tsvector without its parser or its locale. On SQLite a row also has a `number`, by which FTS5 knows it.
   */
  search_documents: { conversation_id: string; updated_at: number; words: string };
}

/** FTS5's table. It keeps its data in further tables whose names start with this one, and which only it may write. */
export const FULL_TEXT_TABLE = "search_index";

const SQLITE_INDEX = [
  `create table search_documents (
    number integer primary key autoincrement, conversation_id text not null unique, updated_at bigint not null,
    words text not null)`,
  `create virtual table search_index using fts5 (
    words, content = search_documents, content_rowid = number, tokenize = ascii, detail = none, columnsize = 0,
    prefix = '1 2')`,
  // Otherwise deleted words stay in the index, with a mark that says that they are deleted.
  "insert into search_index (search_index, rank) values ('secure-delete', 1)",
  // A document is replaced and never updated.
  `create trigger search_document_added after insert on search_documents begin
    insert into search_index (rowid, words) values (new.number, new.words); end`,
  `create trigger search_document_deleted after delete on search_documents begin
    insert into search_index (search_index, rowid, words) values ('delete', old.number, old.words); end`,
];

const POSTGRES_INDEX = [
  "create table search_documents (conversation_id text primary key, updated_at bigint not null, words tsvector not null)",
  // Every search reads the whole list of pending entries, so it is kept short. The limit is in kilobytes.
  "create index search_documents_by_word on search_documents using gin (words) with (gin_pending_list_limit = 512)",
];

export function searchSchema(dialect: Dialect): string[] {
  return [
    ...(dialect === "sqlite" ? SQLITE_INDEX : POSTGRES_INDEX),
    "create index search_documents_by_update on search_documents (updated_at, conversation_id)",
    "alter table conversations add column indexed_length integer not null default 0",
    "create index conversations_to_index on conversations (updated_at) where indexed_length < length and status is not null",
    "alter table order_versions add column parcel_keys text",
    "create index orders_by_parcel on order_versions (parcel_keys)",
    "create index orders_with_parcels on order_versions (parcel_keys, id) where parcel_keys like '% %'",
    "create index orders_by_key on order_versions (order_key)",
    "create index orders_by_alias on order_versions (alias_key) where alias_key is not null",
    "create index readers_with_address on readers (email, conversation_id) where email is not null",
  ];
}
