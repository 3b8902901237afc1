import { setImmediate as nextPass } from "node:timers/promises";
import { expect, test } from "vitest";
import { Admission } from "../../src/server/admission.ts";

/** A server on a clock of its own, on which starting eight requests takes 80 ms: 100 requests a second. */
function slowServer(options = {}) {
  let time = 0;
  const admission = new Admission({
    now: () => time,
    async firstRead() {
      time += 80;
    },
    isDatabaseBehind: () => false,
    ...options,
  });
  async function request(address = "192.0.2.1") {
    const since = time;
    const refusal = await admission.enter(address).catch((error) => error.code);
    return { since, refusal, waitedMs: time - since };
  }
  return { request, now: () => time, pause: (ms) => (time += ms) };
}

test("past its capacity it refuses the excess, and what it accepts waits briefly", async () => {
  const { request, now } = slowServer();
  const requests = [];
  while (now() < 10_000) {
    while (requests.length <= (now() * 300) / 1000) requests.push(request());
    await nextPass();
  }
  const all = await Promise.all(requests);
  const accepted = all.filter(({ refusal }) => !refusal);
  expect(new Set(all.map(({ refusal }) => refusal))).toEqual(new Set([undefined, "busy"]));
  expect(accepted.length).toBeGreaterThan(990);
  expect(Math.max(...accepted.map(({ waitedMs }) => waitedMs))).toBeLessThan(1_000);
});

test("a burst of a hundred is served whole, unless the server has just been overloaded", async () => {
  const { request, pause } = slowServer();
  const refusedOf = async (length) =>
    (await Promise.all(Array.from({ length }, () => request()))).filter(({ refusal }) => refusal).length;
  expect(await refusedOf(100)).toBe(0);
  expect(await refusedOf(500)).toBeGreaterThan(400);
  expect(await refusedOf(100)).toBeGreaterThan(0);
  pause(6_000);
  expect(await refusedOf(100)).toBe(0);
});

test("a read that hangs holds up only the requests that started with it", async () => {
  const reads = [new Promise(() => {})];
  const { request } = slowServer({ firstRead: async () => reads.pop() });
  void request();
  await nextPass();
  await nextPass();
  expect([reads, (await request()).refusal]).toEqual([[], undefined]);
});

test("nothing starts while the database is behind, and a long queue is then refused", async () => {
  let isBehind = true;
  const { request, pause } = slowServer({ isDatabaseBehind: () => isBehind });
  const requests = Array.from({ length: 101 }, () => request());
  pause(500);
  expect(await Promise.race(requests)).toMatchObject({ refusal: "busy" });
  await Promise.all(requests);
  isBehind = false;
  expect((await request()).refusal).toBeUndefined();
});

test("an address that floods the server is refused, and another's request is not", async () => {
  const { request } = slowServer();
  const flood = Array.from({ length: 1_000 }, () => request());
  expect((await request("192.0.2.2")).refusal).toBeUndefined();
  expect((await Promise.all(flood)).filter(({ refusal }) => refusal).length).toBeGreaterThan(900);
});
