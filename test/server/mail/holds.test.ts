import { say } from "guichet/testing";
import { expect, test } from "vitest";
import { takeMail } from "../../../src/modules/mail/intake.ts";
import { runPeriodic } from "../../support/desk.ts";
import { picture } from "../../support/files.ts";
import { composeMail, mailDesk, postMail, replyTo } from "../../support/mail.ts";
import { ADMIN_TOKEN } from "../../support/server.ts";
import { DAY, MINUTE } from "../../support/shop.ts";

const rowsLeft = async ({ store }) => {
  const tables = ["inbound_messages", "inbound_files", "outbound_messages", "channel_threads", "readers"];
  return (await Promise.all(tables.map((it) => store.database.sql.selectFrom(it).selectAll().execute()))).flat();
};

test("a newsletter is kept unanswered and out of the inbox, until staff take it up or delete it", async () => {
  const t = await mailDesk();
  const headers = { "List-Id": "<news.example>", "Authentication-Results": "mx; dmarc=fail" };
  for (const text of ["Sale", "A real question"]) await t.write({ headers, text });
  expect(await t.conversations()).toEqual([]);

  const [question, sale] = await t.setAside();
  await t.admin("DELETE", `/messages/${sale.id}`);
  const taken = await Promise.all([1, 2].map(() => t.admin("POST", `/messages/${question.id}/take-up`)));
  await t.settle();
  expect(await t.conversations()).toMatchObject([
    { id: taken[1].json.conversation_id, status: "open", customer: null },
  ]);
  expect([await t.setAside(), t.inbox, t.model.requests]).toEqual([[], [], []]);
  expect((await t.admin("DELETE", `/messages/${question.id}`)).status).toBe(409);
});

test.each([
  ["in its thread", (mail) => replyTo(mail, "Thank you!")],
  ["in a new mail", () => ({ from: "robot@example.org", subject: "", text: "Thank you!" })],
])("a mailbox that answers everything %s is cut off, and handed to staff", async (_, answerTo) => {
  const t = await mailDesk({ model: undefined });
  let [mail] = await t.write({ from: "robot@example.org", subject: "", text: "Hello" });
  while (mail && t.inbox.length < 20) [mail] = await t.write(answerTo(mail));
  await t.write(answerTo(t.inbox.at(-1)));
  expect(t.inbox).toHaveLength(7);
  expect((await t.books()).tickets).toMatchObject([{ status: "open" }]);

  // It was a person after all, whom the assistant answers again once staff have.
  const { id } = await t.shown();
  await t.admin("POST", `/conversations/${id}/messages`, { text: "Here I am." });
  await t.settle();
  await t.admin("POST", `/conversations/${id}/resolve`);
  await t.write(replyTo(t.inbox.at(-1), "Hello"));
  expect((await t.shown(id)).status).toBe("assistant");
});

test("strangers get the model for 30 mails an hour, and customers still get it", async () => {
  const t = await mailDesk();
  t.model.play(...Array(41).fill(say("Hello!")));
  for (let n = 0; n < 40; n++) await t.write({ from: `stranger${n}@example.org`, text: "Xyzzy plugh" });
  expect([t.model.requests.length, t.inbox.length, (await t.books()).tickets]).toEqual([30, 40, []]);
  await t.write({ text: "Hello" });
  expect(t.model.requests).toHaveLength(31);
});

test("strangers leave half of the day's budget to customers", async () => {
  const t = await mailDesk({ config: { budget: { day: { tokens: 8_000 } } } });
  t.model.play(...Array(20).fill(say("Hello!")));
  for (let n = 0; n < 14; n++) await t.write({ from: `stranger${n}@example.org`, text: "Hello" });
  const byStrangers = t.model.requests.length;
  await t.write({ text: "Hello" });
  expect(byStrangers).toBeLessThan(10);
  expect(t.model.requests).toHaveLength(byStrangers + 1);
});

test("a flood of mail for staff opens 60 tickets in an hour, and the rest is set aside", async () => {
  const t = await mailDesk();
  const headers = { "Authentication-Results": "mx; dmarc=fail" };
  // Over HTTP, a fast machine would pass the admin token's limit of requests a second.
  for (let n = 0; n < 62; n++) {
    await takeMail(t.desk, await composeMail({ from: `stranger${n}@example.org`, headers, text: "Hello" }));
    await t.settle();
  }
  expect((await t.books()).tickets).toHaveLength(60);
  expect(await t.setAside()).toMatchObject([{ hold: "flood" }, { hold: "flood" }]);
});

test("one address's flood ends in one ticket, is then set aside, and takes no other stranger's room", async () => {
  const t = await mailDesk();
  const headers = { "Authentication-Results": "mx; dmarc=fail" };
  for (let n = 0; n < 91; n++) await takeMail(t.desk, await composeMail({ headers, text: "Forged" }));
  await t.write({ from: "guest@example.org", text: "Hello" }, say("Hello!"));
  await t.write({ text: "Hello" }, say("Hello!"));
  expect(t.inbox.map(({ to }) => to[0])).toEqual(["guest@example.org", "alice@example.com"]);
  expect([(await t.books()).tickets.length, (await t.setAside()).length]).toEqual([1, 1]);
});

test("a photo joins the conversation, a logo does not, and any other file calls staff, who can download it", async () => {
  const t = await mailDesk();
  const image = await picture().png().toBuffer();
  const logo = { filename: "logo.png", content: image, cid: "logo" };
  const html = '<p>See the photo</p><img src="cid:logo"><img src="https://tracker.example/x.gif">';
  const [answer] = await t.write({ html, attachments: [logo, { filename: "mug.png", content: image }] }, say("I see."));
  expect((await t.shown()).messages[0].attachments).toMatchObject([{ name: expect.stringMatching(/^mug\./) }]);

  const sheet = { filename: "list.html", content: "<script>x</script>" };
  const [acknowledgement] = await t.write({ ...replyTo(answer, "And this"), attachments: [sheet] });
  const { received, tickets } = await t.shown();
  expect(acknowledgement.text).toContain(tickets[0].id);
  expect(received).toMatchObject([{ files: [{ is_decoration: true }] }, { hold: "unreadable", files: [{ size: 18 }] }]);
  const file = await t.admin("GET", `/messages/${received[1].id}/files/0`);
  expect([file.text, file.headers.get("content-type")]).toEqual([sheet.content, "application/octet-stream"]);
  expect((await t.admin("GET", `/messages/${received[0].id}`)).json.text).toBe("See the photo");
});

test("what is too long, too large or no mail at all reaches staff whole, and not the model", async () => {
  const t = await mailDesk();
  await t.write({ text: `${"word ".repeat(3_000)}THE END` });
  const { received } = await t.shown();
  expect((await t.admin("GET", `/messages/${received[0].id}`)).json.text).toMatch(/THE END$/);
  await t.write(Buffer.from([0, 255, 254, 13, 10, 0, 1]));
  await t.write(`From: bob@example.com\n${"Content-Type: multipart/mixed; boundary=b\n\n--b\n".repeat(300)}`);
  await takeMail(t.desk, await composeMail({ from: "eve@example.com", text: "My video" }), { isCut: true });
  await t.write({ html: "<b>".repeat(200_000) });

  const shown = await Promise.all((await t.conversations()).map(({ id }) => t.shown(id)));
  expect(shown.map(({ status, received: [{ from, hold }] }) => [status, from, hold]).sort()).toEqual(
    [
      ["open", "eve@example.com", "too_large"],
      ["open", "alice@example.com", "unreadable"],
      ["open", "bob@example.com", "unreadable"],
      ["open", null, "no_sender"],
      ["open", "alice@example.com", "too_large"],
    ].sort(),
  );
  expect([t.model.requests, t.errors]).toEqual([[], []]);
});

test("a mail whose turn keeps failing goes to staff, and does not hold up the next one", async () => {
  const fail = () => Promise.reject(new Error("the image library crashed"));
  const t = await mailDesk({ modules: [{ name: "attachments", files: { add: fail, read: fail } }] });
  await t.write({ text: "A photo", attachments: [{ filename: "mug.png", content: "x" }] });
  for (let attempt = 0; attempt < 4; attempt++) {
    t.clock.advance(MINUTE);
    await t.settle();
  }
  expect(await t.shown()).toMatchObject({
    status: "open",
    received: [{ hold: "failed", files: [{ name: "mug.png" }] }],
  });
  expect(await t.write({ text: "Hello" }, say("Hello!"))).toHaveLength(1);
});

test("with no way to link, mail is stored for staff; with no mail, the request is refused", async () => {
  const t = await mailDesk({ url: () => undefined });
  expect(await t.write({ text: "Refund 0100" })).toEqual([]);
  expect((await t.shown()).received).toMatchObject([{ hold: "not_set_up" }]);
  expect(await postMail(t.origin, "")).toBe(400);
  expect((await t.http("POST", "/v1/admin/mail", { token: ADMIN_TOKEN, body: { text: "x" } })).status).toBe(415);
  expect((await t.http("POST", "/v1/admin/mail", { body: "From: alice@example.com" })).status).toBe(401);
});

test("a customer's mail is exported and erased with them, and the rest goes with retention", async () => {
  const t = await mailDesk({ model: undefined, config: { retention_days: 8 } });
  const away = { "Auto-Submitted": "auto-replied" };
  await t.write({ text: "Hello\n\n> An older secret", attachments: [{ filename: "a.txt", content: "x" }] });
  await t.write({ headers: away, text: "I am in hospital" });
  await t.write({ headers: { "Authentication-Results": "mx; dmarc=fail" }, text: "Maybe hers" });
  expect((await t.admin("GET", "/customers/C001/export")).text).toMatch(/older secret.*hospital.*Maybe hers/);
  expect((await t.admin("DELETE", "/customers/C001")).status).toBe(200);
  expect([await rowsLeft(t), await t.conversations()]).toEqual([[], []]);

  await t.write({ from: "news@example.org", headers: away, text: "News" });
  await t.write({ from: "guest@example.org", text: "Hello" });
  t.clock.advance(9 * DAY);
  await runPeriodic(t.desk);
  expect(await rowsLeft(t)).toEqual([]);
});
