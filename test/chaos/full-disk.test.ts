// Without root, a disk is filled by a limit on the size of files, or on SQLite's pages.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { importRecords } from "guichet/import";
import { call } from "guichet/testing";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { sweepAbandonedImport } from "../../src/db/mirror.ts";
import { ROOT } from "../support/command.ts";
import { onPostgres, scratchFolder } from "../support/database.ts";
import { ADMIN_TOKEN, testDesk } from "../support/server.ts";
import { connectTo, demoShop, load } from "../support/shop.ts";

const products = (count) =>
  Array.from({ length: count }, (_, n) => ({ sku: `BULK-${n}`, name: "Tea ".repeat(40) + n, price: 1, stock: 1 }));

async function stagedRows({ database }) {
  const staged = sql`select id from product_versions where since > (select published from shop)`;
  return (await staged.execute(database.sql)).rows.length;
}

/** The built command, in a folder with the demo shop. `sh` counts a limit in blocks of 512 bytes. */
async function shopInFolder() {
  const folder = scratchFolder();
  const store = await connectTo(join(folder, "guichet.db"));
  await load(store, demoShop());
  await store.database.scrub({ rewrite: false });
  function start(words, maxKib = 100_000) {
    const script = `ulimit -f ${maxKib * 2}; exec "$0" "$1" ${words}`;
    const env = { PORT: "0", GUICHET_ADMIN_TOKEN: ADMIN_TOKEN, GUICHET_CACHE: process.env.GUICHET_CACHE };
    return spawn("/bin/sh", ["-c", script, process.execPath, `${ROOT}dist/cli/main.js`], { cwd: folder, env });
  }
  return { folder, store, start };
}

async function ending(child) {
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, "close")]);
  return { code, stderr };
}

const failure = (words) => ({ code: 1, stderr: expect.stringContaining(words) });

describe.runIf(!onPostgres)("on a full disk", () => {
  test("an import leaves nothing staged, and a server starts and can write", async ({ onTestFinished }) => {
    const { folder, store, start } = await shopInFolder();
    writeFileSync(join(folder, "big.json"), JSON.stringify({ currency: "EUR", products: products(12_000) }));
    expect(await ending(start("import big.json", 3_000))).toMatchObject(failure("nothing was imported"));
    expect(await stagedRows(store)).toBe(0);

    // Its log is at the limit already.
    writeFileSync(join(folder, "log"), Buffer.alloc(3_000 * 1024));
    const server = start("serve 2>> log", 3_000);
    onTestFinished(() => void server.kill("SIGKILL"));
    const [origin] = /http:\S+/.exec(String(await once(server.stdout, "data")));
    const opening = { method: "POST", body: "{}", headers: { "content-type": "application/json" } };
    expect((await fetch(`${origin}/v1/conversations`, opening)).status).toBe(201);
    expect((await fetch(`${origin}/healthz`)).status).toBe(200);

    const headers = { authorization: `Bearer ${ADMIN_TOKEN}`, "content-type": "application/octet-stream" };
    const upload = { method: "POST", headers, body: Buffer.alloc(3_001 * 1024) };
    const refusal = await fetch(`${origin}/v1/admin/imports?name=shop.json`, upload);
    expect(await refusal.json()).toMatchObject({ status: 503, code: "disk_full" });
  });

  test("doctor fails, and so does a command whose output is cut, unless its reader has left", async () => {
    const { store, start } = await shopInFolder();
    await importRecords(store, "products", products(500));
    await store.database.scrub({ rewrite: false });
    const [doctor, unread] = [start("doctor", 64), start("export")];
    unread.stdout.destroy();
    const [report, ...endings] = await Promise.all([
      text(doctor.stdout),
      ...[doctor, unread, start("export > shop.json", 64), start("doctor --json > report", 0.5)].map(ending),
    ]);
    expect(report).toMatch(/failed +database +.*disk is full/);
    expect(endings).toMatchObject([{ code: 1 }, { code: 0, stderr: "" }, failure("EFBIG"), failure("EFBIG")]);
  });

  test("init leaves a file of settings as it was", async () => {
    const { folder, start } = await shopInFolder();
    const [file, before] = [join(folder, "guichet.yaml"), "name: Tea\n# ".padEnd(256 * 1024, "x")];
    writeFileSync(file, before);
    const renaming = start('init --name "A much longer name for the shop"', 256);
    expect(await ending(renaming)).toMatchObject(failure("guichet.yaml could not be written"));
    expect(readFileSync(file, "utf8")).toBe(before);
  });

  test("/healthz and writes get 503, nothing is half done, and all is well once there is room", async () => {
    const server = await testDesk();
    const { database } = server.store;
    const chat = await server.talk("C001");
    const turn = await chat.send("A refund, please", call("process_refund", { order_id: "0100", amount: 5 }));
    const before = await chat.transcript();

    await sql`vacuum`.execute(database.sql);
    await sql`pragma max_page_count = 1`.execute(database.sql);
    const refused = { status: 503, json: { code: "disk_full" } };
    expect(await chat.post("/messages", { text: "Tea ".repeat(1_900) })).toMatchObject(refused);
    expect(await server.admin("PUT", "/products", products(200))).toMatchObject(refused);
    expect(await server.http("GET", "/healthz")).toMatchObject(refused);
    const carryingOn = database.write([], async (tx) => {
      await sql`insert into leases values ('big', zeroblob(100000), 0)`.execute(tx).catch(() => {});
      await sql`delete from product_versions`.execute(tx);
    });
    await expect(carryingOn).rejects.toMatchObject({ code: "disk_full" });

    await sql`pragma max_page_count = 1000000`.execute(database.sql);
    expect((await server.http("GET", "/healthz")).status).toBe(200);
    expect(await chat.transcript()).toEqual(before);
    await chat.confirm(turn);
    const books = await server.books();
    expect([books.order("0100").refunded, books.products.length]).toEqual(["5.00", demoShop().products.length]);
  });
});

test("upkeep drops the rows of an import that was killed, but not those of one that runs", async () => {
  const { store } = await testDesk();
  const killed = store.mirror.edit(async (draft) => {
    await draft.put("products", products(3));
    await sweepAbandonedImport(store.database);
    expect(await stagedRows(store)).toBe(3);
    // An import that has lost its lease can sweep no more than a dead one.
    await store.database.write([], (tx) => tx.deleteFrom("leases").execute());
  });
  await killed;
  expect(await stagedRows(store)).toBe(3);
  await sweepAbandonedImport(store.database);
  expect(await stagedRows(store)).toBe(0);
});
