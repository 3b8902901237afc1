// Every release must open, whole, a database that any earlier one wrote. A fixture is never written again: a new format
// adds its own, with `TEST_NEW_FIXTURE=1 npx vitest run --project core formats`.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { call, say } from "guichet/testing";
import { sql } from "kysely";
import { describe, expect, onTestFinished, test } from "vitest";
import { backUp, restore } from "../../src/db/backup.ts";
import { connect } from "../../src/db/database.ts";
import { LATEST_FORMAT, migrate } from "../../src/db/migrate.ts";
import { StripeConnector } from "../../src/modules/stripe/connector.ts";
import { emptyDatabase, onPostgres, scratchFolder } from "../support/database.ts";
import { filesOf, picture } from "../support/files.ts";
import { composeMail, linkIn, postMail } from "../support/mail.ts";
import { testDesk } from "../support/server.ts";
import { connectTo, fakeClock, MINUTE } from "../support/shop.ts";
import { testMail } from "../support/smtp.ts";
import { PASSWORD, staffMember, tryPassword } from "../support/staff.ts";
import { STRIPE_KEY } from "../support/stripe.ts";
import { shopPaidByStripe, stripeDesk, stripeFor } from "../support/stripe-desk.ts";

const fixture = (format, ending) => new URL(`fixtures/format-${format}.${ending}`, import.meta.url);
const FORMATS = Array.from({ length: LATEST_FORMAT }, (_, index) => index + 1);
const VIEWS = [
  "/export",
  "/approvals",
  "/tasks",
  "/accounts",
  "/conversations",
  "/customers/C001/export",
  "/withdrawals",
  "/messages",
  "/settings/versions",
  "/help/pages",
];

const resume = async (server, { id }) => server.resume({ id, token: await server.desk.access.issueToken(id) });

/** What staff and customers can read. */
async function viewsOf(server, chats) {
  const views = {};
  for (const path of [...VIEWS, ...Object.values(chats).map(({ id }) => `/conversations/${id}/trace`)]) {
    const { status, json } = await server.admin("GET", path);
    expect(status, path).toBe(200);
    views[path] = { ...json, exported_at: undefined };
  }
  for (const [name, chat] of Object.entries(chats)) views[name] = await (await resume(server, chat)).transcript();
  return views;
}

test.runIf(process.env.TEST_NEW_FIXTURE)("writes the newest format's fixture", async () => {
  expect(existsSync(fixture(LATEST_FORMAT, "db.gz"))).toBe(false);
  const { mailer, inbox } = await testMail();
  const file = shopPaidByStripe();
  file.orders.push({ ...file.orders[0], id: "0200", currency: "JPY", payment_ref: null });
  const config = { problems: { damaged: { photo: true, within_days: null } }, withdrawal: {} };
  const desk = await stripeDesk({ mailer, file, config });
  const staff = await staffMember(desk, "Sam", "admin");
  const paid = await desk.refund(20);
  const returned = await desk.act("return_items", { order_id: "0106", items: [{ sku: "TASSE-BLEU-L", quantity: 1 }] });
  const ordered = await desk.act("create_order", { items: [{ sku: "CAFE-1KG", quantity: 3 }] });
  const held = await desk.refund(216, "0102");
  const [recapped, guest] = [await desk.talk("C001"), await desk.talk()];
  await recapped.send("Où est la 0105 ?", call("lookup_order", { order_id: "0105" }), say("Elle est en attente."));
  await recapped.send("Annulez-la", call("cancel_order", { order_id: "0105" }));
  await guest.send("It came broken", call("transfer_to_human", { reason: "Broken parcel" }));
  await guest.post("/reply-address", { email: "guest@example.com" });
  await staff("POST", `/conversations/${guest.id}/messages`, { text: "Still to be mailed" });
  const claimed = await desk.talk("C001");
  const photo = await filesOf(desk, claimed).upload(await picture().png().toBuffer());
  const items = [{ sku: "CAFE-1KG", quantity: 1 }];
  desk.model.play(call("report_problem", { order_id: "0103", problem: "damaged", remedy: "replace", items }));
  await claimed.confirm((await claimed.post("/messages", { text: "", attachments: [photo.id] })).json);
  const withdrawn = await desk.act("withdraw_order", { order_id: "0200" });
  await desk.desk.outbox.drain();
  desk.model.play(call("process_refund", { order_id: "0103", amount: 3 }));
  const card = { filename: "card.vcf", content: "BEGIN:VCARD" };
  await postMail(desk.origin, await composeMail({ text: "Please refund 3 euros of 0103", attachments: [card] }));
  await postMail(desk.origin, await composeMail({ text: "News", headers: { "List-Id": "<news.example>" } }));
  await expect.poll(() => inbox.find((mail) => linkIn(mail, "confirm"))).toBeDefined();
  const mailed = (await desk.admin("GET", "/conversations")).json.items.find(({ channel }) => channel);
  const { pathname: link } = new URL(
    linkIn(
      inbox.find((mail) => linkIn(mail, "confirm")),
      "confirm",
    ),
  );
  desk.stripe.fault = () => "unreachable";
  const unpaid = await desk.refund(5, "0106");
  await desk.store.data.storage("subscriptions", "C001").set("paused_until", "2027-03-01");

  await staff("PUT", "/settings", { version: 0, overrides: { name: "Grain", "returns.fee": 2 } });
  await staff("POST", `/conversations/${guest.id}/notes`, { text: "@Sam look at this" });

  const all = Object.entries({ paid, returned, ordered, held, unpaid, recapped, guest, claimed, withdrawn, mailed });
  const chats = Object.fromEntries(all.map(([name, it]) => [name, { id: (it.chat ?? it).id }]));
  const known = { now: desk.clock.now(), chats, link, views: await viewsOf(desk, chats) };
  const backup = join(scratchFolder(), "fixture.db");
  await backUp(desk.location, backup);
  writeFileSync(fixture(LATEST_FORMAT, "db.gz"), gzipSync(readFileSync(backup)));
  writeFileSync(fixture(LATEST_FORMAT, "json"), `${JSON.stringify(known)}\n`);
});

function unpacked(format) {
  const file = join(scratchFolder(), "fixture.db");
  writeFileSync(file, gunzipSync(readFileSync(fixture(format, "db.gz"))));
  return file;
}

describe.each(FORMATS)("a database of format %i", (format) => {
  const unpack = () => unpacked(format);

  /** Serves it, a minute after it was written. */
  async function reopen(options = {}) {
    const known = JSON.parse(readFileSync(fixture(format, "json"), "utf8"));
    const location = onPostgres ? await emptyDatabase() : unpack();
    if (onPostgres) await restore(unpack(), location);
    const clock = fakeClock(known.now + MINUTE);
    const { mailer, inbox } = await testMail();
    return { known, inbox, server: await (await testDesk()).replica({ location, clock, mailer, ...options }) };
  }

  test("shows all that it showed", async () => {
    const { known, server } = await reopen();
    expect(await viewsOf(server, known.chats)).toMatchObject(known.views);
    expect((await tryPassword(server, "sam@shop.example", PASSWORD)).status).toBe(200);
  });

  test("carries on with what was under way, and repeats nothing", async () => {
    const { stripe, url } = await stripeFor(shopPaidByStripe());
    const { known, inbox, server } = await reopen({ connectors: [new StripeConnector({ key: STRIPE_KEY, url })] });
    const { chats, views } = known;

    const { proposal: spent } = views.paid.messages.find(({ kind }) => kind === "recap");
    expect((await (await resume(server, chats.paid)).confirm({ proposal: { id: spent } })).receipts).toHaveLength(1);
    expect((await (await resume(server, chats.recapped)).confirm(views.recapped)).receipts).toHaveLength(1);
    await server.admin("POST", `/approvals/${views["/approvals"].items[0].id}/approve`);
    server.clock.advance(3 * MINUTE);
    await server.desk.outbox.drain();
    await server.desk.outbox.idle();

    expect(stripe.paidOut().sort()).toEqual([
      ["pi_0102", 21600],
      ["pi_0105", 2400],
      ["pi_0106", 500],
    ]);
    const books = await server.books();
    expect([books.order("0100").refunded, books.order("0105").status]).toEqual(["20.00", "cancelled"]);
    expect(inbox.filter(({ text }) => text.includes("Still to be mailed"))).toHaveLength(1);
  });

  test.runIf(format >= 5)("still takes the link that it mailed", async () => {
    const { known, server } = await reopen();
    await server.http("POST", known.link);
    expect((await server.books()).ledger).toContainEqual(
      expect.objectContaining({ order_id: "0103", refunded: "3.00" }),
    );
  });

  test("has the tables of a new database once it is migrated", async () => {
    async function tablesIn(location) {
      const database = await connect(location);
      onTestFinished(() => database.close());
      await migrate(database);
      return (await sql`select name, sql from sqlite_master order by name`.execute(database.sql)).rows;
    }
    expect(await tablesIn(unpack())).toEqual(await tablesIn(":memory:"));
  });
});

test("an external action that a crash interrupted in format 1 is listed, for a sweep to find", async () => {
  const file = unpacked(1);
  const journal = (outcome) => [
    { type: "opened", agent: "a", user: "ann", locale: "en" },
    {
      type: "proposed",
      asks: "user",
      proposal: { id: outcome, tool: "credit", recap: "Credit 5.", locks: ["invoice:1"] },
    },
    { type: "started", proposal: outcome },
    ...(outcome === "none" ? [] : [{ type: outcome, proposal: outcome }]),
  ];
  const old = await connect(file);
  for (const outcome of ["none", "unknown", "committed"]) {
    const rows = journal(outcome).map((event, position) => {
      return { conversation_id: outcome, position, type: event.type, at: 1, body: JSON.stringify({ ...event, at: 1 }) };
    });
    await old.sql.insertInto("events").values(rows).execute();
  }
  await old.close();

  const store = await connectTo(file);
  expect(await store.intents()).toMatchObject([{ id: "none", conversation: "none", user: "ann", status: "running" }]);
});
