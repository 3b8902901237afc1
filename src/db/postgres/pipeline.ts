// A round trip costs both sides more than most of our statements do, so a transaction sends several at a time.
import type pg from "pg";
import { NO_WAIT } from "../database.ts";

const NO_RESULT: pg.QueryResult = { command: "", rowCount: null, oid: 0, fields: [], rows: [] };

/** Holds back a transaction's statements that end in `NO_WAIT`, and sends them with the next one that does not. */
export function pipelined(client: pg.PoolClient): (statement: pg.QueryConfig) => Promise<pg.QueryResult> {
  let held: pg.QueryConfig[] = [];
  let isInTransaction = false;

  return async (statement) => {
    const { text } = statement;
    if (text.startsWith("begin")) isInTransaction = true;
    if (isInTransaction && text.endsWith(NO_WAIT)) {
      held.push(statement);
      return NO_RESULT;
    }
    if (text === "commit" || text === "rollback") isInTransaction = false;
    const earlier = text === "rollback" ? [] : held;
    held = [];
    if (earlier.length === 0) return client.query(statement);

    const { stream } = client.connection;
    stream.cork();
    const sent = [...earlier, statement].map((it) => client.query(it));
    stream.uncork();
    // After a failure the others fail too, and only the first error names the cause.
    let last = NO_RESULT;
    for (const outcome of await Promise.allSettled(sent)) {
      if (outcome.status === "rejected") throw outcome.reason;
      last = outcome.value;
    }
    return last;
  };
}
