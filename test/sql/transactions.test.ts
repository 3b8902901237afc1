import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyDatabase, onPostgres } from "../support/database.ts";
import { addCounter, COUNT, counted, KINDS, open, run, said } from "./support.ts";

const inWords = (error) => `${error.message} ${error.cause?.message}`;
const failureOf = (promise) => promise.then(() => "no failure", inWords);

test.each(KINDS)("with $name, only the store ends a transaction, and its handle ends with it", async (kind) => {
  const store = await kind.open(await emptyDatabase());
  await addCounter(kind, store);
  const afterCounting = (misstep) =>
    failureOf(
      store.transaction(["a"], async ({ data, append }) => {
        await append("c", 0, [said("granted")]);
        await kind.run(data, COUNT);
        await misstep(data, append);
      }),
    );

  expect(await afterCounting((data) => kind.nest(data, COUNT))).toMatch(/a transaction already|not supported/);
  expect(await afterCounting((data) => kind.run(data, "/* done */ Commit"))).toMatch(/a transaction already/);
  // Each of these makes the database give the transaction up, and the tool hides the error.
  const fatal = onPostgres
    ? ["select 1 / 0", "select 1; commit", "select 1; rollback"]
    : ["insert or rollback into counter values (1)"];
  for (const statement of fatal) {
    const swallow = (data) => kind.run(data, statement).catch(() => {});
    expect(await afterCounting(swallow)).toMatch(/cannot be committed/);
    const goOn = (data, append) => swallow(data).then(() => append("d", 0, [said("committed")]));
    expect(await afterCounting(goOn)).toMatch(/cannot be committed/);
  }

  const leaked = await store.transaction([], async (transaction) => {
    for (const statement of ["savepoint mine", COUNT, "rollback to savepoint mine"])
      await kind.run(transaction.data, statement);
    return transaction;
  });
  await store.transaction([], async () => {
    expect(await failureOf(kind.run(leaked.data, COUNT))).toMatch(/has ended/);
    expect(await failureOf(leaked.append("c", 0, [said("late")]))).toMatch(/has ended/);
  });
  expect([await counted(kind, store), await store.read("c"), await store.read("d")]).toEqual([0, [], []]);
});

test("a Kysely transaction keeps the application's plugins, and has no other way out", async () => {
  const store = await open(await emptyDatabase());
  await run(store.data, "create table line_items (unit_price text)");
  const leaked = await store.transaction([], async ({ data }) => {
    const inserted = data.insertInto("lineItems").values({ unitPrice: "[1]" }).returningAll();
    expect(await inserted.execute()).toEqual([{ unitPrice: [1] }]);
    expect(() => data.startTransaction()).toThrow(/a transaction already/);
    await expect(data.executeQuery(sql`commit`.compile(store.data))).rejects.toThrow(/a transaction already/);
    return data;
  });
  await expect(leaked.executeQuery(store.data.deleteFrom("lineItems").compile())).rejects.toThrow(/has ended/);
  const unguarded = store.transaction([], ({ data }) => run(data.withoutPlugins(), "rollback"));
  await expect(unguarded).rejects.toThrow(/cannot be committed/);
  expect(await store.data.selectFrom("lineItems").selectAll().execute()).toHaveLength(1);
});

test.runIf(onPostgres)("a pg connection that is lost in a transaction fails it, and nothing else", async () => {
  const kind = KINDS.find(({ name }) => name === "pg");
  const store = await kind.open(await emptyDatabase());
  const lost = store.transaction([], async ({ data, append }) => {
    await append("c", 0, [said("x")]);
    expect(() => data.release()).toThrow(/only the store/);
    await data.query("select pg_terminate_backend(pg_backend_pid())");
  });
  await expect(lost).rejects.toThrow(/terminat/);
  expect(await store.read("c")).toEqual([]);
});

test("takes over the turn of a process that died", async () => {
  const store = await open(await emptyDatabase());
  await run(store.data, "insert into guichet_store_leases values ('c', 'dead', 1)");
  const holders = () => run(store.data, "select holder from guichet_store_leases");
  expect(await store.exclusive("c", holders)).toEqual([{ holder: expect.not.stringMatching("dead") }]);
  expect(await holders()).toEqual([]);
});

test("renews the lease of a long turn", async () => {
  const store = await open(await emptyDatabase());
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const runOut = await store.exclusive("c", async () => {
    await run(store.data, "update guichet_store_leases set expires_at = 1");
    await vi.advanceTimersToNextTimerAsync();
    return run(store.data, "select holder from guichet_store_leases where expires_at = 1");
  });
  expect([runOut, vi.getTimerCount()]).toEqual([[], 0]);
});
