import { EventEmitter, once } from "node:events";
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { sendMessage } from "../../../src/desk/chat.ts";
import { ADMIN_TOKEN, testDesk } from "../../support/server.ts";
import { refundAsked, staffMember } from "../../support/staff.ts";

const idsIn = ({ json }) => json.items.map(({ id }) => id);

test("a hand-off waits in the inbox until someone answers, and resolving it closes its ticket", async () => {
  const server = await testDesk();
  const { talk, model, books } = server;
  const sam = await staffMember(server, "Sam");
  const chat = await talk("C001");
  await talk("C002");
  await chat.send("My grinder is broken", call("transfer_to_human", { reason: "Broken grinder" }));
  expect((await sam("GET", "/conversations")).json.items).toMatchObject([
    { id: chat.id, status: "open", reason: "Broken grinder", customer: { name: "Alice" } },
  ]);
  expect((await sam("GET", "/overview")).json.waiting).toMatchObject({ conversations: 1, unanswered: 1 });

  await sam("POST", `/conversations/${chat.id}/messages`, { text: "Sorry to hear it." });
  expect((await sam("GET", "/overview")).json.waiting).toMatchObject({ conversations: 1, unanswered: 0 });
  expect((await chat.transcript()).messages.at(-1)).toMatchObject({ by: "staff", name: "Sam" });
  expect(await chat.send("Thanks")).toMatchObject({ state: "with_human", reply: "" });

  await sam("POST", `/conversations/${chat.id}/resolve`);
  expect(idsIn(await sam("GET", "/conversations?status=resolved"))).toEqual([chat.id]);
  expect(await chat.send("One more thing", say("Go ahead."))).toMatchObject({
    state: "open",
    messages: [{ by: "code" }, { by: "model", text: "Go ahead." }],
  });
  expect((await books()).tickets).toMatchObject([{ status: "resolved" }]);
  model.assertDone();
});

test.each([
  ["words", say("A late answer.")],
  ["a proposal", call("process_refund", { order_id: "0100", amount: 99 })],
])("taking over from another server drops the reply under way: %s", async (_, step) => {
  const { talk, replica } = await testDesk();
  const [chat, other] = [await talk("C001"), await replica()];
  const cues = new EventEmitter();
  const [asked, taken] = [once(cues, "asked"), once(cues, "taken")];
  const turn = chat.send("Refund 0100", async () => {
    cues.emit("asked");
    await taken;
    return step;
  });
  await asked;
  await other.admin("POST", `/conversations/${chat.id}/take-over`);
  cues.emit("taken");
  expect(await turn).toMatchObject({ state: "with_human", reply: "", proposal: null });
  expect((await chat.transcript()).messages.map(({ by }) => by)).toEqual(["user"]);

  await other.admin("POST", `/conversations/${chat.id}/hand-back`);
  expect((await chat.send("Hello?", say("Here again."))).reply).toBe("Here again.");
});

test("the first decision on an approval or a task stands, under the name of who made it", async () => {
  const server = await testDesk({ model: undefined, config: { refunds: { approve_above: { per_order: 0 } } } });
  const [sam, kim] = [await staffMember(server, "Sam"), await staffMember(server, "Kim")];
  const [granted, denied] = [await refundAsked(server, "0100"), await refundAsked(server, "0106")];
  expect(idsIn(await sam("GET", "/approvals"))).toEqual([granted.id, denied.id]);
  await sam("POST", `/approvals/${granted.id}/approve`);
  await kim("POST", `/approvals/${denied.id}/reject`);
  expect((await kim("POST", `/approvals/${granted.id}/reject`)).json.status).toBe("approved");
  expect((await sam("POST", `/approvals/${denied.id}/approve`)).json.status).toBe("rejected");
  expect((await sam("GET", "/approvals?status=decided")).json.items).toMatchObject([
    { id: denied.id, status: "rejected", decided_by: "Kim" },
    { id: granted.id, status: "approved", decided_by: "Sam" },
  ]);
  const { order } = await server.books();
  expect([order("0100").refunded, order("0106").refunded]).toEqual(["99.00", "0.00"]);

  const [task] = idsIn(await kim("GET", "/tasks"));
  const told = (await granted.chat.transcript()).messages.length;
  for (const member of [kim, sam]) await member("POST", `/tasks/${task}/complete`, {});
  expect((await sam("GET", "/tasks?status=done")).json.items).toMatchObject([{ amount: "99.00", done: { by: "Kim" } }]);
  expect((await granted.chat.transcript()).messages).toHaveLength(told + 1);
  expect((await sam("GET", "/overview")).json.waiting).toMatchObject({ approvals: 0, tasks: 0 });
});

test("an admin's refund follows the shop's rules, takes effect once and calls no model", async () => {
  const server = await testDesk();
  const ada = await staffMember(server, "Ada", "admin");
  const refund = (order_id, amount, key) => ada("POST", "/refunds", { customer_id: "C001", order_id, amount, key });
  const [first, again] = await Promise.all([refund("0100", "19,50", "a"), refund("0100", "19,50", "a")]);
  expect([first.json.status, again.json]).toEqual(["refunded", first.json]);
  expect((await ada("GET", `/conversations/${first.json.trace}`)).json.staff).toBe("Ada");
  expect((await refund("0100", 20, "a")).status).toBe(409);
  expect((await refund("0100", -1, "b")).status).toBe(400);
  expect((await refund("0100", 80, "c")).json.reason).toBe("exceeds_refundable");
  expect((await refund("0101", 1, "d")).json.reason).toBe("order_not_found");
  expect((await refund("0102", 216, "e")).json.status).toBe("awaiting_approval");
  const { order } = await server.books();
  expect([order("0100").refunded, order("0102").refunded, server.model.requests]).toEqual(["19.50", "0.00", []]);
});

test("pausing the model holds on every server, and guided mode answers meanwhile", async () => {
  const { admin, replica, model } = await testDesk();
  const chat = await (await replica()).talk("C001");
  await admin("PUT", "/model", { paused: true });
  expect((await chat.send("3 cafés 1 kg")).proposal).toMatchObject({ total: "54.00" });
  expect([model.requests, (await chat.transcript()).mode]).toEqual([[], "guided"]);
  await admin("PUT", "/model", { paused: false });
  await chat.send("Refund 0100 instead", call("process_refund", { order_id: "0100", amount: 9 }));
  expect((await chat.send("yes")).receipts).toMatchObject([{ tool: "process_refund" }]);
  expect((await chat.transcript()).mode).toBe("ai");
});

test("pages hold each conversation once, even when all changed in the same millisecond", async () => {
  const { desk, admin } = await testDesk({ model: undefined, now: () => 1_800_000_000_000 });
  const opened = [];
  for (let count = 0; count < 7; count++) {
    const { id } = await desk.shop.open({ user: "C001" });
    await sendMessage(desk, id, { text: "Hello" });
    opened.push(id);
  }
  const pages = [];
  for (let after = ""; after !== undefined; ) {
    const page = await admin("GET", `/conversations?limit=3${after}`);
    pages.push(idsIn(page));
    after = page.json.next ? `&after=${page.json.next}` : undefined;
  }
  expect(pages.map((page) => page.length)).toEqual([3, 3, 1]);
  expect(pages.flat().sort()).toEqual(opened.sort());
  for (const query of ["after=nonsense", "limit=0", "limit=201", "search=%00"])
    expect((await admin("GET", `/conversations?${query}`)).status, query).toBe(400);
});

test("a search finds a conversation by its customer, an order or its ticket, and takes no wildcard", async () => {
  const { talk, admin } = await testDesk({ model: undefined });
  const [alice, bob] = [await talk("C001"), await talk("C002")];
  await alice.send("Hello");
  await bob.send("I want to talk to a person");
  const expected = { ÀLI: [alice.id], "bob@": [bob.id], "0102": [alice.id], "t-1001": [bob.id], "%": [], _: [] };
  for (const [search, ids] of Object.entries(expected))
    expect(idsIn(await admin("GET", `/conversations?search=${encodeURIComponent(search)}`)), search).toEqual(ids);
});

test("a reply that is sent again with its key arrives once, and takes nothing over again", async () => {
  const server = await testDesk();
  const chat = await server.talk("C001");
  const path = `/v1/admin/conversations/${chat.id}/messages`;
  const send = (text, key, { http } = server) =>
    http("POST", path, { token: ADMIN_TOKEN, body: { text }, headers: { "idempotency-key": key } });
  const other = await server.replica();
  await Promise.all([server, other, server].map((through) => send("I am on it.", "first", through)));
  await server.admin("POST", `/conversations/${chat.id}/hand-back`);
  const { json } = await send("I am on it.", "first");
  expect([json.state, json.messages]).toEqual(["open", [expect.not.objectContaining({ key: "first" })]]);
  expect((await send("Something else", "first")).status).toBe(409);
  expect((await send("I am on it.", "second")).json.messages).toHaveLength(2);
});
