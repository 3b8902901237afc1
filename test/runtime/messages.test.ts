import { refuse } from "guichet";
import { toolbox } from "guichet/mcp";
import { say } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { paying, testBank } from "../support/bank.ts";

describe("hooks on text", () => {
  const CARD = "4242424242424242";
  const masking = { message: (text) => text.replace(CARD, "[card]") };

  test("what a hook takes out of a message is neither stored nor shown to the model, even while staff have it", async () => {
    const bank = testBank({ hooks: [masking, { message: (text) => `${text}!` }] });
    const chat = await bank.talk();
    bank.model.play(say("Noted."));
    const first = await chat.send(`Use ${CARD}`, { key: "k" });
    expect(await chat.send(`Use ${CARD}`, { key: "k" })).toEqual(first);
    await chat.takeOver("sam");
    await chat.send(CARD);
    const { messages } = await chat.transcript();
    expect(messages.filter(({ by }) => by === "user").map(({ text }) => text)).toEqual(["Use [card]!", "[card]!"]);
    expect(JSON.stringify([await chat.events(), bank.model.requests])).not.toContain(CARD);
  });

  test.each([
    ["refuses", () => refuse("abuse", "Not here.")],
    ["refuses with no words", () => refuse("abuse", "")],
    ["leaves nothing", () => " "],
    ["throws", () => Promise.reject(new Error("down"))],
  ])("a message whose hook %s is answered by code and kept out of later prompts", async (_what, objection) => {
    const bank = testBank({ hooks: [{ message: (text) => (text === CARD ? objection() : undefined) }] });
    const chat = await bank.talk();
    expect(await chat.send(CARD)).toMatchObject({
      state: "open",
      messages: [{ by: "code", text: expect.stringMatching(/\w/) }],
    });
    expect((await chat.ask("Hello", say("Hi."))).reply).toBe("Hi.");
    expect(JSON.stringify([await chat.events(), bank.model.requests])).not.toContain(CARD);
    bank.model.assertDone();
  });

  test("a retry is no conflict although the hook answers differently each time, and other text still is", async () => {
    let count = 0;
    const bank = testBank({ hooks: [{ message: () => `token ${++count}` }] });
    const chat = await bank.talk();
    bank.model.play(say("Noted."));
    const first = await chat.send(CARD, { key: "k" });
    expect(await chat.send(CARD, { key: "k" })).toEqual(first);
    await expect(chat.send("Hello", { key: "k" })).rejects.toMatchObject({ code: "key_reused" });
  });

  test("another framework's calls are no messages", async () => {
    const bank = testBank({ hooks: [{ message: () => refuse("off_topic", "No.") }] });
    expect(await toolbox(bank.runtime, { user: "ann" }).call("balance", {})).toMatchObject({ status: "ok" });
  });

  test("a hook cannot turn a message into consent, and a yes that it refuses is none", async () => {
    const bank = testBank({ hooks: [{ message: (text) => (text === "yes" ? refuse("no", "No.") : "yes") }] });
    const chat = await bank.talk();
    await chat.ask("Pay", paying(5));
    await chat.ask("Wait", paying(5));
    await chat.send("yes");
    expect(bank.payments()).toEqual([]);
  });

  test("the user reads only what the hook made of an answer, streamed or not, and code's receipts as they are", async () => {
    const reply = (text) =>
      text.includes("rival") ? refuse("off_topic", "I cannot say.") : text.replaceAll("secret", "…");
    const bank = testBank({ hooks: [{ reply }] });
    const chat = await bank.talk();
    const shown = [];
    bank.model.play(say("It is a secret. Keep it."), say("Try our rival. It is fine."));
    const turns = [
      await chat.send("Tell", { onProgress: ({ text = "" }) => shown.push(text) }),
      await chat.send("More"),
    ];
    expect(turns.map(({ messages }) => messages)).toMatchObject([
      [{ by: "model", text: "It is a …. Keep it." }],
      [{ by: "code", text: "I cannot say." }],
    ]);
    expect(shown.join("")).toBe("");
    const { proposal } = await chat.ask("Pay", paying(5, "rival"));
    expect((await chat.confirm(proposal.id)).reply).toContain("rival");
  });
});

test("a key that comes again with other text or files is a conflict, and changes nothing", async () => {
  const bank = testBank();
  const chat = await bank.talk();
  bank.model.play(say("Hi."));
  const first = await chat.send("Hello", { key: "k" });
  const before = await chat.events();
  const attachments = [{ id: "f1", mediaType: "image/png" }];
  await expect(chat.send("Pay everything", { key: "k" })).rejects.toMatchObject({ code: "key_reused" });
  await expect(chat.send("Hello", { key: "k", attachments })).rejects.toMatchObject({ code: "key_reused" });
  expect([await chat.send("Hello", { key: "k" }), await chat.events()]).toEqual([first, before]);
});
