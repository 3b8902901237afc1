import type { Generated } from "kysely";
import type { Dialect } from "../database.ts";

export const UNANSWERED_REASONS = [
  /** The search found nothing, or there were no pages to search. */
  "not_found",
  /** It found passages, and a person was needed all the same. */
  "handed_off",
] as const;

export interface HelpTables {
  /** Each save or deletion of a page that was written in the console. */
  help_versions: {
    /** Counted over all pages, so that a server can ask for what it has not seen. */
    revision: number;
    page_id: string;
    /** Counted from 1 for each page. */
    version: number;
    is_latest: 0 | 1;
    /** A deletion keeps only the title. */
    is_deleted: 0 | 1;
    title: string;
    /** In Markdown. */
    text: string;
    /** With commas between them. */
    keywords: string;
    language: string | null;
    url: string | null;
    /** The file or the address of the page that it stands in for. */
    replaces: string | null;
    author: string;
    saved_at: number;
  };
  /**
   * An event that suggests that a question went unanswered. The columns from `reason` on are null until its turn has
   * been read, and the row is deleted if the turn shows otherwise.
   */
  help_questions: {
    conversation_id: string;
    position: number;
    asked_at: number;
    is_dismissed: Generated<0 | 1>;
    reason: (typeof UNANSWERED_REASONS)[number] | null;
    /** The customer's own words. */
    text: string | null;
    /** What was searched for, which a model words itself. */
    query: string | null;
    language: string | null;
    /** The hashes of the passages that were found and did not help, with spaces between them. */
    passages: string | null;
  };
}

export function helpSchema(_dialect: Dialect): string[] {
  return [
    `create table help_versions (
      revision integer primary key, page_id text not null, version integer not null, is_latest integer not null,
      is_deleted integer not null, title text not null, text text not null, keywords text not null, language text,
      url text, replaces text, author text not null, saved_at bigint not null)`,
    "create unique index help_versions_by_page on help_versions (page_id, version)",
    "create index help_versions_latest on help_versions (revision) where is_latest = 1",
    `create table help_questions (
      conversation_id text not null, position integer not null, asked_at bigint not null,
      is_dismissed integer not null default 0, reason text, text text, query text, language text, passages text,
      primary key (conversation_id, position))`,
    "create index help_questions_by_time on help_questions (asked_at)",
    "create index help_questions_unread on help_questions (asked_at) where reason is null",
  ];
}
