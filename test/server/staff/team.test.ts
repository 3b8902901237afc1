import { EventEmitter, once } from "node:events";
import { call, say } from "guichet/testing";
import { expect, onTestFinished, test } from "vitest";
import { removeAccount } from "../../../src/modules/staff/accounts.ts";
import { addTag } from "../../../src/modules/team/tags.ts";
import { ADMIN_TOKEN, testDesk } from "../../support/server.ts";
import { DAY, MINUTE } from "../../support/shop.ts";
import { staffMember } from "../../support/staff.ts";

/** `at` is its path for staff. */
async function handedOff(server, customer = "C001") {
  const chat = await server.talk(customer);
  await chat.send("A person, please", call("transfer_to_human", { reason: "Asked" }));
  return { ...chat, at: `/conversations/${chat.id}` };
}

const idsIn = async (member, query) => (await member("GET", `/conversations?${query}`)).json.items.map(({ id }) => id);
const lastSeen = async (chat) => (await chat.transcript()).messages.at(-1).id;

test("of two who take over at once on two servers one wins, and the other takes it only on purpose", async () => {
  const server = await testDesk();
  const [sam, kim] = [await staffMember(server, "Sam"), await staffMember(await server.replica(), "Kim")];
  const withAssistant = await server.talk("C002");
  await withAssistant.send("Hello", say("Hello."));
  const waiting = await handedOff(server);
  for (const { id } of [withAssistant, waiting]) {
    const [first, second] = await Promise.all([sam, kim].map((it) => it("POST", `/conversations/${id}/take-over`)));
    expect([sam.account.id, kim.account.id]).toContain(first.json.assignee.id);
    expect(second.json.assignee).toEqual(first.json.assignee);
  }

  const assign = (member, assignee_id, from) => member("PUT", `${waiting.at}/assignee`, { assignee_id, from });
  await assign(sam, null);
  expect(await idsIn(sam, "view=unassigned")).toEqual([waiting.id]);
  const claims = await Promise.all([sam, kim].map((it) => assign(it, it.account.id, null)));
  expect(claims.map(({ status }) => status).sort()).toEqual([204, 409]);
  expect((await assign(sam, "nobody")).status).toBe(400);

  await assign(sam, kim.account.id);
  await sam("POST", `${waiting.at}/messages`, { text: "Kim will answer." });
  await server.store.database.sql
    .updateTable("staff_accounts")
    .set({ name: "Kimberly" })
    .where("name", "=", "Kim")
    .execute();
  expect((await sam("GET", waiting.at)).json.assignee).toEqual({ id: kim.account.id, name: "Kimberly" });
  expect(await idsIn(kim, "view=mine")).toContain(waiting.id);

  await removeAccount(server.store.database, kim.account.id);
  expect(await idsIn(sam, "view=unassigned")).toContain(waiting.id);
  await sam("POST", `${waiting.at}/messages`, { text: "I will, after all." });
  expect(await idsIn(sam, "view=mine")).toContain(waiting.id);

  await sam("PUT", `${waiting.at}/urgency`, { is_urgent: true });
  expect((await sam("POST", `${waiting.at}/resolve`)).json).toMatchObject({ assignee: null, is_urgent: false });
  expect((await assign(sam, sam.account.id)).status).toBe(409);
});

test("the queue has the urgent first and then the longest wait, without what is snoozed, and is filtered by tag", async () => {
  const server = await testDesk();
  const { clock } = server;
  const sam = await staffMember(server, "Sam");
  const chats = [];
  for (const _ of [1, 2, 3, 4]) {
    chats.push(await handedOff(server));
    clock.advance(MINUTE);
  }
  const [answered, oldest, newer, urgent] = chats;
  const order = (...expected) => expected.map(({ id }) => id);
  await sam("POST", `${answered.at}/messages`, { text: "Here I am." });
  await oldest.send("Anyone?");
  await sam("PUT", `${urgent.at}/urgency`, { is_urgent: true });
  const paged = [];
  for (let after = ""; after !== undefined; ) {
    const { items, next } = (await sam("GET", `/conversations?view=open&limit=1${after}`)).json;
    paged.push(...items);
    after = next ? `&after=${next}` : undefined;
  }
  expect(order(...paged)).toEqual(order(urgent, oldest, newer, answered));
  expect((await idsIn(sam, "status=open"))[0]).toBe(oldest.id);

  const snooze = (chat, ms, seen) =>
    sam("PUT", `${chat.at}/snooze`, { until: new Date(clock.now() + ms).toISOString(), seen });
  const refused = [await snooze(newer, -1), await snooze(newer, 400 * DAY), await snooze(oldest, DAY, 1)];
  expect(refused.map(({ json }) => json.code)).toEqual(["bad_input", "bad_input", "unseen_message"]);
  await snooze(oldest, DAY, await lastSeen(oldest));
  await snooze(answered, 10 * MINUTE);
  await sam("POST", `${answered.at}/messages`, { text: "I will look again soon." });
  expect(await idsIn(sam, "view=snoozed")).toEqual(order(answered, oldest));
  expect((await sam("GET", "/overview")).json).toMatchObject({
    waiting: { conversations: 2, unanswered: 2 },
    views: { open: 2, mine: 0, unassigned: 2, snoozed: 2, set_aside: 0 },
  });
  await oldest.send("Hello?");
  clock.advance(11 * MINUTE);
  const latest = await handedOff(server);
  expect(await idsIn(sam, "view=open")).toEqual(order(urgent, oldest, newer, answered, latest));

  await addTag(server.desk, newer.id, "late parcel");
  for (const chat of [newer, urgent]) await sam("POST", `${chat.at}/tags`, { tag: " Late  Parcel" });
  for (const tag of [" ", "a,b", "x".repeat(41), "\0", "\ud83d"])
    expect((await sam("POST", `${newer.at}/tags`, { tag })).status).toBe(400);
  expect((await sam("POST", "/conversations/none/tags", { tag: "late" })).status).toBe(404);
  expect((await sam("GET", "/tags")).json.items).toEqual([{ tag: "late parcel", conversations: 2 }]);
  await sam("DELETE", `${urgent.at}/tags?tag=late+parcel`);
  expect(await idsIn(sam, "view=open&tag=LATE+parcel")).toEqual([newer.id]);
});

test("neither a reply nor a resolution goes over a message that was not seen, even one still on its way in", async () => {
  const server = await testDesk();
  const { admin, desk } = server;
  const chat = await handedOff(server);
  const seen = await lastSeen(chat);
  await chat.send("Wait, I found it");
  const tries = [
    await admin("POST", `${chat.at}/messages`, { text: "We will send another.", seen }),
    await admin("POST", `${chat.at}/resolve?seen=${seen}`),
  ];
  expect(tries.map(({ json }) => json.code)).toEqual(["unseen_message", "unseen_message"]);
  expect((await chat.transcript()).messages.at(-1).by).toBe("user");
  expect((await admin("POST", `${chat.at}/messages`, { text: "Good!", seen: await lastSeen(chat) })).status).toBe(200);

  // The customer's turn comes between the first look and the handing back.
  const { shop } = desk;
  const overtaken = (id) => {
    const conversation = shop.conversation(id);
    const handBack = (staff, options) =>
      shop
        .conversation(id)
        .send("One more thing")
        .then(() => shop.conversation(id).handBack(staff, options));
    return Object.assign(conversation, { handBack });
  };
  desk.shop = Object.assign(Object.create(shop), { conversation: overtaken });
  expect((await admin("POST", `${chat.at}/resolve?seen=${await lastSeen(chat)}`)).json.code).toBe("unseen_message");
  desk.shop = shop;
  expect((await admin("GET", chat.at)).json).toMatchObject({
    status: "open",
    with_human: true,
    waiting_since: expect.any(String),
  });
});

test("saved replies are filled from the order that was spoken of, in the customer's language, and say what they lack", async () => {
  const text =
    "{customer.first_name}: {order.id}, {order.total}, {order.status}, {order.tracking}. {agent.name}, {shop.name}";
  const server = await testDesk({ config: { name: "Beans", saved_replies: [{ name: "Parcel", text }] } });
  const [chat, guest] = [await server.talk("C001", { locale: "fr" }), await handedOff(server, null)];
  await chat.send("Bonjour, où est ma commande 0103 ? Pas la 0101.", say("Je regarde."));
  const replies = (id, query = "") => server.admin("GET", `/conversations/${id}/saved-replies${query}`);

  const [filled] = (await replies(chat.id)).json.items;
  expect(filled.text).toMatch(/^Alice: 0103, 22,20\s€, en route, 6A20481937550\. API, Beans$/);
  expect((await replies(chat.id, "?order_id=0105")).json).toMatchObject({
    order_id: "0105",
    items: [{ text: expect.stringContaining("{order.tracking}"), missing: ["{order.tracking}"] }],
  });
  expect((await replies(chat.id, "?order_id=0101")).status).toBe(400);
  expect((await replies(guest.id)).json.items[0].missing).toHaveLength(5);
  for (const text of ["{customer.nmae}", "{{order.id}}", "{order.id", "x".repeat(2001)])
    expect(() => server.desk.settings.with({ saved_replies: [{ name: "Bad", text }] })).toThrow("saved_replies.0.text");
});

test("a console hears of another server's changes, and of who is there without having to read anything again", async () => {
  const server = await testDesk();
  const other = await server.replica();
  const sam = await staffMember(server, "Sam");
  const { id } = await server.desk.shop.open({ user: "C001" });
  const writesCounted = () => server.store.database.sql.selectFrom("staff_writes").select("writes").execute();

  const [feed, hangingUp] = [new EventEmitter(), new AbortController()];
  onTestFinished(() => hangingUp.abort());
  const request = { headers: { authorization: `Bearer ${ADMIN_TOKEN}` }, signal: hangingUp.signal };
  async function relay({ body }) {
    for await (const chunk of body.pipeThrough(new TextDecoderStream()))
      for (const [, event, data] of chunk.matchAll(/event: (\w+)\ndata: (.*)/g)) feed.emit(event, JSON.parse(data));
  }
  fetch(`${other.origin}/v1/admin/events`, request)
    .then(relay)
    .catch(() => {});
  const after = async (event, act) => (await Promise.all([once(feed, event), act()]))[0][0];
  await once(feed, "change");

  expect(await after("presence", () => sam("PUT", `/presence/${id}`, { activity: "replying" }))).toEqual([
    { conversation_id: id, colleague: { id: sam.account.id, name: "Sam" }, activity: "replying" },
  ]);
  const lapse = () => server.store.database.sql.updateTable("presence").set({ until: 1 }).execute();
  expect(await after("presence", lapse)).toEqual([]);
  expect(await writesCounted()).toEqual([]);

  await after("change", () => sam("POST", `/conversations/${id}/notes`, { text: "Called them." }));
  await expect.poll(writesCounted).toEqual([{ writes: 1 }]);
});
