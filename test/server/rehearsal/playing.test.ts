import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { defineRead, refuse } from "guichet";
import { call, say } from "guichet/testing";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { z } from "zod";
import { loadFeatures, parseConfig } from "../../../src/app/features.ts";
import { tableNames } from "../../../src/db/migrate.ts";
import { VOLATILE_TABLES } from "../../../src/db/schema/volatile.ts";
import { extensionsWith } from "../../../src/modules/extensions/index.ts";
import { webhooksModule } from "../../../src/modules/webhooks/index.ts";
import { webhookSender } from "../../../src/modules/webhooks/sender.ts";
import { latch } from "../../support/bank.ts";
import { runPeriodic } from "../../support/desk.ts";
import { loopback } from "../../support/loopback.ts";
import { A_CENT_A_CALL, meteredModel } from "../../support/metered-model.ts";
import { billing, crediting } from "../../support/outside.ts";
import { ALICE, BOB, ended, play, rehearse, ticketsCsv, ticketsOf, upload } from "../../support/rehearsal.ts";
import { testDesk } from "../../support/server.ts";
import { DAY } from "../../support/shop.ts";
import { testMail } from "../../support/smtp.ts";
import { refundAsked, staffMember } from "../../support/staff.ts";
import { stripeDesk } from "../../support/stripe-desk.ts";

const hellos = (count) => ticketsCsv(...Array.from({ length: count }, (_, at) => [ALICE, `Hello ${at}`]));
const outcomesIn = ({ items }) => items.map(({ result }) => result?.outcome);
const refunding = (order_id, amount) => call("process_refund", { order_id, amount });

function pricedDesk(config = {}) {
  return { model: meteredModel("test:paid"), config: { prices: { "test:paid": A_CENT_A_CALL }, ...config } };
}

/** A step of the model's that waits until it is let go. */
function heldStep() {
  const [reached, released] = [latch(), latch()];
  const step = () => {
    reached.open();
    return released.opened.then(() => say("Hello."));
  };
  return { step, reached: reached.opened, release: released.open };
}

async function everyTableBut({ store: { database } }, others) {
  const tables = (await tableNames(database, database.sql)).filter((it) => !others.includes(it));
  const contents = {};
  for (const table of tables)
    contents[table] = (await sql`select * from ${sql.table(table)}`.execute(database.sql)).rows;
  return contents;
}

test("nothing leaves the desk, and nothing is stored but the results and the model's spend", async () => {
  const [smtp, outside, posts, reactions, attempts] = [await testMail(), billing({ standing: true }), [], [], []];
  const endpoint = await loopback(({ body }, response) => posts.push(body) && response.writeHead(204).end());
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const { model, config } = pricedDesk({ webhooks: { erp: {} } });
  const { webhooks } = parseConfig(config);
  const sender = webhookSender(webhooks, (name) => (name.endsWith("_URL") ? endpoint.origin : secret));
  const visits = defineRead({
    name: "count_visit",
    description: "Counts this customer's visits.",
    input: z.object({}),
    async run(_input, { data, user }) {
      const storage = data.storage("visits", user);
      await storage.set("count", (await storage.get("count")) + 1);
      return { visits: await storage.get("count") };
    },
  });
  const extension = {
    name: "billing",
    tools: [outside.credit, visits],
    hooks: [{ before: ({ tool }) => (tool === "cancel_order" ? refuse("in_packing", "It is packed.") : undefined) }],
    connector: { name: "erp", plan: () => undefined, attempt: (task) => attempts.push(task) },
    on: { "ticket.opened": (event) => reactions.push(event) },
  };
  const setup = { config: parseConfig({}), env: () => undefined, isServer: false, isDemo: false };
  const loaded = (await loadFeatures(setup, [extensionsWith([extension])])).modulesOn();
  const syncing = { name: "sync", connector: { ...extension.connector, name: "sync" } };
  const modules = [
    // The test desk keeps one module of each name.
    ...loaded.map((module, at) => ({ ...module, name: module.name === "billing" ? `billing${at}` : module.name })),
    { ...syncing, hooks: () => [{ before: ({ tool }) => void attempts.push(tool) }] },
    webhooksModule(webhooks, sender),
  ];
  const server = await stripeDesk({ model, config, mailer: smtp.mailer, modules });
  await server.store.data.storage("visits", "C001").set("count", 7);
  const ours = ["rehearsals", "rehearsal_tickets", "spend", "jobs", ...VOLATILE_TABLES];
  const before = await everyTableBut(server.desk, ours);
  const handOff = call("transfer_to_human", { reason: "A complaint" });

  model.play(refunding("0100", 20), refunding("0100", 20), refunding("0102", 216), handOff, crediting(10));
  model.play(call("cancel_order", { order_id: "0105" }), say("It is packed."));
  model.play(...[1, 2].flatMap(() => [call("count_visit"), say("Welcome back.")]));
  const result = await rehearse(server, hellos(8));

  model.assertDone();
  expect(outcomesIn(result)).toEqual([
    ...["proposed", "proposed", "needs_approval", "handed_off", "proposed"],
    ...["answered", "answered", "answered"],
  ]);
  expect(result.items[5].result.calls).toMatchObject([{ tool: "cancel_order", refusal: "in_packing" }]);
  expect(result).toMatchObject({ money_back: [{ amount: "256.00", currency: "EUR" }], cost: { usd: 0.11 } });
  // Each ticket starts from what is really stored.
  const lastResults = [-3, -1].map((at) => JSON.stringify(model.requests.at(at).prompt.at(-1)));
  for (const shown of lastResults) expect(shown).toMatch(/visits\W+8/);

  await server.later(DAY / 24);
  const sent = () => [smtp.inbox, server.stripe.refunds, posts, outside.keys, reactions, attempts];
  expect(sent()).toEqual([[], [], [], [], [], []]);
  expect(await everyTableBut(server.desk, ours)).toEqual(before);
  expect(await server.desk.spending.over({ days: 2, utcOffset: 0 })).toMatchObject({
    conversations: 0,
    tokens: 12_100,
  });
  expect(server.errors).toEqual([]);

  // The same steps in a real conversation do reach each of them.
  await server.refund(20);
  const chat = await server.talk("C001");
  await chat.send("Please", crediting(10), handOff);
  await server.admin("POST", `/conversations/${chat.id}/messages`, { text: "We are on it." });
  await server.later(DAY / 24);
  await expect.poll(() => server.later(0).then(() => sent().map(({ length }) => length > 0))).not.toContain(false);
});

test("guided mode plays each sender as who they are, on the shop's pages, catalogue, ledger and saved policy", async () => {
  const server = await testDesk({ model: undefined, config: { help: "demo/help" } });
  await refundAsked(server, "0106");
  const saved = { "refunds.approve_above.per_order": 5, "drafts.channels": ["mail"] };
  await server.desk.settings.save(saved, { author: "Sam", after: 0 });
  const file = ticketsCsv(
    ["Alice <ALICE@example.com>", "Please refund order 0100"],
    [BOB, "Please refund order 0100"],
    ["zoe@example.com", "Where is my order 0103?"],
    [ALICE, "Où est ma commande 0103 ?"],
    ["", "How long does delivery take?"],
    ["", "=1+1 do you sell coffee?"],
    [ALICE, "I want to talk to a person"],
  );
  const result = await rehearse(server, file);

  const [own, anothers, guests, tracking, help, product] = result.items.map((it) => it.result);
  expect(own).toMatchObject({ outcome: "needs_approval", intent: "refund", action: { money: { amount: "99.00" } } });
  expect(anothers.action).toBeUndefined();
  expect(guests).toMatchObject({ outcome: "unanswered", unanswered: "unknown_sender" });
  expect(tracking).toMatchObject({
    outcome: "answered",
    intent: "track",
    reply: expect.stringMatching(/ommande 0103/),
  });
  expect([help.outcome, help.calls.at(-1)]).toEqual(["answered", { tool: "search_help", args: expect.any(String) }]);
  expect(product.reply).toMatch(/€/);
  expect(result).toMatchObject({ status: "done", from_customers: 4, outcomes: { handed_off: 1 }, cost: { usd: 0 } });
  expect(result.intents.find(({ intent }) => intent === "track").outcomes).toMatchObject({
    answered: 1,
    unanswered: 1,
  });
  expect(await ticketsOf(server, result, "?outcome=answered&intent=track")).toMatchObject([{ id: "4" }]);
  expect(await ticketsOf(server, result, "?after=5&limit=1")).toMatchObject([{ id: "6" }]);
  expect((await server.admin("GET", `/rehearsals/${result.id}/tickets.csv`)).text).toContain(`"'=1+1 do you sell`);

  const greeted = await server.talk("C002");
  for (const text of ["Hello!", "Please cancel order 0104"]) await greeted.send(text);
  await server.talk();
  await (await server.talk()).send("Tell me a joke");
  const recent = await play(server, (await server.admin("POST", "/rehearsals", {})).json);
  const [cancelled, refunded] = ["0104", "0106"].map((id) => recent.items.find(({ message }) => message.includes(id)));
  expect(recent.tickets).toBe(3);
  const offTopic = recent.items.find(({ message }) => message.includes("joke"));
  expect([offTopic.actual.outcome, offTopic.result.outcome]).toEqual(["unanswered", "unanswered"]);
  expect(cancelled).toMatchObject({
    actual: { outcome: "needs_approval", actions: [] },
    result: { outcome: "needs_approval", action: { tool: "cancel_order" } },
  });
  // The refund is in the ledger by now, so it is not offered a second time.
  expect(refunded).toMatchObject({ actual: { actions: ["process_refund"] }, result: { outcome: "answered" } });
  expect(server.errors).toEqual([]);
});

test("it stops at its cap and short of the day's budget, works while the model is paused, and can go on", async () => {
  const server = await testDesk(pricedDesk({ budget: { day: { usd: 0.06 } } }));
  await server.admin("PUT", "/model", { paused: true });
  server.model.play(...Array.from({ length: 5 }, () => say("Hello.")), { failure: { status: 401 } });
  const { json: ready } = await upload(server, hellos(7));
  expect(ready).toMatchObject({ status: "ready", estimate_usd: null });

  expect(await play(server, ready, { cap_usd: 0.015 })).toMatchObject({
    stopped_by: "cap",
    played: 2,
    estimate_usd: 0.05,
  });
  expect((await server.admin("POST", `/rehearsals/${ready.id}/start`, { cap_usd: 0.015 })).json.code).toBe("cap_spent");
  expect(await play(server, ready)).toMatchObject({ stopped_by: "day_budget", played: 5, cost: { usd: 0.05 } });
  expect(await server.desk.spending.isDaySpent()).toBe(false);

  server.clock.advance(DAY);
  expect(await play(server, ready)).toMatchObject({ status: "done", played: 7, model_failures: 2 });
});

test("one runs at a time, any replica can stop it, and another takes over from a server that has gone", async () => {
  const server = await testDesk();
  const [first, second] = [(await upload(server, hellos(3))).json, (await upload(server, hellos(1))).json];
  const [stopped, crashed] = [heldStep(), heldStep()];
  server.model.play(stopped.step, crashed.step, say("Again."), say("Last."));
  const start = (on, { id }) => on.admin("POST", `/rehearsals/${id}/start`, {});

  await Promise.all([start(server, first), start(server, first)]);
  await stopped.reached;
  const replica = await server.replica();
  expect((await start(replica, second)).status).toBe(409);
  expect((await replica.admin("POST", `/rehearsals/${first.id}/stop`)).json.stopped_by).toBe("staff");
  await replica.stop();
  stopped.release();
  expect(outcomesIn(await ended(server, first))).toEqual(["answered", undefined, undefined]);

  // To the others, a server that has stalled past its claim is one that has crashed.
  await start(server, first);
  await crashed.reached;
  const successor = await server.replica();
  server.clock.advance(30_000);
  const result = await ended(successor, first);
  crashed.release();
  await server.desk.outbox.idle();
  expect(result.status).toBe("done");
  expect((await ticketsOf(server, first)).map((it) => it.result.reply)).toEqual(["Hello.", "Again.", "Last."]);
});

test("only admins see its tickets, which are exported and erased with their customer, and expire", async () => {
  const server = await testDesk({ model: undefined });
  const chat = await server.talk("C002");
  await chat.send("Where is my order?");
  const file = ticketsCsv(
    [ALICE, "Secret one"],
    ["", `Secret two, from ${ALICE}`],
    ["zoe@example.com", "Hi"],
    [BOB, "Yo"],
  );
  const result = await rehearse(server, file);
  const again = (await server.admin("POST", `/rehearsals/${result.id}/again`)).json;
  const recent = (await server.admin("POST", "/rehearsals", {})).json;
  const agent = await staffMember(server, "Kim");
  expect((await agent("GET", `/rehearsals/${result.id}/tickets`)).status).toBe(403);

  const exported = async (id) => (await server.admin("GET", `/customers/${id}/export`)).json;
  expect((await exported("C001")).rehearsed_tickets).toMatchObject([
    { message: "Secret one" },
    { message: "Secret one" },
  ]);
  expect((await exported("C002")).conversations[0].rehearsed).toHaveLength(1);
  for (const path of ["/customers/C001", "/customers/zoe@example.com", `/conversations/${chat.id}`])
    expect((await server.admin("DELETE", path)).status).toBeLessThan(300);
  for (const it of [result, again]) expect(await ticketsOf(server, it)).toMatchObject([{ message: "Yo" }]);
  expect(await ticketsOf(server, recent)).toEqual([]);

  expect((await server.admin("DELETE", `/rehearsals/${again.id}`)).status).toBe(204);
  const kept = async (days) => {
    server.clock.advance(days * DAY);
    await runPeriodic(server.desk);
    const tickets = await server.store.database.sql.selectFrom("rehearsal_tickets").selectAll().execute();
    return [(await server.admin("GET", "/rehearsals")).json.items.length, tickets.length];
  };
  expect([await kept(29), await kept(2)]).toEqual([
    [2, 1],
    [0, 0],
  ]);
});

test("a conversation that is erased while a rehearsal is prepared leaves no ticket", async () => {
  const erasure = heldStep();
  const server = await testDesk({
    model: undefined,
    modules: [{ name: "slow", erase: { conversations: erasure.step } }],
  });
  const [kept, erased] = [await server.talk(), await server.talk()];
  for (const chat of [kept, erased]) await chat.send("Where is my order?");
  const erasing = server.admin("DELETE", `/conversations/${erased.id}`);
  await erasure.reached;
  const preparing = server.admin("POST", "/rehearsals", {});
  // It has to wait for the erasure, so this only gives it the time to go wrong.
  await Promise.race([preparing, sleep(200)]);
  erasure.release();
  await erasing;
  expect(await ticketsOf(server, (await preparing).json)).toMatchObject([{ conversation_id: kept.id }]);
});
