import type { Generated } from "kysely";

export interface JournalTables {
  events: { conversation_id: string; position: number; type: string; at: number; body: string };
  /** An index of the journal, kept in step by each append. `length` is its number of events. */
  conversations: {
    id: string;
    agent: string | null;
    user_id: string | null;
    length: number;
    opened_at: number;
    updated_at: number;
    /** Null until someone has spoken: a widget that was only opened is in no list. */
    status: "open" | "assistant" | "resolved" | "run" | null;
    outcome: "action" | "silence" | "handoff" | null;
    with_human: Generated<0 | 1>;
    staff: string | null;
    reason: string | null;
    preview: string | null;
    waiting_since: number | null;
    /** These three are staff's to set while it is open. An account that has been removed counts as nobody. */
    assignee_id: string | null;
    is_urgent: Generated<0 | 1>;
    /** Once past, it stays until someone writes, and marks a conversation that has come back. */
    snoozed_until: number | null;
  };
  /** Another: the proposals that went to staff. `outcome` is null while one waits. */
  approvals: {
    id: string;
    conversation_id: string;
    asked_at: number;
    expires_at: number;
    body: string;
    outcome: string | null;
    decided_by: string | null;
    decided_at: number | null;
  };
}

export const JOURNAL_SCHEMA = [
  `create table events (
    conversation_id text not null, position integer not null, type text not null, at bigint not null,
    body text not null, primary key (conversation_id, position))`,
  `create table conversations (
    id text primary key, agent text, user_id text, length integer not null, opened_at bigint not null,
    updated_at bigint not null, status text, outcome text, with_human integer not null default 0, staff text,
    reason text, preview text, waiting_since bigint)`,
  "create index conversations_by_user on conversations (user_id, updated_at, id)",
  "create index conversations_by_status on conversations (status, updated_at, id)",
  "create index conversations_by_update on conversations (updated_at, id)",
  `create table approvals (
    id text primary key, conversation_id text not null, asked_at bigint not null, expires_at bigint not null,
    body text not null, outcome text, decided_by text, decided_at bigint)`,
  "create index approvals_waiting on approvals (asked_at, id) where outcome is null",
  "create index approvals_decided on approvals (decided_at, id) where outcome is not null",
  "create index approvals_by_conversation on approvals (conversation_id)",
];
