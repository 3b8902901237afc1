import { defineAgent, definePlan, refuse } from "guichet";
import { call } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { defineAction, latch, pay, paySpec, read, testBank } from "../support/bank.ts";

const bills = [
  { to: "gas", amount: 10, isDue: true },
  { to: "rent", amount: 70, isDue: true },
  { to: "gym", amount: 5, isDue: false },
];
const list = read("list", () => ({ bills, none: [], zero: 0, total: "85.00" }));
const echo = read("echo", ({ value }) => (value === "rent" ? refuse("private", "No.") : value), {
  input: z.object({ value: z.unknown() }),
});
const statuses = ({ steps }) =>
  Object.fromEntries(Object.entries(steps).map(([id, step]) => [id, step.code ?? step.status]));

function run(plan, { tools = [], ...options } = {}) {
  const bank = testBank({ tools: [list, echo, ...tools], ...options });
  return bank.runtime.coordinate({}, (it) => it.as("ann").plan(bank.teller, JSON.parse(JSON.stringify(plan))));
}

describe("a step for each item", () => {
  test("runs the items side by side, and gives their outputs in the list's order", async () => {
    const last = latch();
    const slow = read("slow", async ({ n }) => (n === 5 ? last.open() : await last.opened) ?? n * 2, {
      input: z.object({ n: z.int() }),
    });
    const plan = definePlan((step) => {
      const { bills, none } = step("list", list, {});
      const doubled = step.each(bills, (bill) => step("double", slow, { n: bill.amount }));
      const nothing = step.each(none, (value) => step("nothing", echo, { value }));
      return { all: step("all", echo, { value: doubled }), first: doubled[0], nothing, count: bills.length };
    });
    expect(await run(plan, { tools: [slow] })).toMatchObject({
      status: "completed",
      output: { all: [20, 140, 10], first: 20, nothing: [], count: 3 },
    });
  });

  test.each([
    [false, "failed", { name: "private", "name.0": "completed", "name.2": "completed", all: "skipped" }, undefined],
    [true, "completed", { name: "completed", "name.1": "private", all: "completed" }, ["gas", "gym"]],
  ])("with skipFailed %s, an item that fails leaves the plan %s", async (skipFailed, status, steps, output) => {
    const report = await run(
      definePlan((step) => {
        const names = step.each(step("list", list, {}).bills, ({ to }) => step("name", echo, { value: to }), {
          skipFailed,
        });
        return step("all", echo, { value: names });
      }),
    );
    expect([report.status, statuses(report), report.output]).toEqual([status, expect.objectContaining(steps), output]);
  });

  test("fails on what is no list, and on more items than a list may have", async () => {
    const each = (id, path, after) => ({ id, tool: "echo", each: { $ref: path }, args: { value: 1 }, after });
    const steps = [
      { id: "list", tool: "list" },
      each("text", "list.total"),
      each("one", "list.none"),
      each("two", "list.bills", ["one"]),
    ];
    const report = await run({ steps }, { limits: { planItems: 2 } });
    expect(statuses(report)).toMatchObject({ text: "bad_reference", one: "completed", two: "too_many_items" });
  });

  test("an item that looks like a reference stays data", async () => {
    const sly = read("sly", () => [{ $ref: "list.total" }]);
    const plan = definePlan((step) => {
      step("list", list, {});
      return step.each(step("sly", sly, {}), (value) => step("echo", echo, { value }));
    });
    expect((await run(plan, { tools: [sly] })).output).toEqual([{ $ref: "list.total" }]);
  });

  test("a model's plan of actions gets a recap for each, and goes on through restarts and staff with nothing repeated", async () => {
    const item = (field) => ({ $ref: `$item.${field}` });
    const steps = [
      { id: "list", tool: "list" },
      {
        id: "pay",
        tool: "pay",
        each: { $ref: "list.bills" },
        when: item("isDue"),
        args: { to: item("to"), amount: item("amount") },
      },
      { id: "end", tool: "echo", args: { value: { $ref: "pay.length" } } },
    ];
    const agent = defineAgent({ name: "planner", instructions: "", tools: [list, echo, pay], plans: true });
    const bank = testBank({ others: [agent] });
    const { id } = await bank.runtime.open({ user: "ann", agent });
    const chat = () => bank.restart().conversation(id);
    bank.model.play(call("run_plan", { steps }));

    const first = await chat().send("Pay what is due");
    const second = await chat().confirm(first.proposal.id);
    expect(await chat().confirm(second.proposal.id)).toMatchObject({ state: "awaiting_approval" });
    expect(bank.payments()).toHaveLength(1);
    await bank.restart().approve(second.proposal.id, "sam");

    const calls = (await chat().events()).filter(({ type }) => type === "called");
    expect(bank.payments()).toEqual([
      ["ann", "gas", 10],
      ["ann", "rent", 70],
    ]);
    expect(calls.map(({ tool }) => tool)).toEqual(["list", "pay", "run_plan", "pay", "echo"]);
    expect([calls[2].outcome.output.steps.pay.status, calls[4].outcome.output]).toEqual(["waiting", 2]);
  });

  test("a coordinator's grant covers one item, and its effects can be picked by action", async () => {
    const numbered = defineAction({
      ...paySpec,
      commit: (terms, told) => ({ ...paySpec.commit(terms, told), output: terms.to }),
    });
    const bank = testBank({ tools: [numbered] });
    const plan = definePlan((step) => step.each(["gas", "gym"], (to) => step("pay", numbered, { to, amount: 1 })));
    const [report, own, others] = await bank.runtime.coordinate({}, async (it) => {
      it.as("ann").grant(numbered, { scope: null, covers: () => true });
      return [await it.plan(bank.teller, plan), it.effects(numbered), it.effects({ name: "other" })];
    });
    expect(statuses(report)).toEqual({ pay: "not_granted", "pay.0": "completed", "pay.1": "not_granted" });
    expect([own.map(({ output }) => output), others]).toEqual([["gas"], []]);
  });
});

test("a condition skips its step and what hangs on it, without failing the plan", async () => {
  const plan = definePlan((step) => {
    const { bills, none, zero, absent } = step("list", list, {});
    const conditions = {
      some: { when: bills },
      none: { when: none },
      zero: { when: zero },
      absent: { when: absent },
      unless: { unless: bills[0].isDue },
      more: { when: [bills[1].amount, ">", bills[0].amount] },
      missing: { when: [absent, "==", "late"] },
      unordered: { when: [absent, "<", 1] },
      less: { when: [bills.length, "<", 3] },
      same: { when: [bills[0].to, "==", "gas"], unless: [zero, "!=", 0] },
    };
    for (const [id, condition] of Object.entries(conditions)) step(id, echo, { value: 1 }, condition);
    step("later", echo, { value: 1 }, { after: ["none"] });
  });
  const report = await run(plan);
  const ran = Object.keys(report.steps).filter((id) => report.steps[id].status !== "skipped");
  expect([report.status, ran]).toEqual(["completed", ["list", "some", "more", "same"]]);
});

test("a condition that orders text fails its step", async () => {
  const plan = definePlan(
    (step) => void step("a", echo, { value: 1 }, { when: [step("list", list, {}).total, ">", 9] }),
  );
  expect(statuses(await run(plan)).a).toBe("bad_reference");
});

test.each([
  [{ args: { value: { $ref: "$item" } } }, /a needs \$item/],
  [{ each: { $ref: "$item" } }, /a needs \$item/],
  [{ each: "list.bills" }, /each must be a list/],
  [{ when: "list.zero" }, /a condition must be/],
  [{ unless: [1, "~", 2] }, /a condition must be/],
  [{ when: { $ref: "a.value" } }, /cycle/],
])("a step with %j is refused", async (clause, cause) => {
  await expect(run({ steps: [{ id: "a", tool: "echo", args: { value: 1 }, ...clause }] })).rejects.toThrow(cause);
});

test.each([
  ["tests a length", (step, { bills }) => bills.length && step("a", echo, { value: bills.length })],
  ["tests for no length", (step, { bills }) => !bills.length || void step("a", echo, { value: 1 })],
  ["loops over a reference", (_step, { bills }) => [...bills]],
  [
    "makes two steps for an item",
    (step, { bills }) => step.each(bills, () => step("b", echo, { value: step("a", list, {}) })),
  ],
  ["returns part of an item's step", (step, { bills }) => step.each(bills, () => step("a", list, {}).total)],
])("code that %s is stopped as it writes the plan", (_what, write) => {
  expect(() => definePlan((step) => write(step, step("list", list, {})))).toThrow(
    expect.objectContaining({ code: "bad_plan" }),
  );
});

test("a field that is named length can be used like any other", () => {
  const plan = definePlan((step) => void step("a", echo, { value: step("box", list, {}).length.value }));
  expect(plan.steps[1].args).toEqual({ value: { $ref: "box.length.value" } });
});

test("an item whose outcome is unknown is never just left out", async () => {
  const shaky = defineAction({ ...paySpec, external: true, commit: () => Promise.reject(new Error("lost")) });
  const bank = testBank({ tools: [shaky] });
  const plan = definePlan((step) =>
    step.each(["gas"], (to) => step("pay", shaky, { to, amount: 1 }), { skipFailed: true }),
  );
  const report = await bank.runtime.coordinate({}, (it) => {
    it.as("ann").grant(shaky, { scope: null, covers: () => true });
    return it.plan(bank.teller, plan);
  });
  expect([report.status, statuses(report).pay]).toEqual(["failed", "unknown"]);
});

test("a confirmation whose client has gone leaves the plan going, and the model's note of its end is bounded", async () => {
  const big = read("big", () => "x".repeat(20_000));
  const bank = testBank({ tools: [pay, big] });
  const chat = await bank.talk();
  const plan = definePlan((step) => {
    step("big", big, {});
    step.each([70, 5], (amount) => step("pay", pay, { to: "cat", amount }));
  });
  const first = await chat.send("Pay", { playedBy: async (turn) => void (await turn.plan(plan)) });
  const second = await chat.confirm(first.proposal.id, { signal: AbortSignal.abort() });
  await chat.confirm(second.proposal.id);
  await bank.runtime.approve(first.proposal.id, "sam");
  expect(bank.payments()).toHaveLength(2);
  expect((await chat.events()).find(({ type }) => type === "noted").text.length).toBeLessThan(9000);
});
