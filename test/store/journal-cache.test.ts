import { expect, test } from "vitest";
import { scratchDatabase } from "../support/database.ts";
import { connectTo } from "../support/shop.ts";

const said = (text) => ({ type: "said", by: "code", kind: "text", text, at: 1_800_000_000_000 });
const textsIn = async (store) => (await store.read("c")).map(({ text }) => text);

async function twoServers() {
  const location = await scratchDatabase();
  const [store, other] = [await connectTo(location), await connectTo(location)];
  await store.append("c", 0, [said("one"), said("two")]);
  return { store, other };
}

test("a kept journal gains what another server adds, and parses the rest no second time", async () => {
  const { store, other } = await twoServers();
  const [first] = await store.read("c");
  await other.append("c", 2, [said("three")]);
  expect(await textsIn(store)).toEqual(["one", "two", "three"]);
  expect((await store.read("c"))[0]).toBe(first);
});

test("a kept journal holds nothing of a transaction that failed", async () => {
  const { store } = await twoServers();
  const failing = store.transaction([], async (tx) => {
    await tx.append("c", 2, [said("three")]);
    throw new Error("no");
  });
  await expect(failing).rejects.toThrow("no");
  expect(await textsIn(store)).toEqual(["one", "two"]);
});

test("a journal that another server has erased is gone, even if its id is used again", async () => {
  const { store, other } = await twoServers();
  const erase = () =>
    other.database.write([], async (tx) => {
      for (const table of ["events", "conversations"]) await tx.deleteFrom(table).execute();
    });
  await erase();
  await other.append("c", 0, [said("uno"), said("dos"), said("tres")]);
  expect(await textsIn(store)).toEqual(["uno", "dos", "tres"]);
  await erase();
  expect(await textsIn(store)).toEqual([]);
});

test("a write that is not waited for still fails its transaction, with its own error", async () => {
  const { store } = await twoServers();
  const inTheWay = { conversation_id: "c", position: 2, type: "said", at: 0, body: "{}" };
  await store.database.write([], (tx) => tx.insertInto("events").values(inTheWay).execute());
  await expect(store.append("c", 2, [said("three")])).rejects.toThrow(/unique/i);
  expect(await store.database.sql.selectFrom("conversations").select("length").execute()).toEqual([{ length: 2 }]);
});
