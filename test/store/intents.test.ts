// External actions on each kind of store. Every conversation has a runtime of its own, as on another server.
import { createRuntime, defineAction, defineAgent, memoryStore, refuse } from "guichet";
import { call, say, scriptedModel } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { eraseConversation } from "../../src/modules/privacy/erasure.ts";
import { applyRetention } from "../../src/modules/privacy/retention.ts";
import { latch } from "../support/bank.ts";
import { scratchDatabase } from "../support/database.ts";
import { deskOn } from "../support/desk.ts";
import { billing, crediting, lost, unleased } from "../support/outside.ts";
import { connectTo, DAY, fakeClock, MINUTE } from "../support/shop.ts";

const STORES = {
  async memory() {
    const store = memoryStore({});
    return () => store;
  },
  async sql() {
    const location = await scratchDatabase();
    return () => connectTo(location);
  },
};

describe.each(Object.entries(STORES))("on the %s store", (_kind, open) => {
  async function setUp(traits) {
    const [connect, system, clock, tickets, notes] = [await open(), billing(traits), fakeClock(), [], []];
    const inStore = (name, list, more) =>
      defineAction({
        name,
        description: name,
        input: z.object({ reason: z.string() }),
        standing: true,
        prepare: ({ reason }) => ({ terms: reason, recap: name }),
        commit: (reason) => ({ receipt: `Number ${list.push(reason)}.` }),
        ...more,
      });
    const tools = [system.credit, inStore("note", notes), inStore("get_help", tickets, { does: "handoff" })];

    /** A wait takes real time, unless the server is `hurried`: then its whole bound passes at once. */
    async function server({ hurried = false, without, afterCrash = false, model } = {}) {
      const store = await connect();
      return createRuntime({
        agents: [defineAgent({ name: "a", instructions: "x", tools: tools.filter(({ name }) => name !== without) })],
        store: afterCrash ? unleased(store) : store,
        model,
        clock: { now: clock.now, ...(hurried && { sleep: async () => {} }) },
        onError() {},
      });
    }
    async function asked(user, step, options) {
      const model = scriptedModel([step, say("Anything else?")]);
      const chat = await (await server({ ...options, model })).open({ user });
      const turn = await chat.send("Please");
      return Object.assign(chat, { turn, accept: () => chat.confirm(turn.proposal.id) });
    }

    /** Ann's credit of 10 has reached the other side, and its process will never hear back. */
    async function crashed() {
      const [chat, attempt] = [await asked("ann", crediting(10)), system.holdNext()];
      void chat.accept().catch(() => {});
      await attempt.reached;
      return chat;
    }
    return { system, clock, tickets, notes, server, asked, crashed };
  }

  test.each([
    ["one user", ["ann", "ann", "ann", "ann"]],
    ["users who share a lock", ["ann", "ben", "cat", "dan"]],
  ])("tabs of %s that confirm at once are checked one after the other", async (_who, users) => {
    const { system, asked, server } = await setUp();
    const tabs = [];
    for (const user of users) tabs.push(await asked(user, crediting(60)));
    const turns = await Promise.all(tabs.map((tab) => tab.accept()));
    expect([system.credited, turns.flatMap((turn) => turn.receipts).length]).toEqual([{ 1: 60 }, 1]);
    expect(await (await server()).intents()).toEqual([]);
  });

  test("a race does not skip staff's approval", async () => {
    const { system, asked } = await setUp();
    const tabs = [await asked("ann", crediting(40)), await asked("ann", crediting(40))];
    const turns = await Promise.all(tabs.map((tab) => tab.accept()));
    expect([system.credited, turns.map((turn) => turn.state).sort()]).toEqual([
      { 1: 40 },
      ["awaiting_approval", "open"],
    ]);
  });

  test("a running intent keeps out its user's other actions, but not a hand-off or a stranger", async () => {
    const { system, asked, notes, tickets } = await setUp();
    const [first, attempt] = [await asked("ann", crediting(10)), system.holdNext()];
    const running = first.accept();
    await attempt.reached;

    const elsewhere = await asked("ann", crediting(10, "2"), { hurried: true });
    expect((await elsewhere.accept()).receipts).toEqual([]);
    await asked("ann", call("note", { reason: "In the store" }), { hurried: true });
    await asked("ann", call("get_help", { reason: "Stuck" }), { hurried: true });
    await (await asked("ben", crediting(10, "3"), { hurried: true })).accept();
    expect([system.credited, notes, tickets]).toEqual([{ 3: 10 }, [], ["Stuck"]]);
    attempt.finish();
    await running;
  });

  test.each([
    [true, 1],
    [false, 0],
  ])("an unknown outcome keeps its named locks until a person finds tookEffect: %s", async (tookEffect, receipts) => {
    const { system, asked, server, tickets } = await setUp();
    const [first, staff] = [await asked("ann", crediting(10)), await server()];
    system.answers.push(lost);
    await first.accept();
    const { id } = first.turn.proposal;
    expect([await staff.intents(), tickets]).toMatchObject([
      [{ id, status: "unknown" }],
      [expect.stringContaining(id)],
    ]);

    await (await asked("ben", crediting(20))).accept();
    await (await asked("ann", crediting(30, "2"))).accept();
    expect(system.credited).toEqual({ 2: 30 });

    await staff.settleIntent(id, "sam", { tookEffect });
    await expect(staff.settleIntent(id, "sue", { tookEffect: !tookEffect })).rejects.toMatchObject({
      code: "not_found",
    });
    const told = (await first.transcript()).messages.filter(
      ({ kind, proposal }) => kind === "receipt" && proposal === id,
    );
    await (await asked("ben", crediting(20))).accept();
    expect([system.credited, told.length, await staff.intents()]).toEqual([{ 1: 20, 2: 30 }, receipts, []]);
  });

  test("an approval that an intent keeps out still waits, and can be given later or rejected", async () => {
    const { system, asked, server } = await setUp();
    const [large, larger] = [await asked("ben", crediting(70)), await asked("cat", crediting(80))];
    for (const chat of [large, larger]) await chat.accept();
    const [small, staff] = [await asked("ann", crediting(10)), await server()];
    system.answers.push(lost);
    await small.accept();

    await expect(staff.approve(large.turn.proposal.id, "sam")).rejects.toMatchObject({ code: "conflict" });
    expect((await staff.reject(larger.turn.proposal.id, "sam")).status).toBe("rejected");
    await staff.settleIntent(small.turn.proposal.id, "sam", { tookEffect: false });
    expect([(await staff.approve(large.turn.proposal.id, "sam")).status, system.credited]).toEqual([
      "approved",
      { 1: 70 },
    ]);
  });

  test.each([
    ["goes to a person", {}, {}, 1, ["unknown"]],
    ["is tried again if the other side honours our key", { external: "idempotent" }, {}, 2, []],
    ["goes to a person if its action is gone", { external: "idempotent" }, { without: "credit" }, 1, ["unknown"]],
  ])("an intent that a crash interrupted is listed, and in a sweep %s", async (_fate, traits, change, tries, left) => {
    const { system, server, asked, crashed, clock, tickets } = await setUp(traits);
    const { id } = (await crashed()).turn.proposal;
    await (await asked("ann", crediting(20, "2"), { hurried: true })).accept();
    const restarted = await server({ afterCrash: true, ...change });
    expect([await restarted.sweepIntents(), system.keys]).toEqual([[], [id]]);

    clock.advance(2 * MINUTE);
    expect(await restarted.intents()).toMatchObject([{ id, user: "ann", tool: "credit", status: "interrupted" }]);
    for (const _sweep of [1, 2]) expect((await restarted.sweepIntents()).map(({ status }) => status)).toEqual(left);
    expect([system.keys, tickets.length]).toEqual([Array(tries).fill(id), left.length]);
  });

  test("with no sweep, the next action that an interrupted intent keeps out takes it up", async () => {
    const { system, asked, crashed, clock, tickets } = await setUp();
    await crashed();
    clock.advance(2 * MINUTE);
    await (await asked("ann", crediting(20, "2"), { afterCrash: true })).accept();
    expect([system.credited, tickets.length]).toEqual([{ 2: 20 }, 1]);
  });

  test("a process that only stalled still records its effect, once", async () => {
    const { system, asked, server, clock } = await setUp();
    const [chat, attempt] = [await asked("ann", crediting(10)), system.holdNext()];
    const stalled = chat.accept();
    await attempt.reached;
    clock.advance(2 * MINUTE);
    const other = await server({ afterCrash: true });
    await other.sweepIntents();
    await other.settleIntent(chat.turn.proposal.id, "sam", { tookEffect: true });
    attempt.finish();
    await stalled;
    const effects = (await chat.events()).filter((it) => it.type === "committed" && it.effect.tool === "credit");
    expect([effects.length, await other.intents()]).toEqual([1, []]);
  });

  test("a refusal from the other side is tried once, told as such, and frees the locks", async () => {
    const { system, asked, tickets } = await setUp({ external: "idempotent" });
    system.answers.push(() => refuse("declined", "The bank declined it."));
    const turn = await (await asked("ann", crediting(10))).accept();
    expect([turn, system.keys.length]).toMatchObject([
      { reply: "The bank declined it.", receipts: [], state: "open" },
      1,
    ]);
    await (await asked("ann", crediting(20))).accept();
    expect([system.credited, tickets]).toEqual([{ 1: 20 }, []]);
  });
});

test("retention spares a conversation with an unsettled intent, and erasing it frees the locks", async () => {
  const [system, store] = [billing(), await connectTo(await scratchDatabase())];
  const agents = [defineAgent({ name: "a", instructions: "x", tools: [system.credit] })];
  const model = scriptedModel([crediting(10)]);
  const chat = await createRuntime({ agents, store, model, onError() {} }).open({ user: "ann" });
  system.answers.push(lost);
  await chat.confirm((await chat.send("Please")).proposal.id);

  const desk = await deskOn(store, { config: { retention_days: 8 }, now: () => Date.now() + 9 * DAY });
  await applyRetention(desk);
  expect(await store.intents(["invoice:1"])).toHaveLength(1);
  await eraseConversation(desk, chat.id);
  const grant = { type: "granted", proposal: "next", grant: { by: "user" }, locks: ["invoice:1"], at: 1 };
  await store.append("other", 0, [grant]);
  expect(await store.intents()).toEqual([]);
});

test("a conversation cannot be erased under a running commit, and one that is gone ends its turn", async () => {
  const [system, store, clock] = [billing(), await connectTo(await scratchDatabase()), fakeClock(Date.now())];
  const agents = [defineAgent({ name: "a", instructions: "x", tools: [system.credit] })];
  const model = scriptedModel([crediting(10, "1"), crediting(10, "2")]);
  const runtime = createRuntime({ agents, store, model, clock, onError() {} });
  async function running(user) {
    const [chat, attempt] = [await runtime.open({ user }), system.holdNext()];
    const turn = chat.confirm((await chat.send("Please")).proposal.id);
    await attempt.reached;
    return { erase: async () => eraseConversation(await deskOn(store), chat.id), end: () => attempt.finish() ?? turn };
  }
  const live = await running("ann");
  await expect(live.erase()).rejects.toMatchObject({ code: "busy" });
  await live.end();

  clock.advance(-60 * MINUTE);
  const overdue = await running("ben");
  await overdue.erase();
  await expect(overdue.end()).rejects.toMatchObject({ code: "not_found" });
});

test("a store that was written before intents existed still keeps one process's tabs apart", async () => {
  const [system, model, ready] = [billing(), scriptedModel(), latch()];
  const store = Object.assign(Object.create(memoryStore({})), { intents: undefined });
  // The memory store would turn the grants down itself, so it is not shown their locks.
  const blind = (events) => events.map(({ locks: _locks, ...event }) => event);
  const { transaction } = store;
  store.transaction = (locks, work) =>
    transaction(locks, ({ data, append }) => work({ data, append: (id, at, events) => append(id, at, blind(events)) }));
  const agents = [defineAgent({ name: "a", instructions: "x", tools: [system.credit] })];
  const runtime = createRuntime({ agents, store, model });

  const tabs = [1, 2, 3].map(async () => {
    const chat = await runtime.open({ user: "ann" });
    model.play(crediting(60));
    const { proposal } = await chat.send("Please");
    if (model.requests.length === 3) ready.open();
    await ready.opened;
    return chat.confirm(proposal.id);
  });
  await Promise.all(tabs);
  expect(system.credited).toEqual({ 1: 60 });
});
