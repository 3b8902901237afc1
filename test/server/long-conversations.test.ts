import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { mailDesk, replyTo } from "../support/mail.ts";
import { testDesk } from "../support/server.ts";

const config = { limits: { conversation_messages: 2 } };

test("a full conversation takes no new message, and still answers a retry and a confirmation", async () => {
  const t = await testDesk({ config });
  const chat = await t.talk("C001");
  await chat.send("One", say("Yes."));
  t.model.play(call("create_order", { items: [{ sku: "CAFE-1KG", quantity: 1 }] }));
  const sendLast = () => chat.post("/messages", { text: "A coffee" }, { "idempotency-key": "last" });
  const recap = (await sendLast()).json;

  expect(await chat.post("/messages", { text: "Three" })).toMatchObject({
    status: 409,
    json: { code: "conversation_full" },
  });
  expect((await sendLast()).json).toEqual(recap);
  expect((await chat.confirm(recap)).receipts).toHaveLength(1);
  expect((await chat.transcript()).messages.filter(({ by }) => by === "user")).toHaveLength(2);
});

test("a mail that answers a full conversation starts a new one", async () => {
  const t = await mailDesk({ config });
  const [first] = await t.write({ text: "One" }, say("Yes."));
  const [second] = await t.write(replyTo(first, "Two"), say("Yes again."));
  expect(await t.conversations()).toHaveLength(1);
  const [third] = await t.write(replyTo(second, "Three"), say("Still here."));
  expect([third.text.includes("Still here."), (await t.conversations()).length]).toEqual([true, 2]);
});

test("staff's search finds both the old and the new words of a long conversation", async () => {
  const t = await testDesk();
  const chat = await t.talk("C001");
  const write = (text) => t.desk.shop.conversation(chat.id).send(text, { playedBy: ({ say }) => say("Noted.") });
  const found = async (words) => (await t.admin("GET", `/search?query=${words}`)).json.items.map(({ id }) => id);
  await write("Aardvark");
  for (let turn = 0; turn < 70; turn++) await write("Hello");
  expect(await found("zebra")).toEqual([]);
  await write("Zébra");
  expect(await found("aardvark+zebra")).toEqual([chat.id]);
});
