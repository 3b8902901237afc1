import { randomBytes } from "node:crypto";
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { parseConfig } from "../../../src/app/features.ts";
import { mentionedIn } from "../../../src/modules/team/mentions.ts";
import { webhooksModule } from "../../../src/modules/webhooks/index.ts";
import { webhookSender } from "../../../src/modules/webhooks/sender.ts";
import { loopback } from "../../support/loopback.ts";
import { mailDesk } from "../../support/mail.ts";
import { ADMIN_TOKEN, testDesk } from "../../support/server.ts";
import { MINUTE } from "../../support/shop.ts";
import { staffMember } from "../../support/staff.ts";

test("a note reaches no chat, mail, webhook or model, is in the customer's export, and goes when they are erased", async () => {
  const posts = [];
  const { origin } = await loopback(({ body }, response) => response.end(void posts.push(String(body))));
  const config = { webhooks: { erp: {} } };
  const { webhooks } = parseConfig(config);
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const sender = webhookSender(webhooks, (name) => (name.endsWith("_URL") ? origin : secret));
  const server = await mailDesk({ config, modules: [webhooksModule(webhooks, sender)] });
  const { admin, model, store } = server;
  await staffMember(server, "Kim");
  const chat = await server.talk("C001");
  const at = `/conversations/${chat.id}`;
  await chat.send("Hello", say("Hello."));
  const journal = await store.read(chat.id);
  await admin("POST", `${at}/notes`, { text: "@Kim beware of zebras" });
  await admin("POST", `${at}/tags`, { tag: "zebras" });
  expect(await store.read(chat.id)).toEqual(journal);

  await chat.send("A person, please", call("transfer_to_human", { reason: "Asked" }));
  await admin("POST", `${at}/messages`, { text: "I am here." });
  server.clock.advance(3 * MINUTE);
  await server.settle();
  await admin("POST", `${at}/resolve`);
  await chat.send("Thanks", say("You are welcome."));
  await server.settle();
  for (const sent of [posts, server.inbox, model.requests, (await chat.transcript()).messages]) {
    expect(sent).not.toEqual([]);
    expect(JSON.stringify(sent)).not.toContain("zebras");
  }

  expect((await admin("GET", "/customers/C001/export")).json.conversations).toMatchObject([
    { tags: ["zebras"], staff_notes: [{ author: "API", text: "@Kim beware of zebras" }] },
  ]);
  await admin("DELETE", "/customers/C001");
  for (const table of ["notes", "mentions", "conversation_tags"])
    expect(await store.database.sql.selectFrom(table).selectAll().execute()).toEqual([]);
  expect((await admin("POST", `${at}/notes`, { text: "Too late" })).status).toBe(404);
});

test("a mention is unread until its note is read or deleted, and a note that is sent again is added once", async () => {
  const server = await testDesk({ model: undefined });
  const [sam, kim] = [await staffMember(server, "Sam"), await staffMember(server, "Kim")];
  const [first, second] = [await server.talk("C001"), await server.talk("C002")];
  const notes = ({ id }) => `/conversations/${id}/notes`;
  const unread = async (member) =>
    (await member("GET", "/overview")).json.unread_mentions.map((it) => it.conversation_id);
  await sam("POST", notes(second), { text: "@kim, and @Sam" });
  server.clock.advance(MINUTE);
  for (const text of ["@Kim one", "@Kim two"]) await sam("POST", notes(first), { text });
  expect([await unread(kim), await unread(sam)]).toEqual([[first.id, first.id, second.id], []]);

  const [one, two] = (await kim("GET", notes(first))).json.items;
  await kim("POST", `${notes(first)}/read`, { until: one.at });
  expect((await kim("GET", notes(first))).json.items).toMatchObject([{ is_unread: false }, { is_unread: true }]);
  expect((await kim("DELETE", `${notes(first)}/${two.id}`)).status).toBe(403);
  await sam("DELETE", `${notes(first)}/${two.id}`);
  expect(await unread(kim)).toEqual([second.id]);
  const page = (await kim("GET", "/conversations?view=mentions&limit=1")).json;
  const next = (await kim("GET", `/conversations?view=mentions&after=${page.next}`)).json;
  expect([...page.items, ...next.items]).toMatchObject([{ id: first.id }, { id: second.id }]);

  const keyed = { token: ADMIN_TOKEN, headers: { "idempotency-key": "k" } };
  const send = (text) => server.http("POST", `/v1/admin${notes(first)}`, { ...keyed, body: { text } });
  await Promise.all([send("Once"), send("Once")]);
  const refused = [await send("Other"), await send(" "), await send("a\0b")];
  expect(refused.map(({ status }) => status)).toEqual([409, 400, 400]);
  expect((await sam("GET", notes(first))).json.items).toMatchObject([{ text: "@Kim one" }, { text: "Once" }]);
});

test.each([
  ["@Kim Lee, see this", ["Kim Lee"]],
  ["(@kim) and @ZOE. @Kim", ["Kim", "Zoé"]],
  ["sam@kim.example, @Kimberly, @ Kim", []],
])("%s mentions %j", (text, names) => {
  const colleagues = ["Kim", "Kim Lee", "Zoé"].map((name) => ({ id: name, name }));
  expect(mentionedIn(text, colleagues).map(({ name }) => name)).toEqual(names);
});
