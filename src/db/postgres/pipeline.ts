// A round trip costs both sides more than most of our statements do, so a transaction sends several at a time.
import { nextTick } from "node:process";
import type pg from "pg";
import { NO_WAIT } from "../database.ts";

const NO_RESULT: pg.QueryResult = { command: "", rowCount: null, oid: 0, fields: [], rows: [] };

/**
 * Within a transaction, statements that are asked for together go in one batch, in their order. One that ends in
 * `NO_WAIT` is answered at once, and goes with the next batch. If one of a batch fails, all throw its error.
 */
export function pipelined(client: pg.PoolClient): (statement: pg.QueryConfig) => Promise<pg.QueryResult> {
  let held: pg.QueryConfig[] = [];
  let batch: Promise<pg.QueryResult[]> | undefined;
  let isInTransaction = false;

  async function sendHeld(): Promise<pg.QueryResult[]> {
    // By then, every promise chain that is under way has asked for its next statement.
    await new Promise((resolve) => nextTick(resolve));
    const { stream } = client.connection;
    stream.cork();
    const sent = held.map((statement) => client.query(statement));
    stream.uncork();
    [held, batch] = [[], undefined];
    return (await Promise.allSettled(sent)).map((outcome) => {
      if (outcome.status === "rejected") throw outcome.reason;
      return outcome.value;
    });
  }

  return async (statement) => {
    const { text } = statement;
    if (text.startsWith("begin")) isInTransaction = true;
    if (!isInTransaction) return client.query(statement);
    if (text === "commit" || text === "rollback") isInTransaction = false;
    const place = held.push(statement) - 1;
    if (text.endsWith(NO_WAIT)) return NO_RESULT;
    batch ??= sendHeld();
    return (await batch)[place] ?? NO_RESULT;
  };
}
