import { agentTool, defineAgent, memoryStore } from "guichet";
import { modelByName } from "guichet/models";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { balance, handoff, pay, testBank } from "../support/bank.ts";
import { chatServer, VENDORS } from "../support/chat-server.ts";

const modelOn = ({ url }) => modelByName("compatible:m", { url });
const looking = { tool: "balance" };
const paying = { tool: "pay", args: { to: "cat", amount: 5 } };
const repliesIn = ({ messages }) => messages.filter(({ role }) => role === "assistant");

/** Each message goes to a new runtime and a new client, so that only the journal carries anything over. */
async function conversationOn(server, { onProgress, ...options } = {}) {
  const clerk = defineAgent({ name: "clerk", instructions: "You are a clerk.", tools: [balance] });
  const tools = [balance, pay, handoff, agentTool(clerk, { description: "Ask the clerk.", input: z.object({}) })];
  const bank = testBank({ tools, ...options });
  const chat = await bank.talk();
  const ask = (text, steps = [], { to = server, ...changes } = {}) => {
    to.play(...steps);
    return bank
      .restart({ model: modelOn(to), ...changes })
      .conversation(chat.id)
      .send(text, { onProgress });
  };
  return { bank, chat, ask };
}

describe.each(Object.keys(VENDORS))("a server as strict as %s", (vendor) => {
  test.each([
    ["plain", undefined],
    ["streamed", () => {}],
  ])("accepts a whole %s conversation, whose prompt only grows", async (_, onProgress) => {
    const server = await chatServer(VENDORS[vendor]);
    const { bank, chat, ask } = await conversationOn(server, { onProgress });

    await ask("Balance?", [{ ...looking, reasoning: "" }, { text: "Here it is." }]);
    await chat.confirm((await ask("Pay cat", [looking, paying])).proposal.id);
    await chat.decline((await ask("Again", [paying])).proposal.id);
    await ask("Hello?", [looking, { text: "Well", finish: "length" }, { text: "You have €777." }, { text: "Hello." }]);
    await ask("Ask the clerk", [{ tool: "clerk" }, looking, { text: "" }, { text: "Fine." }, { text: "All is well." }]);
    await ask("Help", [{ tool: "get_help", args: { reason: "Stuck" } }]);
    await chat.takeOver("Sam", "Sam here.");
    await ask("Thanks, Sam");
    await chat.handBack("Sam");
    await chat.notify("The bank closes soon.");
    expect((await ask("Goodbye")).reply).toContain("Bye.");
    expect([server.refused, bank.errors, bank.payments().length]).toEqual([[], [], 1]);

    const prompts = server.accepted.map((it) => it.messages).filter(([first]) => first.content.includes("teller"));
    for (const [index, prompt] of prompts.slice(1).entries()) {
      const earlier = JSON.stringify(prompts[index]).replace(/"}]$/, "");
      expect(JSON.stringify(prompt).slice(0, earlier.length)).toBe(earlier);
    }
    const last = server.accepted.at(-1);
    expect(JSON.stringify(last)).toMatch(/Pay €5.*Paid €5.*Sam here.*closes soon/);
    expect(JSON.stringify(repliesIn(last))).not.toMatch(/€5|Sam here|closes soon/);
  });

  test("accepts a history that was trimmed", async () => {
    const server = await chatServer(VENDORS[vendor]);
    const { bank, chat, ask } = await conversationOn(server, { limits: { historyTokens: 300 } });
    for (let turn = 0; turn < 5; turn++) await chat.confirm((await ask("Pay cat", [looking, paying])).proposal.id);
    expect(await chat.events()).toContainEqual(expect.objectContaining({ type: "trimmed" }));
    expect([bank.errors, bank.payments().length]).toEqual([[], 5]);
  });

  test("goes on from reasoning that was stored without the name of its field", async () => {
    const server = await chatServer(VENDORS[vendor]);
    const { bank, chat, ask } = await conversationOn(server);
    await ask("Balance?", [looking, { text: "Here it is." }]);
    const store = memoryStore(bank.store.data);
    const withoutMeta = JSON.stringify(await chat.events(), (key, value) => (key === "meta" ? undefined : value));
    await store.append(chat.id, 0, JSON.parse(withoutMeta));

    expect((await ask("Goodbye", [], { store })).reply).toBe("Bye.");
    const sentBack = repliesIn(server.accepted.at(-1))[0].reasoning_content;
    expect([sentBack, server.refused.length]).toEqual(vendor === "deepseek" ? ["Hm.", 1] : [undefined, 0]);
  });
});

test.each([
  ["groq", { reasoning: "Hm.", content: null }],
  ["deepseek", { reasoning_content: "Hm.", content: null }],
  ["mistral", { content: [{ type: "thinking", thinking: [{ type: "text", text: "Hm." }] }] }],
])("%s gets its reasoning back as it sent it", async (vendor, sent) => {
  const server = await chatServer(VENDORS[vendor]);
  await (await conversationOn(server)).ask("Balance?", [looking]);
  expect(repliesIn(server.accepted[1])).toEqual([{ role: "assistant", ...sent, tool_calls: [expect.anything()] }]);
});

test.each([
  ["deepseek", "groq"],
  ["groq", "deepseek"],
])("a conversation moves from %s to the same model on %s, which refuses only once", async (...vendors) => {
  const [first, second] = await Promise.all(vendors.map((vendor) => chatServer(VENDORS[vendor])));
  const { ask } = await conversationOn(first);
  await ask("Balance?", [looking]);
  expect((await ask("And now?", [looking], { to: second })).reply).toBe("Bye.");
  expect([second.refused.length, second.accepted.length]).toEqual([1, 2]);
});

test("a server that refuses stream_options is streamed from without them", async () => {
  const server = await chatServer({ objection: ({ stream_options }) => stream_options && "no stream_options here" });
  const { ask } = await conversationOn(server, { onProgress: () => {} });
  expect([(await ask("Balance?", [looking])).reply, server.refused.length]).toEqual(["Bye.", 1]);
});

test("a model that copies the assistant's empty turn from its history is asked again", async () => {
  const server = await chatServer();
  const { ask } = await conversationOn(server);
  await ask("Pay cat", [paying]);
  await ask("Wait");
  const [, { content: text }] = repliesIn(server.accepted.at(-1));
  expect((await ask("Hello?", [{ text }, { text: "Hello." }])).reply).toBe("Hello.");
});
