// A pg-boss queue for each kind of job, on the database's clock. pg-boss 10 cannot edit a job, so one is renewed,
// postponed, buried or revived by deleting it and sending it again under the same id, in one transaction.
import { sql } from "kysely";
import type { Database, Sql } from "../database.ts";
import {
  allJobs,
  bossOn,
  type JobData,
  jobsOf,
  latestDead,
  latestFailing,
  lockDead,
  lockFailing,
  lockJob,
  queueStates,
  storedAhead,
  uuidOf,
} from "./boss.ts";
import { CLAIM_MS, type Failure, type Job, type JobQueue } from "./queue.ts";
import { failedJobOf, isRunning, type JobRow, newRow } from "./rows.ts";

/** The outbox decides when to give up, and how long to wait. So an expired claim is free again at once. */
const QUEUE = { retryLimit: 1_000_000, retryDelay: 0, expireInSeconds: CLAIM_MS / 1000 };

/** A date, or a number of seconds from now by the database's clock. */
type Start = Date | number;

export const BOSS_JOBS: JobQueue = {
  async add(tx, job) {
    await insertJob(tx, newRow(job));
    await sql`select pg_notify('guichet_jobs', ${job.kind})`.execute(tx);
  },

  async erase(tx, conversations) {
    // A job that is being sent again at this moment escapes the deletion, so look until none is left.
    for (let rows = await jobsOf(tx, conversations); rows.length > 0; rows = await jobsOf(tx, conversations))
      await remove(tx, rows);
  },

  open: (database) => ({
    async kindsDue(kinds) {
      const queues = await queueStates(database.sql, kinds);
      if (queues.some(({ hasLapsed }) => hasLapsed)) await freeLapsedClaims(database);
      return queues.filter(({ hasDue, hasLapsed }) => hasDue || hasLapsed).map(({ kind }) => kind);
    },

    async claim(kind, _now, limit) {
      const boss = await bossOn(database.sql);
      const fetched = await boss.fetch<JobData>(kind, { batchSize: limit, includeMetadata: true });
      return fetched.map(({ data: { id, conversation, payload, attempts = 0 }, retryCount }) => {
        return { id, kind, conversation, payload: JSON.parse(payload), attempts: attempts + retryCount + 1 };
      });
    },

    // The job is put off for the length of a claim, so it falls due only if its worker stops renewing it.
    renew: (job) => ifStillHeld(database, job, (tx, row) => resend(tx, row, CLAIM_MS / 1000)),
    postpone: (job, until, failure) =>
      ifStillHeld(database, job, (tx, row) => resend(tx, noting(row, failure), new Date(until))),
    bury: (job, failure) =>
      ifStillHeld(database, job, (tx, row) => resend(tx, { ...noting(row, failure), state: "dead" }, 0)),
    finish: (job) => ifStillHeld(database, job, (tx, row) => remove(tx, [row])),

    dead: async (limit) => (await latestDead(database.sql, limit)).map(failedJobOf),
    failing: async (limit) => (await latestFailing(database.sql, limit)).map(failedJobOf),

    hasten: (now, ids) =>
      database.write([], async (tx) => {
        const rows = (await lockFailing(tx, ids)).filter((row) => !isRunning(row));
        for (const row of rows) await resend(tx, row, new Date(now));
        return rows.length;
      }),

    revive: (now, ids) =>
      database.write([], async (tx) => {
        const rows = await lockDead(tx, ids);
        for (const row of rows)
          await resend(tx, { ...row, state: "waiting", attempts: 0, failed_attempts: 0 }, new Date(now));
        return rows.length;
      }),

    async followClockBack() {
      for (const job of await storedAhead(database.sql))
        await ifStillHeld(database, job, (tx, row) => resend(tx, row, job.waitSeconds));
    },

    discard: (id) => database.write([], async (tx) => remove(tx, await lockDead(tx, [id]))),
  }),
};

/** Adds a job in any state, unless its id is taken. */
export async function insertJob(tx: Sql, row: JobRow): Promise<void> {
  const boss = await bossOn(tx);
  // pg-boss would drop the job of a queue that does not exist, and two that are made at once can deadlock.
  if (!(await boss.getQueue(row.kind))) {
    await sql`select pg_advisory_xact_lock(hashtext('guichet_jobs'))`.execute(tx);
    await boss.createQueue(row.kind, { name: row.kind, ...QUEUE });
  }
  await send(tx, row, new Date(row.next_at));
}

export async function replaceAllJobs(tx: Sql, rows: JobRow[]): Promise<void> {
  await remove(tx, await allJobs(tx));
  for (const row of rows) await insertJob(tx, row);
}

function noting(row: JobRow, { error, at }: Failure): JobRow {
  return {
    ...row,
    error,
    first_failed_at: row.first_failed_at ?? at,
    last_failed_at: at,
    failed_attempts: row.attempts,
  };
}

/** Every claim counts an attempt, so a worker whose count is out of date has lost the job to another. */
function ifStillHeld(
  database: Database,
  job: Pick<Job, "id" | "kind" | "attempts">,
  change: (tx: Sql, row: JobRow) => Promise<void>,
): Promise<void> {
  // Without this lock, a change that waited for a slow renewal would find the old row gone and miss the new one.
  return database.write([`job:${job.id}`], async (tx) => {
    const [row] = await lockJob(tx, job.kind, job.id);
    if (row?.state === "waiting" && row.attempts === job.attempts) await change(tx, row);
  });
}

async function resend(tx: Sql, row: JobRow, startAfter: Start): Promise<void> {
  await remove(tx, [row]);
  await send(tx, row, startAfter);
}

async function send(tx: Sql, row: JobRow, startAfter: Start): Promise<void> {
  const { kind, conversation_id: conversation, state, next_at: _, ...kept } = row;
  const { id, error } = kept;
  const data: JobData = { ...kept, conversation };
  const isDead = state === "dead";
  const boss = await bossOn(tx);
  const sent = await boss.send(kind, data, { id: uuidOf(id), startAfter, retryLimit: isDead ? 0 : QUEUE.retryLimit });
  if (sent && isDead) await boss.fail(kind, sent, { error });
}

async function remove(tx: Sql, rows: JobRow[]): Promise<void> {
  const boss = await bossOn(tx);
  for (const { kind, id } of rows) await boss.deleteJob(kind, uuidOf(id));
}

/** pg-boss's own maintenance would do this too, but it would also archive the dead jobs, which wait for staff. */
function freeLapsedClaims(database: Database): Promise<void> {
  return database.sql.connection().execute(async (db) => {
    try {
      await (await bossOn(db)).expire();
    } catch (error) {
      // The call begins a transaction of its own, which a failure leaves open on a connection that others will use.
      await sql`rollback`.execute(db).catch(() => {});
      throw error;
    }
  });
}
