import { call, say } from "guichet/testing";
import { expect, onTestFinished, test } from "vitest";
import { reportShare } from "../../src/desk/shares/reached.ts";
import { withUpload } from "../../src/modules/attachments/intake.ts";
import { runPeriodic } from "../support/desk.ts";
import { filesOf, pdf } from "../support/files.ts";
import { testDesk } from "../support/server.ts";
import { DAY, MINUTE } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";
import { hire, PASSWORD, tryPassword } from "../support/staff.ts";

const MB = 1024 * 1024;
const PROXIED = { server: { proxies: 1 } };

const from = (client) => ({ "x-forwarded-for": `203.0.113.${client}` });
const order = (sku, quantity) => call("create_order", { items: [{ sku, quantity }] });
const stockOf = async (server, sku) => (await server.books()).product(sku).stock;

async function alertsOf({ admin }) {
  const { items } = (await admin("GET", "/share-alerts")).json;
  return items.map(({ share, holder }) => `${share} ${holder.kind} ${holder.id}`).sort();
}

async function statusesOf(times, request) {
  const counts = {};
  for (let n = 0; n < times; n++) {
    const { status } = await request(n);
    counts[status] = (counts[status] ?? 0) + 1;
  }
  return counts;
}

test("a customer holds three unpaid orders, however many conversations confirm at once", async () => {
  const server = await testDesk();
  const confirmations = [];
  for (let n = 0; n < 25; n++) {
    const chat = await server.talk("C001");
    const recap = await chat.send("20 coffees", order("CAFE-1KG", 20));
    confirmations.push(() => chat.confirm(recap));
  }
  await Promise.all(confirmations.map((confirm) => confirm()));
  expect(await stockOf(server, "CAFE-1KG")).toBe(440);

  const [alice, bob] = [await server.talk("C001"), await server.talk("C002")];
  expect((await alice.send("One more", order("CAFE-1KG", 1), say("Sorry."))).proposal).toBeNull();
  expect(await alertsOf(server)).toEqual(["unpaid_orders customer C001"]);
  await bob.confirm(await bob.send("One", order("CAFE-1KG", 1)));
  expect(await stockOf(server, "CAFE-1KG")).toBe(439);

  server.clock.advance(7 * DAY + MINUTE);
  await runPeriodic(server.desk);
  expect(await stockOf(server, "CAFE-1KG")).toBe(500);
  expect((await alice.send("One more", order("CAFE-1KG", 1))).proposal).not.toBeNull();
});

test("a stranger cannot use up someone's sign-in codes, and a crowd gets 30 mails and 90 guesses a day", async () => {
  const mail = await testMail();
  const server = await testDesk({ mailer: mail.mailer, ...PROXIED });
  async function ask(client) {
    const chat = await server.talk();
    const { status } = await chat.post("/sign-in/email", { email: "alice@example.com" }, from(client));
    await server.desk.outbox.drain();
    return { status, enter: (code) => chat.post("/sign-in/code", { code }) };
  }
  for (let hour = 0; hour < 2; hour++) {
    server.clock.advance(61 * MINUTE);
    expect(await statusesOf(6, () => ask(1))).toEqual({ 202: 5, 429: 1 });
  }
  const alice = await ask(2);
  expect(alice.status).toBe(202);
  expect((await alice.enter(mail.lastCode())).status).toBe(200);

  const late = await ask(3);
  const wrong = mail.lastCode() === "000000" ? "000001" : "000000";
  for (let n = 0; n < 2; n++) expect((await late.enter(wrong)).json.code).toBe("wrong_code");
  expect((await late.enter(mail.lastCode())).json.code).toBe("code_expired");
  expect(await statusesOf(2, () => ask(3))).toEqual({ 202: 1, 429: 1 });
  await statusesOf(18, (n) => ask(10 + n));
  expect(mail.inbox).toHaveLength(30);
  expect(await alertsOf(server)).toEqual([
    "sign_in_codes address 203.0.113.1",
    "sign_in_codes address 203.0.113.3",
    "sign_in_codes guests null",
  ]);
});

test("wrong passwords lock out their own address, then new browsers, and never a browser that has signed in", async () => {
  const server = await testDesk(PROXIED);
  const [sam, kim] = [await hire(server, "Sam"), await hire(server, "Kim")];
  const signIn = (headers) => tryPassword(server, sam.email, PASSWORD, headers);
  const deviceIn = ({ headers }) => headers.getSetCookie()[1].split(";")[0];

  expect(await statusesOf(11, () => tryPassword(server, sam.email, "no", from(1)))).toEqual({ 401: 10, 429: 1 });
  const elsewhere = await signIn(from(2));
  expect([(await signIn(from(1))).status, elsewhere.status]).toEqual([429, 200]);
  const cookie = deviceIn(elsewhere);
  const [name] = cookie.split("=");
  const [, kimsToken] = deviceIn(await tryPassword(server, kim.email, PASSWORD)).split("=");

  const guesses = await statusesOf(45, (n) => tryPassword(server, sam.email, "no", from(10 + n)));
  expect(guesses).toEqual({ 401: 40, 429: 5 });
  expect((await signIn({ ...from(3), cookie: `${name}=${kimsToken}` })).status).toBe(429);
  const known = await signIn({ ...from(1), cookie });
  expect(known.status).toBe(200);
  expect(await alertsOf(server)).toEqual([`passwords staff ${sam.id}`]);

  // Each sign-in replaces the cookie, and a stolen one gives ten guesses.
  expect((await signIn({ ...from(3), cookie })).status).toBe(429);
  const thief = (n) => tryPassword(server, sam.email, "no", { ...from(100 + n), cookie: deviceIn(known) });
  expect(await statusesOf(11, thief)).toEqual({ 401: 10, 429: 1 });
  await server.admin("POST", `/accounts/${sam.id}/password`);
  const devices = await server.store.database.sql.selectFrom("staff_devices").select("account_id").execute();
  expect(devices).toEqual([{ account_id: kim.id }]);
});

test("an address stores 100 MB of files a day, and a customer has as much apart", async () => {
  const server = await testDesk(PROXIED);
  const file = Buffer.concat([pdf()], 10 * MB);
  const upload = async (client, customer) =>
    filesOf(server, await server.talk(customer)).upload(file, "", from(client));
  expect(await statusesOf(11, () => upload(1))).toEqual({ 201: 10, 429: 1 });
  expect([(await upload(2)).status, (await upload(1, "C001")).status]).toEqual([201, 201]);
  expect(await alertsOf(server)).toEqual(["uploads address 203.0.113.1"]);
});

test("uploads that one client never finishes leave memory for those of others", async () => {
  const upload = (client, use) => withUpload(new Response(Buffer.alloc(10 * MB)), client, use);
  const finishers = [];
  const held = Array.from({ length: 5 }, () => upload("slow", () => new Promise((finish) => finishers.push(finish))));
  await expect.poll(() => finishers.length).toBe(5);
  await expect(upload("slow", async () => "kept")).rejects.toMatchObject({ code: "busy" });
  expect(await upload("other", async () => "kept")).toBe("kept");
  for (const finish of finishers) finish();
  await Promise.all(held);
  expect(await upload("slow", async () => "kept")).toBe("kept");
});

test("an address holds only its share of a server's live feeds", async () => {
  const server = await testDesk({ server: { proxies: 1, capacity: { feeds: 40 } } });
  async function follow(client) {
    const { id, token } = await server.talk();
    const headers = { authorization: `Bearer ${token}`, ...from(client) };
    const response = await fetch(`${server.origin}/v1/conversations/${id}/events`, { headers });
    onTestFinished(() => response.body.cancel().catch(() => {}));
    return response;
  }
  const first = await follow(1);
  expect(await statusesOf(2, () => follow(1))).toEqual({ 200: 1, 429: 1 });
  expect((await follow(2)).status).toBe(200);
  expect(await alertsOf(server)).toEqual(["live_feeds address 203.0.113.1"]);
  await first.body.cancel();
  await expect.poll(async () => (await follow(1)).status).toBe(200);
});

test("alerts are bounded for each share, are marked as seen, and go with an erasure or after a week", async () => {
  const server = await testDesk();
  const { admin, desk, clock } = server;
  const unseen = async () => (await admin("GET", "/overview")).json.share_alerts;
  const reach = (share, kind, id, conversation) => reportShare(desk, { share, holder: { kind, id }, conversation });
  const guest = await server.talk();
  await reach("tickets", "customer", "C001");
  await reach("tickets", "address", "198.51.100.1", guest.id);
  await Promise.all(Array.from({ length: 25 }, (_, n) => reach("uploads", "address", `203.0.113.${n}`)));
  expect(await unseen()).toBe(22);

  const [latest] = (await admin("GET", "/share-alerts")).json.items;
  clock.advance(MINUTE);
  await reach("tickets", "customer", "C002");
  await admin("POST", "/share-alerts/seen", { until: latest.at });
  expect(await unseen()).toBe(1);

  expect((await admin("GET", "/customers/C001/export")).json.shares_reached).toMatchObject([{ share: "tickets" }]);
  await admin("DELETE", "/customers/C001");
  await admin("DELETE", `/conversations/${guest.id}`);
  expect((await alertsOf(server)).filter((it) => it.startsWith("tickets"))).toEqual(["tickets customer C002"]);
  clock.advance(7 * DAY + MINUTE);
  await runPeriodic(desk);
  expect(await alertsOf(server)).toEqual([]);
});
