import type { Generated } from "kysely";
import type { Dialect } from "../database.ts";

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
    /** These three are null for a job that has not failed, or that last did before format 6. */
    first_failed_at: Generated<number | null>;
    last_failed_at: Generated<number | null>;
    /** What `attempts` was then. If that is higher now, another attempt is under way. */
    failed_attempts: Generated<number | null>;
    /** When `next_at` was set. Null if that was before format 7. */
    stored_at: Generated<number | null>;
  };
}

export const OUTBOX_SCHEMA = [
  `create table jobs (
    id text primary key, kind text not null, conversation_id text, payload text not null, state text not null,
    attempts integer not null, next_at bigint not null, error text)`,
  "create index jobs_due on jobs (state, kind, next_at)",
  "create index jobs_by_conversation on jobs (conversation_id)",
];

/** pg-boss keeps the same in each job's data. */
export function jobFailureSchema(dialect: Dialect): string[] {
  if (dialect === "postgres") return [];
  return [
    "alter table jobs add column first_failed_at bigint",
    "alter table jobs add column last_failed_at bigint",
    "alter table jobs add column failed_attempts integer",
    "create index jobs_failing on jobs (state, first_failed_at) where error is not null",
  ];
}

/** pg-boss keeps that time itself. */
export function jobClockSchema(dialect: Dialect): string[] {
  return dialect === "postgres" ? [] : ["alter table jobs add column stored_at bigint"];
}
