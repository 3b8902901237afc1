import { createHash } from "node:crypto";
import { agentTool, createRuntime, defineAgent, defineFinding, refuse, toolsFor } from "guichet";
import { toolbox } from "guichet/mcp";
import { call, say, scriptedModel } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { balance, defineAction, paying, paySpec, read, testBank } from "../support/bank.ts";

const OWNER = { tenant: "acme", role: "owner" };
const VIEWER = { tenant: "acme", role: "viewer" };
const isOwner = ({ role }) => role === "owner";
const ownersPay = defineAction({ ...paySpec, when: isOwner });

async function ask(bank, chat, ...steps) {
  bank.model.play(...steps);
  const from = (await chat.events()).length;
  const turn = await chat.send("Hello");
  const calls = (await chat.events(from)).filter(({ type }) => type === "called");
  return { ...turn, outcomes: calls.map(({ outcome }) => outcome.code ?? outcome.output ?? outcome.status) };
}

describe("a conversation's context", () => {
  test("reaches gates, hooks and every handler, in another process too, and none of them can change it", async () => {
    const seen = {};
    const noting =
      (name, handler = () => {}) =>
      (...args) => {
        const { context } = args.at(-1);
        seen[name] = { ...context };
        context.tenant = "changed";
        return handler(...args);
      };
    const known = defineFinding("known");
    const look = read(
      "look",
      noting("read", (_, { found }) => found(known, "acme", true)),
    );
    const pay = defineAction({
      ...paySpec,
      requires: [{ finding: known, about: noting("gate", () => "acme") }],
      ...Object.fromEntries(
        ["prepare", "hold", "release", "commit"].map((name) => [name, noting(name, paySpec[name])]),
      ),
    });
    const bank = testBank({ tools: [look, pay], hooks: [{ before: noting("hook"), message: noting("message") }] });
    const given = { ...OWNER };
    const chat = await bank.runtime.open({ user: "ann", context: given });
    given.tenant = "changed later";

    const { proposal } = await ask(bank, chat, call("look"), paying(70));
    await bank.restart().conversation(chat.id).confirm(proposal.id);
    expect(await bank.restart().approvals()).toMatchObject([{ context: OWNER }]);
    await bank.restart().approve(proposal.id, "sam");
    expect(await bank.runtime.approval(proposal.id)).toMatchObject({ context: OWNER });
    await chat.send("Menu", { playedBy: noting("guide", ({ say }) => say("Hi.")) });

    const names = ["read", "gate", "prepare", "hold", "release", "commit", "hook", "message", "guide"];
    expect(seen).toEqual(Object.fromEntries(names.map((name) => [name, OWNER])));
    expect([bank.payments().length, (await chat.transcript()).context]).toEqual([1, OWNER]);
  });

  test("is never shown to the model, which cannot set it", async () => {
    const bank = testBank({ tools: [read("tenant", (_, { context }) => context.tenant.length)] });
    const chat = await bank.runtime.open({ user: "ann", context: { tenant: "secret-tenant" } });
    const { outcomes } = await ask(bank, chat, call("tenant", { context: OWNER }), call("tenant"), say("Hi."));
    expect(outcomes).toEqual(["invalid_arguments", 13]);
    expect(JSON.stringify(bank.model.requests)).not.toContain("secret-tenant");
  });

  test("keeps cached reads and rate limits of one user id apart", async () => {
    const tenant = read("tenant", (_, { context }) => context.tenant, {
      cacheMs: 1000,
      rateLimit: { calls: 1, perMs: 1000 },
    });
    const bank = testBank({ tools: [tenant] });
    for (const name of ["acme", "globex"]) {
      const chat = await bank.runtime.open({ user: "1", context: { tenant: name } });
      expect((await ask(bank, chat, call("tenant"), say("Hi."))).outcomes).toEqual([name]);
    }
  });

  test("must be JSON of a bounded size that the instructions can use", async () => {
    const agent = defineAgent({ name: "a", instructions: ({ tenant }) => tenant.toUpperCase(), tools: [] });
    const runtime = createRuntime({ agents: [agent] });
    await expect(runtime.open({ context: { tenant: "a", db: new Map() } })).rejects.toThrow(/JSON.*"db"/);
    await expect(runtime.open({ context: { tenant: "a".repeat(8000) } })).rejects.toMatchObject({ code: "too_large" });
    await expect(runtime.open()).rejects.toThrow(/instructions of a/);
  });

  test("may be missing from an earlier conversation, which then still gets an answer and its staff's decision", async () => {
    const bank = testBank();
    const chat = await bank.talk();
    const { proposal } = await chat.ask("Pay", paying(70));
    const agent = defineAgent({
      name: "teller",
      instructions: ({ tenant }) => tenant,
      tools: [...bank.teller.tools.values()],
    });
    const later = bank.restart({ agents: [agent] });
    await later.conversation(chat.id).confirm(proposal.id);
    await later.approve(proposal.id, "sam");
    expect(await later.conversation(chat.id).send("Hello")).toMatchObject({ state: "with_human" });
    expect([bank.payments().length, bank.tickets().length, bank.errors.length]).toEqual([1, 1, 1]);
  });

  test("needs no store", async () => {
    const { defineRead } = toolsFor({ needsData: false });
    const role = defineRead({
      name: "role",
      description: "",
      input: z.object({}),
      run: (_, { context }) => context.role,
    });
    const agent = defineAgent({ name: "a", instructions: "", tools: [role] });
    const work = (run) => run.as("ann").caller(agent)(role, {});
    const runtime = createRuntime({ agents: [agent] });
    expect(await runtime.coordinate({ key: "k", context: OWNER }, work)).toMatchObject({ output: "owner" });
    // Another tenant must not be given that result.
    await expect(runtime.coordinate({ key: "k", context: VIEWER }, work)).rejects.toMatchObject({ code: "key_reused" });
  });
});

describe("what an agent is and has in a context", () => {
  test("the instructions and the offer follow it, and a tool that is not on offer cannot run by any path", async () => {
    const audit = read("audit_log", () => "entries", { when: isOwner, category: "audits" });
    const helper = defineAgent({ name: "helper", instructions: ({ role }) => `Help the ${role}.`, tools: [ownersPay] });
    const agent = defineAgent({
      name: "billing",
      instructions: ({ role }) => `Serve the ${role}.`,
      tools: [balance, ownersPay, agentTool(helper, { description: "Help.", input: z.object({}) })],
      discoverable: [audit],
      plans: true,
    });
    const bank = testBank({ others: [agent], limits: { steps: 20 } });
    const viewer = await bank.runtime.open({ user: "ann", context: VIEWER, agent });
    const plan = call("run_plan", { steps: [{ id: "a", tool: "pay", args: { to: "cat", amount: 1 } }] });
    const finding = [call("find_tools", { query: "audit log" }), call("use_tool", { name: "audit_log", args: {} })];
    const { outcomes } = await ask(
      bank,
      viewer,
      paying(1),
      plan,
      ...finding,
      call("helper"),
      paying(1),
      say("No."),
      say("No."),
    );
    expect(outcomes.slice(0, 5)).toEqual(["unknown_tool", "bad_plan", [], "unknown_tool", "unknown_tool"]);
    const told = bank.model.requests.map(({ prompt, tools }) => [prompt[0].content, tools.includes("pay")]);
    expect(new Set(told.map(String))).toEqual(new Set(["Serve the viewer.,false", "Help the viewer.,false"]));

    const owner = await bank.runtime.open({ user: "ann", context: OWNER, agent });
    const turn = await ask(bank, owner, ...finding, paying(1));
    expect(turn.outcomes).toMatchObject([[{ name: "audit_log" }], "entries", "awaiting_confirmation"]);
    await owner.confirm(turn.proposal.id);
    expect(bank.payments()).toHaveLength(1);
  });

  test.each([
    ["throws", ({ missing }) => missing.role],
    ["answers later", async () => true],
  ])("a `when` that %s means no", async (_what, when) => {
    const bank = testBank({ tools: [defineAction({ ...paySpec, when })] });
    const chat = await bank.runtime.open({ user: "ann", context: OWNER });
    expect((await ask(bank, chat, paying(1), say("No."))).outcomes).toEqual(["unknown_tool"]);
  });

  test("an action that is taken off the offer while staff decide commits nothing, and gives its hold back", async () => {
    let isOn = true;
    const bank = testBank({ tools: [defineAction({ ...paySpec, when: () => isOn })] });
    const chat = await bank.talk();
    const { proposal } = await chat.ask("Pay", paying(70));
    await chat.confirm(proposal.id);
    isOn = false;
    expect(await bank.runtime.approve(proposal.id, "sam")).toMatchObject({ status: "void" });
    expect([bank.payments(), bank.store.data.holds]).toEqual([[], {}]);
  });

  test("another framework's loop gets the same offer", async () => {
    const bank = testBank({ tools: [balance, ownersPay] });
    const boxFor = (context) => toolbox(bank.runtime, { user: "ann", context, confirm: () => true });
    expect(boxFor(VIEWER).tools.map(({ name }) => name)).toEqual(["balance"]);
    for (const context of [VIEWER, OWNER]) await boxFor(context).call("pay", { to: context.role, amount: 1 });
    expect(bank.payments()).toEqual([["ann", "owner", 1]]);
  });
});

describe("opening with a key", () => {
  test("gives one conversation for each user, context and key, even to two processes at once", async () => {
    const bank = testBank();
    const asked = { user: "ann", context: OWNER, key: "k" };
    const reordered = { ...asked, context: { role: "owner", tenant: "acme" } };
    const [one, same] = await Promise.all([bank.runtime.open(asked), bank.restart().open(reordered)]);
    expect([same.id, await one.events()]).toMatchObject([one.id, [{ type: "opened" }]]);
    const others = [{ user: "ben" }, { user: null }, { context: VIEWER }, { key: "other" }];
    const ids = await Promise.all(others.map(async (change) => (await bank.runtime.open({ ...asked, ...change })).id));
    expect(new Set([one.id, ...ids]).size).toBe(5);
  });

  test("keeps a guest out once someone has signed in there", async () => {
    const { runtime } = testBank();
    await (await runtime.open({ key: "k" })).signIn("ann");
    await expect(runtime.open({ key: "k" })).rejects.toMatchObject({ code: "other_user" });
  });

  test("a run's key leads to the journal that earlier releases stored for it", async () => {
    const id = await testBank().runtime.coordinate({ key: "clé \ud83d" }, async (run) => run.id);
    expect(id).toBe(`run_${createHash("sha256").update(JSON.stringify("clé \ud83d")).digest("hex").slice(0, 24)}`);
  });
});

describe("registering while running", () => {
  test("a tool is offered from the next turn of an open conversation, behind the same hooks and consent", async () => {
    const hooks = [{ before: ({ input }) => (input.amount === 13 ? refuse("unlucky", "No.") : undefined) }];
    const bank = testBank({ tools: [balance], hooks });
    const chat = await bank.runtime.open({ user: "ann", context: OWNER });
    expect((await ask(bank, chat, paying(1), say("No."))).outcomes).toEqual(["unknown_tool"]);

    bank.runtime.register(ownersPay);
    const turn = await ask(bank, chat, paying(13), paying(1));
    expect([turn.outcomes, bank.payments()]).toEqual([["unlucky", "awaiting_confirmation"], []]);
    await chat.confirm(turn.proposal.id);
    expect(bank.payments()).toHaveLength(1);

    // The agent is still known by its first definition, and the tool's `when` holds.
    const viewer = await bank.runtime.open({ user: "ann", context: VIEWER, agent: bank.teller });
    expect((await ask(bank, viewer, paying(1), say("No."))).outcomes).toEqual(["unknown_tool"]);
  });

  test("an agent comes with its sub-agents, and can gain tools of its own", async () => {
    const bank = testBank({ tools: [] });
    const payer = defineAgent({ name: "payer", instructions: "", tools: [ownersPay] });
    const late = defineAgent({
      name: "late",
      instructions: "",
      tools: [agentTool(payer, { description: "", input: z.object({}) })],
    });
    await expect(bank.runtime.open({ agent: late })).rejects.toThrow(/late/);
    bank.runtime.register(late);
    bank.runtime.register(balance, { agent: late });

    const chat = await bank.runtime.open({ user: "ann", context: OWNER, agent: late });
    await chat.confirm((await ask(bank, chat, call("balance"), call("payer"), paying(1))).proposal.id);
    expect(bank.payments()).toHaveLength(1);
    expect(bank.runtime.agents.map(({ tools }) => [...tools.keys()])).toEqual([[], ["payer", "balance"]]);
    expect(() => bank.runtime.register(balance, { agent: payer })).toThrow(/payer is another agent's tool/);
  });

  test("what would be refused at the start is refused later, and changes nothing", () => {
    const plain = toolsFor({ needsData: false }).defineRead;
    const named = (name) => plain({ name, description: "", input: z.object({}), run: () => 1 });
    const agent = defineAgent({
      name: "a",
      instructions: "",
      tools: [named("shown")],
      discoverable: [named("hidden")],
    });
    const runtime = createRuntime({ agents: [agent], model: scriptedModel() });
    const twin = defineAgent({ name: "a", instructions: "Another.", tools: [] });
    const refused = [
      ...["shown", "hidden", "use_tool"].map(named),
      balance,
      twin,
      agentTool(twin, { description: "", input: z.object({}) }),
      defineAgent({ name: "needy", instructions: "", tools: [balance] }),
    ];
    for (const item of refused)
      expect(() => runtime.register(item), item.name).toThrow(expect.objectContaining({ code: "bad_definition" }));
    expect(runtime.agents).toEqual([agent]);
  });
});
