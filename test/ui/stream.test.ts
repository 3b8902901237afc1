import { agentTool, defineAgent, memoryStore, refuse } from "guichet";
import { call, say, together } from "guichet/testing";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { balance, defineAction, latch, never, pay, paying, paySpec, read } from "../support/bank.ts";
import { testSite, until } from "./page.ts";

test("calls show as they start and end, with their data only for the tools in `show`", async () => {
  const [reading, answering] = [latch(), latch()];
  const risk = read("risk", () => reading.opened.then(() => "SECRET score"), { input: z.object({ of: z.string() }) });
  const broken = read("broken", () => Promise.reject(new Error("SECRET password")));
  const shut = read("shut", () => refuse("no", "SECRET rule"));
  const site = await testSite({ tools: [balance, risk, broken, shut], show: [balance, broken] });
  const page = await site.tab();
  const asked = page.ask(
    "What is my balance?",
    call("risk", { of: "SECRET id" }),
    together(call("balance"), call("SECRET_tool")),
    call("broken"),
    call("shut"),
    () => answering.opened.then(() => say("I have looked. All is well.")),
  );
  await until(() => expect(page.last()).toEqual(["risk: input-available"]));
  reading.open();
  const calls = ["risk: output-available", "balance: output-available", "broken: failed", "shut: refused"];
  await until(() => expect(page.last()).toEqual(calls));
  answering.open();
  await asked;

  expect(page.last()).toEqual([...calls, "I have looked. All is well."]);
  expect(page.lastMessage.parts[1]).toMatchObject({ input: {}, output: { balance: 100 } });
  expect(JSON.stringify(page.messages)).not.toContain("SECRET");
  await page.expectStored();
  site.model.assertDone();
});

test("nothing of a sub-agent's work is sent, even with a tool that the main agent shows", async () => {
  const auditor = defineAgent({ name: "auditor", instructions: "Audit.", tools: [balance, read("inner", () => 1)] });
  const audit = agentTool(auditor, { description: "Audit.", input: z.object({}) });
  const site = await testSite({ tools: [balance, audit], show: [balance, audit] });
  const page = await site.tab();
  await page.ask("Audit me", call(audit.name), together(call("balance"), call("inner")), say("SECRET."), say("Fine."));
  expect(page.last()).toEqual([`${audit.name}: output-available`, "Fine."]);
  expect(JSON.stringify(page.messages)).not.toContain("SECRET");
  await page.expectStored();
});

test("text comes a sentence at a time, an untrue one never, and what is taken back is marked", async () => {
  const site = await testSite();
  const page = await site.tab();
  await page.ask(
    "Hello",
    say("One moment. I have refunded €500 to you. Goodbye."),
    call("balance"),
    say("Hello there."),
  );
  expect(page.last()).toEqual(["withdrawn: One moment.", "balance: output-available", "Hello there."]);
  await page.expectStored();

  site.model.play(say("One. Two. Three."));
  const events = (await (await site.post({ id: "raw", messages: page.messages.slice(0, 1) })).text()).split("\n\n");
  const deltas = events
    .filter((event) => event.includes("text-delta"))
    .map((event) => JSON.parse(event.slice(6)).delta);
  expect(deltas.length).toBeGreaterThan(1);
  expect([deltas.join(""), events.at(-2)]).toEqual(["One. Two. Three.", "data: [DONE]"]);
});

test("a model that goes on after an answer is streamed behind the receipt", async () => {
  const agent = defineAgent({ name: "teller", instructions: "Help.", tools: [pay, balance], continues: true });
  const site = await testSite({ agents: [agent] });
  const page = await site.tab();
  await page.ask("Pay Cat 10, then check", together(paying(10), call("continue_after_answer", { remaining: "check" })));
  site.model.play(call("balance"), say("I have checked. All is well."));
  await page.press(true);
  expect(page.last().slice(2)).toEqual([
    "recap: done",
    "Paid €10 to cat.",
    "balance: output-available",
    "I have checked. All is well.",
  ]);
  await page.expectStored();
});

test("when staff take over in mid-turn, no call is left running on the page", async () => {
  const reading = latch();
  const site = await testSite({ tools: [read("slow", () => reading.opened)] });
  const page = await site.tab();
  const asked = page.ask("Hello", call("slow"));
  await until(() => expect(page.last()).toEqual(["slow: input-available"]));
  await (await page.conversation()).takeOver("sam", "Sam here.");
  reading.open(1);
  await asked;
  expect([page.standing(), page.last()]).toEqual(["with_human", ["slow: failed"]]);
  expect((await site.tab()).last()).toEqual(["Sam here."]);
});

test("a client that goes stops the model, and has nothing to resume", async () => {
  const site = await testSite();
  const page = await site.tab();
  const asked = page.ask("Hello", never);
  await until(() => expect(site.model.requests).toHaveLength(1));
  await page.stop();
  await asked;
  await until(() => expect(site.model.requests[0].signal.aborted).toBe(true));

  await page.resumeStream();
  expect(page.status).toBe("ready");
  await page.ask("Hello again", say("Hello."));
  expect([page.last(), site.errors]).toEqual([["Hello."], []]);
});

test("a client that goes does not stop a commit", async () => {
  const [begun, released] = [latch(), latch()];
  async function commit(terms, context) {
    begun.open();
    await released.opened;
    context.signal.throwIfAborted();
    return paySpec.commit(terms, context);
  }
  const site = await testSite({ tools: [defineAction({ ...paySpec, commit })] });
  const page = await site.tab();
  await page.ask("Pay Cat 10", paying(10));
  await page.addToolApprovalResponse({ id: page.recap().approval.id, approved: true });
  await begun.opened;
  await page.stop();
  await until(() => expect(site.requests.at(-1).signal.aborted).toBe(true));
  released.open();

  await until(async () => expect((await site.tab()).recap().output?.status).toBe("done"));
  expect([site.payments(), site.errors]).toEqual([[["ann", "cat", 10]], []]);
});

test("a failure in mid-stream reaches `onError`, and the page can try again", async () => {
  const store = memoryStore({});
  const append = vi.spyOn(store, "append");
  const site = await testSite({ store });
  const page = await site.tab();
  const failure = new Error("SECRET host is down");
  const breakStore = () => {
    append.mockRejectedValueOnce(failure);
    return say("Hello there.");
  };
  site.model.play(breakStore, say("Hello again."));
  await page.sendMessage({ text: "Hello" });
  expect(JSON.parse(page.error.message)).toMatchObject({ status: 500, code: "internal" });
  expect([page.error.message.includes("SECRET"), site.errors]).toEqual([false, [failure]]);

  await page.regenerate();
  expect(page.last()).toEqual(["Hello again."]);
  await page.expectStored();
});
