import { sql } from "kysely";
import { compiled } from "./compiled.ts";
import { type Database, type Sql, sharedNow } from "./database.ts";

const COUNTS_PER_SWEEP = 1000;

type Count = { key: string; windowMs: number; amount: number };

const countOne = compiled((db, { key, windowMs, amount }: Count, dialect) => {
  const isOpen = sql`rates.until > excluded.until - ${windowMs}`;
  // A window that was opened before the clock was set back keeps its count, but lasts no longer than a new one.
  const endsInTime = sql`rates.until <= excluded.until`;
  return db
    .insertInto("rates")
    .values({ key, requests: amount, until: sql`${sharedNow(dialect)} + ${windowMs}` })
    .onConflict((conflict) =>
      conflict.column("key").doUpdateSet({
        requests: sql`case when ${isOpen} then rates.requests else 0 end + excluded.requests`,
        until: sql`case when ${isOpen} and ${endsInTime} then rates.until else excluded.until end`,
      }),
    )
    .returning(["requests", sql<number>`until - ${sharedNow(dialect)}`.as("msLeft")]);
});

/** Counts of requests, which all replicas share. */
export function sqlRates(database: Database) {
  const sweep = (db: Sql) => db.deleteFrom("rates").where("until", "<", sharedNow(database.dialect)).execute();
  let counts = 0;

  return {
    /** Counts `amount` more under `key`, in a window that the first request opens and that lasts `windowMs`. */
    async count(key: string, windowMs: number, amount = 1): Promise<{ requests: number; msLeft: number }> {
      if (counts++ % COUNTS_PER_SWEEP === 0) await database.writeVolatile(sweep);
      const [counted] = await database.writeVolatile((db) => countOne(db, { key, windowMs, amount }));
      if (!counted) throw new Error("the request was not counted");
      return counted;
    },
  };
}
