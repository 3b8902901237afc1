// Model calls and tokens: the shop's real assistant, beside a plain loop whose model writes each recap and receipt.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { openStore } from "../../../dist/app/store.js";
import { exportShop, importFiles } from "../../../dist/import/index.js";
import { createShop } from "../../../dist/shop/index.js";
import { call, say, scriptedModel } from "../../../dist/testing/index.js";
import { CONVERSATIONS } from "./script.mjs";

const DEMO_SHOP = fileURLToPath(new URL("../../../demo/shop.json", import.meta.url));

/** Plays a conversation. Returns each model call as `{ tools, prompt, reply }`, what each turn said, and the journal. */
async function throughGuichet({ turns, leaves }) {
  const store = await openStore(":memory:");
  await importFiles(store, [DEMO_SHOP]);
  const [script, calls, replies] = [scriptedModel(), [], []];
  async function doGenerate(options) {
    const result = await script.doGenerate(options);
    calls.push({ tools: options.tools, prompt: structuredClone(options.prompt), reply: result.content });
    return result;
  }
  const chat = await createShop({ store, model: { ...script, doGenerate } }).open({ user: "C001" });
  for (const { says, looks = [], proposes, answers } of turns) {
    script.play(...looks.map((look) => call(...look)));
    if (proposes || answers) script.play(proposes ? call(...proposes) : say(answers));
    replies.push((await chat.send(says)).reply);
  }
  script.assertDone();

  const { orders } = await json(exportShop(store));
  const placed = orders.filter(({ id }) => id.startsWith("G-")).map(({ total }) => total);
  assert.deepEqual(placed, leaves.placed ? [leaves.placed] : []);
  assert.equal(orders.find(({ id }) => id === leaves.order)?.refunded, leaves.refunded);
  const events = await chat.events();
  await store.close();
  return { calls, replies, events };
}

/** It is given Guichet's own prompt, tools, results and words, so that only who writes those words differs. */
function throughPlainLoop({ turns }, { calls: [first], replies, events }) {
  const prompt = [first.prompt[0]];
  const calls = [];
  const results = events.filter(({ outcome }) => outcome?.status === "ok").map(({ outcome }) => outcome.output);
  const answer = (part) => {
    calls.push({ tools: first.tools, prompt: [...prompt], reply: [part] });
    prompt.push({ role: "assistant", content: [part] });
  };
  const use = ([toolName, input], output) => {
    answer({ type: "tool-call", toolName, input });
    prompt.push({ role: "tool", content: [{ type: "tool-result", output: { value: JSON.stringify(output) } }] });
  };

  let proposed;
  for (const [index, { says, looks = [], proposes, answers, declines }] of turns.entries()) {
    prompt.push({ role: "user", content: [{ type: "text", text: says }] });
    for (const look of looks) use(look, results.shift() ?? assert.fail(`${look[0]} gave no result`));
    if (!proposes && !answers && !declines) use(proposed, events.find(({ effect }) => effect).effect.output);
    proposed = proposes ?? proposed;
    answer({ type: "text", text: replies[index] });
  }
  return calls;
}

function textOf(parts) {
  const argumentsOf = (input) => (typeof input === "string" ? input : JSON.stringify(input));
  const each = ({ text, output, toolName, input }) => text ?? output?.value ?? `${toolName} ${argumentsOf(input)}`;
  return typeof parts === "string" ? parts : parts.map(each).join("\n");
}

/** `cacheable` is the input that repeats the start of the call before. A conversation's first call has none. */
function tally(calls) {
  const total = { calls: calls.length, input: 0, output: 0, cacheable: 0 };
  let before = [];
  for (const { tools, prompt, reply } of calls) {
    const offer = tools.map(({ name, description, inputSchema }) => JSON.stringify({ name, description, inputSchema }));
    const sent = encode([...offer, ...prompt.map(({ role, content }) => `${role}: ${textOf(content)}`), ""].join("\n"));
    const differsAt = before.findIndex((token, index) => token !== sent[index]);
    total.input += sent.length;
    total.output += encode(textOf(reply)).length;
    total.cacheable += differsAt < 0 ? before.length : differsAt;
    before = sent;
  }
  return total;
}

/** Returns `{ conversation: { guichet, plain } }`, with their sums under `all`. */
export async function countConversations() {
  const counts = {};
  const all = { guichet: {}, plain: {} };
  for (const [name, conversation] of Object.entries(CONVERSATIONS)) {
    const ours = await throughGuichet(conversation);
    counts[name] = { guichet: tally(ours.calls), plain: tally(throughPlainLoop(conversation, ours)) };
    for (const [side, sums] of Object.entries(all))
      for (const [what, count] of Object.entries(counts[name][side])) sums[what] = (sums[what] ?? 0) + count;
  }
  return { ...counts, all };
}
