import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openStore } from "guichet/store";
import { storeTests } from "guichet/testing";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/db/database.ts";
import { latch } from "../support/bank.ts";
import { emptyDatabase, scratchDatabase, scratchFolder } from "../support/database.ts";
import { connectTo } from "../support/shop.ts";

const said = (text) => ({ type: "said", by: "code", kind: "text", text, at: 1_800_000_000_000 });

describe("the desk's store", () => {
  const open = async () => {
    const location = await scratchDatabase();
    const [store, other] = [await connectTo(location), await connectTo(location)];
    return { store, other, count: (data) => data.nextNumber("order") };
  };
  for (const { name, run } of storeTests(open)) test(name, run);
});

describe("the SQL store", () => {
  async function withSql(location, statement) {
    const database = await connect(location);
    onTestFinished(() => database.close());
    await sql.raw(statement).execute(database.sql);
    return database.sql;
  }

  test("takes a transaction's handle away when it ends", async () => {
    const store = await connectTo(await emptyDatabase());
    const leaked = await store.transaction([], async ({ data }) => data);
    await expect(leaked.nextNumber("order")).rejects.toThrow(/ended/);
    await store.data.currency();
    await expect(leaked.currency()).rejects.toThrow(/ended/);
  });

  test("lets one of several writes that come together fail alone, and answers none before it is committed", async () => {
    const location = await emptyDatabase();
    const [store, other] = [await connectTo(location), await connectTo(location)];
    const write = (id) =>
      store.transaction([], async ({ append }) => {
        await append(id, 0, [said(id)]);
        if (id === "b") throw new Error("no");
      });
    const seen = await Promise.allSettled([..."abc"].map((id) => write(id).then(() => other.read(id))));
    expect(seen).toMatchObject([{ value: [said("a")] }, { reason: { message: "no" } }, { value: [said("c")] }]);
    expect(await other.read("b")).toEqual([]);
  });

  test("frees the turn of a process that died", async () => {
    const location = await emptyDatabase();
    const store = await connectTo(location);
    await withSql(location, "insert into leases values ('turn:c', 'dead', 1)");
    const ran = latch();
    await store.exclusive("c", async () => ran.open(true));
    expect(await ran.opened).toBe(true);
  });

  test("lets a turn that has lost its lease write nothing more, but staff still can", async () => {
    const location = await emptyDatabase();
    const [stalled, other] = [await connectTo(location), await connectTo(location)];
    await stalled.exclusive("c", async () => {
      await stalled.append("c", 0, [said("in time")]);
      await withSql(location, "update leases set until = 1");
      await other.exclusive("c", async () => {});
      await expect(stalled.append("c", 1, [said("late")])).rejects.toMatchObject({ code: "busy" });
      await stalled.append("c", 1, [{ ...said("Hello"), by: "staff", name: "Ann" }]);
    });
    expect((await other.read("c")).map(({ text }) => text)).toEqual(["in time", "Hello"]);
  });

  test("keeps a turn from a process whose clock is an hour ahead", async () => {
    const location = await emptyDatabase();
    const [store, ahead] = [await connectTo(location), await connectTo(location)];
    const order = [];
    const { second } = await store.exclusive("c", async () => {
      vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
      onTestFinished(() => void vi.useRealTimers());
      const second = ahead.exclusive("c", async () => order.push("second"));
      await new Promise((resolve) => setTimeout(resolve, 150));
      order.push("first");
      return { second };
    });
    await second;
    expect(order).toEqual(["first", "second"]);
  });

  test("is migrated once when several processes start together", async () => {
    const location = await emptyDatabase();
    const stores = await Promise.all([1, 2, 3].map(() => connectTo(location)));
    expect(await Promise.all(stores.map((store) => store.data.currency()))).toEqual(["EUR", "EUR", "EUR"]);
  });

  test("refuses a database from a newer release, and leaves it alone", async () => {
    const location = await emptyDatabase();
    await connectTo(location);
    const db = await withSql(location, "insert into guichet_format values (99)");
    await db.schema.dropTable("leases").execute();
    const before = await db.introspection.getTables();
    await expect(openStore(location)).rejects.toThrow(/format 99/);
    expect(await db.introspection.getTables()).toEqual(before);
  });

  test("refuses another program's database, and leaves it alone", async () => {
    const location = await emptyDatabase();
    const db = await withSql(location, "create table recipes (name text)");
    await expect(openStore(location)).rejects.toThrow(/recipes/);
    expect((await db.introspection.getTables()).map(({ name }) => name)).toEqual(["recipes"]);
  });

  test("names what it cannot open, without the password", async () => {
    const notes = join(scratchFolder(), "notes.txt");
    writeFileSync(notes, "These are not the pages of a database, however long they go on.".repeat(20));
    await expect(openStore(notes)).rejects.toThrow(/notes\.txt: file is not a database/);
    await expect(openStore("mysql://ann:hunter2@localhost/shop")).rejects.toThrow(
      /^mysql:\/\/localhost\/shop is neither/,
    );
  });
});
