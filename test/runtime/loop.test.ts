import { call, say, scriptedModel, together } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { balance, defineAction, handoff, latch, never, paying, paySpec, read, testBank } from "../support/bank.ts";

const times = (count, step) => Array(count).fill(step);
const down = (status, more) => ({ failure: { status, ...more } });

describe.each([
  ["plain", undefined],
  ["streamed", () => {}],
])("a %s turn", (_name, onProgress) => {
  async function turnWith(steps, options = {}) {
    const bank = testBank(options);
    bank.model.play(...steps);
    const turn = await (await bank.talk()).send("Hello", { onProgress });
    bank.model.assertDone();
    return { ...turn, bank };
  }

  test.each([
    ["made an amount up and called nothing", [say("It costs €7.")], true],
    ["wrote a call as text", [call("balance"), say('{"name": "pay", "arguments": {}}')], true],
    ["wrote a tool's name above its arguments", [call("balance"), say('pay\n{"amount": 5}')], true],
    ["made an amount up after a look", [call("balance"), say("It costs €7.")], false],
  ])("a model that %s is then asked for a call, or not", async (_what, steps, demand) => {
    const { bank, reply } = await turnWith([...steps, call("balance"), say("Anything else?")]);
    expect(bank.model.requests.map(({ mustCall }) => mustCall).slice(steps.length)).toEqual([demand, false]);
    expect(reply).toBe("Anything else?");
  });

  test("runs no call of a reply that was cut short, and tries again", async () => {
    const { proposal } = await turnWith([{ ...paying(9), stop: "length" }, paying(50)]);
    expect(proposal.total).toBe("50.00");
  });

  test("goes by the content, not the finish reason", async () => {
    expect((await turnWith([{ ...paying(9), stop: "stop" }])).proposal.total).toBe("9.00");
    expect((await turnWith([{ text: "Hello!", stop: "calls" }])).reply).toBe("Hello!");
  });

  test("resumes a paused reply", async () => {
    const { reply, bank } = await turnWith([{ text: "Looking.", stop: "pause" }, say("Here it is.")]);
    expect([reply, bank.model.requests[1].prompt.at(-1).role]).toEqual(["Here it is.", "assistant"]);
  });

  test("accepts empty arguments, and answers broken ones", async () => {
    const steps = [
      call("balance", ""),
      call("pay", '{"to":"cat","amount":9'),
      call("no such tool"),
      say("You have €100."),
    ];
    expect((await turnWith(steps)).reply).toBe("You have €100.");
  });

  test("gives calls with missing or repeated ids their own", async () => {
    const withId = (id) => ({ tool: "balance", args: {}, id });
    const { bank } = await turnWith([
      { calls: ["", "x", "x"].map(withId) },
      { calls: ["x", "a:b"].map(withId) },
      say("Hi."),
    ]);
    const ids = bank.model.requests[2].prompt
      .filter(({ role }) => role === "tool")
      .flatMap(({ content }) => content.map((it) => it.toolCallId));
    expect(new Set(ids.filter((id) => /^\w+$/.test(id))).size).toBe(5);
  });

  test.each([
    ["the step limit", times(8, call("balance")), {}],
    ["the token limit", [call("balance")], { turnTokens: 10 }],
    ["a refusal", [{ stop: "refusal" }], {}],
    ["a reply cut short twice", times(2, { ...paying(9), stop: "length" }), {}],
    ["an ending that we do not know", times(2, { ...paying(9), stop: "unknown" }), {}],
    ["a model that is down", times(3, down(500)), {}],
    ["a model that hangs", times(3, never), { modelMs: 10 }],
  ])("opens one ticket on %s", async (_cause, steps, limits) => {
    const { reply, state, proposal, bank } = await turnWith(steps, { limits });
    expect([state, proposal, bank.tickets().length]).toEqual(["with_human", null, 1]);
    expect(reply).not.toMatch(/^$|scripted|Error/);
  });

  test.each([
    ["empty", say("")],
    ["only reasoning", say("<think>They want money.</think>")],
    ["false", say("Your refund has been processed.")],
  ])("tells the model once of a reply that is %s, then answers from code", async (_flaw, step) => {
    expect((await turnWith([step, say("How can I help?")])).reply).toBe("How can I help?");
    const { messages, state } = await turnWith([step, step]);
    expect([messages.map(({ by }) => by), state]).toEqual([["code"], "open"]);
  });
});

test("the time limit ends a turn", async () => {
  const bank = testBank({ tools: [read("slow", () => bank.clock.advance(90_000)), handoff] });
  expect((await (await bank.talk()).ask("Hello", call("slow"))).state).toBe("with_human");
  bank.model.assertDone();
});

test("with no way to hand off, the user still gets an answer", async () => {
  const turn = await (await testBank({ tools: [balance] }).talk()).ask("Hello", { stop: "refusal" });
  expect([turn.state, turn.reply.length > 0]).toEqual(["open", true]);
});

test("an effect is still reported when the model then fails", async () => {
  const bank = testBank({ tools: [defineAction({ ...paySpec, standing: true })] });
  const turn = await (await bank.talk()).ask("Pay", paying(5), down(400));
  expect([turn.receipts.length, bank.payments().length]).toEqual([1, 1]);
});

test("an abort gives every call a result, and the next turn goes on", async () => {
  const stop = new AbortController();
  const bank = testBank({ tools: [read("slow", () => stop.abort() ?? never()), defineAction(paySpec)] });
  const chat = await bank.talk();
  bank.model.play(together(call("slow"), paying(5)));
  expect(await chat.send("Hello", { signal: stop.signal })).toMatchObject({ state: "open", proposal: null });
  expect(await chat.outcomes()).toEqual(["aborted", "not_started"]);
  await chat.ask("Again", say("Hello."));
  bank.model.assertDone();
});

test("an abort reaches the model", async () => {
  const [bank, stop] = [testBank(), new AbortController()];
  bank.model.play(() => stop.abort() ?? never());
  await (await bank.talk()).send("Hello", { signal: stop.signal });
  expect([bank.model.requests.map(({ signal }) => signal.aborted), bank.tickets()]).toEqual([[true], []]);
});

test("a crash between a reply's calls leaves a history that providers accept", async () => {
  const reached = latch();
  const bank = testBank({
    tools: [defineAction({ ...paySpec, standing: true }), read("slow", () => reached.open() ?? never())],
  });
  const chat = await bank.talk();
  void chat.ask("Pay", together(paying(5), call("slow")));
  await reached.opened;
  const store = Object.assign(Object.create(bank.store), { exclusive: (_id, work) => work() });
  bank.model.play(say("Hello."));
  await bank.restart({ store }).conversation(chat.id).send("Still there?");
  bank.model.assertDone();
  expect(JSON.stringify(bank.model.requests[1].prompt)).toContain("Paid €5");
});

test("a message that is empty or too long is refused, and not stored", async () => {
  const chat = await testBank().talk();
  await expect(chat.send(" ")).rejects.toMatchObject({ code: "bad_input" });
  await expect(chat.send("a".repeat(8001))).rejects.toMatchObject({ code: "too_large" });
  expect((await chat.transcript()).messages).toEqual([]);
});

describe("retries", () => {
  async function waitedAfter(...steps) {
    const bank = testBank();
    const before = bank.clock.now();
    const turn = await (await bank.talk()).ask("Hello", ...steps, say("Hello."));
    return { answered: turn.reply === "Hello.", waited: bank.clock.now() - before };
  }

  test("wait as long as retry-after says", async () => {
    expect(await waitedAfter(down(429, { headers: { "retry-after": "7" } }))).toEqual({ answered: true, waited: 7000 });
    expect(await waitedAfter(down(503, { headers: { "retry-after": "Mon, 02 Mar 2026 10:00:03 GMT" } }))).toEqual({
      answered: true,
      waited: 3000,
    });
  });

  test.each([
    ["a wait beyond the limit", down(429, { headers: { "retry-after": "3600" } })],
    ["a spent quota", down(429, { body: '{"error":{"code":"insufficient_quota"}}' })],
    ["a bad key", down(401)],
  ])("are not made after %s", async (_cause, step) => {
    expect(await waitedAfter(step)).toEqual({ answered: false, waited: 0 });
  });

  test("give way to the fallback in mid-turn, and the first model is tried again later", async () => {
    const fallback = scriptedModel([say("You have €100."), say("Still me.")], "spare");
    const bank = testBank({ fallback });
    const chat = await bank.talk();
    expect((await chat.ask("Balance?", { ...call("balance"), reasoning: "Check." }, down(401))).reply).toBe(
      "You have €100.",
    );
    expect(JSON.stringify(fallback.requests[0].prompt)).not.toContain("signed_");
    expect((await chat.ask("Hello")).reply).toBe("Still me.");
    bank.clock.advance(31_000);
    expect((await chat.ask("Hello", say("I am back."))).reply).toBe("I am back.");
    for (const model of [bank.model, fallback]) model.assertDone();
  });

  test("give way to the guide, whose words are marked as its own", async () => {
    const guide = async (turn) => turn.say(`Balance: ${(await turn.call(balance, {})).output.balance}`);
    const { messages } = await (await testBank({ guide }).talk()).ask("Balance?", down(401));
    expect(messages).toMatchObject([{ by: "guide", text: "Balance: 100" }]);
  });
});

describe("streamed text", () => {
  async function shownOf(...steps) {
    const bank = testBank();
    bank.model.play(...steps);
    const shown = [];
    const onProgress = (it) => (it.type === "text" || it.type === "discard") && shown.push(it.text ?? it.type);
    await (await bank.talk()).send("Hello", { onProgress });
    return shown;
  }

  test("comes a sentence at a time", async () => {
    expect(await shownOf(call("balance"), say("Hello Ann! You have €100. Anything else?"))).toEqual([
      "Hello Ann!",
      " You have €100.",
      " Anything else?",
    ]);
  });

  test("stops before a false sentence, and is withdrawn", async () => {
    expect(await shownOf(say("Good news. You have €777. Enjoy it."), say("Let me check."))).toEqual([
      "Good news.",
      "discard",
      "Let me check.",
    ]);
  });
});
