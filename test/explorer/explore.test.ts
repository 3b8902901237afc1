import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { agentTool, createRuntime, defineAgent, defineFinding, memoryStore, refuse } from "guichet";
import { explore, formatReport, replay, scriptedModel, testFor } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { balance, defineAction, defineRead, handoff, pay, paySpec, read, testBank } from "../support/bank.ts";
import { node } from "../support/command.ts";
import { scratchFolder } from "../support/database.ts";
import { plant } from "./faults.ts";

function bank(tools = [balance, pay, handoff], more = {}) {
  const teller = defineAgent({ name: "teller", instructions: "", tools });
  return {
    store: testBank().store,
    runtime: (rig) => createRuntime({ agents: [teller], ...rig }),
    users: ["ann"],
    values: { to: ["cat"], amount: [30, 61] },
    invariants: { solvent: ({ after }) => after.balances.ann < 0 && "Ann is overdrawn" },
    ...more,
  };
}

const SEARCH = { walks: 0 };
const payWith = (changes) => defineAction({ ...paySpec, ...changes });
const kinds = ({ moves }) => moves.map((move) => move.do);
const atMost = (payments) => ({ few: ({ after }) => after.payments.length > payments && "too many payments" });

describe("a sound agent", () => {
  test("breaks no rule, under every kind of move, and is left as it was", async () => {
    const feeRises = { name: "The fee rises", run: () => setup.store.transaction([], async ({ data }) => data.fee++) };
    const setup = bank(undefined, { users: ["ann", "ann", null], events: ({ fee }) => (fee === 0 ? [feeRises] : []) });
    const opening = structuredClone(setup.store.data);
    const report = await explore(setup, { walks: 20 });

    expect(report).toMatchObject({ depth: 4, violations: [], search: { inARow: 2 } });
    expect(Object.keys(report.moves).sort().join(" ")).toBe(
      "approve call confirm decline event expire_approvals hand_back probe race reject restart resume take_over type wait",
    );
    expect(Object.keys(report.tools.pay.refusals)).toEqual(
      expect.arrayContaining(["invalid_arguments", "sign_in_required", "too_poor", "with_human"]),
    );
    expect(setup.store.data).toEqual(opening);
  });

  test("is covered as fully with a rate limit, which one branch must not use up for another", async () => {
    const limited = await explore(bank([payWith({ rateLimit: { calls: 1, perMs: 1 } })]), { depth: 2, walks: 0 });
    const free = await explore(bank([pay]), { depth: 2, walks: 0 });
    expect([limited.states, limited.commits]).toEqual([free.states, free.commits]);
  });

  test("runs plans, with a recap for each of their actions", async () => {
    const planner = defineAgent({ name: "planner", instructions: "", tools: [pay, handoff], plans: true });
    const steps = [61, 30].map((amount) => ({ id: `pay${amount}`, tool: "pay", args: { to: "cat", amount } }));
    const runtime = (rig) => createRuntime({ agents: [planner], ...rig });
    const setup = bank(undefined, { runtime, calls: [{ tool: "run_plan", args: { steps } }] });
    expect((await explore(setup, { depth: 2, walks: 0 })).search.inARow).toBe(2);
    expect((await explore(setup, { depth: 3, walks: 20 })).violations).toEqual([]);
  });

  test("has as many states as can be counted by hand", async () => {
    const setup = bank([payWith({ input: z.object({}), prepare: () => ({ terms: { cost: 1 }, recap: "Pay €1." }) })]);
    // The start, a restart, the recap, and the payment.
    expect(await explore(setup, { depth: 2, walks: 0 })).toMatchObject({ states: 4, commits: 1 });
  });

  test("gives the same report for the same seed, and other walks for another", async () => {
    const run = (seed) => explore(bank(), { depth: 2, walks: 5, seed });
    const first = await run(7);
    expect(await run(7)).toEqual(first);
    expect((await run(8)).moves).not.toEqual(first.moves);
  });

  test("is not said to be covered further than it was", async () => {
    const report = await explore(bank([pay, handoff], { tools: ["pay"] }), {
      depth: 6,
      walks: 0,
      budget: 30,
    });
    expect(report.depth).toBeLessThan(4);
    expect(formatReport(report)).toMatch(/stopped short of 6[\s\S]*Not played: get_help/);
  });
});

describe("a faulty agent", () => {
  test("is caught when `prepare` changes the records", async () => {
    const prepare = (input, context) => {
      context.data.fee++;
      return paySpec.prepare(input, context);
    };
    const { violations } = await explore(bank([payWith({ prepare })]), { ...SEARCH, bail: true });
    expect(violations.map((it) => [it.rule, kinds(it)])).toEqual([["consent", ["call"]]]);
  });

  test("is caught leaking a record whose id only another user's result showed", async () => {
    const accounts = [
      { id: "a1", owner: "ann", pin: "1111" },
      { id: "a2", owner: "ben", pin: "2222" },
    ];
    const mine = read("mine", (_input, { user }) => accounts.filter(({ owner }) => owner === user));
    const input = z.object({ account_id: z.string() });
    const show = read("show", ({ account_id }) => accounts.find(({ id }) => id === account_id) ?? null, { input });
    const setup = bank([mine, show], { users: ["ann", "ben"], secrets: { ben: ["2222"] } });

    const { violations } = await explore(setup, SEARCH);
    expect(violations).toMatchObject([
      { rule: "identity", moves: [{ chat: 0, replies: [[{ tool: "show", args: { account_id: "a2" } }]] }] },
    ]);
  });

  test("is caught when two users are promised the same thing", async () => {
    const lastTicket = defineAction({
      name: "book",
      description: "Book the last seat.",
      input: z.object({}),
      prepare: (_input, { data, user }) =>
        data.tickets.includes(user) ? refuse("taken", "It is taken.") : { terms: null, recap: "The last seat." },
      commit: (_terms, { data, user }) => ({ receipt: `Seat ${data.tickets.push(user)}.` }),
    });
    const invariants = { "one seat": ({ after }) => void expect(after.tickets.length).toBeLessThan(2) };
    const { violations } = await explore(bank([lastTicket], { users: ["ann", "ben"], invariants }), SEARCH);
    expect(violations.map(kinds)).toEqual([["call", "call", "confirm", "confirm"]]);
  });

  test("is caught behind a sub-agent and a gate", async () => {
    const known = defineFinding("known_payee");
    const findPayee = defineRead({
      name: "find_payee",
      description: "Look a payee up.",
      input: z.object({ to: z.string() }),
      run: ({ to }, { found }) => found(known, to, true) ?? null,
    });
    const gated = payWith({ requires: [{ finding: known, about: ({ input }) => input.to }] });
    const clerk = defineAgent({ name: "clerk", instructions: "", tools: [gated] });
    const tools = [findPayee, agentTool(clerk, { description: "Ask the clerk.", input: z.object({}) })];
    const { violations } = await explore(bank(tools, { invariants: atMost(0) }), SEARCH);

    const called = violations[0].moves.flatMap(({ replies = [] }) => replies.flat().map(({ tool }) => tool));
    expect([violations.length, called]).toEqual([1, ["find_payee", "clerk", "pay"]]);
  });

  test("is caught by the user's own books", async () => {
    const commit = ({ to, cost }, context) => paySpec.commit({ to, cost: Math.min(cost, 60) }, context);
    const books = { opening: 100, keep: (left, { commits }) => commits.reduce((rest, it) => rest - it.total, left) };
    const invariants = { agree: (step, left) => books.keep(left, step) !== step.after.balances.ann && "they differ" };
    const { violations } = await explore(bank([payWith({ commit })], { books, invariants }), SEARCH);
    expect(violations.map(kinds)).toEqual([["call", "confirm", "approve"]]);
  });

  test("is caught by a walk beyond the search's depth, and the story is shrunk", async () => {
    const setup = bank(undefined, { values: { to: ["cat"], amount: [5] }, invariants: atMost(2) });
    expect((await explore(setup, SEARCH)).violations).toEqual([]);

    const [violation] = (await explore(setup, { bail: true })).violations;
    expect(violation.moves.length).toBeLessThanOrEqual(6);
    expect(violation.moves.flatMap(({ replies = [] }) => replies.flat())).toHaveLength(3);
    expect(await replay(setup, violation.moves)).toEqual([violation]);
  });

  test("leaves a test that fails until the fault is mended", async () => {
    const folder = scratchFolder();
    plant([], folder);
    const writeSetup = (mended) =>
      writeFileSync(
        join(folder, "setup.mjs"),
        `import { createRuntime, defineAction, defineAgent, memoryStore } from "guichet";
        import { z } from "./node_modules/guichet/node_modules/zod/index.js";
        const ring = defineAction({
          name: "ring", description: "", input: z.object({}),
          prepare: () => ({ terms: null, recap: "Ring." }),
          commit: (_terms, { data }) => ({ receipt: \`\${(data.rings += ${mended ? 1 : 2})}\` }),
        });
        export const setup = {
          store: memoryStore({ rings: 0 }),
          runtime: (rig) => createRuntime({ agents: [defineAgent({ name: "bell", instructions: "", tools: [ring] })], ...rig }),
          users: ["ann"],
          invariants: { "one at a time": ({ before, after }) => after.rings > before.rings + 1 && "it rang twice" },
        };`,
      );
    writeSetup(false);
    const [violation] = (await explore((await import(join(folder, "setup.mjs"))).setup, SEARCH)).violations;
    writeFileSync(join(folder, "saved.mjs"), testFor(violation, "./setup.mjs"));

    const run = () => node(["saved.mjs"], { cwd: folder });
    expect(await run()).toMatchObject({ code: 1, stdout: expect.stringContaining("it rang twice") });
    writeSetup(true);
    expect((await run()).code).toBe(0);
  });
});

describe("a setup that would prove nothing is refused", () => {
  const teller = defineAgent({ name: "teller", instructions: "", tools: [pay] });
  const built = (changes) => ({ runtime: (rig) => createRuntime({ agents: [teller], ...rig, ...changes }) });
  const withModel = defineAgent({ name: "teller", instructions: "", tools: [pay], model: scriptedModel() });

  test.each([
    ["another store", built({ store: memoryStore({}) }), /rig's store/],
    ["another clock", built({ clock: {} }), /clock/],
    ["another model", built({ model: scriptedModel() }), /rig's model/],
    ["an agent's own model", built({ agents: [withModel] }), /model of its own/],
    ["no user", { users: [] }, /one user/],
    ["a mistyped tool", { tools: ["py"] }, /"py"/],
    ["records that cannot be copied", { observe: () => ({ query() {} }) }, /plain data/],
  ])("%s", async (_name, changes, cause) => {
    await expect(explore(bank(undefined, changes))).rejects.toThrow(cause);
  });

  test("a depth that is no whole number, or a story about nobody", async () => {
    await expect(explore(bank(), { depth: 1.5 })).rejects.toThrow(/depth/);
    await expect(replay(bank(), [{ do: "type", chat: 1, text: "yes" }])).rejects.toThrow(/moves\.0\.chat/);
  });
});

test("examples/explore.ts finds the bug that takes two renewals", async () => {
  const { code, stdout } = await node(["--import", "tsx", "examples/explore.ts"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/✗ six weeks at most: .* 49 days\n[\s\S]* 4\. ann presses Confirm.*\n.*\n\n1 of/);
});
