import { call } from "guichet/testing";
import { expect, test, vi } from "vitest";
import { deskOn } from "../support/desk.ts";
import { testDesk } from "../support/server.ts";
import { DAY, testShop } from "../support/shop.ts";

test("desks that are built on one store keep their own settings and reactions", async () => {
  const { store } = await testShop();
  const seen = [];
  const watcher = { name: "watcher", on: async ({ type }) => void (type === "entry_booked" && seen.push(type)) };
  const strict = await deskOn(store, { config: { refunds: { approve_above: { per_order: 0 } } } });
  const watched = await deskOn(store, { modules: [watcher] });
  const refundOn = async ({ shop }) => (await shop.refund({ customer: "C001", order: "0100", amount: 5 })).status;

  expect([await refundOn(strict), await refundOn(await deskOn(store)), seen]).toEqual([
    "awaiting_approval",
    "refunded",
    [],
  ]);
  expect([await refundOn(watched), seen]).toEqual(["refunded", ["entry_booked"]]);
});

test("a reaction that fails takes its event with it", async () => {
  const failing = {
    name: "failing",
    on: async ({ type }) => type === "entry_booked" && Promise.reject(new Error("down")),
  };
  const { talk, books } = await testDesk({ modules: [failing] });
  const chat = await talk("C001");
  await chat.confirm(await chat.send("Refund", call("process_refund", { order_id: "0100", amount: 5 })));
  expect((await books()).order("0100").refunded).toBe("0.00");
});

test("each round of a periodic job runs on one of two servers, and a failed round does not stop the next", async () => {
  let rounds = 0;
  const run = async () => ++rounds === 1 && Promise.reject(new Error("down"));
  const first = await testDesk({
    isPeriodic: true,
    modules: [{ name: "clock", periodic: { tick: { everyMs: DAY, run } } }],
  });
  const desks = [first.desk, (await first.replica()).desk];
  for (const expected of [1, 2]) {
    // Only a server's own timer stores the coming round.
    await vi.waitFor(
      async () => {
        first.clock.advance(DAY);
        await Promise.all(desks.map(({ outbox }) => outbox.drain()));
        expect(rounds).toBeGreaterThanOrEqual(expected);
      },
      { timeout: 20_000, interval: 1_500 },
    );
    expect(rounds).toBe(expected);
  }
  expect(await first.store.outbox.dead(10)).toEqual([]);
});
