import type { NewJob, OutboxStore } from "../../desk/jobs.ts";
import type { Database, Sql } from "../database.ts";

/** A claim is renewed while its job runs, so this is only how long a crash delays the job. */
export const CLAIM_MS = 20_000;

/** Where one kind of database keeps its jobs. */
export interface JobQueue {
  add(tx: Sql, job: NewJob): Promise<void>;
  erase(tx: Sql, conversations: string[]): Promise<void>;
  open(database: Database): Omit<OutboxStore, "onAdded">;
}
