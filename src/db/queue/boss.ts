// pg-boss, run on our connections and inside our transactions, with none of its timers started.
import { CompiledQuery } from "kysely";
import type PgBoss from "pg-boss";
import type { Sql } from "../database.ts";

const SCHEMA = "guichet_jobs";

/** It is loaded on first use, which most commands never come to. */
const load = async () => (await import("pg-boss")).default;

/** With `now`, pg-boss takes that for the time: when a job is due is said by the desk's clock, as on SQLite. */
export async function bossIn(tx: Sql, now?: number): Promise<PgBoss> {
  function executeSql(text: string, values: unknown[] = []) {
    const run = (time: string, ...more: unknown[]) =>
      tx.executeQuery(
        CompiledQuery.raw(
          withinOurs(text).replaceAll("now()", () => time),
          [...values, ...more],
        ),
      );
    if (now === undefined) return run("now()");
    // A script takes no parameters. A statement's text must not vary, since it is prepared.
    return values.length === 0
      ? run(`to_timestamp(${now / 1000})`)
      : run(`to_timestamp($${values.length + 1})`, now / 1000);
  }
  return new (await load())({ schema: SCHEMA, db: { executeSql } });
}

/** Its tables are made with ours, in the same transaction. */
export async function bossSchema(): Promise<string> {
  return withinOurs((await load()).getConstructionPlans(SCHEMA));
}

/** Some of its scripts come wrapped in a transaction, whose commit would end ours. */
function withinOurs(script: string): string {
  return script.replace(/^\s*BEGIN;|COMMIT;\s*$/g, "");
}
