// What a connector shares between processes, such as its token and its cursors.
import type { Json } from "../runtime/index.ts";
import type { Database, Sql } from "./database.ts";
import { takeLease } from "./lease.ts";

export type Remember = (name: string, value: Json) => Promise<void>;

export function connectorState(database: Database) {
  const remember: Remember = (name, value) => database.write([], (tx) => put(tx, name, value));
  return {
    remember,

    /** Names that hold nothing are left out. */
    async recall(names: string[]): Promise<Map<string, Json>> {
      if (names.length === 0) return new Map();
      const rows = await database.sql.selectFrom("connector_state").selectAll().where("name", "in", names).execute();
      return new Map(rows.map(({ name, value }): [string, Json] => [name, JSON.parse(value)]));
    },

    /** Runs `work` in one process at a time, or throws "busy". Its `remember` fails once another has taken over. */
    async alone(name: string, patienceMs: number, work: (remember: Remember) => Promise<void>): Promise<void> {
      const lease = await takeLease(database, name, { patienceMs, holder: `another ${name}` });
      await work((key, value) => lease.write((tx) => put(tx, key, value))).finally(lease.end);
    },
  };
}

export type ConnectorState = ReturnType<typeof connectorState>;

async function put(tx: Sql, name: string, json: Json): Promise<void> {
  const value = JSON.stringify(json);
  await tx
    .insertInto("connector_state")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
