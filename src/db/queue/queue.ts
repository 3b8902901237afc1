import type { Json } from "../../runtime/index.ts";
import type { Database, Sql } from "../database.ts";

export interface NewJob {
  /** The same on every attempt, so it serves as an idempotency key. Adding an id that is waiting does nothing. */
  id: string;
  /** It names the job's handler, and may end in a lane: see `inLane`. */
  kind: string;
  /** The job is erased with this conversation. */
  conversation: string | null;
  payload: Json;
  dueAt: number;
  /** For the successor of a job that failed without throwing, so that it is listed as failing. */
  follows?: Failure & { since: number };
}

export interface Failure {
  error: string;
  at: number;
}

export interface Job extends Omit<NewJob, "dueAt" | "follows"> {
  /** This one included. It also tells one claim from the next. */
  attempts: number;
}

export interface FailedJob extends Job {
  error: string | null;
  firstFailedAt: number | null;
  lastFailedAt: number | null;
  /** Null if it is dead, or is being attempted now. */
  nextAt: number | null;
}

export interface OutboxStore {
  /** Those of `kinds`, and of their lanes, that have a job to claim: one that is due, or whose last claim has lapsed. */
  kindsDue(kinds: string[], now: number): Promise<string[]>;
  /** Takes jobs that are due. Nobody else can take them for 20 s. */
  claim(kind: string, now: number, limit: number): Promise<Job[]>;
  /** `renew`, `postpone`, `bury` and `finish` do nothing if the job has been claimed again since. */
  renew(job: Job, now: number): Promise<void>;
  postpone(job: Job, until: number, failure: Failure): Promise<void>;
  bury(job: Job, failure: Failure): Promise<void>;
  finish(job: Job): Promise<void>;
  /** The latest first. */
  dead(limit: number): Promise<FailedJob[]>;
  /** Those that have failed and will be tried again. The last to start failing comes first. */
  failing(limit: number): Promise<FailedJob[]>;
  /** Makes the failing jobs due: all, or those of `ids`. One that is running is left alone. Returns how many are due. */
  hasten(now: number, ids?: string[]): Promise<number>;
  /** Gives the dead jobs a fresh start: all, or those of `ids`. Returns how many there were. */
  revive(now: number, ids?: string[]): Promise<number>;
  /** Deletes a job, if it is dead. */
  discard(id: string): Promise<void>;
  /** Brings forward the jobs that were stored at a time that is yet to come, since the clock has been set back. */
  followClockBack(): Promise<void>;
  /** Hears of most new jobs as they are committed. Returns how to stop. */
  onAdded(listener: () => void): () => void;
}

/** A claim is renewed while its job runs, so this is only how long a crash delays the job. */
export const CLAIM_MS = 20_000;

/** A clock that is set back by less is left to catch up. */
export const CLOCK_SLACK_MS = 2_000;

/** More than a slash, which a module may well have in the name of a kind. */
export const BEFORE_LANE = "/lane/";

/** Each lane of a kind is a queue of its own, so that jobs which hang in one hold up no other. */
export function inLane(kind: string, lane: string): string {
  return kind + BEFORE_LANE + lane;
}

export function withoutLane(kind: string): string {
  return kind.split(BEFORE_LANE)[0] ?? kind;
}

/** Where one kind of database keeps its jobs. */
export interface JobQueue {
  add(tx: Sql, job: NewJob): Promise<void>;
  erase(tx: Sql, conversations: string[]): Promise<void>;
  open(database: Database): Omit<OutboxStore, "onAdded">;
}
