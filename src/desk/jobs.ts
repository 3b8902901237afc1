// Effects leave through here. A job is stored in the transaction that decided it, then carried out at least once.
import { GuichetError, type Json } from "../runtime/index.ts";

export interface NewJob {
  /** The same on every attempt, so it serves as an idempotency key. Adding an id that is waiting does nothing. */
  id: string;
  kind: string;
  /** The job is erased with this conversation. */
  conversation: string | null;
  payload: Json;
  dueAt: number;
}

export interface Job extends Omit<NewJob, "dueAt"> {
  /** This one included. It also tells one claim from the next. */
  attempts: number;
}

export interface DeadJob extends Job {
  error: string | null;
}

export interface OutboxStore {
  /** Those of `kinds` that have a job to claim: one that is due, or whose last claim has lapsed. */
  kindsDue(kinds: string[], now: number): Promise<string[]>;
  /** Takes jobs that are due. Nobody else can take them for 20 s. */
  claim(kind: string, now: number, limit: number): Promise<Job[]>;
  /** These four do nothing if the job has been claimed again since. */
  renew(job: Job, now: number): Promise<void>;
  postpone(job: Job, until: number, error: string): Promise<void>;
  bury(job: Job, error: string): Promise<void>;
  finish(job: Job): Promise<void>;
  /** The latest first. */
  dead(limit: number): Promise<DeadJob[]>;
  /** Gives the dead jobs a fresh start: all, or those of `ids`. Returns how many there were. */
  revive(now: number, ids?: string[]): Promise<number>;
  /** Deletes a job, if it is dead. */
  discard(id: string): Promise<void>;
  /** Hears of most new jobs as they are committed. Returns how to stop. */
  onAdded(listener: () => void): () => void;
}

/** Throwing means "try again later", except for a `GuichetError` "permanent_failure". */
type JobHandler = (job: Job) => Promise<void>;

interface OutboxOptions {
  store: OutboxStore;
  /** By kind. Jobs of other kinds are left for a process that knows them. */
  handlers: Record<string, JobHandler>;
  now(): number;
  onError(error: unknown, job: Job): void;
}

const RENEW_MS = 5_000;
/** How soon a retry, or the job of a worker that died, is noticed. */
const POLL_MS = 1_000;
/** Of one kind, so that a service that hangs holds up no other's jobs. */
const MAX_RUNNING = 8;
const FIRST_RETRY_MS = 5_000;
const LONGEST_RETRY_MS = 3_600_000;
/** About a day of trying. */
const MAX_ATTEMPTS = 32;
const MAX_ERROR_CHARS = 500;

export class Outbox {
  readonly #options: OutboxOptions;
  readonly #running = new Map<Promise<void>, Job>();
  #claiming: Promise<unknown> = Promise.resolve();
  #nextRound: Promise<void> | undefined;
  #isStopped = false;

  constructor(options: OutboxOptions) {
    this.#options = options;
  }

  /** Runs jobs as they fall due. The function that it returns starts no more, and waits for those that run. */
  serve(onError: (error: unknown) => void): () => Promise<void> {
    const look = () => void this.#claimSoon().catch(onError);
    const timer = setInterval(look, POLL_MS);
    const unsubscribe = this.#options.store.onAdded(look);
    return async () => {
      clearInterval(timer);
      unsubscribe();
      this.#isStopped = true;
      await this.idle();
      this.#isStopped = false;
    };
  }

  /** Runs jobs until none is due, and waits for all that run. Calls may overlap. */
  async drain(): Promise<void> {
    await this.#claimSoon();
    await this.idle();
  }

  async idle(): Promise<void> {
    for (let awaited: unknown; awaited !== this.#claiming || this.#running.size > 0; ) {
      awaited = this.#claiming;
      await Promise.all([awaited, ...this.#running.keys()]);
    }
  }

  /** Rounds of claims follow one another, and all who ask during one share the next. */
  #claimSoon(): Promise<void> {
    if (this.#nextRound) return this.#nextRound;
    this.#nextRound = this.#claiming.then(() => {
      this.#nextRound = undefined;
      return this.#startDue();
    });
    this.#claiming = this.#nextRound.catch(() => {});
    return this.#nextRound;
  }

  async #startDue(): Promise<void> {
    if (this.#isStopped) return;
    const { store, handlers, now } = this.#options;
    const room = (kind: string) => MAX_RUNNING - [...this.#running.values()].filter((job) => job.kind === kind).length;
    for (const kind of await store.kindsDue(Object.keys(handlers).filter(room), now())) {
      for (const job of await store.claim(kind, now(), room(kind))) this.#start(job);
    }
  }

  #start(job: Job): void {
    const run: Promise<void> = this.#attempt(job)
      // The outcome could not be stored. The claim will run out, and the job will be tried again.
      .catch((error) => this.#options.onError(error, job))
      .finally(() => {
        this.#running.delete(run);
        void this.#claimSoon();
      });
    this.#running.set(run, job);
  }

  async #attempt(job: Job): Promise<void> {
    const { store, now, onError } = this.#options;
    try {
      await this.#runClaimed(job);
    } catch (error) {
      onError(error, job);
      const cause = storable(error instanceof Error ? error.message : String(error));
      const isPermanent = error instanceof GuichetError && error.code === "permanent_failure";
      if (isPermanent || job.attempts >= MAX_ATTEMPTS) return store.bury(job, cause);
      return store.postpone(job, now() + Math.min(FIRST_RETRY_MS * 2 ** (job.attempts - 1), LONGEST_RETRY_MS), cause);
    }
    await store.finish(job);
  }

  async #runClaimed(job: Job): Promise<void> {
    const { store, handlers, now, onError } = this.#options;
    let renewing = Promise.resolve();
    const timer = setInterval(() => {
      renewing = store.renew(job, now()).catch((error) => onError(error, job));
    }, RENEW_MS);
    try {
      await handlers[job.kind]?.(job);
    } finally {
      clearInterval(timer);
      await renewing;
    }
  }
}

/** It may quote another server's answer, and PostgreSQL takes neither a NUL nor half a character. */
function storable(message: string): string {
  return message.slice(0, MAX_ERROR_CHARS).replace(/[\p{Cc}\p{Cs}]+/gu, " ");
}
