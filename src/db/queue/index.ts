// Jobs wait in pg-boss's queues on PostgreSQL, and in a table of ours on SQLite.
import { type Database, dialectOf, type Sql } from "../database.ts";
import { BOSS_JOBS } from "./postgres.ts";
import type { NewJob, OutboxStore } from "./queue.ts";
import { TABLE_JOBS } from "./sqlite.ts";

const JOBS = { postgres: BOSS_JOBS, sqlite: TABLE_JOBS };

/** `tx` is the transaction that decides on the job, so that both are stored or neither. */
export function enqueue(tx: Sql, job: NewJob): Promise<void> {
  return JOBS[dialectOf(tx)].add(tx, job);
}

export function eraseJobs(tx: Sql, conversations: string[]): Promise<void> {
  return JOBS[dialectOf(tx)].erase(tx, conversations);
}

export function sqlOutbox(database: Database): OutboxStore {
  return { ...JOBS[database.dialect].open(database), onAdded: (listener) => database.listen("jobs", listener) };
}
