import fc from "fast-check";
import { call, say, scriptedModel, together } from "guichet/testing";
import { expect, test } from "vitest";
import { paying, testBank } from "../support/bank.ts";

const STEPS = {
  look: (chat) => chat.ask("Balance?", call("balance"), say("Noted.")),
  chat: (chat) => chat.ask(`Hello ${"there ".repeat(30)}`, say("Hello.")),
  offer: (chat) => chat.ask("Pay", paying(1)),
  offerTwo: (chat) => chat.ask("Pay twice", together(paying(1, "cat"), paying(1, "dan"))),
  offerLarge: (chat) => chat.ask("Pay a lot", paying(61)),
  async answer(chat, _bank, index) {
    const { proposal } = await chat.transcript();
    return proposal && chat[index % 3 ? "confirm" : "decline"](proposal.id);
  },
  async approve(_chat, { runtime }) {
    const [waiting] = await runtime.approvals();
    return waiting && runtime.approve(waiting.id, "sam");
  },
  async takeOverAndBack(chat, { runtime, model }) {
    await chat.takeOver("sam", "Sam here.");
    model.play(say("A draft."));
    const { text } = await runtime.trial.reply(chat.id, { tools: "reads", useModel: true });
    const whileTaken = await chat.send("Anyone?");
    await chat.handBack("sam");
    return [text, whileTaken];
  },
};

async function playOn(steps, { copiesEvents }) {
  let ids = 0;
  const plain = testBank().store;
  // With new objects at each read, nothing that was worked out in one turn can serve the next.
  const copying = Object.create(plain, {
    read: { value: async (...asked) => structuredClone(await plain.read(...asked)) },
  });
  const store = copiesEvents ? copying : plain;
  const bank = testBank({ store, limits: { historyTokens: 1_500 }, newId: (prefix) => `${prefix}_${ids++}` });
  const chat = await bank.talk();
  const results = [];
  for (const [index, step] of steps.entries()) {
    await bank.change(({ balances }) => Object.assign(balances, { ann: 1_000 }));
    results.push(await STEPS[step](chat, bank, index));
  }
  const prompts = bank.model.requests.map(({ prompt }) => prompt);
  return { results, prompts, events: await chat.events(), payments: bank.payments(), errors: bank.errors };
}

test("what is kept between turns never changes how a long conversation goes", async () => {
  const steps = fc.array(fc.constantFrom("answer", "answer", ...Object.keys(STEPS)), { minLength: 70, maxLength: 70 });
  const property = fc.asyncProperty(steps, async (all) => {
    const kept = await playOn(all, { copiesEvents: false });
    expect(kept.events.length).toBeGreaterThan(200);
    expect(kept.errors).toEqual([]);
    expect(kept).toEqual(await playOn(all, { copiesEvents: true }));
  });
  await fc.assert(property, { seed: 20, numRuns: 6, endOnFailure: true });
});

test("a reply rests only on what the model is still shown, and on a payment that staff approve much later", async () => {
  const bank = testBank({ limits: { historyTokens: 500 } });
  const chat = await bank.talk();
  await chat.ask("Balance?", call("balance"), say("You have €100."));
  await chat.confirm((await chat.ask("Pay", paying(61))).proposal.id);
  for (let turn = 0; turn < 60; turn++) await chat.ask("Hello", say("Hello."));
  await bank.runtime.approve((await bank.runtime.approvals())[0].id, "sam");

  expect((await chat.ask("And?", say("Your payment of €61 has been made."))).reply).toContain("€61");
  expect((await chat.ask("Balance?", say("You have €100."), say("Let me look."))).reply).toBe("Let me look.");
});

test("what a model or a guide changes in what it is given does not reach a later turn", async () => {
  const marked = [];
  const model = scriptedModel(Array(30).fill(say("Hello.")));
  const marking = {
    ...model,
    doGenerate(request) {
      request.prompt.at(-1).providerOptions = { cache: { mark: true } };
      marked.push(request.prompt.filter(({ providerOptions }) => providerOptions).length);
      return model.doGenerate(request);
    },
  };
  const chat = await testBank({ model: marking }).talk();
  for (let turn = 0; turn < 30; turn++) await chat.send("Hello");
  expect(new Set(marked)).toEqual(new Set([1]));

  function playedBy({ history: [first], say }) {
    first.text = `> ${first.text}`;
    say(first.text);
  }
  await chat.send("Quote me", { playedBy });
  expect((await chat.send("Again", { playedBy })).reply).toBe("> Hello");
});
