// An agent with an external action, explored on copies of the build that each lack one of the runtime's guards.
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { ROOT } from "../support/command.ts";
import { scratchFolder } from "../support/database.ts";
import { plant } from "./faults.ts";

/** Ann has 100 to be credited. The other system is a part of `data`, which the explorer can put back. */
async function exploreWith(edits, { depth = 4, walks = 0, users = ["ann"], declines = false, ...changes } = {}) {
  const dist = edits.length > 0 ? plant(edits, scratchFolder()) : `${ROOT}dist`;
  const { createRuntime, defineAgent, memoryStore, refuse, toolsFor } = await import(`${dist}/runtime/index.js`);
  const { explore, replay } = await import(`${dist}/testing/index.js`);
  const { defineAction } = toolsFor();
  const credit = defineAction({
    name: "credit",
    description: "Credit the balance.",
    input: z.object({ amount: z.int() }),
    external: true,
    prepare({ amount }, { data }) {
      if (amount !== 60 && amount !== 100) return refuse("odd", "Ask for 60 or 100.");
      if (amount > data.left) return refuse("spent", "Too little is left.");
      return {
        terms: amount,
        recap: `Credit ${amount}.`,
        approval: amount > 60 ? "large" : undefined,
        locks: ["balance"],
      };
    },
    async commit(amount, { data, key }) {
      await Promise.resolve();
      if (declines) return data.keys.push("declined") && refuse("declined", "The bank declined it.");
      if (!data.keys.includes(key)) data.left -= amount;
      if (!data.keys.includes(key)) data.keys.push(key);
      return { receipt: "Credited." };
    },
    ...changes,
  });
  const getHelp = defineAction({
    name: "get_help",
    description: "Fetch a person.",
    input: z.object({ reason: z.string() }),
    standing: true,
    does: "handoff",
    prepare: () => ({ terms: null, recap: "" }),
    commit: () => ({ receipt: "A person is on the way." }),
  });
  const agents = [defineAgent({ name: "billing", instructions: "", tools: [credit, getHelp] })];
  const setup = {
    store: memoryStore({ left: 100, keys: [] }),
    runtime: (rig) => createRuntime({ agents, ...rig }),
    users,
    tools: ["credit"],
    values: { amount: [60, 100] },
    invariants: { solvent: ({ after }) => after.left < 0 && `${100 - after.left} was credited` },
  };
  const report = await explore(setup, { depth, walks });
  return { ...report, replay: (moves) => replay(setup, moves) };
}

const storiesOf = ({ violations }) =>
  Object.fromEntries(violations.map(({ rule, moves }) => [rule, moves.map((move) => move.do).join(" ")]));

test.each([true, "idempotent"])("a sound agent whose action is external (%s) breaks no rule", async (external) => {
  const { violations, moves } = await exploreWith([], { external, walks: 20, users: ["ann", "ben"] });
  expect(violations).toEqual([]);
  const played = ["race", "crash", "sweep", "restart", ...(external === true ? ["settle"] : [])];
  expect(Object.keys(moves)).toEqual(expect.arrayContaining(played));
});

test("a commit that refuses, and notes that in the records, is no commit and breaks no rule", async () => {
  const { violations, tools } = await exploreWith([], { external: "idempotent", declines: true, depth: 3 });
  expect([violations, tools.credit.commits]).toEqual([[], 0]);
});

describe("a runtime is caught", () => {
  test("when an intent holds no locks, though the setup gives its user one conversation", async () => {
    const report = await exploreWith([["runtime/intents/locks", 'proposal.does === "handoff"', "true"]]);
    expect(storiesOf(report)).toEqual({ locks: expect.any(String), solvent: expect.any(String) });
    const { moves } = report.violations.find(({ rule }) => rule === "solvent");
    expect(moves.map((move) => move.do)).toEqual(["call", "call", "race"]);
    expect((await report.replay(moves)).map(({ rule }) => rule)).toContain("solvent");
  });

  test.each([
    ["an unknown outcome frees its named locks", "locks", ["intents/locks", "proposal.locks.includes(lock)", "false"]],
    ["an interrupted action is run again", "once", ["intents/run", 'origin === "interrupted" &&', "false &&"]],
    ["a sweep does nothing", "no dead end", ["intents/recovery", 'status === "interrupted" ||', ""]],
    ["no person hears of an unknown outcome", "no dead end", ["intents/recovery", "!proposal || !mainAgent", "true"]],
    [
      "a request cannot end once its action is switched off",
      "no dead end",
      ["tools/close", "actionOf(scope, proposal) ??", "actionOf(scope, proposal).kind &&"],
    ],
  ])("when %s", async (_fault, rule, [file, ...edit]) => {
    expect(Object.keys(storiesOf(await exploreWith([[`runtime/${file}`, ...edit]])))).toContain(rule);
  });
});

describe("an agent is caught", () => {
  test("when two users share something that it does not lock", async () => {
    const prepare = (_input, { data }) => ({ terms: data.left >= 60 ? 60 : 0, recap: "Credit." });
    const report = await exploreWith([], { prepare, users: ["ann", "ben"] });
    expect(storiesOf(report)).toEqual({ solvent: "call call race" });
  });

  test("when it is called idempotent, and does not honour its key", async () => {
    function commit(amount, { data }) {
      data.left -= amount;
      return { receipt: "Credited." };
    }
    const report = await exploreWith([], { external: "idempotent", commit, depth: 2 });
    expect(storiesOf(report).solvent).toMatch(/^call crash /);
  });
});
