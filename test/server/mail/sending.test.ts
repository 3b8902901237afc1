import { say } from "guichet/testing";
import { expect, test } from "vitest";
import { filesOf, pdf } from "../../support/files.ts";
import { composeMail, linkIn, mailDesk, postMail, replyTo } from "../../support/mail.ts";
import { ADMIN_TOKEN } from "../../support/server.ts";
import { demoShop, load, MINUTE } from "../../support/shop.ts";

const markOf = ({ headers }) => headers.find(({ key }) => key === "auto-submitted")?.value;

function report(mail, action) {
  return `From: MAILER-DAEMON@mx.example.com
Subject: Delivery report
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

Sorry.
--b
Content-Type: message/delivery-status

Final-Recipient: rfc822; ${mail.to[0]}
Action: ${action}
Diagnostic-Code: smtp; 550 5.1.1
  no such user ${linkIn(mail, "chat")}
--b
Content-Type: text/rfc822-headers

${mail.head}
--b--
`;
}

test("an answer stays in its thread and its language, is signed, and is marked unless a person wrote it", async () => {
  const t = await mailDesk({ config: { mail: { signature: { en: "The team", fr: "L'équipe <G&F>" } } } });
  const thread = {
    messageId: "<b@example.com>",
    references: "<a@example.com>",
    subject: "RE : Thé\r\nBcc: eve@x.example",
  };
  const [answer] = await t.write({ ...thread, text: "Bonjour, avez-vous du thé ?" }, say("Oui <script>x</script>"));
  expect(answer).toMatchObject({
    to: ["alice@example.com"],
    subject: "Re: Thé Bcc: eve@x.example",
    inReplyTo: "<b@example.com>",
    references: "<a@example.com> <b@example.com>",
    text: expect.stringMatching(/Oui <script>x<\/script>\s+L'équipe <G&F>\s+.* IA\b/),
    html: expect.not.stringMatching(/<script|<G/),
  });
  expect(markOf(answer)).toBe("auto-replied");

  const { id } = await t.shown();
  const invoice = await filesOf(t, { id }).upload(pdf(), "facture.pdf");
  const reply = {
    token: ADMIN_TOKEN,
    headers: { "idempotency-key": "k" },
    body: { text: "Voici.", attachments: [invoice.id] },
  };
  for (const _ of [1, 2]) await t.http("POST", `/v1/admin/conversations/${id}/messages`, reply);
  await t.settle();
  t.clock.advance(3 * MINUTE);
  await t.settle();
  expect(t.inbox.slice(1)).toMatchObject([
    {
      inReplyTo: "<b@example.com>",
      text: expect.not.stringMatching(/\bIA\b/),
      attachments: [{ filename: "facture.pdf" }],
    },
  ]);
  expect(markOf(t.inbox[1])).toBeUndefined();
});

test("two servers take a redelivered mail once, and answer a thread's mails in order, one mail each", async () => {
  const t = await mailDesk();
  const other = await t.replica();
  t.model.play(say("One."), say("Two."), say("Three."));
  const sources = [];
  for (const n of [1, 2, 3])
    sources.push(
      await composeMail({ messageId: `<${n}@example.com>`, references: "<1@example.com>", text: `Mail ${n}` }),
    );
  for (const source of sources)
    await Promise.all([postMail(t.origin, source), postMail(other.origin, `Received: by another way\r\n${source}`)]);
  await expect
    .poll(() => Promise.all([t.settle(), other.desk.outbox.drain()]).then(() => t.inbox), { timeout: 30_000 })
    .toHaveLength(3);

  const answers = t.inbox.map(({ inReplyTo, text }) => `${inReplyTo} ${text.match(/One|Two|Three/g)}`).sort();
  expect(answers).toEqual(["<1@example.com> One", "<2@example.com> Two", "<3@example.com> Three"]);
  expect(await t.conversations()).toHaveLength(1);
});

test("a retry keeps its Message-ID, and asks the model nothing more", async () => {
  const t = await mailDesk();
  const send = t.mailer.send;
  t.mailer.send = async (mail) => {
    t.mailer.send = send;
    await send(mail);
    throw new Error("the connection broke before the server's answer");
  };
  await t.write({ text: "Hello" }, say("Hello!"));
  t.clock.advance(MINUTE);
  await t.settle();
  expect(t.inbox.map(({ messageId }) => messageId)).toEqual([t.inbox[0].messageId, t.inbox[0].messageId]);
  expect(t.model.requests).toHaveLength(1);
});

test("a mail that was refused goes to the corrected address when its job is revived", async () => {
  const t = await mailDesk({ model: undefined });
  t.refusals.push(550);
  await t.write({ text: "Hello" });
  const file = demoShop();
  file.customers[0].email = "alice@new.example";
  await load(t.store, file);
  await t.store.outbox.revive(t.clock.now());
  await t.settle();
  expect([t.inbox.map(({ to }) => to[0]), (await t.shown()).undelivered]).toEqual([["alice@new.example"], []]);
});

test("a bounce and a refusal show on the conversation, and a delay does not", async () => {
  const t = await mailDesk({ model: undefined });
  const [answer] = await t.write({ text: "Hello" });
  await t.write(report(answer, "delayed"));
  expect((await t.shown()).undelivered).toEqual([]);
  await t.write(report(answer, "failed"));
  t.refusals.push(550);
  await t.write(replyTo(answer, "Hello?"));

  const { undelivered, messages, received } = await t.shown();
  expect(received.find(({ hold }) => hold === "bounce").files).toEqual([]);
  expect(undelivered).toMatchObject([
    { cause: expect.stringMatching(/^smtp; 550 5.1.1 no such user \S+chat\/…$/) },
    { cause: expect.stringContaining("550") },
  ]);
  expect([t.inbox.length, messages.filter(({ by }) => by === "user").length]).toEqual([1, 2]);
});

test("a bounce is traced to the mail that it is about, and not to an earlier one of its thread", async () => {
  const t = await mailDesk({ model: undefined });
  const [first] = await t.write({ text: "Hello" });
  t.clock.advance(10 * MINUTE);
  const [second] = await t.write(replyTo(first, "Hello?"));
  await t.write(report(second, "failed"));
  const { undelivered, received } = await t.shown();
  expect(undelivered[0].at >= received[1].received_at).toBe(true);
});

test("staff's reply that bounces puts a resolved conversation back in their inbox", async () => {
  const t = await mailDesk();
  const { id } = (await t.admin("POST", "/conversations", { to: "ann@example.org", subject: "Hi", text: "Hello" }))
    .json;
  await t.settle();
  await t.admin("POST", `/conversations/${id}/resolve`);
  await t.write(report(t.inbox[0], "failed"));
  expect(await t.shown(id)).toMatchObject({ status: "open", waiting_since: expect.any(String) });
});

test("staff write first, once, and the reply comes back to them", async () => {
  const t = await mailDesk();
  const letter = { to: "Alice@example.com", subject: "Votre colis", text: "Bonjour, votre colis nous est revenu." };
  const write = (body) =>
    t.http("POST", "/v1/admin/conversations", { token: ADMIN_TOKEN, headers: { "idempotency-key": "k" }, body });
  const [first, again] = await Promise.all([write(letter), write(letter)]);
  expect(again.json).toEqual(first.json);
  expect((await write({ ...letter, to: "bob@example.com" })).status).toBe(409);
  await t.settle();
  expect(t.inbox).toMatchObject([{ to: ["alice@example.com"], subject: "Votre colis" }]);
  expect([t.inbox[0].text.match(/Bonjour/g), markOf(t.inbox[0])]).toEqual([["Bonjour"], undefined]);

  expect(await t.write(replyTo(t.inbox[0], "Merci, renvoyez-le."))).toEqual([]);
  expect(await t.conversations()).toMatchObject([
    { id: first.json.id, customer: { id: "C001" }, preview: "Merci, renvoyez-le.", waiting_since: expect.any(String) },
  ]);
});

test("a mail whose reply failed still gets its own, when an older mail is stored late", async () => {
  const t = await mailDesk();
  const [first] = await t.write({ text: "One" }, say("Yes."));
  const { store } = t.desk;
  const { exclusive } = store;
  // The turn is taken, and the step after it, which queues the reply, fails once.
  store.exclusive = (...asked) => {
    if (t.model.requests.length < 2) return exclusive(...asked);
    store.exclusive = exclusive;
    return Promise.reject(new Error("the database is away"));
  };
  await t.write({ ...replyTo(first, "Later"), messageId: "<later@example.com>" }, say("To the later."));
  t.clock.advance(-MINUTE);
  await t.write({ ...replyTo(first, "Older"), messageId: "<older@example.com>" }, say("To the older."));
  t.clock.advance(10 * MINUTE);
  await t.settle();

  const replies = t.inbox.slice(1).map(({ inReplyTo, text }) => [inReplyTo, text.match(/To the \w+/g)]);
  expect(replies.sort()).toEqual([
    ["<later@example.com>", ["To the later"]],
    ["<older@example.com>", ["To the older"]],
  ]);
});
