// A newcomer's mistakes that would otherwise pass unseen, or end in an error that names no cause.
import { createRuntime, defineAgent, defineRead, memoryStore } from "guichet";
import { say } from "guichet/testing";
import { expect, test } from "vitest";
import { balance, defineAction, paying, paySpec, testBank } from "../support/bank.ts";

test.each(["aproval", "apporval", "needsApproval"])("an offer that says %s commits nothing", async (key) => {
  const prepare = () => ({ terms: { to: "cat", cost: 70 }, recap: "Pay?", [key]: "large" });
  const bank = testBank({ tools: [defineAction({ ...paySpec, standing: true, prepare })] });
  await (await bank.talk()).ask("Pay", paying(70), say("Sorry."));
  expect([bank.payments(), bank.errors.map(({ message }) => message)]).toEqual([[], [expect.stringContaining(key)]]);
});

test("another copy of the package can refuse in a hook, and its tools are turned down", async () => {
  const other = await import("../../src/runtime/tools/tool.ts?another-copy");
  const bank = testBank({ hooks: [{ before: () => other.refuse("no", "No.") }] });
  const chat = await bank.talk();
  await chat.ask("Pay", paying(5), say("Sorry."));
  expect(await chat.outcomes()).toEqual(["no"]);

  const foreign = { ...Object.fromEntries(Object.entries(balance)), name: "foreign", [other.HANDLERS]: {} };
  expect(() => bank.runtime.register(foreign)).toThrow(/same package/);
});

const agents = [defineAgent({ name: "a", instructions: "", tools: [] })];

test.each([
  [/must be a list/, () => defineAgent({ name: "a", instructions: "", tools: { balance } })],
  [
    /made by defineRead/,
    () => defineAgent({ name: "a", instructions: "", tools: [{ inputSchema: {}, execute() {} }] }),
  ],
  [/weather needs an input/, () => defineRead({ name: "weather", description: "", inputSchema: {}, run: () => 1 })],
  [/await it/, () => createRuntime({ agents, store: Promise.resolve(memoryStore()) })],
  [/selfApprove/, () => createRuntime({ agents, approvals: { selfApprove: false } })],
])("a definition is refused with %s", (cause, define) => {
  expect(define).toThrow(cause);
});
