// How the type of the application's connection reaches a store's data, and its tools.
import type Sqlite from "better-sqlite3";
import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import { integer, pgTable } from "drizzle-orm/pg-core";
import { type Agent, createRuntime } from "guichet";
import { sqlStore } from "guichet/sql";
import { storeTests } from "guichet/testing";
import type { Kysely } from "kysely";
import type pg from "pg";
import { expectTypeOf } from "vitest";

type Tables = { counter: { n: number } };
declare const db: Kysely<Tables>;
declare const pool: pg.Pool;
declare function agentOn<Data>(): Agent<Data>;

const onKysely = await sqlStore(db, { scratchTables: ["counter"] });
expectTypeOf(onKysely.data).toEqualTypeOf<Kysely<Tables>>();
createRuntime({ agents: [agentOn<Kysely<Tables>>()], store: onKysely });
// @ts-expect-error The tools need other tables.
createRuntime({ agents: [agentOn<Kysely<{ books: { title: string } }>>()], store: onKysely });

// A pool and a transaction's client have only `query` in common.
const onPg = await sqlStore(pool);
expectTypeOf(onPg.data).toEqualTypeOf<Pick<pg.Pool, "query">>();
expectTypeOf((await onPg.data.query<{ n: number }>("select 1 as n")).rows).toEqualTypeOf<{ n: number }[]>();
expectTypeOf((await sqlStore(pool, { data: (client) => client })).data).toEqualTypeOf<pg.Pool | pg.PoolClient>();

const schema = { counter: pgTable("counter", { n: integer().notNull() }) };
const onDrizzle = await sqlStore(pool, { data: (client) => drizzle(client, { schema }) });
expectTypeOf(await onDrizzle.data.query.counter.findMany()).toEqualTypeOf<{ n: number }[]>();
createRuntime({ agents: [agentOn<NodePgDatabase<typeof schema>>()], store: onDrizzle });

declare const client: pg.Client;
declare const database: Sqlite.Database;
// @ts-expect-error It is a single connection.
await sqlStore(client);
// @ts-expect-error So is this.
await sqlStore(database);

storeTests(async () => ({
  store: onKysely,
  count: async (data) => (await data.selectFrom("counter").select("n").executeTakeFirstOrThrow()).n,
}));
