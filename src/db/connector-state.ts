import type { LiveStore } from "../modules/shopify/live.ts";
import type { Json } from "../runtime/index.ts";
import type { Database, Sql } from "./database.ts";
import { takeLease } from "./lease.ts";
import { entriesOf } from "./ledger.ts";
import { enqueue } from "./queue/index.ts";

export function sqlLive(database: Database): LiveStore {
  return {
    async recall(names) {
      if (names.length === 0) return new Map();
      const rows = await database.sql.selectFrom("connector_state").selectAll().where("name", "in", names).execute();
      return new Map(rows.map(({ name, value }): [string, Json] => [name, JSON.parse(value)]));
    },

    remember: (name, value) => database.write([], (tx) => put(tx, name, value)),

    async alone(name, patienceMs, work) {
      const lease = await takeLease(database, name, { patienceMs, holder: `another ${name}` });
      await work((key, value) => lease.write((tx) => put(tx, key, value))).finally(lease.end);
    },

    entriesOf: (orderIds) => entriesOf(database.sql, "order_id", orderIds),
    queue: (job) => database.write([], (tx) => enqueue(tx, job)),
  };
}

async function put(tx: Sql, name: string, json: Json): Promise<void> {
  const value = JSON.stringify(json);
  await tx
    .insertInto("connector_state")
    .values({ name, value })
    .onConflict((conflict) => conflict.column("name").doUpdateSet({ value }))
    .execute();
}
