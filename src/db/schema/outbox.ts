import type { Generated } from "kysely";

export interface OutboxTables {
  /** On SQLite only. A job that is done is deleted. While one runs, `next_at` is the end of its claim. */
  jobs: {
    id: string;
    kind: string;
    conversation_id: string | null;
    payload: string;
    state: "waiting" | "dead";
    attempts: number;
    next_at: number;
    error: Generated<string | null>;
  };
}

export const OUTBOX_SCHEMA = [
  `create table jobs (
    id text primary key, kind text not null, conversation_id text, payload text not null, state text not null,
    attempts integer not null, next_at bigint not null, error text)`,
  "create index jobs_due on jobs (state, kind, next_at)",
  "create index jobs_by_conversation on jobs (conversation_id)",
];
