// A driver, with locks and with patience for a database that is busy.
import { sleep } from "../base/sleep.ts";
import type { Dialect, Driver, OpenTransaction, Query } from "./driver.ts";

const BUSY_LIMIT_MS = 30_000;

/** Everyone takes locks in the same order, so no two writers can wait for each other. */
const ADVISORY_LOCKS = `
  select pg_advisory_xact_lock(number)::text as value
  from (
    select distinct hashtextextended('guichet_store:' || name, 0) as number
    from json_array_elements_text(?::text::json) as name order by 1
  ) as numbers`;

/** It changes nothing, but makes this transaction the only writer of the file, which covers every lock. */
const FILE_LOCK = "delete from guichet_store_format where 0";

export interface Database<Data = unknown> {
  dialect: Dialect;
  /** A statement on its own. */
  query: Query;
  /** Runs `work` once, in a transaction that no other holder of one of `locks` overlaps. */
  write<T>(locks: readonly string[], work: (transaction: OpenTransaction<Data>) => Promise<T>): Promise<T>;
}

export function databaseOn<Data>(driver: Driver<Data>): Database<Data> {
  const { dialect } = driver;
  return {
    dialect,
    query: (text, parameters) => retrying(() => driver.query(text, parameters), isContention),
    write(locks, work) {
      let hasStarted = false;
      const attempt = () =>
        driver.transaction(async (transaction) => {
          if (dialect === "sqlite") await transaction.query(FILE_LOCK);
          else if (locks.length > 0) await transaction.query(ADVISORY_LOCKS, [JSON.stringify(locks)]);
          hasStarted = true;
          return work(transaction);
        });
      return retrying(attempt, (error) => !hasStarted && isContention(error));
    },
  };
}

async function retrying<T>(attempt: () => Promise<T>, mayRetry: (error: unknown) => boolean): Promise<T> {
  for (const deadline = performance.now() + BUSY_LIMIT_MS; ; await sleep(5 + Math.random() * 10)) {
    try {
      return await attempt();
    } catch (error) {
      if (!mayRetry(error) || performance.now() > deadline) throw error;
    }
  }
}

/** SQLite's file has another writer, or a PostgreSQL that is serializable by default has asked for another try. */
function isContention(error: unknown): boolean {
  const code = String(Reflect.get(Object(error), "code"));
  return code === "40001" || code.startsWith("SQLITE_BUSY");
}
