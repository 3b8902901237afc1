import { call, say, together } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { DAY, testShop } from "../support/shop.ts";

const lastPrompt = ({ model }) => JSON.stringify(model.requests.at(-1).prompt);

test("the model is told the shop's date and who is signed in, again only when either changes", async () => {
  const t = await testShop({ timeZone: "Pacific/Kiritimati" });
  const chat = await t.talk(null);
  await chat.ask("Hello", say("Hi."));
  await chat.ask("Hello", say("Hi."));
  expect(lastPrompt(t).match(/2026-03-0\d/g)).toEqual(["2026-03-03"]);
  expect(lastPrompt(t)).not.toContain("Alice");

  const before = t.model.requests.at(-1).prompt;
  await chat.signIn("C001");
  await chat.ask("Hello", say("Hi."));
  t.clock.advance(DAY);
  await chat.ask("Hello", say("Hi."));
  expect(lastPrompt(t).match(/2026-03-0\d|Alice/g)).toEqual([
    "2026-03-03",
    "2026-03-03",
    "Alice",
    "2026-03-04",
    "Alice",
  ]);
  expect(t.model.requests.at(-1).prompt.slice(0, before.length)).toEqual(before);
});

test("a history that is trimmed keeps that note", async () => {
  const t = await testShop({ limits: { historyTokens: 500 } });
  const chat = await t.talk("C001");
  for (let turn = 0; turn < 5; turn++) await chat.ask(`Question ${turn} ${"long ".repeat(150)}`, say("Hi."));
  expect(lastPrompt(t)).not.toContain("Question 0");
  expect(lastPrompt(t).match(/Alice/g)).toHaveLength(1);
});

describe("after a recap is answered", () => {
  const cancel = call("cancel_order", { order_id: "0105" });
  const refund = call("process_refund", { order_id: "0100", amount: 5 });
  const more = call("continue_after_answer", { remaining: "Say where 0103 is" });
  const track = [call("lookup_order", { order_id: "0103" }), say("Order 0103 has shipped.")];

  test("the model is not called unless it has said that work remains", async () => {
    const t = await testShop();
    const chat = await t.talk("C001");
    await chat.ask("Cancel 0105", cancel);
    expect((await chat.send("yes")).receipts).toHaveLength(1);
    expect(t.model.requests).toHaveLength(1);
  });

  test("it goes on once, after the last of its recaps, and a second click repeats nothing", async () => {
    const t = await testShop();
    const chat = await t.talk("C001");
    await chat.ask("Cancel 0105, refund 5 on 0100, and where is 0103?", together(cancel, refund, more));
    const { proposal } = await chat.send("yes");
    expect(t.model.requests).toHaveLength(1);

    t.model.play(...track);
    const turn = await chat.confirm(proposal.id);
    expect(turn.messages.map(({ by, kind }) => `${by} ${kind}`)).toEqual(["code receipt", "model text"]);
    expect(await chat.confirm(proposal.id)).toEqual(turn);
    await chat.ask("Refund 5 more", refund);
    await chat.send("yes");
    expect([t.model.requests.length, (await t.books()).order("0100").refunded]).toEqual([4, "10.00"]);
  });

  test("an action that it goes on to still needs its own yes", async () => {
    const t = await testShop();
    const chat = await t.talk("C001");
    await chat.ask("Cancel 0105, then refund 5 on 0100", together(cancel, more));
    expect((await chat.ask("no", refund)).state).toBe("awaiting_confirmation");
    const { order } = await t.books();
    expect([order("0105").status, order("0100").refunded]).toEqual(["pending", "0.00"]);
  });

  test("what remains outlasts an amended recap, but not staff's taking over", async () => {
    const t = await testShop();
    const [amended, takenOver] = [await t.talk("C001"), await t.talk("C001")];
    await amended.ask("Refund 5, and where is 0103?", together(refund, more));
    await amended.ask("Make it 7", call("process_refund", { order_id: "0100", amount: 7 }));
    expect((await amended.ask("yes", ...track)).messages.at(-1).by).toBe("model");

    await takenOver.ask("Refund 5, and where is 0103?", together(refund, more));
    await takenOver.takeOver("Sam");
    await takenOver.handBack("Sam");
    await takenOver.ask("Cancel 0105", cancel);
    const before = t.model.requests.length;
    await takenOver.send("yes");
    expect(t.model.requests).toHaveLength(before);
  });

  test("with the model switched off by then, the receipt stands and the customer is told of the rest", async () => {
    const t = await testShop();
    const chat = await t.talk("C001");
    const { proposal } = await chat.ask("Cancel 0105, and where is 0103?", together(cancel, more));
    const turn = await chat.confirm(proposal.id, { useModel: false });
    expect([turn.state, turn.messages.map(({ kind }) => kind), t.model.requests.length]).toEqual([
      "open",
      ["receipt", "text"],
      1,
    ]);
  });
});
