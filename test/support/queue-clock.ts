// pg-boss goes by the database's clock, and tests move the desk's. So the calls that ask the time run on connections
// of their own, where `now()` is a function of ours that gives the caller's time. Other connections keep the real one.
import { sql } from "kysely";
import { onTestFinished } from "vitest";
import { connect, type Database, type Sql } from "../../src/db/database.ts";
import { sqlOutbox } from "../../src/db/queue/index.ts";
import type { OutboxStore } from "../../src/db/queue/queue.ts";

const CREATE_NOW = `
  create schema if not exists test_clock;
  create or replace function test_clock.now() returns timestamptz language sql stable
    as $$ select 'epoch'::timestamptz + current_setting('test_clock.since_epoch')::interval $$`;

/** On PostgreSQL, makes jobs fall due and claims lapse by the `now` that each call is given, as they do on SQLite. */
export async function onCallersClock(outbox: OutboxStore, location: string): Promise<OutboxStore> {
  if (!location.startsWith("postgres")) return outbox;
  const database = await connect(location);
  onTestFinished(() => database.close());
  await database.write(["test clock"], (tx) => sql.raw(CREATE_NOW).execute(tx));

  function at<T>(now: number, use: (outbox: OutboxStore) => Promise<T>): Promise<T> {
    return database.sql.connection().execute(async (db) => {
      await setTime(db, now);
      return use(sqlOutbox({ ...database, sql: db }));
    });
  }

  function writeAt(now: number): Database["write"] {
    return (locks, work) => database.write(locks, (tx) => setTime(tx, now).then(() => work(tx)));
  }

  return {
    ...outbox,
    kindsDue: (kinds, now) => at(now, (timed) => timed.kindsDue(kinds, now)),
    claim: (kind, now, limit) => at(now, (timed) => timed.claim(kind, now, limit)),
    renew: (job, now) => sqlOutbox({ ...database, write: writeAt(now) }).renew(job, now),
  };
}

const callsAt = new Map<number, number>();

/** pg-boss hands out only what was due strictly before now. So a clock that stands still gains a microsecond a call. */
function setTime(db: Sql, now: number) {
  const calls = (callsAt.get(now) ?? 0) + 1;
  callsAt.set(now, calls);
  const sinceEpoch = `${now} milliseconds ${Math.min(calls, 999)} microseconds`;
  return sql`
    select set_config('search_path', 'test_clock, pg_catalog', false),
      set_config('test_clock.since_epoch', ${sinceEpoch}, false)`.execute(db);
}
