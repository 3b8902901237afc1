// pg-boss on our connections. It is never started, so it has no timers: the outbox says when to look for jobs.
import { createHash } from "node:crypto";
import { CompiledQuery, type RawBuilder, sql } from "kysely";
import type PgBoss from "pg-boss";
import type { Sql } from "../database.ts";
import { BEFORE_LANE, CLAIM_MS, CLOCK_SLACK_MS } from "./queue.ts";
import type { JobRow } from "./rows.ts";

export interface JobData {
  id: string;
  conversation: string | null;
  /** JSON text, since jsonb cannot hold every string. */
  payload: string;
  /** The attempts made before the job was last sent. pg-boss counts those since. Format 1 leaves this out. */
  attempts?: number;
  /** Format 1 keeps this in the job's output. */
  error?: string | null;
  /** As in SQLite's table. Formats before 6 leave these out. */
  first_failed_at?: number | null;
  last_failed_at?: number | null;
  failed_attempts?: number | null;
}

/** Every call runs on `db`, and so in its transaction if it has one. */
export async function bossOn(db: Sql): Promise<PgBoss> {
  // It is loaded on first use, which most commands never come to.
  const { default: Boss } = await import("pg-boss");
  const executeSql = (text: string, values: unknown[] = []) => db.executeQuery(CompiledQuery.raw(text, values));
  return new Boss({ schema: "guichet_jobs", db: { executeSql } });
}

/** pg-boss wants a UUID, and adds no job whose UUID it holds. */
export function uuidOf(id: string): string {
  return createHash("sha256").update(id).digest("hex").slice(0, 32);
}

// pg-boss 10 has no call that lists jobs, so the queries below read its documented job table. None writes to it.

const ATTEMPTS = sql`coalesce((data->>'attempts')::int, 0) + retry_count + (started_on is not null)::int`;

export const JOBS_AS_ROWS = sql<JobRow>`
  select data->>'id' as id, name as kind, data->>'conversation' as conversation_id, data->>'payload' as payload,
    case state when 'failed' then 'dead' else 'waiting' end as state,
    ${ATTEMPTS} as attempts,
    (extract(epoch from start_after) * 1000)::bigint as next_at, coalesce(output->>'error', data->>'error') as error,
    (data->>'first_failed_at')::bigint as first_failed_at, (data->>'last_failed_at')::bigint as last_failed_at,
    (data->>'failed_attempts')::int as failed_attempts
  from guichet_jobs.job`;

async function select(db: Sql, clauses: RawBuilder<unknown>): Promise<JobRow[]> {
  return (await sql<JobRow>`${JOBS_AS_ROWS} ${clauses}`.execute(db)).rows;
}

export const allJobs = (db: Sql) => select(db, sql``);

export const jobsOf = (db: Sql, conversations: string[]) =>
  select(db, sql`where data->>'conversation' = any(${conversations})`);

export const latestDead = (db: Sql, limit: number) =>
  select(db, sql`where state = 'failed' order by start_after desc limit ${limit}`);

const IS_FAILING = sql`state <= 'active' and coalesce(output->>'error', data->>'error') is not null`;

export const latestFailing = (db: Sql, limit: number) =>
  select(db, sql`where ${IS_FAILING} order by first_failed_at desc nulls last limit ${limit}`);

/** All of them, or those of `ids`. Nobody else can change them until the transaction ends. */
const lockAll = (tx: Sql, condition: RawBuilder<unknown>, ids?: string[]) =>
  select(tx, sql`where ${condition} ${ids ? sql`and id = any(${ids.map(uuidOf)})` : sql``} for update`);

export const lockDead = (tx: Sql, ids?: string[]) => lockAll(tx, sql`state = 'failed'`, ids);

export const lockFailing = (tx: Sql, ids?: string[]) => lockAll(tx, IS_FAILING, ids);

/** Nobody else can claim or change the job until the transaction ends. */
export const lockJob = (tx: Sql, kind: string, id: string) =>
  select(tx, sql`where name = ${kind} and id = ${uuidOf(id)} for update`);

export async function queueStates(db: Sql, kinds: string[]) {
  const { rows } = await sql<{ kind: string; hasDue: boolean; hasLapsed: boolean }>`
    select kind,
      exists (select from guichet_jobs.job where name = kind and state < 'active' and start_after < now()) as "hasDue",
      exists (select from guichet_jobs.job where name = kind and state = 'active' and started_on + expire_in < now())
        as "hasLapsed"
    from (select name as kind from guichet_jobs.queue) as queues
    where split_part(kind, ${BEFORE_LANE}, 1) = any(${kinds})`.execute(db);
  return rows;
}

/** The jobs that were sent or claimed at a time that is yet to come, each with the seconds that it was to wait. */
export async function storedAhead(db: Sql) {
  const storedAt = sql`greatest(created_on, started_on)`;
  const { rows } = await sql<Pick<JobRow, "id" | "kind" | "attempts"> & { waitSeconds: number }>`
    select data->>'id' as id, name as kind, ${ATTEMPTS} as attempts,
      case state when 'active' then ${CLAIM_MS / 1000}
        else greatest(0, ceil(extract(epoch from start_after - ${storedAt}))) end as "waitSeconds"
    from guichet_jobs.job
    where state <= 'active' and ${storedAt} > now() + ${CLOCK_SLACK_MS} * interval '1 millisecond'`.execute(db);
  return rows;
}
