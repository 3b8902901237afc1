// A test cannot set the database's clock back, so it moves what is stored an hour ahead, which is the same.
import { sql } from "kysely";
import { expect, onTestFinished, test, vi } from "vitest";
import { HOUR_MS, MINUTE_MS } from "../../src/base/time.ts";
import { takeLease } from "../../src/db/lease.ts";
import { enqueue } from "../../src/db/queue/index.ts";
import { openDeskStore } from "../../src/db/store.ts";
import { countingTry } from "../../src/modules/staff/tries.ts";
import { rateLimit } from "../../src/server/limits.ts";
import { onPostgres, scratchDatabase } from "../support/database.ts";
import { testDesk } from "../support/server.ts";

async function storeWithClock() {
  const store = await openDeskStore(await scratchDatabase());
  onTestFinished(() => store.close());
  function move(table, columns, by = String(HOUR_MS)) {
    const changes = columns.map((column) => `${column} = ${column} + ${by}`);
    return store.database.write([], (tx) => sql.raw(`update ${table} set ${changes}`).execute(tx));
  }
  async function setClockBack() {
    for (const table of ["rates", "leases"]) await move(table, ["until"]);
    if (onPostgres) await move("guichet_jobs.job", ["created_on", "started_on", "start_after"], "interval '1 hour'");
    else await move("jobs", ["stored_at", "next_at"]);
  }
  return { store, setClockBack };
}

test("a refusal lasts no longer than its window", async () => {
  const { store, setClockBack } = await storeWithClock();
  const limit = rateLimit({ store }, "test", 1, 60);
  const retryAfter = () => limit("key").catch(({ res }) => Number(res.headers.get("retry-after")));
  await limit("key");
  expect(await retryAfter()).toBeGreaterThan(0);

  await setClockBack();
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() - HOUR_MS);
  expect(await retryAfter()).toBe(60);
});

test("so does a lock-out after wrong passwords", async () => {
  const { desk, clock } = await testDesk();
  const guesser = { email: "sam@example.com", address: "192.0.2.1" };
  const guess = () => countingTry(desk, guesser, () => Promise.reject({ code: "wrong" })).catch(({ code }) => code);
  while ((await guess()) === "wrong");
  clock.advance(-HOUR_MS);
  expect(await guess()).toBe("rate_limited");
  clock.advance(15 * MINUTE_MS);
  expect(await guess()).toBe("wrong");
});

test("a lease stays with its holder, but for no longer than usual", async () => {
  const { store, setClockBack } = await storeWithClock();
  const take = () => takeLease(store.database, "turn", { patienceMs: 0, holder: "another turn" });
  const lease = await take();
  await setClockBack();
  await expect(take()).rejects.toMatchObject({ code: "busy" });
  const { until } = await store.database.sql.selectFrom("leases").select("until").executeTakeFirstOrThrow();
  expect(until).toBeLessThanOrEqual(Date.now() + 9_000);
  await lease.write(async () => {});
  await lease.end();
});

test("each job waits as long as it was to, and one that runs stays with its worker", async () => {
  const { store, setClockBack } = await storeWithClock();
  const { outbox, database } = store;
  const add = (kind, waitMs = -1) =>
    database.write([], (tx) =>
      enqueue(tx, { id: kind, kind, conversation: null, payload: 1, dueAt: Date.now() + waitMs }),
    );
  const due = () => outbox.kindsDue(["due", "later", "running", "failed"], Date.now());
  await Promise.all([add("due"), add("later", HOUR_MS / 2), add("running"), add("failed")]);
  const [[running], [failed]] = await Promise.all(["running", "failed"].map((it) => outbox.claim(it, Date.now(), 1)));
  await outbox.postpone(failed, Date.now() + 60_000, { error: "down", at: Date.now() });

  await setClockBack();
  expect(await due()).toEqual([]);
  await outbox.followClockBack();
  await expect.poll(due).toEqual(["due"]);
  const [{ nextAt }] = await outbox.failing(1);
  expect((nextAt - Date.now()) / 60_000).toBeCloseTo(1, 0);
  await outbox.bury(running, { error: "its worker still decides", at: Date.now() });
  expect(await outbox.dead(1)).toMatchObject([{ id: "running" }]);
});
