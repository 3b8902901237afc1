import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { compare } from "../../../src/modules/settings/impact/compare.ts";
import { Replay } from "../../../src/modules/settings/impact/replay.ts";
import { parsePolicy } from "../../../src/shop/policy.ts";
import { filesOf, picture } from "../../support/files.ts";
import { testDesk } from "../../support/server.ts";
import { DAY, load } from "../../support/shop.ts";

const PER_ORDER = "refunds.approve_above.per_order";
const PER_CUSTOMER = "refunds.approve_above.per_customer_30_days";
const COFFEE = [{ sku: "CAFE-1KG", quantity: 1 }];

async function shopWith(config) {
  const server = await testDesk({ config });
  return {
    ...server,
    /** Has the customer ask, and confirm if there is a recap. Returns the conversation. */
    async ask(tool, args, { customer = "C001", chat = undefined, isRefused = false } = {}) {
      chat ??= await server.talk(customer);
      server.clock.advance(1000);
      const turn = await chat.send("Please", call(tool, args), ...(isRefused ? [say("Sorry.")] : []));
      if (!isRefused) await chat.confirm(turn);
      return chat;
    },
    async impact(overrides) {
      const { status, text, json } = await server.admin("POST", "/settings/impact", { overrides });
      expect([status, server.errors], text).toEqual([200, []]);
      const summary = ({ kind, count, totals }) => [kind, [count, ...totals.map(({ amount }) => amount)]];
      return { ...json, kinds: Object.fromEntries(json.changes.map(summary)) };
    },
  };
}

test("each kind of change is found with its money and its conversation, and nothing is written", async () => {
  const server = await shopWith({ changes: { statuses: ["processing"] }, problems: { damaged: { photo: true } } });
  const { ask, impact, talk, desk } = server;
  const small = await ask("process_refund", { order_id: "0100", amount: 60 });
  await ask("process_refund", { order_id: "0102", amount: 150 });
  await ask("return_items", { order_id: "0103", items: COFFEE });
  for (const _again of [1, 2]) await ask("cancel_order", { order_id: "0105" }, { isRefused: true });
  await (await talk("C001")).send("Maybe", call("process_refund", { order_id: "0106", amount: 30 }));
  await desk.shop.refund({ customer: "C002", order: "0101", amount: 1, staff: "Sam" });

  const chat = await talk("C001");
  const photo = await filesOf(server, chat).upload(await picture().png().toBuffer());
  server.model.play(say("I see."));
  await chat.post("/messages", { text: "", attachments: [photo.id] });
  const mug = [{ sku: "TASSE-BLEU-L", quantity: 1 }];
  await ask("report_problem", { order_id: "0106", problem: "damaged", remedy: "replace", items: mug }, { chat });

  const stored = async () => [await server.books().then(JSON.stringify), await desk.store.read(small.id)];
  const before = await stored();
  expect(await impact({})).toMatchObject({
    replayed: 5,
    changes: [],
    not_replayed: { by_staff: 1, records_changed: 0 },
  });
  const stricter = await impact({ [PER_ORDER]: 50, "returns.fee": 4.9, "problems.damaged": null });
  expect(stricter.kinds).toEqual({ needs_approval: [1, "60.00"], refused: [1, "15.00"], fee: [1, "4.90"] });
  expect(stricter.changes[0].requests).toMatchObject([
    { conversation: small.id, order: "0100", after: { outcome: "approval", reason: "order_limit" } },
  ]);
  const looser = await impact({ [PER_ORDER]: 200, "changes.statuses": ["pending"] });
  expect(looser.kinds).toEqual({ no_approval: [1, "150.00"], allowed: [1, "24.00"] });
  // The 150.00 that waited for staff counted towards the customer's limit from then on, and not before.
  expect((await impact({ [PER_CUSTOMER]: 220 })).kinds).toEqual({ needs_approval: [1, "18.00"] });
  expect(await stored()).toEqual(before);

  const replays = { present: new Replay(desk, parsePolicy({})), proposed: new Replay(desk, parsePolicy({})) };
  const limits = { days: 90, conversations: 100, requests: 2 };
  const cut = await compare(desk, replays, new AbortController().signal, limits);
  expect([cut.isCutShort, cut.replayed + cut.notReplayed.recordsChanged]).toEqual([true, 2]);
});

test("an order is judged as it stood, and a request that the records no longer explain is only counted", async () => {
  const { ask, impact, store, clock, admin } = await shopWith({});
  const address = { line1: "1 High Street", city: "Leeds", postal_code: "LS1", country: "GB" };
  await ask("change_order_address", { order_id: "0105", ...address });
  await ask("change_order_address", { order_id: "0104", ...address }, { customer: "C002" });
  await ask("process_refund", { order_id: "0106", amount: 30 });
  clock.advance(2 * DAY);
  const shipped = { id: "0105", status: "shipped", shipped_at: new Date(clock.now() - DAY).toISOString() };
  await load(store, { orders: [shipped, { id: "0104", status: "shipped" }] });

  const proposed = { "delivery.countries": ["FR"], [PER_ORDER]: 10 };
  expect(await impact(proposed)).toMatchObject({
    kinds: { refused: [1, "0.00"], needs_approval: [1, "30.00"] },
    replayed: 2,
  });
  // Both of today's policies refuse it, and the one of its day explains why it went ahead.
  await admin("PUT", "/settings", { overrides: { "actions.process_refund": false }, version: 0 });
  expect(await impact({ "actions.process_refund": false })).toMatchObject({
    replayed: 2,
    not_replayed: { records_changed: 1 },
  });
  clock.advance(89 * DAY);
  expect(await impact(proposed)).toMatchObject({ replayed: 0, changes: [], is_cut_short: false });
});

test("the most that a customer can get is what the shop lets through, to the cent", async () => {
  const { ask, impact, desk } = await shopWith({
    refunds: { approve_above: { per_order: 0 }, goodwill: { up_to: 5 } },
  });
  const { before, after } = (
    await impact({ "returns.up_to": 80, "problems.lost": { up_to: 20 }, "refunds.approve_above.per_shop_day": 7 })
  ).exposure;
  expect(before).toEqual({
    per_order: "5.00",
    through: "goodwill_refund",
    money_in_30_days: "15.00",
    replacements_in_30_days: "0.00",
  });
  expect(after).toMatchObject({ per_order: "7.00", money_in_30_days: "210.00", replacements_in_30_days: "21.00" });

  await ask("goodwill_refund", { order_id: "0100", amount: before.per_order, reason: "A code" });
  await ask("goodwill_refund", { order_id: "0102", amount: 5.01, reason: "A code" });
  expect(await desk.shop.approvals()).toMatchObject([{ total: "5.01" }]);
});
