import { storeTests } from "guichet/testing";
import { test } from "vitest";
import { emptyDatabase } from "../support/database.ts";
import { addCounter, COUNT, KINDS } from "./support.ts";

test.each(KINDS)("sqlStore on $name, opened twice at once, passes the stores' suite", async (kind) => {
  const location = await emptyDatabase();
  const [store, other] = await Promise.all([1, 2].map(() => kind.open(location, { scratchTables: ["counter"] })));
  await addCounter(kind, store);
  const count = async (data) => Number((await kind.run(data, COUNT))[0].n);
  // Making a database takes longer than a case, so they share one, and each empties it when it ends.
  const close = await store.snapshot();
  for (const { name, run } of storeTests(() => ({ store, other, count, close }))) {
    await run().catch((cause) => Promise.reject(new Error(`${name}: ${cause.message}`, { cause })));
  }
});
