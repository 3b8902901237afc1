import { setTimeout as sleep } from "node:timers/promises";
import { GuichetError } from "guichet";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect } from "../../src/db/database.ts";
import { enqueue, eraseJobs, sqlOutbox } from "../../src/db/queue/index.ts";
import { snapshot } from "../../src/db/snapshot.ts";
import { Outbox } from "../../src/desk/outbox.ts";
import { latch } from "../support/bank.ts";
import { onPostgres, scratchDatabase } from "../support/database.ts";
import { connectTo, DAY, fakeClock, MINUTE } from "../support/shop.ts";

const outboxOn = (store, jobs, { now }) => new Outbox({ store, jobs, periodic: {}, context() {}, now, onError() {} });

async function testOutbox(clock = fakeClock()) {
  const location = await scratchDatabase();
  const { outbox: store } = await connectTo(location);
  const database = await connect(location);
  onTestFinished(() => database.close());
  const job = (id, kind = "work") => ({ id, kind, conversation: null, payload: { id }, dueAt: clock.now() });
  return {
    store,
    clock,
    database,
    job,
    add: (id, kind) => database.write([], (tx) => enqueue(tx, job(id, kind))),
    worker: async (work) => outboxOn(await connectTo(location), { work }, clock),
  };
}

test("each committed job runs once among several workers, and other kinds are left", async () => {
  const { add, worker, database, job, store, clock } = await testOutbox();
  const ids = Array.from({ length: 60 }, (_, index) => `job ${index}`).sort();
  for (const id of [...ids, ids[0]]) await add(id);
  await add("foreign", "other");
  const undone = database.write([], (tx) => enqueue(tx, job("undone")).then(() => Promise.reject(new Error("no"))));
  await expect(undone).rejects.toThrow("no");

  const done = [];
  const workers = await Promise.all([1, 2, 3].map(() => worker(async ({ payload }) => void done.push(payload.id))));
  await Promise.all(workers.map((it) => it.drain()));
  expect(done.sort()).toEqual(ids);
  expect(await store.kindsDue(["work", "other"], clock.now() + DAY)).toEqual(["other"]);
});

test("the job of a worker that died is taken up within 30 s, and that worker has no more say", async () => {
  const { add, store, clock } = await testOutbox();
  await add("a");
  async function claimAfter(ms) {
    clock.advance(ms);
    const [kind] = await store.kindsDue(["work"], clock.now());
    return kind ? store.claim(kind, clock.now(), 9) : [];
  }
  const [lost] = await claimAfter(0);
  expect(await claimAfter(15_000)).toEqual([]);
  await store.renew(lost, clock.now());
  expect(await claimAfter(15_000)).toEqual([]);
  expect(await claimAfter(10_000)).toMatchObject([{ id: "a", attempts: 2 }]);

  await store.bury(lost, { error: "late", at: 1 });
  await store.postpone(lost, clock.now() + DAY, { error: "late", at: 1 });
  await store.finish(lost);
  expect(await claimAfter(25_000)).toMatchObject([{ id: "a", attempts: 3 }]);
});

test("a job that runs for minutes stays with its worker, whose outcome counts", async () => {
  const { add, store, clock } = await testOutbox();
  for (const id of ["done", "failing", "refused"]) await add(id);
  const jobs = await store.claim("work", clock.now(), 9);
  for (let elapsed = 0; elapsed < 3 * MINUTE; elapsed += 15_000) {
    clock.advance(15_000);
    await add("done");
    expect(await store.kindsDue(["work"], clock.now())).toEqual([]);
    for (const job of jobs) await store.renew(job, clock.now());
  }
  const [done, failing, refused] = jobs.sort((a, b) => a.id.localeCompare(b.id));
  await store.finish(done);
  await store.postpone(failing, clock.now() + MINUTE, { error: "busy", at: 1 });
  await store.bury(refused, { error: "no", at: 1 });
  await store.renew(refused, clock.now());

  clock.advance(MINUTE);
  expect(await store.claim("work", clock.now(), 9)).toMatchObject([{ id: "failing", attempts: 2 }]);
  expect(await store.dead(9)).toMatchObject([{ id: "refused", attempts: 1, error: "no" }]);
});

test("a failing job can be tried at once, but not while it runs", async () => {
  const { add, store, clock } = await testOutbox();
  await add("a");
  const start = clock.now();
  await store.postpone((await store.claim("work", start, 1))[0], start + DAY, { error: "down", at: start });
  await add("healthy", "other");
  expect(await store.failing(9)).toMatchObject([{ id: "a", error: "down", nextAt: start + DAY }]);

  clock.advance(MINUTE);
  expect([await store.hasten(clock.now(), ["healthy"]), await store.hasten(clock.now())]).toEqual([0, 1]);
  const [running] = await store.claim("work", clock.now(), 1);
  expect(await store.hasten(clock.now())).toBe(0);
  await store.renew(running, clock.now());
  expect([await store.hasten(clock.now()), await store.failing(9)]).toMatchObject([0, [{ nextAt: null }]]);

  await store.bury(running, { error: "gone", at: clock.now() });
  expect(await store.failing(9)).toEqual([]);
  expect(await store.dead(9)).toMatchObject([{ attempts: 2, firstFailedAt: start, lastFailedAt: start + MINUTE }]);
});

test("a job that is being renewed can still be finished, or erased", async () => {
  const { database, job, store, clock } = await testOutbox();
  for (let round = 0; round < 40; round++) {
    await database.write([], (tx) => enqueue(tx, { ...job(`job ${round}`), conversation: "c" }));
    const [running] = await store.claim("work", clock.now(), 1);
    const renewals = [1, 2, 3].map(() => store.renew(running, clock.now()));
    await sleep(round / 4);
    await (round % 2 ? store.finish(running) : database.write([], (tx) => eraseJobs(tx, ["c"])));
    await Promise.all(renewals);
    expect(await store.kindsDue(["work"], clock.now() + DAY)).toEqual([]);
  }
});

test.runIf(onPostgres)("a server whose clock is wrong neither takes a running job nor loses its own", async () => {
  const { add, database } = await testOutbox(fakeClock(Date.now() - MINUTE));
  const store = sqlOutbox(database);
  await add("a");
  const [running] = await store.claim("work", Date.now() - DAY, 9);
  expect(await store.kindsDue(["work"], Date.now() + DAY)).toEqual([]);
  await store.renew(running, Date.now() - DAY);
  expect(await store.claim("work", Date.now() + DAY, 9)).toEqual([]);
});

test("a snapshot puts back the jobs that waited and those that were dead", async () => {
  const { add, database, store, clock } = await testOutbox();
  await add("dead");
  await store.bury((await store.claim("work", clock.now(), 1))[0], { error: "no", at: 1 });
  await add("waiting");
  const restore = await snapshot(database);
  await store.discard("dead");
  await store.finish((await store.claim("work", clock.now(), 1))[0]);
  await add("later");
  expect(await store.dead(9)).toEqual([]);

  await restore();
  expect(await store.claim("work", clock.now(), 9)).toMatchObject([{ id: "waiting", attempts: 1 }]);
  expect(await store.dead(9)).toMatchObject([{ id: "dead", attempts: 1, error: "no" }]);
});

test("a job waits until it is due, keeps any text, and goes with its conversation", async () => {
  const { database, job, worker, clock } = await testOutbox();
  const payload = "nul \0, half \ud83d, now()";
  await database.write([], async (tx) => {
    for (const id of ["kept", "erased"])
      await enqueue(tx, { ...job(id), conversation: id, payload, dueAt: clock.now() + MINUTE });
    await eraseJobs(tx, ["erased"]);
  });
  const done = [];
  const outbox = await worker(async (it) => done.push(it));
  clock.advance(MINUTE - 1);
  await outbox.drain();
  expect(done).toEqual([]);
  clock.advance(1);
  await outbox.drain();
  expect(done).toEqual([{ id: "kept", kind: "work", conversation: "kept", payload, attempts: 1 }]);
});

test("the first jobs of several kinds can be added at once", async () => {
  const { add, store, clock } = await testOutbox();
  await Promise.all([..."aabbcc"].map((kind, index) => add(`job ${index}`, kind)));
  for (const kind of "abc") expect(await store.claim(kind, clock.now(), 9)).toHaveLength(2);
});

test("a commit wakes a server, and jobs that hang hold up no other kind", async () => {
  // With no polling, only the signal can start a job.
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { add, database, clock } = await testOutbox(fakeClock(Date.now() - MINUTE));
  const [hang, ran] = [latch(), latch()];
  const handlers = { slow: () => hang.opened, work: async ({ id }) => ran.open(id) };
  const stop = outboxOn({ database, outbox: sqlOutbox(database) }, handlers, clock).serve(() => {});
  for (const id of "0123456789") await add(id, "slow");
  await add("a");
  expect(await ran.opened).toBe("a");
  hang.open();
  await stop();
});

test("dead jobs are revived by id, or all together", async () => {
  const { add, worker, store, clock } = await testOutbox();
  for (const id of "abc") await add(id);
  await (await worker(() => Promise.reject(new GuichetError("permanent_failure", "no\0way")))).drain();
  expect(await store.dead(1)).toMatchObject([{ attempts: 1, error: "no way" }]);
  expect([await store.revive(clock.now(), []), await store.revive(clock.now(), ["b", "z"])]).toEqual([0, 1]);
  expect(await store.claim("work", clock.now(), 9)).toMatchObject([{ id: "b", attempts: 1 }]);
  expect(await store.revive(clock.now())).toBe(2);
});

test("a job that keeps failing waits between tries, then is given up", async () => {
  const { add, worker, store, clock } = await testOutbox();
  await add("a");
  let tries = 0;
  const outbox = await worker(() => Promise.reject(new Error(`failure ${++tries}`)));
  for (const wait of [0, 4_000, 1_000, 9_000]) {
    clock.advance(wait);
    await outbox.drain();
  }
  expect(tries).toBe(2);
  for (let day = 0; day < 40; day++) {
    clock.advance(DAY);
    await outbox.drain();
  }
  expect(await store.dead(9)).toMatchObject([{ attempts: 32, error: "failure 32" }]);
});
