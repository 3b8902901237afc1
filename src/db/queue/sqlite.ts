import { sql } from "kysely";
import type { Database } from "../database.ts";
import { CLAIM_MS, type Job, type JobQueue } from "./queue.ts";

const JOB = ["id", "kind", "conversation_id as conversation", "payload", "attempts"] as const;

export const TABLE_JOBS: JobQueue = {
  async add(tx, { id, kind, conversation, payload, dueAt }) {
    const job = { id, kind, conversation_id: conversation, payload: JSON.stringify(payload) };
    await tx
      .insertInto("jobs")
      .values({ ...job, state: "waiting", attempts: 0, next_at: dueAt })
      .onConflict((conflict) => conflict.doNothing())
      .returning(sql`notify('jobs', kind)`.as("notified"))
      .execute();
  },

  async erase(tx, conversations) {
    await tx.deleteFrom("jobs").where("conversation_id", "in", conversations).execute();
  },

  open: (database) => ({
    async kindsDue(kinds, now) {
      const { rows } = await sql<{ kind: string }>`
        select value as kind from json_each(${JSON.stringify(kinds)})
        where exists (select 1 from jobs where state = 'waiting' and kind = value and next_at <= ${now})
      `.execute(database.sql);
      return rows.map(({ kind }) => kind);
    },

    async claim(kind, now, limit) {
      // A claim that a power cut undoes only lets the job run again sooner.
      const claimed = await database.writeVolatile((db) => {
        const waiting = db.selectFrom("jobs").select("id").where("state", "=", "waiting").where("kind", "=", kind);
        return db
          .updateTable("jobs")
          .set((eb) => ({ attempts: eb("attempts", "+", 1), next_at: now + CLAIM_MS }))
          .where("id", "in", waiting.where("next_at", "<=", now).orderBy("next_at").limit(limit))
          .returning(JOB)
          .execute();
      });
      return claimed.map(parsed);
    },

    renew: (job, now) => amend(database, job, { next_at: now + CLAIM_MS }),
    postpone: (job, until, error) => amend(database, job, { next_at: until, error }),
    bury: (job, error) => amend(database, job, { state: "dead", error }),

    async finish({ id, attempts }) {
      await database.write([], (tx) =>
        tx.deleteFrom("jobs").where("id", "=", id).where("attempts", "=", attempts).execute(),
      );
    },

    async dead(limit) {
      const dead = database.sql.selectFrom("jobs").where("state", "=", "dead");
      return (
        await dead
          .select([...JOB, "error"])
          .orderBy("next_at", "desc")
          .limit(limit)
          .execute()
      ).map(parsed);
    },

    async revive(now, ids) {
      const { numUpdatedRows } = await database.write([], (tx) => {
        const dead = tx.updateTable("jobs").where("state", "=", "dead");
        const chosen = ids ? dead.where("id", "in", ids) : dead;
        return chosen.set({ state: "waiting", attempts: 0, next_at: now }).executeTakeFirst();
      });
      return Number(numUpdatedRows);
    },

    async discard(id) {
      await database.write([], (tx) =>
        tx.deleteFrom("jobs").where("id", "=", id).where("state", "=", "dead").execute(),
      );
    },
  }),
};

async function amend(
  database: Database,
  { id, attempts }: Job,
  changes: { state?: "dead"; next_at?: number; error?: string },
): Promise<void> {
  await database.write([], (tx) =>
    tx.updateTable("jobs").set(changes).where("id", "=", id).where("attempts", "=", attempts).execute(),
  );
}

function parsed<Row extends { payload: string }>(row: Row): Omit<Row, "payload"> & Pick<Job, "payload"> {
  return { ...row, payload: JSON.parse(row.payload) };
}
