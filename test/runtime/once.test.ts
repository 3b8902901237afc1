import { defineAction as defineWithoutData, memoryStore } from "guichet";
import { describe, expect, test } from "vitest";
import { defineAction, handoff, latch, never, paying, paySpec, testBank } from "../support/bank.ts";
import { lost, unleased } from "../support/outside.ts";

async function proposed(options = {}) {
  const bank = testBank(options);
  const chat = await bank.talk();
  return { bank, chat, id: (await chat.ask("Pay", paying(30))).proposal.id };
}

test("many confirmations at once, on servers that do not wait for each other, commit once", async () => {
  const { bank, chat, id } = await proposed();
  const servers = Array.from({ length: 4 }, () => bank.restart({ store: unleased(bank.store) }));
  const turns = await Promise.all([...servers, ...servers].map((server) => server.conversation(chat.id).confirm(id)));
  expect(bank.payments()).toHaveLength(1);
  expect(turns.map((turn) => turn.receipts[0].id)).toEqual(Array(8).fill(id));
});

test("a commit whose answer is lost is found, and not repeated", async () => {
  const { bank, chat, id } = await proposed();
  const transaction = async (locks, work) => {
    await bank.store.transaction(locks, work);
    throw new Error("connection reset");
  };
  const turn = await bank
    .restart({ store: unleased(bank.store, { transaction }) })
    .conversation(chat.id)
    .send("yes");
  expect([bank.payments().length, turn.receipts.map((receipt) => receipt.id)]).toEqual([1, [id]]);
});

test("a commit that throws halfway changes nothing, and says so", async () => {
  const commit = (terms, context) => {
    paySpec.commit(terms, context);
    throw new Error("disk full");
  };
  const { bank, chat, id } = await proposed({ tools: [defineAction({ ...paySpec, commit })] });
  const turn = await chat.confirm(id);
  expect([bank.payments(), bank.store.data.balances.ann, turn.receipts]).toEqual([[], 100, []]);
  expect(turn.reply).not.toContain("disk");
});

test("a notice is not taken for the answer to a message that a crash left without one", async () => {
  const bank = testBank();
  const chat = await bank.talk();
  const message = { type: "message", key: "k", text: "Pay 30", locale: "en", at: bank.clock.now() };
  await bank.store.append(chat.id, 1, [message]);
  await chat.notify("Your card has arrived.");
  bank.model.play(paying(30));
  expect((await chat.send("Pay 30", { key: "k" })).state).toBe("awaiting_confirmation");
});

test("a message sent again with its key gets the first answer", async () => {
  const bank = testBank();
  const chat = await bank.talk();
  bank.model.play(paying(30));
  const [first, again] = await Promise.all([1, 2].map(() => chat.send("Pay", { key: "k" })));
  await chat.send("yes");
  expect([again, await chat.send("Pay", { key: "k" })]).toEqual([first, first]);
  bank.model.assertDone();
});

test("a snapshot puts back both the books and the journal", async () => {
  const { bank, chat, id } = await proposed();
  const restore = await bank.store.snapshot();
  for (const _round of [1, 2]) {
    await chat.confirm(id);
    expect(bank.payments()).toHaveLength(1);
    await restore();
    expect([bank.payments(), (await chat.transcript()).state]).toEqual([[], "awaiting_confirmation"]);
  }
});

describe("an external action", () => {
  /** `replies` says what happens after each attempt has reached the other side. */
  function outside(external, ...replies) {
    const keys = [];
    const commit = async (_terms, { key }) => {
      keys.push(key);
      await replies.shift()?.();
      return { receipt: "Sent." };
    };
    return { keys, tools: [defineAction({ ...paySpec, external, commit }), handoff] };
  }

  test("whose reply is lost is unknown, is not tried again, and goes to a person", async () => {
    const { keys, tools } = outside(true, lost);
    const { bank, chat, id } = await proposed({ tools });
    expect(await chat.confirm(id)).toMatchObject({ state: "with_human", receipts: [{ tool: "get_help" }] });
    await chat.confirm(id);
    expect([keys, bank.tickets().length]).toEqual([[id], 1]);
  });

  test("that honours our key is tried again under that key", async () => {
    const { keys, tools } = outside("idempotent", lost);
    const { chat, id } = await proposed({ tools });
    expect((await chat.confirm(id)).receipts).toMatchObject([{ id }]);
    expect(keys).toEqual([id, id]);
  });

  test.each([
    [true, 1, "with_human"],
    ["idempotent", 2, "open"],
  ])("(%s) that a crash interrupts is settled by the next turn", async (external, attempts, state) => {
    const reached = latch();
    const { keys, tools } = outside(external, () => reached.open() ?? never());
    const { bank, chat, id } = await proposed({ tools });
    void chat.confirm(id);
    await reached.opened;
    const turn = await bank
      .restart({ store: unleased(bank.store) })
      .conversation(chat.id)
      .confirm(id);
    expect([keys, turn.state]).toEqual([Array(attempts).fill(id), state]);
  });

  test("keeps its receipt when staff take over while it runs", async () => {
    const { keys, tools } = outside(true, () => chat.takeOver("sam"));
    const { chat, id } = await proposed({ tools });
    expect((await chat.confirm(id)).receipts).toMatchObject([{ id }]);
    expect(keys).toEqual([id]);
  });

  test("is what any action is when the store has no data to roll back", async () => {
    const action = defineWithoutData({ ...paySpec, prepare: () => ({ terms: {}, recap: "Pay." }), commit: lost });
    const { chat, id } = await proposed({ tools: [action], store: memoryStore() });
    await chat.confirm(id);
    expect((await chat.events()).map(({ type }) => type)).toContain("unknown");
  });
});
