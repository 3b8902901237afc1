import { once } from "node:events";
import { createServer } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { getRequestListener } from "@hono/node-server";
import { say } from "guichet/testing";
import { Hono } from "hono";
import { expect, onTestFinished, test } from "vitest";
import { Load } from "../../src/server/load.ts";
import { ADMIN_TOKEN, testDesk } from "../support/server.ts";

const SHOP = "https://shop.example";

/** A desk whose model answers nothing until `release` is called. */
async function stalledDesk(capacity, replies = 10) {
  const t = await testDesk({ config: { origins: [SHOP] }, server: { capacity } });
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  onTestFinished(() => release());
  t.model.play(...Array(replies).fill(() => released.then(() => say("Hello."))));
  const asked = (count) => expect.poll(() => t.model.requests.length, { timeout: 50_000 }).toBe(count);
  return { ...t, release, asked };
}

const write = (chat, headers) => chat.post("/messages", { text: "Hello" }, headers);
const refusal = ({ status, headers }) => [status, headers.get("retry-after")];
const statuses = async (requests) => (await Promise.all(requests)).map(({ status }) => status);

async function socketTo({ origin }, text) {
  const socket = connect(Number(new URL(origin).port), "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  await once(socket, "connect");
  socket.write(text);
  return socket;
}
const closing = (socket) => new Promise((resolve) => socket.resume().once("close", resolve));

test("by default, 500 conversations take their turns at once", async () => {
  const t = await stalledDesk({}, 500);
  const chats = [];
  for (let count = 0; count < 500; count++) {
    const { id } = await t.desk.shop.open({ user: "C001" });
    chats.push(t.resume({ id, token: await t.desk.access.issueToken(id) }));
  }
  const turns = [];
  // So many in one instant would be an overload.
  while (chats.length > 0) {
    turns.push(...chats.splice(0, 100).map((chat) => write(chat)));
    await t.asked(turns.length);
  }
  t.release();
  expect(new Set(await statuses(turns))).toEqual(new Set([200]));
});

test("beyond its turns the server refuses at once, stores nothing, and still serves staff", async () => {
  const t = await stalledDesk({ turns: 2 });
  const [first, second, late] = [await t.talk("C001"), await t.talk("C001"), await t.talk("C002")];
  const turns = [write(first), write(second, { accept: "text/event-stream" })];
  await t.asked(2);
  const refused = await write(late, { origin: SHOP, accept: "text/event-stream" });
  expect([...refusal(refused), refused.headers.get("access-control-allow-origin")]).toEqual([503, "1", SHOP]);
  expect((await late.transcript()).messages).toEqual([]);
  expect(await statuses([t.admin("GET", "/approvals"), t.http("GET", "/healthz")])).toEqual([200, 200]);
  t.release();
  expect([...(await statuses(turns)), (await write(late)).status]).toEqual([200, 200, 200]);
});

test("a turn whose client hung up still counts", async () => {
  const t = await stalledDesk({ turns: 1 });
  const chat = await t.talk("C001");
  const head = `POST /v1/conversations/${chat.id}/messages HTTP/1.1\r\nhost: x\r\nauthorization: Bearer ${chat.token}`;
  const socket = await socketTo(
    t,
    `${head}\r\ncontent-type: application/json\r\ncontent-length: 13\r\n\r\n{"text":"Hi"}`,
  );
  await t.asked(1);
  await closing(socket.destroy());
  expect((await write(await t.talk("C002"))).status).toBe(503);
});

test("one conversation cannot fill the server", async () => {
  const t = await stalledDesk({ turnsPerConversation: 3 });
  const [eager, other] = [await t.talk("C001"), await t.talk("C002")];
  const turns = Array.from({ length: 4 }, () => write(eager));
  expect(refusal(await Promise.race(turns))).toEqual([429, "1"]);
  turns.push(write(other));
  await t.asked(2);
  t.release();
  expect((await statuses(turns)).sort()).toEqual([200, 200, 200, 200, 429]);
});

test("live feeds are counted apart, and a place is free again when one ends", async () => {
  const t = await stalledDesk({ feeds: 1 });
  const follow = () => fetch(`${t.origin}/v1/admin/events`, { headers: { authorization: `Bearer ${ADMIN_TOKEN}` } });
  const feed = await follow();
  expect(refusal(await follow())).toEqual([503, "1"]);
  expect((await t.http("GET", "/healthz")).status).toBe(200);
  await feed.body.cancel();
  await expect.poll(async () => (await follow()).status, { timeout: 10_000 }).toBe(200);
});

const HEAD = "POST /v1/conversations HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\ncontent-length: 900\r\n";
const STARTED = `${HEAD}expect: 100-continue\r\n\r\n`;

test("a request takes its place before its body has come", async () => {
  const t = await stalledDesk({ turns: 1, otherRequests: 1, slowClientMs: 60_000 });
  const slow = await Promise.all([STARTED, STARTED].map((text) => socketTo(t, text)));
  await Promise.all(slow.map((socket) => once(socket, "data")));
  expect(refusal(await t.http("GET", "/healthz"))).toEqual([503, "1"]);
  for (const socket of slow) socket.destroy();
});

test("clients that never finish a request hold their places only for a while", async () => {
  const t = await stalledDesk({ turns: 1, otherRequests: 1, slowClientMs: 1_000 });
  const slow = await Promise.all([STARTED, STARTED, HEAD, ""].map((text) => socketTo(t, text)));
  const drip = setInterval(() => slow[0].write(" "), 100);
  onTestFinished(() => clearInterval(drip));
  await Promise.all(slow.map(closing));
  await expect.poll(async () => (await t.http("GET", "/healthz")).status).toBe(200);
  expect(t.errors).toEqual([]);
});

test("requests that are sent without waiting for answers leave no place taken", async () => {
  const t = await stalledDesk({ turns: 1, otherRequests: 1 });
  const ask = (path) => `GET ${path} HTTP/1.1\r\nhost: x\r\nauthorization: Bearer ${ADMIN_TOKEN}\r\n\r\n`;
  const socket = await socketTo(t, ask("/v1/admin/events") + ask("/healthz").repeat(5));
  await once(socket, "data");
  await closing(socket.destroy());
  expect((await t.http("GET", "/healthz")).status).toBe(200);
});

test("a client that stops reading is cut, and one that waits for a slow answer is not", async () => {
  let isCut = false;
  const endless = new ReadableStream({
    pull: (controller) => controller.enqueue(new Uint8Array(1 << 20)),
    cancel() {
      isCut = true;
    },
  });
  const app = new Hono().use(new Load({ slowClientMs: 200 }).admit);
  app.get("/endless", (c) => c.body(endless));
  app.get("/slow", (c) => sleep(800).then(() => c.text("At last")));
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;

  await socketTo({ origin }, "GET /endless HTTP/1.1\r\nhost: x\r\n\r\n");
  expect(await (await fetch(`${origin}/slow`)).text()).toBe("At last");
  await expect.poll(() => isCut, { timeout: 20_000 }).toBe(true);
});
