// The one scheduler. A job is stored in the transaction that decided on it, and is then run at least once.

import { messageOf, storable } from "../base/errors.ts";
import { serialQueue } from "../base/queues.ts";
import { HOUR_MS } from "../base/time.ts";
import { enqueue } from "../db/queue/index.ts";
import { type Job, type NewJob, withoutLane } from "../db/queue/queue.ts";
import type { DeskStore } from "../db/store.ts";
import { GuichetError } from "../runtime/index.ts";
import type { JobDescription, JobHandler } from "./job-handler.ts";

/** A round that fails is not tried again, since the next one is coming. */
export interface PeriodicJob<Context> {
  everyMs: number;
  /** Each server also runs a round as it starts. */
  isDueAtStart?: boolean;
  run(context: Context, stopping: AbortSignal): Promise<unknown>;
}

interface OutboxOptions<Context> {
  store: Pick<DeskStore, "outbox" | "database">;
  jobs: Record<string, JobHandler<Context>>;
  periodic: Record<string, PeriodicJob<Context>>;
  context(): Context | Promise<Context>;
  now(): number;
  onError(error: unknown, where: { conversation: string; source: string }): void;
}

/** How many failed jobs are listed or counted. */
export const LISTED_JOBS = 200;

const RENEW_MS = 5_000;
/** How soon a retry, or the job of a worker that died, is noticed. */
const POLL_MS = 1_000;
/** How soon a clock that was set back is noticed. */
const CLOCK_CHECK_MS = 10_000;
/** Of one kind or lane, so that a service that hangs holds up no other's jobs. */
const MAX_RUNNING = 8;
const MAX_RUNNING_UNCLAIMED = 16;
const FIRST_RETRY_MS = 5_000;
export const LONGEST_RETRY_MS = HOUR_MS;
/** About a day of trying. */
const MAX_ATTEMPTS = 32;

export function retryDelayMs(earlierRetries: number): number {
  return Math.min(FIRST_RETRY_MS * 2 ** earlierRetries, LONGEST_RETRY_MS);
}

export class Outbox<Context> {
  readonly #options: OutboxOptions<Context>;
  readonly #claimed = new Map<Promise<void>, Job>();
  readonly #unclaimed = new Set<Promise<unknown>>();
  readonly #inTurn = serialQueue();
  /** By periodic kind, when the round that this process last stored is due. */
  readonly #scheduled = new Map<string, number>();
  #latestClaim: Promise<void> | undefined;
  #isClaimQueued = false;
  #stopping = new AbortController();

  constructor(options: OutboxOptions<Context>) {
    this.#options = options;
  }

  /** Runs jobs as they fall due. The function that it returns starts no more, and waits for those that run. */
  serve(onError: (error: unknown) => void): () => Promise<void> {
    for (const [kind, { isDueAtStart }] of Object.entries(this.#options.periodic))
      if (isDueAtStart) this.runNow({ id: kind, kind, conversation: null, payload: null });
    const claim = () => void this.#claimSoon().catch(onError);
    const timer = setInterval(() => {
      this.#inTurn(() => this.#schedulePeriodic()).catch(onError);
      claim();
    }, POLL_MS);
    const { outbox } = this.#options.store;
    const clockCheck = setInterval(() => outbox.followClockBack().catch(onError), CLOCK_CHECK_MS);
    const unsubscribe = outbox.onAdded(claim);
    return async () => {
      clearInterval(timer);
      clearInterval(clockCheck);
      unsubscribe();
      this.#stopping.abort();
      await this.idle();
      this.#stopping = new AbortController();
    };
  }

  /** Runs jobs until none is due, and waits for all that run. Calls may overlap. */
  async drain(): Promise<void> {
    await this.#claimSoon();
    await this.idle();
  }

  /**
   * Runs a job here and now, without claiming it. That is only for speed: a stored job must follow, because this run
   * is skipped when too many are under way, and is neither retried nor given a successor.
   */
  runNow(job: Omit<NewJob, "dueAt">): void {
    if (this.#unclaimed.size >= MAX_RUNNING_UNCLAIMED) return;
    const run: Promise<unknown> = this.#handle({ ...job, attempts: 0 })
      .catch((error) => this.#report(error, job))
      .finally(() => this.#unclaimed.delete(run));
    this.#unclaimed.add(run);
  }

  /** It never throws: a job may be failing for the very reason that it cannot be described, and must still be listed. */
  async describe(job: Job, context: Context): Promise<JobDescription> {
    try {
      return (await this.#options.jobs[withoutLane(job.kind)]?.describe?.(job, context)) ?? {};
    } catch {
      return {};
    }
  }

  /** Waits until this process runs no job. */
  async idle(): Promise<void> {
    // A job that ends asks for another claim, and a claim may start jobs, so this goes on until neither has happened.
    let awaited: Promise<void> | undefined;
    while (awaited !== this.#latestClaim || this.#claimed.size + this.#unclaimed.size > 0) {
      awaited = this.#latestClaim;
      await Promise.allSettled([awaited, ...this.#claimed.keys(), ...this.#unclaimed]);
    }
  }

  /** Every server stores each coming round under the same id, so there is one job for one of them to claim. */
  async #schedulePeriodic(): Promise<void> {
    const { periodic, now } = this.#options;
    for (const [kind, { everyMs }] of Object.entries(periodic)) {
      const dueAt = (Math.floor(now() / everyMs) + 1) * everyMs;
      if (this.#scheduled.get(kind) === dueAt) continue;
      await this.#add({ id: `${kind} ${dueAt}`, kind, conversation: null, payload: null, dueAt });
      this.#scheduled.set(kind, dueAt);
    }
  }

  /** Claims the jobs that are due. Calls that arrive while a claim is under way are all served by the next one. */
  async #claimSoon(): Promise<void> {
    if (!this.#isClaimQueued) {
      this.#isClaimQueued = true;
      this.#latestClaim = this.#inTurn(() => {
        this.#isClaimQueued = false;
        return this.#startDue();
      });
    }
    await this.#latestClaim;
  }

  async #startDue(): Promise<void> {
    if (this.#stopping.signal.aborted) return;
    const { store, jobs, periodic, now } = this.#options;
    const roomFor = (kind: string) =>
      (kind in periodic ? 1 : MAX_RUNNING) - [...this.#claimed.values()].filter((job) => job.kind === kind).length;
    const due = await store.outbox.kindsDue(Object.keys({ ...jobs, ...periodic }), now());
    for (const kind of due.filter((kind) => roomFor(kind) > 0)) {
      for (const job of await store.outbox.claim(kind, now(), roomFor(kind))) this.#start(job);
    }
  }

  #start(job: Job): void {
    const run: Promise<void> = this.#attempt(job)
      // The outcome could not be stored. The claim will run out, and the job will be tried again.
      .catch((error) => this.#report(error, job))
      .finally(() => {
        this.#claimed.delete(run);
        // If this fails, so does the next poll, which reports it.
        this.#claimSoon().catch(() => {});
      });
    this.#claimed.set(run, job);
  }

  async #attempt(job: Job): Promise<void> {
    const { store, periodic, now } = this.#options;
    try {
      const successor = await this.#keepingClaim(job, this.#handle(job));
      if (successor) await this.#add(successor);
    } catch (error) {
      this.#report(error, job);
      if (job.kind in periodic) return store.outbox.finish(job);
      const failure = { error: storable(messageOf(error)), at: now() };
      const isPermanent = error instanceof GuichetError && error.code === "permanent_failure";
      if (isPermanent || job.attempts >= MAX_ATTEMPTS) return store.outbox.bury(job, failure);
      return store.outbox.postpone(job, failure.at + retryDelayMs(job.attempts - 1), failure);
    }
    await store.outbox.finish(job);
  }

  async #handle(job: Job): ReturnType<JobHandler<Context>> {
    const { jobs, periodic } = this.#options;
    const { signal } = this.#stopping;
    const context = await this.#options.context();
    await periodic[job.kind]?.run(context, signal);
    return jobs[withoutLane(job.kind)]?.(job, context, signal);
  }

  async #keepingClaim<T>(job: Job, work: Promise<T>): Promise<T> {
    const { store, now } = this.#options;
    let renewal: Promise<void> | undefined;
    const timer = setInterval(() => {
      renewal = store.outbox.renew(job, now()).catch((error) => this.#report(error, job));
    }, RENEW_MS);
    try {
      return await work;
    } finally {
      clearInterval(timer);
      await renewal;
    }
  }

  #add(job: NewJob): Promise<void> {
    return this.#options.store.database.write([], (tx) => enqueue(tx, job));
  }

  #report(error: unknown, { conversation, kind }: Pick<Job, "conversation" | "kind">): void {
    this.#options.onError(error, { conversation: conversation ?? "", source: withoutLane(kind) });
  }
}
