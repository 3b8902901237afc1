import type { ERRAND_JOB, ErrandStore, Visit } from "../desk/errands.ts";
import type { Database, Sql } from "./database.ts";
import { enqueue } from "./queue/index.ts";

const KIND: typeof ERRAND_JOB = "errand";

/** The job belongs to no conversation: money that is owed must not go with an erased one. */
export function queueVisit(tx: Sql, visit: Visit, dueAt: number): Promise<void> {
  const id = `${KIND} ${visit.errand} ${visit.round}`;
  return enqueue(tx, { id, kind: KIND, conversation: null, payload: visit, dueAt });
}

/** It is due at once, and only tells the customer. */
export function queueLastVisit(tx: Sql, { id, at }: { id: string; at: number }, status: string): Promise<void> {
  const payload: Visit = { errand: id, round: 0, blindSince: null };
  return enqueue(tx, { id: `${KIND} ${id} ${status}`, kind: KIND, conversation: null, payload, dueAt: at });
}

export function sqlErrands(database: Database): ErrandStore {
  return { schedule: (visit, dueAt) => database.write([], (tx) => queueVisit(tx, visit, dueAt)) };
}
