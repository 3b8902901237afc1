// A database that is there but does not answer. On PostgreSQL it takes some 8 s to tell, so the waits run side by side.
import { call, say } from "guichet/testing";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { takeLease } from "../../src/db/lease.ts";
import { enqueue } from "../../src/db/queue/index.ts";
import { cableTo } from "../support/cable.ts";
import { commandInFolder } from "../support/command.ts";
import { onPostgres } from "../support/database.ts";
import { follow } from "../support/feed.ts";
import { testDesk } from "../support/server.ts";
import { connectTo } from "../support/shop.ts";
import { lockFile } from "./file-lock.ts";

const PATIENCE = { timeout: 30_000 };

async function expectAllRefused(requests) {
  for (const { status, headers } of await Promise.all(requests))
    expect([status, headers.get("retry-after")]).toEqual([503, "1"]);
}

async function proposeRefund(server) {
  const chat = await server.talk("C001");
  const turn = await chat.send("A refund, please", call("process_refund", { order_id: "0100", amount: 5 }));
  return { chat, turn, path: `/proposals/${turn.proposal.id}/confirm` };
}

const opening = (server, count) =>
  Array.from({ length: count }, () => server.http("POST", "/v1/conversations", { body: {} }));

test.runIf(onPostgres)("a frozen PostgreSQL gives 503, whatever was awaited, and a slow one does not", async () => {
  const direct = await testDesk();
  const cable = await cableTo(direct.location);
  const ran = [];
  const modules = [{ name: "noting", jobs: { note: async ({ id }) => void ran.push(id) } }];
  const frozen = await direct.replica({ location: cable.location, modules });
  const { chat, turn, path } = await proposeRefund(direct);

  const { database } = await connectTo(direct.location);
  const long = database.write(["long"], (tx) => sql`select pg_sleep(9)`.execute(tx));
  const behindIt = database.write(["long"], async () => {});

  const busyChat = await direct.talk("C002");
  const lease = await takeLease(direct.store.database, `turn:${busyChat.id}`, { patienceMs: 0, holder: "a turn" });
  const forLease = frozen.resume(busyChat).post("/messages", { text: "Hello" });
  cable.freezeAfter(/insert into "ledger"/, /commit\0/);
  const forCommit = frozen.resume(chat).post(path);
  await vi.waitFor(async () => expect((await direct.books()).order("0100").refunded).toBe("5.00"), PATIENCE);

  const exporting = commandInFolder().guichet(["export"], { env: { GUICHET_DB: cable.location } });
  // More than the pool holds, so that some wait for a connection.
  await expectAllRefused([forLease, forCommit, frozen.http("GET", "/healthz"), ...opening(frozen, 30)]);
  await expectAllRefused([frozen.http("GET", "/healthz")]);
  expect(await exporting).toMatchObject({ code: 1, stderr: expect.stringContaining("has not answered") });
  await Promise.all([long, behindIt, lease.end()]);
  const job = { id: "stored meanwhile", kind: "note", conversation: null, payload: 1, dueAt: Date.now() };
  await database.write([], (tx) => enqueue(tx, job));

  cable.thaw();
  await vi.waitFor(() => expect(ran).toEqual([job.id]), PATIENCE);
  expect((await frozen.resume(chat).confirm(turn)).receipts).toHaveLength(1);
  expect((await direct.books()).order("0100").refunded).toBe("5.00");
  const feed = await follow(frozen, busyChat);
  await busyChat.send("Hello", say("Heard through LISTEN."));
  await feed.shows("Heard through LISTEN.");
});

test.runIf(!onPostgres)("a SQLite file that stays locked gives 503, and reads go on meanwhile", async () => {
  const server = await testDesk();
  const { chat, turn, path } = await proposeRefund(server);

  const unlock = lockFile(server.location);
  const refusals = expectAllRefused([chat.post(path), ...opening(server, 30)]);
  const health = server.http("GET", "/healthz");
  expect(await Promise.race([health, refusals])).toMatchObject({ status: 200 });
  // The full chaos run waits for the server's own limit.
  server.store.database.limitLockWait(0);
  await refusals;
  server.store.database.limitLockWait(PATIENCE.timeout);
  unlock();
  expect((await server.books()).order("0100").refunded).toBe("0.00");
  await server.talk();

  setTimeout(lockFile(server.location), 300);
  await chat.confirm(turn);
  expect((await server.books()).order("0100").refunded).toBe("5.00");
});
