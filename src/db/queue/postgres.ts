// A pg-boss queue for each kind of job. pg-boss stores, hands out, expires and fails them. Plain SQL adds what its
// version 10 lacks: renewing a claim, ignoring a worker that has lost one, and finding jobs by anything but their id.
import { createHash } from "node:crypto";
import { type RawBuilder, type Selectable, sql } from "kysely";
import type { Job, NewJob } from "../../desk/jobs.ts";
import type { Database, Sql } from "../database.ts";
import type { Tables } from "../schema/index.ts";
import { bossIn } from "./boss.ts";
import { CLAIM_MS, type JobQueue } from "./queue.ts";

/** `payload` is JSON text, since jsonb cannot hold every string. */
type Data = { id: string; conversation: string | null; payload: string };
export type JobRow = Selectable<Tables["jobs"]>;
type Row = { name: string; data: Data; retryCount: number };

/** The outbox decides when to give up, and how long to wait. So an expired claim is free again at once. */
const RETRY_LIMIT = 1_000_000;
const QUEUE = { retryLimit: RETRY_LIMIT, retryDelay: 0, expireInSeconds: CLAIM_MS / 1000 };

export const BOSS_JOBS: JobQueue = {
  async add(tx, job) {
    await insert(tx, job);
    await sql`select pg_notify('guichet_jobs', ${job.kind})`.execute(tx);
  },

  async erase(tx, conversations) {
    await sql`delete from guichet_jobs.job where data->>'conversation' = any(${conversations})`.execute(tx);
  },

  open: (database) => ({
    async kindsDue(kinds, now) {
      const { rows } = await sql<{ name: string; due: boolean; lapsed: boolean }>`
        select name,
          exists (select from guichet_jobs.job j where j.name = q.name and state < 'active'
            and start_after <= ${new Date(now)}) as due,
          exists (select from guichet_jobs.job j where j.name = q.name and state = 'active'
            and started_on + expire_in < ${new Date(now)}) as lapsed
        from guichet_jobs.queue q where name = any(${kinds})`.execute(database.sql);
      // Left to itself, pg-boss would look for lapsed claims only every two minutes.
      if (rows.some(({ lapsed }) => lapsed)) await database.write([], async (tx) => (await bossIn(tx, now)).expire());
      return rows.filter(({ due, lapsed }) => due || lapsed).map(({ name }) => name);
    },

    async claim(kind, now, limit) {
      // pg-boss hands out what was due strictly before.
      const boss = await bossIn(database.sql, now + 1);
      return (await boss.fetch<Data>(kind, { batchSize: limit, includeMetadata: true })).map(jobOf);
    },

    async renew(job, now) {
      await sql`update guichet_jobs.job set started_on = ${new Date(now)} where ${claimed(job)}`.execute(database.sql);
    },

    postpone: (job, until, error) => fail(database, job, { error, retryAt: until }),
    bury: (job, error) => fail(database, job, { error }),

    async finish(job) {
      await sql`delete from guichet_jobs.job where ${claimed(job)}`.execute(database.sql);
    },

    async dead(limit) {
      const { rows } = await sql<Row & { error: string | null }>`
        select name, data, retry_count as "retryCount", output->>'error' as error from guichet_jobs.job
        where state = 'failed' order by started_on desc limit ${limit}`.execute(database.sql);
      return rows.map((row) => ({ ...jobOf(row), error: row.error }));
    },

    async revive(now, ids) {
      const { numAffectedRows } = await sql`
        update guichet_jobs.job set state = 'created', start_after = ${new Date(now)}, retry_count = 0,
          retry_limit = ${RETRY_LIMIT}, started_on = null, completed_on = null
        where state = 'failed' and ${ids ? sql`id = any(${ids.map(uuidOf)})` : sql`true`}`.execute(database.sql);
      return Number(numAffectedRows);
    },

    async discard(id) {
      await sql`delete from guichet_jobs.job where id = ${uuidOf(id)} and state = 'failed'`.execute(database.sql);
    },
  }),
};

/** The jobs as SQLite's table holds them, for a backup. One that is running is waiting there. */
export const JOBS_AS_ROWS = sql<JobRow>`
  select data->>'id' as id, name as kind, data->>'conversation' as conversation_id, data->>'payload' as payload,
    case state when 'failed' then 'dead' else 'waiting' end as state,
    retry_count + (started_on is not null)::int as attempts,
    (extract(epoch from start_after) * 1000)::bigint as next_at, output->>'error' as error
  from guichet_jobs.job`;

export async function restoreJob(tx: Sql, row: JobRow): Promise<void> {
  const { id, kind, attempts, next_at: dueAt, error } = row;
  await insert(tx, { id, kind, conversation: row.conversation_id, payload: JSON.parse(row.payload), dueAt });
  if (attempts === 0) return;
  await sql`
    update guichet_jobs.job set state = ${row.state === "dead" ? "failed" : "retry"}, retry_count = ${attempts - 1},
      started_on = start_after, output = ${JSON.stringify({ error })}
    where name = ${kind} and id = ${uuidOf(id)}`.execute(tx);
}

async function insert(tx: Sql, { id, kind: name, conversation, payload, dueAt }: NewJob): Promise<void> {
  const boss = await bossIn(tx);
  // pg-boss would drop the job of a queue that does not exist, and two that are made at once can deadlock.
  if (!(await boss.getQueue(name))) {
    await sql`select pg_advisory_xact_lock(hashtext('guichet_jobs'))`.execute(tx);
    await boss.createQueue(name, { name, ...QUEUE });
  }
  const data: Data = { id, conversation, payload: JSON.stringify(payload) };
  await boss.send(name, data, { id: uuidOf(id), startAfter: new Date(dueAt) });
}

/** With no `retryAt`, the job has no retries left. */
function fail(database: Database, job: Job, { error, retryAt }: { error: string; retryAt?: number }): Promise<void> {
  return database.write([], async (tx) => {
    const limit = retryAt === undefined ? 0 : RETRY_LIMIT;
    const held = await sql`update guichet_jobs.job set retry_limit = ${limit} where ${claimed(job)}`.execute(tx);
    if (held.numAffectedRows) await (await bossIn(tx, retryAt)).fail(job.kind, uuidOf(job.id), { error });
  });
}

function claimed({ id, kind, attempts }: Job): RawBuilder<boolean> {
  return sql`name = ${kind} and id = ${uuidOf(id)} and state = 'active' and retry_count = ${attempts - 1}`;
}

function jobOf({ name, data, retryCount }: Row): Job {
  return { ...data, kind: name, payload: JSON.parse(data.payload), attempts: retryCount + 1 };
}

/** pg-boss wants a UUID, and adds no job whose UUID it holds. */
function uuidOf(id: string): string {
  return createHash("sha256").update(id).digest("hex").slice(0, 32);
}
