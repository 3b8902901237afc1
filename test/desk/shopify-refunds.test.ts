import { text } from "node:stream/consumers";
import { exportShop } from "guichet/import";
import { expect, test } from "vitest";
import { createDesk } from "../../src/desk/desk.ts";
import { importLive } from "../../src/import/import.ts";
import { refreshOrder } from "../../src/modules/shopify/sync/orders.ts";
import { StripeConnector } from "../../src/modules/stripe/connector.ts";
import { MONEY_LOCK } from "../../src/shop/ledger.ts";
import { scratchDatabase } from "../support/database.ts";
import { books, connectTo, DAY, load, MINUTE } from "../support/shop.ts";
import { numberOf } from "../support/shopify/books.ts";
import { connectionOn, shopifyDesk, shopifyOn } from "../support/shopify/desk.ts";
import { STRIPE_KEY } from "../support/stripe.ts";
import { stripeFor } from "../support/stripe-desk.ts";

/** Alice asks for 10.00 on #1001, and the first tries of that meet these faults. */
async function refunded(faults = [], options = {}) {
  const desk = await shopifyDesk(options);
  desk.shopify.fault = (name) => (name === "refundCreate" ? faults.shift() : undefined);
  const acted = await desk.act("process_refund", { order_id: "1001", amount: 10 });
  return {
    ...desk,
    ...acted,
    /** What Shopify has paid back, and what Guichet says has been. */
    both: async () => [desk.shopify.refunded(desk.delivered), (await desk.order("#1001")).refunded],
    kinds: async () => (await desk.tasks()).map(({ kind }) => kind).sort(),
  };
}

test("a refund goes to Shopify and not Stripe, and counts once beside one made in the admin", async () => {
  const { stripe, url } = await stripeFor({ orders: [] });
  const connectors = [new StripeConnector({ key: STRIPE_KEY, url })];
  const { shopify, delivered, settle, catchUp, both, kinds, news, act, store, clock } = await refunded([], {
    connectors,
  });
  await settle();
  expect([await both(), await news()]).toEqual([[10_00, "10.00"], ["done"]]);
  shopify.refund(delivered, 10_00, { note: "Guichet act_of_another_desk" });
  await settle();
  await catchUp();
  expect([await both(), await kinds()]).toEqual([[20_00, "20.00"], []]);

  await act("create_order", { items: [{ sku: "COFFEE", quantity: 1 }] });
  expect([stripe.refunds, stripe.sessions, shopify.all("DraftOrder").length]).toEqual([[], [], 1]);

  // The same holds in a database that an export has filled.
  const copy = await connectTo(await scratchDatabase());
  await load(copy, JSON.parse(await text(exportShop(store))));
  await refreshOrder(connectionOn(copy, { fetch: shopify.fetch, now: clock.now }), delivered.id);
  expect((await books(copy)).order("#1001").refunded).toBe("20.00");
});

test.each([[["error_but_done"]], [["throttled", "unreachable", "error"]]])(
  "after %j it is paid once",
  async (faults) => {
    const { later, settle, both, kinds, news } = await refunded(faults);
    for (let round = 0; round < 3; round++) await later(MINUTE);
    await settle();
    expect([await both(), await kinds(), await news()]).toEqual([[10_00, "10.00"], [], ["done"]]);
  },
);

test("it is settled only by its transaction, which may yet fail", async () => {
  const { shopify, delivered, settle, both, kinds, news, outcomeOf, answer } = await refunded(["pending"]);
  await settle();
  expect(await outcomeOf("lookup_order", { order_id: "1001" })).toMatchObject({
    refunded: "0.00",
    refundable: "38.00",
  });
  for (const status of ["SUCCESS", "FAILURE"]) {
    shopify.settle(delivered.refunds[0], status);
    await settle();
  }
  expect([await both(), await kinds(), await news()]).toEqual([[0, "0.00"], ["settle_refund"], ["done", "failed"]]);

  // Staff pay it in Shopify's admin, and only they can tell that it is the same.
  shopify.refund(delivered, 10_00);
  await settle();
  await answer("settle_refund", "paid_back");
  await answer("check_refund_overlap", "ours");
  expect([await both(), await kinds()]).toEqual([[10_00, "10.00"], []]);
});

test.each(["refused", "declined", "denied"])(
  "one that is %s goes to a person, and is not sent again",
  async (fault) => {
    const { later, both, kinds, books } = await refunded([fault]);
    await later(MINUTE);
    expect([await both(), await kinds()]).toEqual([[0, "0.00"], ["settle_refund"]]);
    expect((await books()).tickets).toHaveLength(1);
  },
);

test("past the key's life it is only looked for, and found if it comes after all", async () => {
  const { shopify, later, settle, both, kinds } = await refunded(["slow"]);
  await later(DAY + MINUTE);
  expect([shopify.count("refundCreate"), await kinds()]).toEqual([1, ["settle_refund"]]);
  await settle();
  expect([await both(), await kinds()]).toEqual([[10_00, "10.00"], []]);
});

test("it lapses if a webhook has brought such a refund, while the customer or staff were deciding", async () => {
  const { shopify, delivered, act, settle, desk, tasks } = await shopifyDesk({
    config: { refunds: { approve_above: { per_order: 15 } } },
  });
  const byHand = () => shopify.refund(delivered, 10_00) && settle();
  await act("process_refund", { order_id: "1001", amount: 10 }, byHand);
  expect(shopify.refunded(delivered)).toBe(10_00);

  await act("process_refund", { order_id: "1001", amount: 10 });
  const [approval] = await desk.shop.approvals();
  await byHand();
  await desk.shop.approve(approval.id, "Sam");
  await settle();
  expect([shopify.refunded(delivered), await desk.shop.approvals(), await tasks()]).toEqual([20_00, [], []]);
});

test("it is not sent again if staff have refunded the order between two tries", async () => {
  const { shopify, delivered, later, kinds } = await refunded(["unreachable"]);
  shopify.refund(delivered, 10_00);
  await later(MINUTE);
  await later(10 * MINUTE);
  expect([shopify.refunded(delivered), await kinds()]).toEqual([10_00, ["check_refund_overlap", "settle_refund"]]);
});

test("Shopify is never called within a transaction", async () => {
  let shopify;
  // The lock could not be had if the caller held it.
  const unlocked =
    (store) =>
    (...request) =>
      store.transaction([MONEY_LOCK], async () => {}).then(() => shopify.fetch(...request));
  const { act, settle, delivered, unshipped } = await shopifyDesk({
    prepare: (shop) => ({ shopify } = shop),
    modulesOn: (store) => [shopifyOn(store, { fetch: unlocked(store) })],
  });
  await act("process_refund", { order_id: "1001", amount: 10 });
  await act("cancel_order", { order_id: "1002" });
  await settle();
  expect([shopify.refunded(delivered), shopify.refunded(unshipped)]).toEqual([10_00, 18_00]);
});

test("an order is kept and refunded in the buyer's currency, over their payments", async () => {
  const { shopify, act, order, tasks, settle } = await shopifyDesk({
    config: { currency_rates: { CAD: 0.7 } },
    prepare({ deliver, alice, coffee }) {
      const paidIn = { currency: "CAD", rate: 1.4567 };
      deliver(alice, [coffee], { paidIn, payments: { gift_card: 5_00, shopify_payments: 13_00 } });
      deliver(alice, [coffee], { payments: { manual: 18_00 } });
    },
  });
  const [abroad, byHand] = shopify.all("Order").slice(-2);
  for (const amount of [10, 16.22]) await act("process_refund", { order_id: "1004", amount });
  await settle();
  expect(abroad.refunds.map(({ paid }) => paid.map(({ amount }) => amount))).toEqual([[7_28, 2_72], [16_22]]);
  expect(await order("#1004")).toMatchObject({
    ...{ currency: "CAD", total: "26.22", paid: "26.22", refunded: "26.22" },
    lines: [{ unit_price: "26.22" }],
  });

  // Shopify would book this one and move no money.
  await act("process_refund", { order_id: "1005", amount: 1 });
  expect([byHand.refunds, await tasks()]).toMatchObject([[], [{ kind: "settle_refund" }]]);
});

test("an order that was mirrored in the shop's currency stays in it once something is booked or held on it", async () => {
  const { shopify, act, books, catchUp, settle, store, desk, alice, coffee, deliver } = await shopifyDesk({
    config: { refunds: { approve_above: { per_order: 18 } } },
  });
  const paidIn = { currency: "GBP", rate: 0.8567 };
  const [booked, held, untouched] = [1, 2, 2].map((quantity) => deliver(alice, [{ ...coffee, quantity }], { paidIn }));
  shopify.refund(untouched, 8_57);
  // These are the records of a release that read only the shop's amounts.
  const record = ({ id, name, updatedAt }, paid, refunded = 0) => {
    const owner = { customerId: String(numberOf(alice)), paymentRef: id, asOf: Date.parse(updatedAt) };
    return { id: name, ...owner, status: "delivered", total: paid, paid, refunded };
  };
  const orders = [record(booked, 18_00), record(held, 36_00), record(untouched, 36_00, 10_00)];
  await importLive(store, "Shopify", { currency: "EUR", orders });
  const { shop: offline } = createDesk({ store, modules: [], settings: { config: desk.config } });
  const chat = await offline.open({ user: String(numberOf(alice)) });
  for (const [order_id, amount] of [
    ["1004", 0.01],
    ["1005", 20],
  ]) {
    const playedBy = async (turn) => void (await turn.call("process_refund", { order_id, amount }));
    await chat.confirm((await chat.send("Please", { playedBy })).proposal.id);
  }

  await catchUp();
  const amounts = (await books()).orders.slice(-3).map((it) => [it.currency ?? "EUR", it.paid, it.refunded]);
  expect(amounts).toEqual([
    ["EUR", "18.00", "0.01"],
    ["EUR", "36.00", "0.00"],
    ["GBP", "30.84", "8.57"],
  ]);

  await desk.shop.approve((await desk.shop.approvals())[0].id, "Sam");
  await act("process_refund", { order_id: "1004", amount: 6 });
  await settle();
  expect([shopify.refunded(booked), shopify.refunded(held)]).toEqual([5_14, 17_13]);
});
