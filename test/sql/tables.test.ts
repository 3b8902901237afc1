import { readdirSync, readFileSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { sqlStore } from "guichet/sql";
import { openStore } from "guichet/store";
import { DummyDriver, Kysely, MysqlDialect } from "kysely";
import pg from "pg";
import { expect, test } from "vitest";
import { emptyDatabase, onPostgres } from "../support/database.ts";
import { connectTo } from "../support/shop.ts";
import { billingOn } from "./billing.ts";
import { addCounter, counted, kyselyAt, open, run, said } from "./support.ts";

const FIXTURES = new URL("fixtures/", import.meta.url);
const ODD = `nul \0, half \ud83d, ${"long ".repeat(1000)}`;

// A fixture is what a release stored, one statement a line. It is never edited.
test.each(readdirSync(FIXTURES))("goes on with what %s holds", async (file) => {
  const db = kyselyAt(await emptyDatabase());
  for (const statement of readFileSync(new URL(file, FIXTURES), "utf8").trim().split("\n")) await run(db, statement);
  const store = await sqlStore(db);
  await addCounter({ run }, store);
  const runtime = billingOn(store);

  const [asked] = await store.conversations("ann");
  const { proposal } = (await store.read(asked)).find(({ type }) => type === "proposed");
  await runtime.conversation(asked).confirm(proposal.id);
  const [waiting] = await runtime.approvals();
  await runtime.approve(waiting.id, "Bo");
  expect(await counted({ run }, store)).toBe(505);
  for (const lock of [ODD.slice(0, 400), "nul \0"])
    expect(await store.intents([lock])).toMatchObject([{ id: "p_external" }]);
});

test("refuses tables of a newer format, and leaves them alone", async () => {
  const { data: db } = await open(await emptyDatabase());
  await run(db, "insert into guichet_store_format values (99)");
  await run(db, "drop table guichet_store_leases");
  await expect(sqlStore(db)).rejects.toThrow(/format 99/);
  await expect(run(db, "select * from guichet_store_leases")).rejects.toThrow(/no such table|does not exist/);
});

test("opens current tables without the right to change anything", async () => {
  const { data: db, append } = await open(await emptyDatabase());
  await append("c", 0, [said("x")]);
  await run(db, onPostgres ? "set role pg_read_all_data" : "pragma query_only = on");
  await expect(run(db, "create table more (n integer)")).rejects.toThrow(/permission denied|readonly/);
  expect(await (await sqlStore(db)).read("c")).toEqual([said("x")]);
});

test("neither it nor the desk takes the other's tables for its own", async () => {
  const [ours, desks] = [await emptyDatabase(), await emptyDatabase()];
  await open(ours);
  await expect(openStore(ours)).rejects.toThrow(/another program's tables \(guichet_store_/);

  await (await connectTo(desks)).append("c", 0, [said("desk")]);
  await (await open(desks)).append("c", 0, [said("library")]);
  expect(await (await connectTo(desks)).read("c")).toEqual([said("desk")]);
});

test("keeps odd ids apart, lists a user's conversations, and erases one once nothing of it is open", async () => {
  const store = await open(await emptyDatabase());
  const ids = ["\0", "\\u0000", "\ud83d", "\ud83e", "\ufffd", `${ODD}a`, `${ODD}b`];
  for (const [at, id] of ids.entries()) await store.append(id, 0, [{ type: "signed_in", user: ODD, at }, said(id)]);
  expect(await store.conversations(ODD)).toEqual(ids);
  for (const id of ids) expect(await store.read(id, 1)).toEqual([said(id)]);

  const runtime = billingOn(store, 500);
  const chat = await runtime.open({ user: "ann" });
  const { proposal } = await chat.send("Credit me.");
  await chat.confirm(proposal.id);
  await expect(store.erase(chat.id)).rejects.toMatchObject({ code: "conflict" });
  const intent = { id: "p", locks: ["x"], startedAt: 1 };
  await store.append("\0", 2, [{ type: "started", proposal: "p", intent, at: 1 }]);
  await expect(store.erase("\0")).rejects.toThrow(/intent p: settle it/);
  expect(await store.conversations("ann")).toEqual([chat.id]);

  await runtime.reject(proposal.id, "Bo");
  await store.erase(chat.id);
  const left = [await store.conversations("ann"), await store.read(chat.id), await store.approval(proposal.id)];
  expect(left).toEqual([[], [], undefined]);
  expect(await store.conversations(ODD)).toEqual(ids);
});

test.skipIf(onPostgres)("says what to pass in place of a connection that it cannot use", async () => {
  const database = new Sqlite(":memory:");
  await expect(sqlStore(database)).rejects.toThrow(/single connection.*new Kysely/);
  database.close();
  await expect(sqlStore(new pg.Client())).rejects.toThrow(/single connection.*pg Pool/);
  const outer = {};
  await expect(sqlStore(new pg.Pool(), { data: () => outer })).rejects.toThrow(/client that it is given/);
  await expect(sqlStore("app.db")).rejects.toThrow(/takes a pg Pool or a Kysely instance/);
  const dialect = Object.assign(new MysqlDialect({}), { createDriver: () => new DummyDriver() });
  await expect(sqlStore(new Kysely({ dialect }))).rejects.toThrow(/another dialect/);
  const db = kyselyAt(":memory:");
  await expect(db.transaction().execute(sqlStore)).rejects.toThrow(/not a transaction/);
  await expect(sqlStore(db, { data: (it) => it })).rejects.toThrow(/is for a pg Pool/);
});
