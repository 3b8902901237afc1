import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Database as Driver } from "better-sqlite3";
import type { Sql } from "../database.ts";
import { diskFull } from "../disk.ts";

type Work<T> = (tx: Sql) => Promise<T>;
type Group = { works: Work<unknown>[]; outcomes: Promise<PromiseSettledResult<unknown>[]> };

/**
 * A commit stops the process until the disk has it. So the writes that arrive together share one, and a slow disk makes
 * the groups larger instead of the queue longer. Each still fails alone, and none is answered before the commit.
 */
export function groupCommits(driver: Driver, transact: <T>(work: Work<T>) => Promise<T>) {
  const savepoint = { set: driver.prepare("savepoint one"), release: driver.prepare("release one") };
  let forming: Group | undefined;

  async function commit(works: Work<unknown>[]): Group["outcomes"] {
    await yieldToOthers();
    forming = undefined;
    return transact(async (tx) => {
      const outcomes: PromiseSettledResult<unknown>[] = [];
      for (const work of works) {
        savepoint.set.run();
        try {
          outcomes.push({ status: "fulfilled", value: await work(tx) });
        } catch (reason) {
          // Some errors, such as a full disk, end the whole transaction.
          if (!driver.inTransaction) throw reason;
          driver.exec("rollback to one");
          outcomes.push({ status: "rejected", reason });
        }
        // The work caught such an error itself.
        if (!driver.inTransaction) throw diskFull();
        savepoint.release.run();
      }
      return outcomes;
    });
  }

  return {
    async write<T>(work: Work<T>): Promise<T> {
      const works = forming?.works ?? [];
      forming ??= { works, outcomes: commit(works) };
      const place = works.push(work) - 1;
      const outcome = (await forming.outcomes)[place];
      if (outcome?.status === "fulfilled") return outcome.value as T;
      throw outcome?.reason;
    },
    settled: () => forming?.outcomes.catch(() => {}),
  };
}
