// Plays a conversation through Guichet, and then as a plain loop whose model writes each recap and receipt.
import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { offlineModules } from "../../../dist/app/features.js";
import { openStore } from "../../../dist/app/store.js";
import { DAY_MS, iso } from "../../../dist/base/time.js";
import { demoConfig, fillDemo } from "../../../dist/cli/demo/shop.js";
import { openDeskStore } from "../../../dist/db/store.js";
import { createDesk } from "../../../dist/desk/desk.js";
import { exportShop, importFiles, importRecords } from "../../../dist/import/index.js";
import { createShop } from "../../../dist/shop/index.js";
import { call, say, scriptedModel } from "../../../dist/testing/index.js";
import { CHLOE, CHLOES_ORDER } from "./mix.mjs";

const DEMO_SHOP = fileURLToPath(new URL("../../../demo/shop.json", import.meta.url));

/** The library's assistant, under the default policy. */
export async function libraryShop(model) {
  const store = await openStore(":memory:");
  await importFiles(store, [DEMO_SHOP]);
  return { store, shop: createShop({ store, model }) };
}

/** The demo's desk, with all its modules, remedies and help pages. */
export const demoDesk = (settings) => async (model) => {
  const store = await openDeskStore(":memory:");
  await fillDemo(store);
  const yesterday = iso(Date.now() - DAY_MS);
  await importRecords(store, "customers", [CHLOE]);
  await importRecords(store, "orders", [{ ...CHLOES_ORDER, placed_at: yesterday, shipped_at: yesterday }]);
  const demo = demoConfig({ isOwn: true });
  // The calls are recorded whole, so the model does not stream.
  const config = { ...demo, ...settings, limits: { first_token_seconds: null } };
  const modules = await offlineModules(store, config);
  return createDesk({ store, modules, settings: { config, model, onError: assert.ifError } });
};

/** Returns each model call as `{ tools, prompt, reply }`, what each turn said, and the journal. */
export async function throughGuichet(open, { user = "C001", earlier, turns, leaves }) {
  const [calls, replies] = [[], []];
  let script = scriptedModel();
  async function doGenerate(options) {
    const result = await script.doGenerate(options);
    calls.push({ tools: options.tools, prompt: structuredClone(options.prompt), reply: result.content });
    return result;
  }
  const { store, shop } = await open({ ...script, doGenerate });
  if (earlier) await carryOut(shop, user, earlier);
  const chat = await shop.open({ user });
  for (const turn of turns) {
    const callsBefore = calls.length;
    script = scriptedModel();
    script.play(...stepsOf(turn));
    const result = await chat.send(turn.says);
    // Code may answer a turn in the model's place. Once the model is called, it must play all of its part.
    if (calls.length > callsBefore) script.assertDone();
    assert.ok(wentAsWritten(turn, result), `"${turn.says}" got: ${result.reply}`);
    replies.push(result.reply);
  }
  if (leaves) await checkBooks(store, leaves);
  const events = await chat.events();
  await store.close();
  return { calls, replies, events };
}

async function carryOut(shop, user, action) {
  const chat = await shop.open({ user });
  const { proposal } = await chat.send(action[0], { playedBy: (turn) => turn.call(...action) });
  await chat.confirm(proposal.id);
}

function stepsOf({ looks = [], proposes, handsOff, answers }) {
  const calls = [...looks, proposes, handsOff && transfer(handsOff)].filter(Boolean);
  return [...calls.map((it) => call(...it)), ...(answers ? [say(answers)] : [])];
}

function transfer(reason) {
  return ["transfer_to_human", { reason }];
}

function wentAsWritten({ proposes, handsOff, answers, declines }, { state, proposal, reply, messages, receipts }) {
  if (proposes) return proposal?.tool === proposes[0];
  if (handsOff) return state === "with_human";
  if (answers) return reply === answers || messages[0].extra?.intent !== undefined;
  return receipts.length === (declines ? 0 : 1);
}

async function checkBooks(store, leaves) {
  const { orders } = await json(exportShop(store));
  const placed = orders.filter(({ id }) => id.startsWith("G-")).map(({ total }) => total);
  assert.deepEqual(placed, leaves.placed ? [leaves.placed] : []);
  assert.equal(orders.find(({ id }) => id === leaves.order)?.refunded, leaves.refunded);
}

/** It is given Guichet's own prompt, tools, results and words, so that only who writes those words differs. */
export function throughPlainLoop({ turns }, { calls: [first], replies, events }) {
  const prompt = [first.prompt[0]];
  const calls = [];
  const reads = events.filter(({ outcome }) => outcome?.status === "ok" || outcome?.status === "refused");
  const results = reads.map(({ outcome }) => outcome.output ?? outcome.message);
  const effect = events.find(({ type }) => type === "committed")?.effect;
  const answer = (part) => {
    calls.push({ tools: first.tools, prompt: [...prompt], reply: [part] });
    prompt.push({ role: "assistant", content: [part] });
  };
  const use = ([toolName, input], output) => {
    answer({ type: "tool-call", toolName, input });
    prompt.push({ role: "tool", content: [{ type: "tool-result", output: { value: JSON.stringify(output) } }] });
  };

  let proposed;
  for (const [index, { says, looks = [], proposes, handsOff, answers, declines }] of turns.entries()) {
    prompt.push({ role: "user", content: [{ type: "text", text: says }] });
    for (const look of looks) use(look, results.shift() ?? assert.fail(`${look[0]} gave no result`));
    if (handsOff) use(transfer(handsOff), effect.output);
    else if (!proposes && !answers && !declines) use(proposed, effect.output);
    proposed = proposes ?? proposed;
    answer({ type: "text", text: replies[index] });
  }
  return calls;
}
