import { call, say } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { paying, testBank } from "../support/bank.ts";

const DOWN = { failure: { status: 401 } };

describe("after an outage's hand-off", () => {
  async function handedOff(options) {
    const bank = testBank(options);
    const chat = await bank.talk();
    expect((await chat.ask("Hello", ...(options ? [] : [DOWN]))).state).toBe("with_human");
    return { bank, chat };
  }

  test("every message gets an answer, one ticket is opened, and the model takes over once it is back", async () => {
    const { bank, chat } = await handedOff();
    expect((await chat.ask("Anyone?", DOWN)).reply).not.toBe("");
    bank.model.play(paying(5));
    await bank.restart().conversation(chat.id).send("Pay");
    await chat.send("yes");
    expect([bank.tickets().length, bank.payments().length]).toEqual([1, 1]);
  });

  test("a budget that was spent counts as one", async () => {
    let hasMoney = false;
    const { chat } = await handedOff({ withinBudget: () => hasMoney });
    hasMoney = true;
    expect((await chat.ask("Hello", say("Hi."))).reply).toBe("Hi.");
  });

  test.each([
    ["answered", "I am here."],
    ["taken it without a word", undefined],
  ])("it stays with staff who have %s", async (_what, text) => {
    const { bank, chat } = await handedOff();
    await chat.takeOver("sam", text);
    expect(await chat.send("Thanks")).toMatchObject({ state: "with_human", reply: "" });
    bank.model.assertDone();
  });

  test.each([
    ["code hands off meanwhile", (chat) => chat.notify("Your card was refused.", { handOff: "card" })],
    ["the user asks for a person meanwhile", (chat) => chat.ask("I want to speak to a person", DOWN)],
  ])("it gets a ticket that lasts when %s", async (_what, act) => {
    const { bank, chat } = await handedOff();
    await act(chat);
    expect([(await chat.send("Hello")).state, bank.tickets().length]).toEqual(["with_human", 2]);
    bank.model.assertDone();
  });

  test("a second outage gets a ticket of its own", async () => {
    const { bank, chat } = await handedOff();
    await chat.ask("Hello", say("Hi."));
    expect([(await chat.ask("Hello", DOWN)).state, bank.tickets().length]).toEqual(["with_human", 2]);
  });

  test("a later hand-off for another reason lasts", async () => {
    const { bank, chat } = await handedOff();
    await chat.ask("Hello", call("get_help", { reason: "complaint" }));
    expect([(await chat.send("Hello")).reply, bank.tickets().length]).toEqual(["", 2]);
  });
});
