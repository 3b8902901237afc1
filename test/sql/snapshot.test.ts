import { expect, test } from "vitest";
import { emptyDatabase, onPostgres } from "../support/database.ts";
import { open, run } from "./support.ts";

// Two tables that refer to each other, with values that JavaScript would round, and a trigger that writes to a third.
const POSTGRES = {
  schema: [
    `create table "Plan?" (id bigint generated always as identity primary key, best int, t text, doc json, docs jsonb[],
      at timestamptz, amount numeric, ratio float8, bytes bytea, twice numeric generated always as (amount * 2) stored)`,
    `create table line (id serial primary key, plan bigint not null references "Plan?" on delete restrict)`,
    `alter table "Plan?" add foreign key (best) references public.line deferrable initially deferred`,
    "create table audit (note text)",
    "create function note() returns trigger language plpgsql as $$ begin insert into audit values ('x'); return null; end $$",
    "create trigger noting after insert or delete on line for each row execute function note()",
    `insert into "Plan?" (t, doc, docs, at, amount, ratio, bytes) values ('it''s "(a,b)" \\', '{"b": 1,  "a": 1e400}',
      array['null'::jsonb, null], '2026-01-01 00:00:00.123456Z', 9007199254740993.10, 0.1::float8 + 0.2, '\\x00ff'),
      ('', 'null', '{}', 'infinity', null, 'NaN', '')`,
  ],
  dump: `select 'is ' || p::text as row from "Plan?" p union all select 'is ' || l::text from line l order by 1`,
};
const SQLITE = {
  schema: [
    `create table "Plan?" (id integer primary key autoincrement, best references line, t, amount, ratio, bytes,
      twice as (amount / 2) stored)`,
    `create table line (id integer primary key autoincrement, plan not null references "Plan?" on delete restrict)`,
    "create table audit (note text)",
    "create trigger noting after insert on line begin insert into audit values ('x'); end",
    `insert into "Plan?" (t, amount, ratio, bytes) values ('it''s' || char(0) || '😀', 9007199254740993, 0.1 + 0.2, x'00ff'),
      ('', null, 1.0, x'')`,
  ],
  dump: `select *, typeof(ratio), (select group_concat(id) from line) as lines from "Plan?"`,
};

test("a snapshot puts back every value, key and counter of the scratch tables, and fires no trigger", async () => {
  const { schema, dump } = onPostgres ? POSTGRES : SQLITE;
  const location = await emptyDatabase();
  const store = await open(location, { scratchTables: ["line", "Plan?"] });
  const addLine = async () => Number((await run(store.data, "insert into line (plan) values (1) returning id"))[0].id);
  for (const statement of schema) await run(store.data, statement);
  await run(store.data, `update "Plan?" set best = ${await addLine()}`);
  await run(store.data, `delete from line where id = ${await addLine()}`);
  const audited = async () => (await run(store.data, "select * from audit")).length;

  const [before, restore] = [await run(store.data, dump), await store.snapshot()];
  for (const _round of [1, 2]) {
    const notes = await audited();
    expect(await addLine()).toBe(3);
    await run(store.data, `update "Plan?" set t = 'changed', best = 3`);
    await restore();
    expect([await run(store.data, dump), await audited()]).toEqual([before, notes + 1]);
  }

  const snapshotOf = async (scratchTables) => (await open(location, { scratchTables })).snapshot();
  await expect(snapshotOf(undefined)).rejects.toThrow(/scratchTables: \[/);
  await expect(snapshotOf(["lines"])).rejects.toThrow(/names lines, and the database has no such table/);
  await expect(snapshotOf(["Plan?"])).rejects.toThrow(/line has a foreign key to .*: add it/);
});
