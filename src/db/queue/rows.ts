// A job as SQLite's table holds it, and so as a backup does. PostgreSQL's jobs are read in the same shape.
import type { Selectable } from "kysely";
import type { Tables } from "../schema/index.ts";
import type { FailedJob, NewJob } from "./queue.ts";

/** One that is running counts as waiting. */
export type JobRow = Omit<Selectable<Tables["jobs"]>, "stored_at">;

export function newRow({ id, kind, conversation, payload, dueAt, follows }: NewJob): JobRow {
  return {
    id,
    kind,
    conversation_id: conversation,
    payload: JSON.stringify(payload),
    state: "waiting",
    attempts: 0,
    next_at: dueAt,
    error: follows?.error ?? null,
    first_failed_at: follows?.since ?? null,
    last_failed_at: follows?.at ?? null,
    failed_attempts: follows ? 0 : null,
  };
}

/** Of a job that has failed before. */
export function isRunning({ attempts, failed_attempts: failed }: JobRow): boolean {
  return attempts > (failed ?? attempts);
}

export function failedJobOf(row: JobRow): FailedJob {
  const { id, kind, conversation_id: conversation, attempts, error } = row;
  return {
    id,
    kind,
    conversation,
    payload: JSON.parse(row.payload),
    attempts,
    error,
    firstFailedAt: row.first_failed_at,
    lastFailedAt: row.last_failed_at,
    nextAt: row.state === "dead" || isRunning(row) ? null : row.next_at,
  };
}
