import { sql, type UpdateObject } from "kysely";
import { type Database, sharedNow } from "../database.ts";
import type { Tables } from "../schema/index.ts";
import { CLAIM_MS, CLOCK_SLACK_MS, type Failure, type Job, type JobQueue, withoutLane } from "./queue.ts";
import { failedJobOf, newRow } from "./rows.ts";

const JOB = ["id", "kind", "conversation_id as conversation", "payload", "attempts"] as const;
const IS_FAILING = sql<boolean>`state = 'waiting' and error is not null`;
const IS_RESTING = sql<boolean>`attempts = coalesce(failed_attempts, attempts)`;
const NOW = sharedNow("sqlite");
const IS_STORED_AHEAD = sql<boolean>`stored_at > ${NOW} + ${CLOCK_SLACK_MS}`;

type Changes = UpdateObject<Tables, "jobs">;

const dueAt = (time: number) => ({ next_at: time, stored_at: NOW });

export const TABLE_JOBS: JobQueue = {
  async add(tx, job) {
    await tx
      .insertInto("jobs")
      .values({ ...newRow(job), ...dueAt(job.dueAt) })
      .onConflict((conflict) => conflict.doNothing())
      .returning(sql`notify('jobs', kind)`.as("notified"))
      .execute();
  },

  async erase(tx, conversations) {
    await tx.deleteFrom("jobs").where("conversation_id", "in", conversations).execute();
  },

  open: (database) => ({
    async kindsDue(kinds, now) {
      // It steps through the index from one kind to the next, so a long queue costs no more than a short one.
      const { rows } = await sql<{ kind: string }>`
        with recursive waiting(name) as (
          select '' union all
          select (select min(kind) from jobs where state = 'waiting' and kind > name) from waiting where name is not null)
        select name as kind from waiting
        where exists (select 1 from jobs where state = 'waiting' and kind = name and next_at <= ${now})
      `.execute(database.sql);
      return rows.map(({ kind }) => kind).filter((kind) => kinds.includes(withoutLane(kind)));
    },

    async claim(kind, now, limit) {
      // A claim that a power cut undoes only lets the job run again sooner.
      const claimed = await database.writeVolatile((db) => {
        const waiting = db.selectFrom("jobs").select("id").where("state", "=", "waiting").where("kind", "=", kind);
        return db
          .updateTable("jobs")
          .set((eb) => ({ attempts: eb("attempts", "+", 1), ...dueAt(now + CLAIM_MS) }))
          .where("id", "in", waiting.where("next_at", "<=", now).orderBy("next_at").limit(limit))
          .returning(JOB)
          .execute();
      });
      return claimed.map(parsed);
    },

    renew: (job, now) => amend(database, job, dueAt(now + CLAIM_MS)),
    postpone: (job, until, failure) => amend(database, job, { ...dueAt(until), ...noting(failure) }),
    bury: (job, failure) => amend(database, job, { state: "dead", ...noting(failure) }),

    async finish({ id, attempts }) {
      await database.write([], (tx) =>
        tx.deleteFrom("jobs").where("id", "=", id).where("attempts", "=", attempts).execute(),
      );
    },

    async dead(limit) {
      const dead = database.sql.selectFrom("jobs").selectAll().where("state", "=", "dead");
      return (await dead.orderBy("next_at", "desc").limit(limit).execute()).map(failedJobOf);
    },

    async failing(limit) {
      const failing = database.sql.selectFrom("jobs").selectAll().where(IS_FAILING);
      return (await failing.orderBy("first_failed_at", "desc").limit(limit).execute()).map(failedJobOf);
    },

    async hasten(now, ids) {
      const { numUpdatedRows } = await database.write([], (tx) => {
        const resting = tx.updateTable("jobs").where(IS_FAILING).where(IS_RESTING);
        return (ids ? resting.where("id", "in", ids) : resting).set(dueAt(now)).executeTakeFirst();
      });
      return Number(numUpdatedRows);
    },

    async revive(now, ids) {
      const { numUpdatedRows } = await database.write([], (tx) => {
        const dead = tx.updateTable("jobs").where("state", "=", "dead");
        const chosen = ids ? dead.where("id", "in", ids) : dead;
        return chosen.set({ state: "waiting", attempts: 0, failed_attempts: 0, ...dueAt(now) }).executeTakeFirst();
      });
      return Number(numUpdatedRows);
    },

    async followClockBack() {
      const ahead = await database.sql.selectFrom("jobs").select("id").where(IS_STORED_AHEAD).limit(1).execute();
      if (ahead.length === 0) return;
      const sameWaitFromNow = { next_at: sql<number>`${NOW} + next_at - stored_at`, stored_at: NOW };
      await database.write([], (tx) => tx.updateTable("jobs").set(sameWaitFromNow).where(IS_STORED_AHEAD).execute());
    },

    async discard(id) {
      await database.write([], (tx) =>
        tx.deleteFrom("jobs").where("id", "=", id).where("state", "=", "dead").execute(),
      );
    },
  }),
};

function noting({ error, at }: Failure): Changes {
  const since = sql<number>`coalesce(first_failed_at, ${at})`;
  return { error, first_failed_at: since, last_failed_at: at, failed_attempts: sql.ref("attempts") };
}

async function amend(database: Database, { id, attempts }: Job, changes: Changes): Promise<void> {
  await database.write([], (tx) =>
    tx.updateTable("jobs").set(changes).where("id", "=", id).where("attempts", "=", attempts).execute(),
  );
}

function parsed<Row extends { payload: string }>(row: Row): Omit<Row, "payload"> & Pick<Job, "payload"> {
  return { ...row, payload: JSON.parse(row.payload) };
}
