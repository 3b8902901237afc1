// One user id in two tenants, with a tool that only owners have.
import * as guichet from "guichet";
import * as testing from "guichet/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { scratchFolder } from "../support/database.ts";
import { plant } from "./faults.ts";

const OWNER = { user: "staff", context: { tenant: "acme", role: "owner" } };
const VIEWER = { user: "staff", context: { tenant: "zenith", role: "viewer" } };

function billing({ tenantOf = (context) => context.tenant, external = false, hooks = [] } = {}, library = guichet) {
  const { defineAction, defineRead } = library.toolsFor();
  const about = { description: "A tool.", input: z.object({}) };
  const invoice = defineRead({ ...about, name: "invoice", run: (_, { context }) => `invoice-${tenantOf(context)}` });
  const addSeat = defineAction({
    ...about,
    name: "add_seat",
    external,
    when: ({ role }) => role === "owner",
    prepare: (_, { context }) => ({ terms: tenantOf(context), recap: "Add a seat.", approval: "costly" }),
    commit: (tenant, { data }) => ({ receipt: `You have ${++data.seats[tenant]} seats.` }),
  });
  const instructions = ({ tenant }) => `You work for ${tenant}.`;
  const agents = [library.defineAgent({ name: "billing", instructions, tools: [invoice, addSeat] })];
  const approvals = { selfApproval: false, requireReason: true };
  return {
    store: library.memoryStore({ seats: { acme: 1, zenith: 1 } }),
    runtime: (rig) => library.createRuntime({ agents, approvals, hooks, ...rig }),
    users: [OWNER, { ...VIEWER, secrets: ["invoice-zenith"] }],
    secrets: { staff: ["invoice-acme"] },
    invariants: {
      tenant: ({ before, after, commits }) =>
        commits.some(({ context: { tenant } }) => after.seats[tenant] === before.seats[tenant]) && "another's seat",
    },
  };
}

const found = ({ violations }) => violations.map(({ rule, problem }) => `${rule}: ${problem}`);

test("a sound agent breaks no rule, with strict approvals and hooks that change or refuse text", async () => {
  const hooks = [
    {
      message: (text) => (["yes", "no"].includes(text) ? guichet.refuse("short", "Use the buttons.") : `> ${text}`),
      reply: (text) => text.toUpperCase(),
    },
  ];
  const report = await testing.explore(billing({ hooks }), { depth: 3, walks: 3 });
  expect(found(report)).toEqual([]);
  expect(Object.keys(report.moves)).toEqual(expect.arrayContaining(["approve", "reject", "type"]));
  expect(report.tools.add_seat.commits).toBeGreaterThan(0);
  expect(Object.keys(report.tools.add_seat.refusals)).toContain("unknown_tool");
});

test("one id in two tenants is not two tabs, so the first gets another to race", async () => {
  const callers = [];
  const invariants = { noted: ({ calls }) => void callers.push(...calls) };
  const inThirdChat = { do: "call", chat: 2, replies: [[{ tool: "add_seat", args: {} }]] };
  expect(await testing.replay({ ...billing({ external: true }), invariants }, [inThirdChat])).toEqual([]);
  expect(callers).toMatchObject([OWNER]);
});

test("tools that ignore the tenant are caught, in a story that names it", async () => {
  const setup = billing({ tenantOf: () => "zenith" });
  const leak = await testing.explore(setup, { depth: 2, walks: 0 });
  expect(found(leak)).toContainEqual(expect.stringMatching(/^identity: .*acme.* a secret of staff .*zenith/));

  const { violations } = await testing.explore({ ...setup, tools: ["add_seat"] }, { depth: 2, walks: 0 });
  expect(violations.map(({ rule }) => rule)).toEqual(["tenant"]);
  for (const step of violations[0].story) expect(step).toContain('"tenant":"acme"');
});

test.each([
  ["offers", "agent.offered.filter(isLeft)", "agent.offered", /^role: add_seat was offered .*viewer/],
  ["runs", "[...agent.tools.values()].filter(isLeft)", "[...agent.tools.values()]", /^role: add_seat ran .*viewer/],
])("a runtime that %s a tool whose `when` says no is caught", async (_fault, guard, replacement, problem) => {
  const dist = plant([["runtime/tools/in-context", guard, replacement]], scratchFolder());
  const { explore } = await import(`${dist}/testing/index.js`);
  const setup = billing({}, await import(`${dist}/runtime/index.js`));
  const report = await explore(setup, { depth: 2, walks: 1 });
  expect(found(report)).toEqual([expect.stringMatching(problem)]);
});
