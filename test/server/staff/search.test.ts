import { execFileSync } from "node:child_process";
import { call, say } from "guichet/testing";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { setReplyAddress } from "../../../src/db/readers.ts";
import { listConversations } from "../../../src/modules/inbox/conversations.ts";
import { indexAll } from "../../../src/modules/inbox/search/indexing.ts";
import { findMatches } from "../../../src/modules/inbox/search/matches.ts";
import { onPostgres } from "../../support/database.ts";
import { runPeriodic } from "../../support/desk.ts";
import { mailDesk } from "../../support/mail.ts";
import { testDesk } from "../../support/server.ts";
import { DAY, demoShop } from "../../support/shop.ts";

const idsOf = (rows) => rows.map(({ id }) => id);
const shown = ({ source, parts }) =>
  `${source}: ${parts.map(({ text, is_match: isMatch }) => (isMatch ? `[${text}]` : text)).join("")}`;

async function search({ admin }, query, rest = "") {
  const { status, json } = await admin("GET", `/search?query=${encodeURIComponent(query)}${rest}`);
  expect(status, query).toBe(200);
  return json;
}

/** As a list with a filter searches, which cannot stop at one page of the words' matches. */
async function listed({ store: { database } }, query, page = { limit: 50 }) {
  const { fits } = await findMatches(database, query);
  return listConversations(database.sql, { fits }, page);
}

async function expectFound(server, expected) {
  for (const [query, chats] of Object.entries(expected)) {
    const ids = idsOf(chats).sort();
    expect(idsOf((await search(server, query)).items).sort(), query).toEqual(ids);
    expect(idsOf((await listed(server, query)).items).sort(), query).toEqual(ids);
  }
}

const excerptFor = async (server, query) => shown((await search(server, query)).items[0].excerpt);

/** The demo shop, in which Alice's order 0100 has one parcel and her order 0102 two. */
function shopWithParcels() {
  const file = demoShop();
  const parcelsOf = { "0100": ["6A 1234-5678"], "0102": ["ZZ111FR", "ZZ222FR"] };
  for (const order of file.orders) order.parcels = (parcelsOf[order.id] ?? []).map((number) => ({ number }));
  return file;
}

test("words are found in anyone's messages, whatever their accents, and are never query syntax", async () => {
  const server = await testDesk();
  const [alice, guest] = [await server.talk("C001"), await server.talk()];
  await alice.send("Ma THÉIÈRE est fêlée, ça me fend le cœur", say("Quel dommage pour la porcelaine."));
  await guest.send(
    `${"Well, ".repeat(20)}the 😀 teapot\0 is near or not here. Write to jo.b@post.example`,
    say("Noted."),
  );
  await expectFound(server, { porcelaine: [alice], glaze: [] });
  await server.admin("POST", `/conversations/${alice.id}/messages`, { text: "We will check the glaze." });

  await expectFound(server, {
    theiere: [alice],
    "COEUR fêl": [alice],
    "fel coeur": [],
    "glaze porcelaine theiere": [alice],
    "alice glaze": [alice],
    "glaze teapot": [],
    the: [alice, guest],
    "jo.b@post.ex": [guest],
    "teapot@post.example": [],
    'teapot" OR "glaze': [],
    "NEAR(teapot) NOT": [guest],
    "!teapot:* & (here | ^well')\\": [guest],
    "*": [],
    "\u0301": [],
  });
  expect(await excerptFor(server, "coeur theie")).toBe("customer: Ma [THÉIÈRE] est fêlée, ça me fend le [cœur]");
  expect(await excerptFor(server, "alice glaze")).toBe("staff: We will check the [glaze].");
  expect(await excerptFor(server, "teapot")).toMatch(/^customer: …Well, .* \[teapot\] is near/);
  for (const query of ["", "%20", "%00", "x&after=nonsense"])
    expect((await server.admin("GET", `/search?query=${query}`)).status).toBe(400);
  expect((await server.http("GET", "/v1/admin/search?query=teapot")).status).toBe(401);
});

test("a note is found from when it is written until it is deleted", async () => {
  const server = await testDesk({ model: undefined });
  const alice = await server.talk("C001");
  await alice.send("Hello");
  await expectFound(server, { courier: [] });
  const notes = `/conversations/${alice.id}/notes`;
  const { id } = (await server.admin("POST", notes, { text: "Called the courier" })).json;
  await expectFound(server, { "hello courier": [alice] });
  expect(await excerptFor(server, "courier")).toBe("note: Called the [courier]");
  await server.admin("DELETE", `${notes}/${id}`);
  await expectFound(server, { courier: [], hello: [alice] });
});

test("a conversation is found by an order, a parcel, a ticket, a name, an address or a subject", async () => {
  const server = await mailDesk({ file: shopWithParcels() });
  const [alice, bob, guest] = [await server.talk("C001"), await server.talk("C002"), await server.talk()];
  await alice.send("Hello", say("Hello."));
  await bob.confirm(await bob.send("Coffee", call("create_order", { items: [{ sku: "CAFE-1KG", quantity: 1 }] })));
  const laterBob = await server.talk("C002");
  await laterBob.send("About that one", call("lookup_order", { order_id: "X-77" }), say("I cannot find it."));
  await guest.send("A person, please", call("transfer_to_human", { reason: "Asked" }));
  await setReplyAddress(server.store.database.sql, guest.id, "Left@Guest.example");
  await server.write({ from: "stranger@far.example", subject: "Wholesale prices", text: "Hello?" }, say("Hello."));
  const mailed = await server.shown();

  await expectFound(server, {
    "#0100": [alice],
    "6a12345678": [alice],
    "zz222 fr": [alice],
    zz222: [],
    g1001: [bob, laterBob],
    "x-77": [laterBob],
    "t-1001": [guest],
    "left@guest.example": [guest],
    "stranger@far": [mailed],
    wholesale: [mailed],
    LÎC: [alice],
    C002: [bob, laterBob],
    [alice.id]: [alice],
  });
  const excerpts = await Promise.all(["LÎC", "x77", "ZZ111FR", "left@"].map((query) => excerptFor(server, query)));
  expect(excerpts).toEqual(["name: A[lic]e", "order: [X-77]", "tracking: [ZZ111FR]", "address: [Left@]Guest.example"]);
});

test("what an earlier release stored is indexed in steps, and a common word or name is paged in order", async () => {
  const server = await testDesk({ file: shopWithParcels() });
  const { database } = server.store;
  // More than a search lists, so that the other kind of condition is used. Several share each moment.
  const all = Array.from({ length: 2100 }, (_, n) => ({ id: `c${10_000 + n}`, at: Math.floor(n / 7), n }));
  const body = (n) => JSON.stringify({ type: "message", text: n < 2050 ? `common only${n}` : "other" });
  const row = ({ id, at }) => ({ id, user_id: "C001", length: 1, status: "assistant", opened_at: at, updated_at: at });
  const event = ({ id, at, n }) => ({ conversation_id: id, position: 0, type: "message", at, body: body(n) });
  await database.write([], async (tx) => {
    await tx.insertInto("conversations").values(all.map(row)).execute();
    await tx.insertInto("events").values(all.map(event)).execute();
    const readers = all.slice(0, 2050).map(({ id }) => ({ conversation_id: id, email: `${id}@many.example` }));
    await tx.insertInto("readers").values(readers).execute();
    await tx.updateTable("order_versions").set({ parcel_keys: null }).execute();
  });
  expect(await search(server, "only0")).toMatchObject({ items: [], is_complete: false });

  const stopping = new AbortController();
  const interrupted = indexAll(database, stopping.signal);
  stopping.abort();
  await interrupted;
  expect((await search(server, "only0")).is_complete).toBe(false);
  await Promise.all([runPeriodic(server.desk), indexAll((await server.replica()).store.database)]);
  expect(await search(server, "only0")).toMatchObject({ items: [{ id: "c10000" }], is_complete: true });
  expect((await search(server, "ZZ111FR")).items).toHaveLength(50);

  const newestFirst = idsOf(all.slice(0, 2050)).reverse();
  for (const query of ["comm", "common only", "@many"]) {
    const first = await search(server, query, "&limit=10");
    const second = await search(server, query, `&limit=10&after=${first.next}`);
    expect(idsOf([...first.items, ...second.items])).toEqual(newestFirst.slice(0, 20));
    expect(idsOf((await listed(server, query, { limit: all.length })).items)).toEqual(newestFirst);
  }
  // A filter must reach past the page that the words alone would give.
  await server.admin("POST", "/conversations/c10003/tags", { tag: "old" });
  expect((await server.admin("GET", "/conversations?search=common&tag=old")).json.items).toMatchObject([
    { id: "c10003" },
  ]);
});

test.each(["erasure", "retention"])("%s takes a conversation's words out of the index", async (eraser) => {
  const server = await testDesk({ model: undefined, file: shopWithParcels(), config: { retention_days: 30 } });
  const db = server.store.database.sql;
  const alice = await server.talk("C001");
  // Enough words for the index to have several pages, and a second version of the same document.
  await alice.send(Array.from({ length: 150 }, (_, n) => `${n}quillfeather`).join(" "));
  await expectFound(server, { "7quillfeather": [alice] });
  await alice.send("Zzyzxquill");
  await expectFound(server, { "7quillfeather zzyzx": [alice] });
  server.clock.advance(31 * DAY);
  const bob = await server.talk("C002");
  await bob.send("Marmalade");
  await expectFound(server, { marmalade: [bob] });

  if (eraser === "erasure") await server.admin("DELETE", "/customers/C001");
  else await runPeriodic(server.desk);
  await expectFound(server, { zzyzx: [], marmalade: [bob] });
  expect(await db.selectFrom("search_documents").select("conversation_id as id").execute()).toEqual([{ id: bob.id }]);
  const parcels = await db.selectFrom("order_versions").select("id").where("parcel_keys", "<>", "").execute();
  expect(parcels).toHaveLength(eraser === "erasure" ? 0 : 2);
  if (onPostgres) return;
  await sql`insert into search_index (search_index, rank) values ('integrity-check', 1)`.execute(db);
  // Another process reads them: closing a file here would drop the locks that SQLite holds on it.
  const bytes = execFileSync("cat", [server.location, `${server.location}-wal`], {
    encoding: "latin1",
    maxBuffer: 1e8,
  });
  expect([/quill/i.test(bytes), /marmalade/.test(bytes)]).toEqual([false, true]);
});
