import { createRuntime, defineAgent, memoryStore, refuse } from "guichet";
import { call, say } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { balance, defineAction, handoff, latch, pay, paying, paySpec, testBank } from "../support/bank.ts";
import { billing, crediting, lost, unleased } from "../support/outside.ts";
import { DAY } from "../support/shop.ts";

async function confirmed(bank, step, user) {
  const chat = await bank.talk(user);
  const { id } = (await chat.ask("Please", step)).proposal;
  return { chat, id, turn: await chat.confirm(id) };
}

describe("a commit that returns a refusal", () => {
  test("rolls back what it wrote in the store", async () => {
    const commit = (terms, context) => paySpec.commit(terms, context) && refuse("frozen", "The account is frozen.");
    const bank = testBank({ tools: [defineAction({ ...paySpec, commit })] });
    const { turn } = await confirmed(bank, paying(30));
    expect([turn.reply, turn.receipts, bank.payments(), bank.errors]).toEqual(["The account is frozen.", [], [], []]);
  });

  test("voids an approval, and the user is told why", async () => {
    const system = billing();
    const bank = testBank({ tools: [system.credit] });
    const { chat, id } = await confirmed(bank, crediting(70));
    system.answers.push(() => refuse("declined", "The bank declined it."));
    expect((await bank.runtime.approve(id, "sam")).status).toBe("void");
    expect((await chat.transcript()).messages.at(-1).text).toContain("The bank declined it.");
  });

  test("proves nothing about an earlier attempt whose reply was lost", async () => {
    const system = billing({ external: "idempotent" });
    const bank = testBank({ tools: [system.credit, handoff] });
    system.answers.push(lost, () => refuse("declined", "The bank declined it."));
    await confirmed(bank, crediting(10));
    expect([system.keys.length, await bank.runtime.intents()]).toMatchObject([2, [{ status: "unknown" }]]);
  });
});

test("a hold that returns a refusal sends nothing to staff", async () => {
  const bank = testBank({ tools: [defineAction({ ...paySpec, hold: () => refuse("frozen", "It is frozen.") })] });
  const { turn } = await confirmed(bank, paying(70));
  expect([turn.state, await bank.runtime.approvals()]).toEqual(["open", []]);
});

test("a commit that returns no receipt is no success", async () => {
  const commit = (terms, context) => paySpec.commit(terms, context) && { error: "declined" };
  const bank = testBank({ tools: [defineAction({ ...paySpec, commit })] });
  const { turn } = await confirmed(bank, paying(30));
  expect([turn.receipts, bank.payments(), bank.errors.length]).toEqual([[], [], 1]);
});

test("an external effect whose output JSON cannot hold is done, and is not tried again", async () => {
  const system = billing({ external: "idempotent" });
  system.answers.push(() => ({ receipt: "Credited.", output: { id: 1n } }));
  const { turn } = await confirmed(testBank({ tools: [system.credit] }), crediting(10));
  expect([turn.receipts.length, system.keys.length]).toEqual([1, 1]);
});

test("an approval whose outcome is unknown goes to a person at once", async () => {
  const system = billing();
  const bank = testBank({ tools: [system.credit, handoff] });
  const { id } = await confirmed(bank, crediting(70));
  system.answers.push(lost);
  expect([(await bank.runtime.approve(id, "sam")).status, bank.tickets().length]).toEqual(["unknown", 1]);
});

test.each([
  [1, "done"],
  [3, "unknown"],
])(
  "an effect whose outcome the store turns down %i time(s) is told as %s, and never as failed",
  async (failures, status) => {
    const [system, store] = [billing({ standing: true }), memoryStore({})];
    let left = failures;
    const append = (id, position, events) =>
      events.some(({ type }) => type === "committed") && left-- > 0 ? lost() : store.append(id, position, events);
    const chat = await testBank({ tools: [system.credit], store: unleased(store, { append }) }).talk();
    await chat.ask("Please", crediting(10), say("Anything else?"));
    expect([await chat.outcomes(), system.credited]).toEqual([[status], { 1: 10 }]);
  },
);

test("a hand-off that fails after an unknown outcome is tried again by a sweep", async () => {
  const system = billing();
  let isDown = true;
  const hooks = [{ before: ({ tool }) => (tool === "get_help" && isDown ? lost() : undefined) }];
  const bank = testBank({ tools: [system.credit, handoff], hooks });
  system.answers.push(lost);
  await confirmed(bank, crediting(10));
  isDown = false;
  for (const _sweep of [1, 2]) await bank.runtime.sweepIntents();
  expect(bank.tickets()).toHaveLength(1);
});

test("a run that an intent kept out can be made again with its key", async () => {
  const system = billing();
  const bank = testBank({ tools: [system.credit] });
  system.answers.push(lost);
  const { id } = await confirmed(bank, crediting(10));
  const credit = () =>
    bank.runtime.coordinate({ key: "k" }, async (run) => {
      run.as("ben").grant(system.credit, { scope: null, covers: () => true });
      return (await run.caller(bank.teller)(system.credit, { invoice: "1", amount: 20 })).status;
    });
  expect(await credit()).toBe("refused");
  await bank.runtime.settleIntent(id, "sam", { tookEffect: false });
  expect([await credit(), await credit(), system.credited]).toEqual(["done", "done", { 1: 20 }]);
});

test("a plan goes on once a sweep has settled its step", async () => {
  const system = billing({ external: "idempotent" });
  const bank = testBank({ tools: [system.credit] });
  const chat = await bank.talk();
  const steps = ["1", "2"].map((invoice) => ({ id: `s${invoice}`, tool: "credit", args: { invoice, amount: 5 } }));
  const { proposal } = await chat.send("Both", { playedBy: (turn) => turn.plan({ steps }) });
  const attempt = system.holdNext();
  void chat.confirm(proposal.id);
  await attempt.reached;
  bank.clock.advance(DAY);
  await bank.restart({ store: unleased(bank.store) }).sweepIntents();
  expect([system.credited, (await chat.transcript()).state]).toEqual([{ 1: 5 }, "awaiting_confirmation"]);
});

test("after-hooks get the parsed input of an external action", async () => {
  const input = z.object({ invoice: z.string().transform((id) => id.toUpperCase()), amount: z.int().default(5) });
  const seen = [];
  const hooks = [{ after: ({ stage, input }) => void seen.push([stage, input]) }];
  await confirmed(testBank({ tools: [billing({ input }).credit], hooks }), call("credit", { invoice: "a" }));
  expect(seen).toEqual(["propose", "commit"].map((stage) => [stage, { invoice: "A", amount: 5 }]));
});

test("what an external commit writes to data survives other users' transactions", async () => {
  const [reached, finish] = [latch(), latch()];
  async function commit({ amount }, { data, user }) {
    const { balances, payments } = data;
    reached.open();
    await finish.opened;
    balances[user] -= amount;
    payments.push([user, "outside", amount]);
    return { receipt: "Credited." };
  }
  const bank = testBank({ tools: [billing({ commit }).credit, pay] });
  const running = confirmed(bank, crediting(10), "ann");
  await reached.opened;
  await confirmed(bank, paying(20), "ben");
  finish.open();
  await running;
  expect([bank.store.data.balances, bank.payments().length]).toEqual([{ ann: 90, ben: 30 }, 2]);
});

describe("a request that waits for staff", () => {
  const teller = (spec) => defineAgent({ name: "teller", instructions: "", tools: [balance, handoff], ...spec });
  const ENDINGS = {
    void: (runtime, id) => runtime.approve(id, "sam"),
    rejected: (runtime, id) => runtime.reject(id, "sam"),
    async expired(runtime, id, clock) {
      clock.advance(7 * DAY);
      await runtime.expireApprovals();
      return runtime.approve(id, "sam");
    },
  };

  describe.each([
    ["switched off", teller({ retired: [pay] }), 0],
    ["removed", teller(), 1],
    ["removed with its agent", teller({ name: "clerk" }), 1],
  ])("and whose action is %s", (_change, agent, holdsLeft) => {
    test.each(Object.entries(ENDINGS))("can still end as %s", async (status, end) => {
      const bank = testBank();
      const { chat, id } = await confirmed(bank, paying(70));
      expect((await end(bank.restart({ agents: [agent] }), id, bank.clock)).status).toBe(status);
      const { state, messages } = await chat.transcript();
      expect([state, messages.at(-1).text]).toEqual(["open", expect.stringContaining("Pay €70")]);
      expect([bank.payments(), Object.keys(bank.store.data.holds).length]).toEqual([[], holdsLeft]);
    });
  });

  test("and cannot be ended does not keep the others from expiring", async () => {
    const release = (context) => (context.user === "ann" ? lost() : paySpec.release(context));
    const bank = testBank({ tools: [defineAction({ ...paySpec, release })] });
    await bank.change((data) => Object.assign(data.balances, { ann: 500, ben: 500 }));
    const [, { id }] = [await confirmed(bank, paying(70), "ann"), await confirmed(bank, paying(70), "ben")];
    bank.clock.advance(7 * DAY);
    expect([await bank.runtime.expireApprovals(), bank.errors.length]).toMatchObject([[{ id }], 1]);
  });
});

test("a recap whose action is removed is refused, and the conversation goes on", async () => {
  const bank = testBank();
  const chat = await bank.talk();
  const { id } = (await chat.ask("Pay", paying(30))).proposal;
  const agents = [defineAgent({ name: "teller", instructions: "", tools: [balance] })];
  const turn = await bank.restart({ agents }).conversation(chat.id).confirm(id);
  expect([turn, bank.payments(), bank.errors]).toMatchObject([{ state: "open", receipts: [] }, [], []]);
});

describe("what could only fail in front of a user fails when it is defined", () => {
  const handoffWith = (input) => () => defineAction({ ...paySpec, standing: true, does: "handoff", input });

  test.each([
    ["has no reason", z.object({ why: z.string().optional() })],
    ["needs more than a reason", z.object({ reason: z.string(), team: z.string() })],
    ["takes only some reasons", z.object({ reason: z.enum(["billing", "other"]) })],
    ["takes only a pattern", z.object({ reason: z.string().regex(/^[a-z_]+$/) })],
  ])("a hand-off that %s", (_fault, input) => {
    expect(handoffWith(input)).toThrow(/reason/);
  });

  test("but not a hand-off whose reason is optional, or short", async () => {
    const input = z.object({ reason: z.string().max(20).nullish(), team: z.string().optional() });
    const short = defineAction({
      name: "get_help",
      description: "",
      input,
      standing: true,
      does: "handoff",
      prepare: ({ reason }) => ({ terms: reason, recap: "" }),
      commit: (reason, { data }) => ({ receipt: `${data.tickets.push(reason)}` }),
    });
    const bank = testBank({ tools: [short] });
    await (await bank.talk()).ask("Hello", { stop: "refusal" });
    expect(bank.tickets()).toHaveLength(1);
  });

  test("tools that work on data, on a runtime with none", () => {
    const agents = [defineAgent({ name: "teller", instructions: "", tools: [balance] })];
    for (const store of [undefined, memoryStore()])
      expect(() => createRuntime({ agents, store })).toThrow(/balance.*store/);
    expect(() => createRuntime({ agents, store: memoryStore({}) })).not.toThrow();
  });
});
