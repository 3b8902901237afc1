import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { connect } from "../../src/db/database.ts";
import { askCode } from "../../src/modules/sign-in/codes.ts";
import { onPostgres, scratchFolder } from "../support/database.ts";
import { runPeriodic } from "../support/desk.ts";
import { withoutRandomIds } from "../support/random-ids.ts";
import { testDesk } from "../support/server.ts";
import { DAY, demoShop } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";
import { refundAsked } from "../support/staff.ts";

/** The tables in which any of those words stands. */
async function tablesHolding(location, words) {
  const database = await connect(location);
  try {
    const found = [];
    for (const { name, schema } of await database.sql.introspection.getTables()) {
      const { rows } = await sql`select * from ${schema ? sql.id(schema, name) : sql.id(name)}`.execute(database.sql);
      if (words.test(withoutRandomIds(JSON.stringify(rows)))) found.push(name);
    }
    return found;
  } finally {
    await database.close();
  }
}

const ALICE = /alice|C001|Tilleuls|Visa 4242|6A20481937550|my secret/i;

test("a customer's export holds all of theirs and nobody else's", async () => {
  const server = await testDesk({ model: undefined });
  const { chat } = await refundAsked(server, "0100");
  await (await server.talk("C002")).send("Bob was here");
  const { json, text } = await server.admin("GET", "/customers/C001/export");
  expect(json).toMatchObject({
    customer: { email: "alice@example.com" },
    ledger: [{ order_id: "0100" }],
    conversations: [{ id: chat.id, messages: (await chat.transcript()).messages }],
  });
  expect(json.orders).toHaveLength(5);
  expect(withoutRandomIds(text)).not.toMatch(/bob|C002/i);
  expect((await server.admin("GET", "/customers/C999/export")).status).toBe(404);
});

test("an export holds what erasure removes: guests' conversations, and what is filed under their address", async () => {
  const file = demoShop();
  file.customers.push({ id: "alice@example.com", name: "A. Martin", email: "alice@example.com" });
  file.orders.push({ id: "OLD-1", customer_id: "alice@example.com", total: 8 });
  const { talk, admin, desk } = await testDesk({ file, model: undefined, mailer: (await testMail()).mailer });
  const [wrote, left, asked, silent] = [await talk(), await talk(), await talk(), await talk("C001")];
  await wrote.send("Write to 'Alice@example.com'.");
  await left.send("I want to talk to a person");
  await left.post("/reply-address", { email: "alice@example.com" });
  await askCode(desk, asked.id, "alice@example.com");
  const run = await desk.shop.refund({ customer: "C001", order: "0100", amount: 500 });
  await (await talk()).send("Not malice@example.com, éalice@example.com or alice@example.com.au");

  const { json, text } = await admin("GET", "/customers/C001/export");
  const exported = Object.fromEntries(json.conversations.map((it) => [it.id, it]));
  expect(Object.keys(exported).sort()).toEqual([wrote.id, left.id, asked.id, silent.id, run.trace].sort());
  for (const { id } of [left, asked]) expect(exported[id].addresses_given).toEqual(["alice@example.com"]);
  expect(JSON.stringify(exported[run.trace].trace)).toContain("500.00");
  expect([json.record_under_email.name, text.includes("OLD-1")]).toEqual(["A. Martin", true]);
  expect((await admin("DELETE", "/customers/C001")).json).toMatchObject({
    customers: 2,
    conversations: json.conversations.length,
    anonymised_orders: json.orders.length,
  });
});

test("erasure leaves the customer in no table, and the money as it was", async () => {
  const server = await testDesk({ model: undefined });
  const { talk, admin, books, location, desk } = server;
  const { chat } = await refundAsked(server, "0100");
  await admin("POST", `/tasks/${(await admin("GET", "/tasks")).json.items[0].id}/complete`, {});
  await chat.confirm(await chat.send("3 cafés 1 kg"));
  await chat.send("I want to talk to a person about my secret");
  await admin("POST", `/conversations/${chat.id}/messages`, { text: "Hello Alice" });
  const waiting = await refundAsked(server, "0102");
  await desk.shop.refund({ customer: "C001", order: "0106", amount: 5 });
  await (await talk()).send("It is Alice@example.com, write to me");
  const bob = await talk("C002");
  await bob.send("Hello");
  const money = async () => {
    const { orders, products } = await books();
    return [orders.map(({ id, paid, refunded }) => [id, paid, refunded]), products];
  };
  const before = await money();
  expect(await tablesHolding(location, ALICE)).toEqual(expect.arrayContaining(["events", "ledger", "tickets"]));

  expect((await admin("DELETE", "/customers/C001")).json).toMatchObject({ customers: 1, anonymised_orders: 5 });
  expect(await tablesHolding(location, ALICE)).toEqual([]);
  expect(await money()).toEqual(before);
  expect((await chat.get()).status).toBe(401);
  expect((await admin("POST", `/approvals/${waiting.id}/approve`)).status).toBe(404);
  expect((await bob.transcript()).messages).toHaveLength(2);
  expect((await admin("GET", "/tasks")).status).toBe(200);
  expect((await admin("DELETE", "/customers/C001")).status).toBe(404);
});

test("retention erases quiet conversations, but for those that wait for staff, and keeps the ledger", async () => {
  const server = await testDesk({ model: undefined, config: { retention_days: 30 } });
  const { talk, admin, books, clock, desk } = server;
  const { chat: old } = await refundAsked(server, "0100");
  const handedOff = await talk("C002");
  await handedOff.send("I want to talk to a person");
  clock.advance(2 * DAY);
  const recent = await talk();
  await recent.send("Hello");
  clock.advance(29 * DAY);
  await runPeriodic(desk);
  expect((await admin("GET", "/conversations")).json.items.map(({ id }) => id)).toEqual([recent.id, handedOff.id]);
  expect(await desk.store.read(old.id)).toEqual([]);
  expect((await books()).order("0100").refunded).toBe("99.00");
});

describe.skipIf(onPostgres)("the bytes of a SQLite database, with the server running", () => {
  /** Another process reads them: closing a file here would drop the locks that SQLite holds on it. */
  function filesHolding(location, words) {
    const files = [location, `${location}-wal`].filter(existsSync);
    return files.filter((file) => words.test(execFileSync("cat", [file], { encoding: "latin1", maxBuffer: 1e8 })));
  }

  function openDirectly(location) {
    const database = new Sqlite(location);
    onTestFinished(() => void database.close());
    return database;
  }

  /** The released format, in which `change` frees text without overwriting it, as that release did. */
  function releasedDatabase(change) {
    const location = join(scratchFolder(), "old.db");
    writeFileSync(location, gunzipSync(readFileSync(new URL("../store/fixtures/format-1.db.gz", import.meta.url))));
    new Sqlite(location).exec(change).close();
    return location;
  }
  const freeing = (text) =>
    `insert into readers values ('gone', 0, '${`${text} `.repeat(20_000)}'); delete from readers where conversation_id = 'gone'`;

  test("hold nothing of an erased customer, even what an earlier release freed", async () => {
    const location = releasedDatabase(freeing("Alice Maidenname"));
    const { talk, admin } = await (await testDesk()).replica({ location, model: undefined });
    // The upgrade asks for a rebuild of its own, which would hide an erasure that asked for none.
    openDirectly(location).exec("delete from pending_scrubs");
    await (await talk("C001")).send("I want to talk to a person about my secret");
    const words = /alice|maidenname|Tilleuls|my secret/i;
    expect(filesHolding(location, words)).toHaveLength(2);
    expect((await admin("DELETE", "/customers/C001")).json.scrub_pending).toBe(false);
    expect(filesHolding(location, words)).toEqual([]);
    expect(filesHolding(location, /bob@example/)).toEqual([location]);
  });

  test("are rewritten while the server goes on reading, and a write waits for that", async () => {
    const { store, talk } = await testDesk({ model: undefined });
    const chat = await talk();
    // Behind another process's lock, the write would now fail at once.
    store.database.limitLockWait(0);
    let isDone = false;
    const scrubbed = store.database.scrub({ rewrite: true }).then(() => (isDone = true));
    await nextTurn();
    expect([await store.data.currency(), isDone]).toEqual(["EUR", false]);
    while (!isDone) await chat.send("Hello");
    await scrubbed;
  });

  test("lose what an earlier release erased, at the first chores", async () => {
    const location = releasedDatabase(freeing("Erased Longago"));
    const { desk } = await (await testDesk()).replica({ location });
    expect(filesHolding(location, /Longago/)).toContain(location);
    await runPeriodic(desk);
    expect(filesHolding(location, /Longago/)).toEqual([]);
  });

  test.each(["staff", "retention"])("hold nothing of a conversation that %s erased", async (eraser) => {
    const { talk, admin, clock, desk, location } = await testDesk({ model: undefined, config: { retention_days: 30 } });
    const chat = await talk();
    await chat.send("Hello, I am Zéphyrine Quillfeather");
    expect(filesHolding(location, /Quillfeather/)).not.toEqual([]);
    if (eraser === "staff") await admin("DELETE", `/conversations/${chat.id}`);
    else {
      clock.advance(31 * DAY);
      await runPeriodic(desk);
    }
    expect(filesHolding(location, /Quillfeather/)).toEqual([]);
  });

  test("are cleaned by the chores, if a reader such as a backup was in the way", async () => {
    const { admin, desk, location } = await testDesk();
    const reader = openDirectly(location).exec("begin; select count(*) from customers");
    expect((await admin("DELETE", "/customers/C001")).json).toMatchObject({ customers: 1, scrub_pending: true });
    expect(filesHolding(location, /alice/i)).not.toEqual([]);
    reader.exec("rollback");
    await runPeriodic(desk);
    expect(filesHolding(location, /alice/i)).toEqual([]);
  });
});
