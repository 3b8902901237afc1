import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { backUp, restore } from "../../src/db/backup.ts";
import { connect } from "../../src/db/database.ts";
import { allJobs } from "../../src/db/queue/boss.ts";
import { enqueue } from "../../src/db/queue/index.ts";
import { plainTables } from "../../src/db/tables.ts";
import { Outbox } from "../../src/desk/outbox.ts";
import { commandInFolder } from "../support/command.ts";
import { emptyDatabase, scratchFolder } from "../support/database.ts";
import { testDesk } from "../support/server.ts";
import { connectTo, DAY, MINUTE, testShop } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";

async function open(location) {
  const database = await connect(location);
  onTestFinished(() => database.close());
  return database;
}

const jobsIn = ({ sql, dialect }) =>
  dialect === "postgres" ? allJobs(sql) : sql.selectFrom("jobs").selectAll().execute();

/** Every row that should last, but for jobs, whose tables differ between the databases. */
async function rowsIn(location) {
  const database = await open(location);
  const tables = {};
  for (const table of await plainTables(database, database.sql)) {
    const rows = await database.sql.selectFrom(table).selectAll().execute();
    tables[table] = rows.map(({ number: _numberInIndex, ...row }) => JSON.stringify(row)).sort();
  }
  return { ...tables, jobs: [], leases: [], rates: [], presence: [], staff_writes: [] };
}

test("a desk that is restored has every row, sends what was waiting, and carries on", async () => {
  const { mailer, inbox } = await testMail();
  const desk = await testDesk({ model: undefined, mailer });
  const [refunded, waiting] = [await desk.talk("C001"), await desk.talk("C001")];
  const recap = await refunded.send("Please refund order 0100");
  const { receipts } = await refunded.confirm(recap);
  const held = await waiting.send("Please refund order 0102");
  await waiting.confirm(held);
  await desk.admin("POST", `/conversations/${(await desk.talk("C002")).id}/messages`, { text: "Still to be mailed" });

  const job = { id: "failed", kind: "other", conversation: null, payload: { text: "nul \0" }, dueAt: 0 };
  await (await open(desk.location)).write([], (tx) => enqueue(tx, job));
  await desk.store.outbox.bury((await desk.store.outbox.claim("other", 1, 1))[0], { error: "refused", at: 1 });

  const found = (await desk.admin("GET", "/search?query=mailed")).json;
  expect(found.items).toHaveLength(1);

  const { guichet } = commandInFolder();
  const location = await emptyDatabase();
  expect(await guichet(["backup", "monday.db"], { env: { GUICHET_DB: desk.location } })).toMatchObject({ code: 0 });
  expect(await guichet(["restore", "monday.db"], { env: { GUICHET_DB: location } })).toMatchObject({ code: 0 });
  expect(await rowsIn(location)).toEqual(await rowsIn(desk.location));
  await desk.stop();

  const restored = await desk.replica({ location });
  expect((await restored.admin("GET", "/search?query=mailed")).json).toEqual(found);
  expect(await restored.store.outbox.dead(9)).toMatchObject([
    { payload: job.payload, attempts: 1, error: "refused", lastFailedAt: 1 },
  ]);
  await restored.desk.outbox.drain();
  expect(inbox).toEqual([]);
  desk.clock.advance(3 * MINUTE);
  await restored.desk.outbox.drain();
  expect(inbox).toMatchObject([{ text: expect.stringContaining("Still to be mailed") }]);

  expect([receipts.length, (await restored.resume(refunded).confirm(recap)).receipts]).toEqual([1, receipts]);
  await restored.admin("POST", `/approvals/${held.proposal.id}/approve`);
  expect((await restored.books()).order("0102").refunded).toBe("216.00");
});

test("a backup that is taken during writes shows one moment", async () => {
  const location = await emptyDatabase();
  const [store, database] = [await connectTo(location), await open(location)];
  const said = { type: "said", by: "code", kind: "text", text: "x", at: 1 };
  await store.append("c", 0, Array(1200).fill(said));
  let [length, isWriting] = [1200, true];
  const writing = (async () => {
    for (; isWriting; await new Promise(setImmediate)) await store.append("c", length++, [said]);
  })();
  const later = { id: "later", kind: "work", conversation: "c", payload: null, dueAt: Date.now() + DAY };
  await database.write([], (tx) => enqueue(tx, later));

  const folder = scratchFolder();
  const rows = await backUp(location, join(folder, "backup.db"));
  isWriting = false;
  await writing;
  expect([readdirSync(folder), statSync(join(folder, "backup.db")).mode & 0o077]).toEqual([["backup.db"], 0]);
  const copy = await open(join(folder, "backup.db"));
  expect(await copy.sql.selectFrom("conversations").select("length").execute()).toEqual([{ length: rows.events }]);
  expect(await copy.sql.selectFrom("jobs").select("next_at").execute()).toEqual([{ next_at: later.dueAt }]);
  expect(rows.events).toBeLessThan(length);
});

test("nothing is overwritten, and a file that is no backup is refused", async () => {
  const { location } = await testShop();
  const folder = scratchFolder();
  const [file, bad] = [join(folder, "backup.db"), join(folder, "bad.db")];
  await backUp(location, file);
  const before = await rowsIn(location);
  await expect(backUp(location, file)).rejects.toThrow(/exists already/);
  await expect(backUp(join(folder, "typo.db"), bad)).rejects.toThrow(/no database at .*typo/);
  await expect(restore(file, location)).rejects.toThrow(/in use/);
  expect(await rowsIn(location)).toEqual(before);

  for (const bytes of ["", "not a database ".repeat(50), readFileSync(file).subarray(0, 40_000)]) {
    writeFileSync(bad, bytes);
    await expect(restore(bad, join(folder, "new.db"))).rejects.toThrow(/bad\.db is not a usable backup/);
  }
  expect(readdirSync(folder).sort()).toEqual(["backup.db", "bad.db"]);
});

test("a new database that a server has only idled on can be restored into", async () => {
  const file = join(scratchFolder(), "backup.db");
  const contents = await backUp((await testShop()).location, file);
  const location = await emptyDatabase();
  const store = await connectTo(location);
  const periodic = { tidy: { everyMs: DAY, run: async () => {} } };
  const stop = new Outbox({ store, jobs: {}, periodic, context() {}, now: Date.now, onError() {} }).serve(() => {});
  await vi.waitFor(async () => expect(await jobsIn(store.database)).toHaveLength(1), 10_000);
  await stop();
  expect(await restore(file, location)).toEqual(contents);
});
