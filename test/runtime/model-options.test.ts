import { agentTool, defineAgent, defineFinding } from "guichet";
import { call, say, scriptedModel } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { balance, pay, paying, read, testBank } from "../support/bank.ts";

const task = { description: "A task.", input: z.object({}) };
const DOWN = { failure: { status: 401 } };

test("each agent's calls carry its own settings, to the fallback too", async () => {
  const sent = [];
  const watched = (model) => ({
    ...model,
    doGenerate(options) {
      sent.push([options.temperature, options.providerOptions]);
      return model.doGenerate(options);
    },
  });
  const providerOptions = { test: { effort: "low" } };
  const exact = defineAgent({
    name: "exact",
    instructions: "",
    tools: [],
    settings: { temperature: 0, providerOptions },
  });
  const bank = testBank({
    tools: [agentTool(exact, task)],
    model: watched(scriptedModel([call("exact"), DOWN])),
    fallback: watched(scriptedModel([say("One."), say("Two.")])),
  });
  await (await bank.talk()).send("Hello");
  expect(sent).toEqual([
    [undefined, undefined],
    [0, providerOptions],
    [0, providerOptions],
    [undefined, undefined],
  ]);
});

test("a sub-agent that reaches its own step limit stops, and its caller goes on", async () => {
  const looper = defineAgent({ name: "looper", instructions: "", tools: [balance], steps: 2 });
  const bank = testBank({ tools: [agentTool(looper, task)] });
  const chat = await bank.talk();
  const turn = await chat.ask("Hello", call("looper"), call("balance"), call("balance"), say("It gave up."));
  expect([turn.state, JSON.stringify(bank.model.requests.at(-1).prompt)]).toEqual([
    "open",
    expect.stringContaining("step_limit"),
  ]);
  bank.model.assertDone();
  expect(() => defineAgent({ name: "none", instructions: "", tools: [], steps: 0 })).toThrow(/steps of none/);
});

describe("structured output", () => {
  const output = z.object({
    cents: z.int(),
    day: z.iso.date().transform((day) => new Date(day)),
    urgent: z.boolean().default(false),
  });
  const answer = call("give_answer", { cents: 5, day: "2026-01-05" });

  async function delegate(...steps) {
    const bank = testBank();
    bank.model.play(...steps);
    let work = {};
    await bank.runtime.coordinate({}, async (run) => {
      run.as("ann").grant(pay, { scope: null, covers: () => true });
      work = await run.delegate(bank.teller, "Sort this", { output });
    });
    bank.model.assertDone();
    return { work, bank };
  }

  test("comes parsed, after the agent's own calls, words and a misfit that it was told to mend", async () => {
    const { work, bank } = await delegate(paying(5), say("Five."), call("give_answer", { cents: "5" }), answer);
    expect(work).toMatchObject({ ended: "answered", output: { cents: 5, day: new Date("2026-01-05"), urgent: false } });
    expect(work.outcomes[1].outcome.message).toMatch(/cents.*day/);
    expect([bank.payments().length, bank.model.requests[2].mustCall]).toEqual([1, true]);
  });

  test("is given by an agent whose gate is about its calls' arguments", async () => {
    const known = defineFinding("known");
    const look = read("look", (_, { found }) => found(known, "7", true));
    const gated = defineAgent({
      name: "gated",
      instructions: "",
      tools: [],
      requires: [{ finding: known, about: ({ input }) => input.id }],
    });
    const bank = testBank({ tools: [look], others: [gated] });
    bank.model.play(answer);
    const cents = await bank.runtime.coordinate({}, async (run) => {
      await run.as("ann").caller(bank.teller)(look, {});
      return (await run.delegate(gated, { id: "7" }, { output })).output.cents;
    });
    expect(cents).toBe(5);
  });

  test("is undefined when the model only talks", async () => {
    const { work } = await delegate(say("Five."), say('{"cents":5,"day":"2026-01-05"}'));
    expect([work.ended, work.output, work.answer]).toEqual(["no_call", undefined, undefined]);
  });

  test("reaches the model that started the sub-agent, which cannot give one itself", async () => {
    const sorter = defineAgent({ name: "sorter", instructions: "", tools: [] });
    const bank = testBank({ tools: [agentTool(sorter, { ...task, output })] });
    const chat = await bank.talk();
    await chat.ask("Hello", call("sorter"), answer, answer, say("Hi."));
    const outcomes = (await chat.events()).filter(({ thread, type }) => type === "called" && thread === "main");
    expect(outcomes.map(({ outcome }) => outcome.code ?? outcome.output.output.cents)).toEqual([5, "unknown_tool"]);
    expect(() => agentTool(sorter, { ...task, output: z.string() })).toThrow(/output of sorter must be an object/);
  });
});

test.each([
  [{ name: "pay", to: "cat", amount: 1 }, /to, amount: .* inside args/],
  [{ name: "pay", arguments: { to: "cat", amount: 1 } }, /arguments: .* inside args/],
  [{ args: {} }, /^name: /],
  [{ name: "pay", args: '{"to":"cat"}' }, /^args: .* object/],
  [{ name: "pay", args: { to: "cat" } }, /^amount: /],
])("use_tool with %j says what to mend", async (args, advice) => {
  const agent = defineAgent({ name: "finder", instructions: "", tools: [], discoverable: [pay] });
  const bank = testBank({ others: [agent] });
  const chat = await bank.runtime.open({ user: "ann", agent });
  bank.model.play(call("use_tool", args), say("Sorry."));
  await chat.send("Pay");
  const { outcome } = (await chat.events()).find(({ type }) => type === "called");
  expect(outcome).toMatchObject({ code: "invalid_arguments", message: expect.stringMatching(advice) });
});
