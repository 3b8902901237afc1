import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { DAY_MS, iso } from "../../src/base/time.ts";
import { sendMessage } from "../../src/desk/chat.ts";
import { Languages } from "../../src/lang/languages.ts";
import { plainRequestIn } from "../../src/modules/guide/plain/reading.ts";
import { picture } from "../support/files.ts";
import { mailDesk, replyTo } from "../support/mail.ts";
import { BOB, rehearse, ticketsCsv, ticketsOf } from "../support/rehearsal.ts";
import { testDesk } from "../support/server.ts";
import { demoShop } from "../support/shop.ts";

const config = { plain_answers: true };
const FROM_MODEL = "Let me look into that.";
const daysAgo = (days: number) => iso(Date.now() - days * DAY_MS);
const authorsOf = (turn) => turn.messages.map(({ by }) => by).join();

/** Who answers the last of these messages, apart by "|", in a new conversation. The model is there for each. */
async function whoAnswers({ desk }, user: string | null, script: string) {
  const { id } = await desk.shop.open({ user });
  let authors = "";
  for (const text of script.split("|")) authors = authorsOf(await sendMessage(desk, id, { text }));
  return authors;
}

async function expectAuthors(server, user: string | null, authors: Record<string, string>) {
  server.model.play(...Array.from({ length: 30 }, () => say(FROM_MODEL)));
  const found = {};
  for (const script of Object.keys(authors)) found[script] = await whoAnswers(server, user, script);
  expect(found).toEqual(authors);
  expect(server.errors).toEqual([]);
}

test.each([
  ["en", "Hi, where's my order #G-1042? Thanks!", { kind: "whereabouts", order: "G-1042" }],
  ["en", "Where is my parcel? When will my parcel arrive?", { kind: "arrival" }],
  ["en", "Where is my parcel, and my refund?", undefined],
  ["en", "Where is my order? Where is my refund?", undefined],
  ["en", "Where is my order 1001? Order 1002", undefined],
  ["en", "Where is my order??", undefined],
  ["en", "Where is my order 😡", undefined],
  ["en", "Where is my order? Cancel it", undefined],
  ["en", "I want my refund", undefined],
  ["en", "No thanks", undefined],
  ["en", "Yes, thanks", undefined],
  ["en", "Order 1001, thanks", undefined],
  ["en", "", undefined],
  ["fr", "Bonjour, quand arrive ma commande n° 0103 ?", { kind: "arrival", order: "0103" }],
  ["fr", "Ma commande n'est pas partie", undefined],
  ["de", "Wo bleibt meine Rückerstattung?", { kind: "refund" }],
  ["de", "Mein Paket ist nicht unterwegs", undefined],
  ["es", "¿Dónde está mi pedido?", { kind: "whereabouts" }],
  ["es", "Quiero mi reembolso", undefined],
  ["it", "Perfetto, grazie mille!", { kind: "thanks" }],
  ["it", "Vorrei il rimborso", undefined],
  ["nl", "Goedemorgen", { kind: "greeting" }],
  ["nl", "Waar blijft mijn pakket nou weer", undefined],
])("%s: %s", (code, text, request) => {
  expect(plainRequestIn(text, new Languages().get(code))).toEqual(request);
});

test("code shows the order with no model call, and the model can then repeat what it showed", async () => {
  const t = await testDesk({ config });
  const chat = await t.talk("C001");
  const [answer] = (await chat.send("Where is my order 0103?")).messages;
  expect(answer).toMatchObject({ by: "code", extra: { intent: "track", orders: [{ order_id: "0103" }] } });
  expect(answer.extra.buttons).toBeUndefined();
  expect((await chat.transcript()).mode).toBeNull();

  const repeated = "Your order 0103, for €22.20, has been shipped with Colissimo as 6A20481937550.";
  expect((await chat.send("Who has it?", say(repeated))).reply).toBe(repeated);
  expect(t.model.requests).toHaveLength(1);
  expect(JSON.stringify(t.model.requests[0])).toContain("6A20481937550");
});

test("a doubt about the order or the conversation leaves the answer to the model", async () => {
  const t = await testDesk({ config });
  await expectAuthors(t, "C002", {
    "Where is my order?": "code",
    "Hello|Où est ma commande ?|Merci": "code",
    "Where is my order?|Where is my order?": "model",
    "Where is my order?|Order status 0104": "model",
    "I bought a gift elsewhere|Where is my order?": "model",
    "When will my order arrive?": "model",
    "Where is order 0103?": "model",
    "Where is my refund?": "model",
    "Hello|Hello?": "model",
    Thanks: "model",
  });
  await expectAuthors(t, "C001", {
    "Where is my order?": "model",
    "Where is order 0100?": "model",
    "Where is order 0103?|Where is order 0105?": "code",
  });
  await expectAuthors(t, null, { "Where is my order?": "code", "Where is my order?|Track my order": "model" });
});

test("a parcel that is late, or older than one that was delivered, goes to the model", async () => {
  const file = demoShop();
  const placed = { "0101": 1, "0103": 20, "0104": 2 };
  for (const order of file.orders) if (order.id in placed) order.placed_at = daysAgo(placed[order.id]);
  const stated = await testDesk({ file, config: { ...config, delivery: { dispatch_days: 3, days: 5 } } });
  await expectAuthors(stated, "C001", { "Where is 0103?": "model" });
  await expectAuthors(stated, "C002", { "When will 0104 arrive?": "code", "Where is my order?": "model" });
  await expectAuthors(await stated.replica({ config }), "C001", { "Where is 0103?": "model" });
});

test("a refund's state is given while it is recent, and thanks are left to the model while anything is asked", async () => {
  const t = await testDesk({ config });
  const chat = await t.talk("C001");
  await chat.send("I have a problem", say("Would you like a refund?"));
  const recap = await chat.send("Thanks", call("process_refund", { order_id: "0100", amount: 10 }));
  await chat.send("Wait", say("Take your time."));
  expect(authorsOf(await chat.send("Thanks", say(FROM_MODEL)))).toBe("model");
  await chat.confirm(recap);
  expect(authorsOf(await chat.send("Thanks"))).toBe("code");

  // A day later, what the model said is no longer in the way.
  t.clock.advance(2 * DAY_MS);
  const [answer] = (await sendMessage(t.desk, chat.id, { text: "Any news on my refund?" })).messages;
  expect(answer).toMatchObject({ by: "code", extra: { orders: [{ refunds: [{ amount: "10.00" }] }] } });
  t.clock.advance(10 * DAY_MS);
  await expectAuthors(t, "C001", { "Any news on my refund?": "model" });
});

test("a request for a person opens a ticket, while a file or a button is not for code to answer", async () => {
  const t = await testDesk({ config });
  expect((await (await t.talk("C002")).send("Can I talk to a person?")).state).toBe("with_human");

  const { id } = await t.talk("C002");
  const file = await t.desk.files.add({ name: "box.png", content: await picture().png().toBuffer() }, id, t.desk);
  t.model.play(say(FROM_MODEL));
  expect(authorsOf(await sendMessage(t.desk, id, { text: "Where is my order?", attachments: [file.id] }))).toBe(
    "model",
  );

  const pressed = { text: "Track an order", choice: { kind: "track" as const } };
  expect(authorsOf(await sendMessage(t.desk, (await t.talk("C002")).id, pressed))).toBe("guide");
});

test("it is off unless it is set, and gives way to draft mode and to guided mode", async () => {
  const t = await testDesk();
  await expectAuthors(t, "C002", { "Where is my order?": "model" });
  expect(await whoAnswers(await t.replica({ config, model: undefined }), "C002", "Hello")).toBe("guide");

  const drafting = await t.replica({ config: { ...config, drafts: { intents: ["track"] } } });
  const turn = await (await drafting.talk("C002")).send("Where is my order?");
  expect(turn.state).toBe("with_human");
  expect(turn.reply).not.toContain("0104");
});

test("a plain letter is answered, and one with a request after its sign-off is not", async () => {
  const t = await mailDesk({ config });
  const letter = "Hello,\n\nWhere is my order?\n\nKind regards,\nAlice Martin\n\nSent from my iPhone";
  const [answer] = await t.write({ subject: "Order 0103", text: letter });
  expect(answer.text).toContain("6A20481937550");
  expect(t.model.requests).toEqual([]);

  t.clock.advance(2 * DAY_MS);
  const [again] = await t.write(replyTo(answer, "Where is my order 0103?"), say(FROM_MODEL));
  expect(again.text).toContain(FROM_MODEL);
  const [other] = await t.write({ from: BOB, text: "Where is my order?\nThanks\nand cancel it" }, say(FROM_MODEL));
  expect(other.text).toContain(FROM_MODEL);
});

test("a rehearsal shows which tickets code would answer, and counts none as a failure of the model", async () => {
  const t = await testDesk({ config: { ...config, drafts: { channels: ["chat", "email"] } } });
  t.model.play(say(FROM_MODEL));
  const file = ticketsCsv([BOB, "Where is my order?"], [BOB, "A person please"], [BOB, "Is it any good?"]);
  const tickets = await ticketsOf(t, await rehearse(t, file));
  expect(tickets.map(({ result }) => result)).toMatchObject([
    { played_by: "code", outcome: "answered", reply: expect.stringContaining("0104"), cost: { tokens: 0 } },
    { played_by: "code", outcome: "handed_off" },
    { played_by: "model", outcome: "answered" },
  ]);
});
