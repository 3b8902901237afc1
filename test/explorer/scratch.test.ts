import { expect, onTestFinished, test } from "vitest";
import { openScratchStore } from "../../src/db/scratch.ts";

test("a scratch store goes back to any snapshot, and the version of its records follows every kind of write", async () => {
  const store = await openScratchStore();
  onTestFinished(() => store.close());
  const { sql: db } = store.database;
  const now = async () => [await db.selectFrom("counters").selectAll().execute(), await store.recordsVersion()];
  const writes = [
    () => store.data.nextNumber("orders"),
    () => store.data.nextNumber("orders"),
    () => db.deleteFrom("counters").execute(),
  ];

  const saved = [];
  for (const write of writes) {
    await write();
    saved.push({ restore: await store.snapshot(), held: await now() });
  }
  expect(new Set(saved.map(({ held: [, version] }) => version)).size).toBe(3);
  for (const at of [0, 2, 1, 1, 0]) {
    await store.data.nextNumber("tickets");
    await saved[at].restore();
    expect(await now()).toEqual(saved[at].held);
  }
});
