import { expect, test } from "vitest";
import { DAY, MINUTE } from "../support/shop.ts";
import { stripeDesk } from "../support/stripe-desk.ts";

async function ordered(items = [{ sku: "CAFE-1KG", quantity: 3 }], fault?) {
  const desk = await stripeDesk();
  desk.stripe.fault = () => fault;
  const { chat } = await desk.act("create_order", { items });
  const kinds = async () => (await desk.tasks()).map(({ kind }) => kind);
  return { ...desk, chat, kinds, session: desk.stripe.sessions[0] };
}

test("a chat order gets a link, is paid once by webhook, and is refunded on that payment", async () => {
  const { stripe, session, chat, noticesIn, deliver, order, kinds, act, later } = await ordered();
  expect(session).toMatchObject({ amount_total: 5400, currency: "eur" });
  expect(await noticesIn(chat)).toMatchObject([{ text: expect.stringContaining(session.url) }]);

  stripe.pay(session);
  await Promise.all([deliver(stripe.events[0]), deliver(stripe.events[0]), later(MINUTE)]);
  expect(await order("G-1001")).toMatchObject({ paid: "54.00" });
  expect(await kinds()).toEqual(["ship_order"]);
  expect(await noticesIn(chat)).toHaveLength(2);

  await act("cancel_order", { order_id: "G-1001" });
  expect(stripe.paidOut()).toEqual([[session.payment_intent, 5400]]);
});

test("a lost reply makes no second page, and a payment is found with no webhook", async () => {
  const { stripe, later, order } = await ordered(undefined, "lost_reply");
  stripe.fault = () => undefined;
  await later(MINUTE);
  expect(stripe.sessions).toHaveLength(1);
  stripe.pay(stripe.sessions[0]);
  await later(MINUTE);
  expect(await order("G-1001")).toMatchObject({ paid: "54.00" });
});

test("the page of a cancelled order is closed", async () => {
  const { stripe, session, act, later } = await ordered();
  await act("cancel_order", { order_id: "G-1001" });
  await later(MINUTE);
  expect(stripe.pay(session)).toBe(false);
});

test("a payment that comes after the cancellation goes back", async () => {
  const { stripe, session, act, deliver, order, kinds } = await ordered();
  stripe.pay(session);
  await act("cancel_order", { order_id: "G-1001" });
  await deliver(stripe.events[0]);
  expect(stripe.paidOut()).toEqual([[session.payment_intent, 5400]]);
  expect(await order("G-1001")).toMatchObject({ status: "cancelled", paid: "54.00", refunded: "54.00" });
  expect(await kinds()).toEqual([]);
});

test.each([
  ["TASSE-BLEU-L", "TASSE-BLEU-S", [["pi_cs_1", 300]], "ship_order", null],
  ["TASSE-BLEU-S", "TASSE-BLEU-L", [], "fulfil_order", "3.00"],
])("paid as %s and changed to %s meanwhile, the difference is settled", async (sku, new_sku, paidOut, kind, amount) => {
  const { stripe, session, act, deliver, tasks } = await ordered([{ sku, quantity: 1 }]);
  stripe.pay(session);
  await act("change_order_items", { order_id: "G-1001", items: [{ sku, new_sku, quantity: 1 }] });
  await deliver(stripe.events[0]);
  expect(stripe.paidOut()).toEqual(paidOut);
  expect((await tasks()).filter((task) => task.kind !== "update_order")).toMatchObject([{ kind, amount }]);
});

test.each(["forbidden", "revoked"])("with a key that is %s, the link is given up at once", async (fault) => {
  const { chat, noticesIn, kinds } = await ordered(undefined, fault);
  expect(await noticesIn(chat)).toMatchObject([{ notice: expect.stringMatching(/ no link$/) }]);
  expect(await kinds()).toEqual(["fulfil_order"]);
});

test.each([undefined, "declined"])("with a page that expired or was refused (%s), staff collect", async (fault) => {
  const { later, kinds, books, desk } = await ordered(undefined, fault);
  await later(DAY + MINUTE);
  expect(await kinds()).toEqual(["fulfil_order"]);
  expect((await books()).tickets).toEqual([]);
  await later(7 * DAY);
  await desk.shop.chores();
  expect((await books()).product("CAFE-1KG").stock).toBe(500);
});
