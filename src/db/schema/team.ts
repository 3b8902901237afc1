import type { Dialect } from "../database.ts";
import { volatileTable } from "./volatile.ts";

/** What staff keep about a conversation for each other. None of it is in the journal, so no customer or model reads it. */
export interface TeamTables {
  conversation_tags: { conversation_id: string; tag: string };
  notes: {
    id: string;
    conversation_id: string;
    /** Null for the admin token. */
    author_id: string | null;
    /** Their name at the time, which stands in once the account is removed. */
    author: string;
    text: string;
    written_at: number;
  };
  mentions: {
    note_id: string;
    account_id: string;
    conversation_id: string;
    /** As the note writes it. */
    name: string;
    written_at: number;
    is_read: 0 | 1;
  };
}

/** Later than any time in milliseconds, and small enough for a page's key. */
const FAR = 20_000_000_000_000;

/**
 * An open conversation's place in the queue, as one number that an index can hold. The urgent come first. Within each
 * group, a wait counts from the customer's message or from the end of a snooze, and those that wait for nothing
 * follow, the last to change first. A query uses the index only if it repeats this to the letter.
 */
export const QUEUE_PLACE = `((1 - is_urgent) * ${FAR} + coalesce(waiting_since, snoozed_until, ${FAR} - updated_at))`;

export function teamSchema(dialect: Dialect): string[] {
  return [
    "alter table conversations add column assignee_id text",
    "alter table conversations add column is_urgent integer not null default 0",
    "alter table conversations add column snoozed_until bigint",
    `update conversations set assignee_id = (select id from staff_accounts where name = conversations.staff)
      where status = 'open'`,
    `create index conversations_queue on conversations (status, ${QUEUE_PLACE}, id) where status = 'open'`,
    `create index conversations_by_assignee on conversations (assignee_id, status, ${QUEUE_PLACE}, id)
      where assignee_id is not null`,
    "create index conversations_snoozed on conversations (snoozed_until, id) where snoozed_until is not null",
    "create table conversation_tags (conversation_id text not null, tag text not null, primary key (conversation_id, tag))",
    "create index conversation_tags_by_tag on conversation_tags (tag, conversation_id)",
    `create table notes (
      id text primary key, conversation_id text not null, author_id text, author text not null, text text not null,
      written_at bigint not null)`,
    "create index notes_by_conversation on notes (conversation_id, written_at)",
    `create table mentions (
      note_id text not null, account_id text not null, conversation_id text not null, name text not null,
      written_at bigint not null, is_read integer not null, primary key (note_id, account_id))`,
    "create index mentions_by_account on mentions (account_id, is_read, conversation_id, written_at)",
    "create index mentions_by_conversation on mentions (conversation_id, account_id, written_at)",
    volatileTable(
      dialect,
      `presence (
        conversation_id text not null, account_id text not null, activity text not null, until bigint not null,
        primary key (conversation_id, account_id))`,
    ),
    volatileTable(dialect, "staff_writes (id integer primary key, writes bigint not null)"),
  ];
}
