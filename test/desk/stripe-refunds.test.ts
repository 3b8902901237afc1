import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { eraseCustomer } from "../../src/modules/privacy/erasure.ts";
import { toStripe } from "../../src/modules/stripe/amounts.ts";
import { DAY, MINUTE } from "../support/shop.ts";
import { shopPaidByStripe, stripeDesk } from "../support/stripe-desk.ts";

const HOUR = 60 * MINUTE;
const onPost = (fault) => (request) => (request.method === "POST" ? fault : undefined);
const keysSent = (stripe) => new Set(stripe.requests.filter(({ method }) => method === "POST").map(({ key }) => key));
const canAskFor = async ({ talk }, amount) =>
  (await (await talk("C001")).send("Again", call("process_refund", { order_id: "0100", amount }))).proposal !== null;

test("a refund is paid once, under its ledger id, and the customer hears of it once", async () => {
  const { refund, stripe, order, tasks, later, noticesIn, deliver } = await stripeDesk();
  const { chat, turn } = await refund(19.99);
  await later(MINUTE);
  expect(await deliver(stripe.events[0])).toBe(204);
  expect(stripe.paidOut()).toEqual([["pi_0100", 1999]]);
  expect(keysSent(stripe)).toEqual(new Set([turn.receipts[0].id]));
  expect(await order("0100")).toMatchObject({ refunded: "19.99" });
  expect(await tasks()).toEqual([]);
  expect(await noticesIn(chat)).toHaveLength(1);
});

test("the model may say that a refund is paid only once it is", async () => {
  const { refund, stripe, later } = await stripeDesk();
  const claim = say("Your refund of €5.00 has been processed.");
  const authors = async (...steps) => (await chat.send("Is it done?", ...steps)).messages.map(({ by }) => by);
  stripe.fault = () => "unreachable";
  const { chat } = await refund(5);
  expect(await authors(claim, claim)).not.toContain("model");
  stripe.fault = () => undefined;
  await later(MINUTE);
  expect(await authors(claim)).toContain("model");
});

test.each(["unreachable", "lost_reply", "rate_limit"])("after %s the money is held, then paid once", async (fault) => {
  const desk = await stripeDesk();
  const { refund, stripe, order, later, noticesIn } = desk;
  stripe.fault = () => fault;
  const { chat } = await refund(40);
  await later(10_000);
  expect(await order("0100")).toMatchObject({ refunded: "0.00" });
  expect(await noticesIn(chat)).toEqual([]);
  expect([await canAskFor(desk, 59.01), await canAskFor(desk, 59)]).toEqual([false, true]);

  stripe.fault = () => undefined;
  await later(30_000);
  expect(stripe.paidOut()).toEqual([["pi_0100", 4000]]);
  expect(await order("0100")).toMatchObject({ refunded: "40.00" });
});

test("a model cannot call a pending refund paid", async () => {
  const { refund, stripe } = await stripeDesk();
  stripe.fault = () => "unreachable";
  const { chat } = await refund(40);
  const lie = { text: "Your order 0100 has been refunded." };
  expect((await chat.send("Is it done?", lie, lie)).reply).not.toContain(lie.text);
});

test.each(["error_but_done", "error_then_done"])(
  "a 500 that Stripe completes (%s) is found by our id",
  async (fault) => {
    const { refund, stripe, order, later } = await stripeDesk();
    stripe.fault = onPost(fault);
    await refund(40);
    stripe.catchUp();
    // Enough newer refunds to put ours on a second page.
    for (let index = 0; index < 120; index++)
      stripe.refunds.push({ id: `re_x${index}`, payment_intent: "pi_0100", status: "failed" });
    await later(MINUTE);
    expect(stripe.paidOut()).toEqual([["pi_0100", 4000]]);
    expect(keysSent(stripe).size).toBe(1);
    expect(await order("0100")).toMatchObject({ refunded: "40.00" });
  },
);

test("once the key has expired, a refund is looked for and never sent again", async () => {
  const { refund, stripe, order, later } = await stripeDesk();
  stripe.fault = () => "lost_reply";
  await refund(40);
  stripe.fault = () => undefined;
  await later(2 * DAY);
  expect(stripe.paidOut()).toEqual([["pi_0100", 4000]]);
  expect(await order("0100")).toMatchObject({ refunded: "40.00" });
});

test("what stays unknown goes to a person, and comes back if Stripe completes it after all", async () => {
  const { refund, stripe, books, later, tasks, deliver } = await stripeDesk();
  stripe.fault = onPost("error_then_done");
  const { chat } = await refund(40);
  await later(DAY);
  expect(await tasks()).toMatchObject([{ kind: "settle_refund", amount: "40.00", orderId: "0100" }]);
  expect((await books()).tickets).toMatchObject([{ conversation_id: chat.id, status: "open" }]);

  stripe.catchUp();
  await deliver(stripe.events[0]);
  expect(await tasks()).toEqual([]);
  expect((await books()).order("0100").refunded).toBe("40.00");
});

test("a day with no answer goes to a person, and nothing more is sent", async () => {
  const { refund, stripe, later, tasks } = await stripeDesk();
  stripe.fault = () => "unreachable";
  await refund(40);
  for (const wait of [MINUTE, 23 * HOUR]) await later(wait);
  expect(await tasks()).toEqual([]);
  await later(2 * HOUR);
  expect(await tasks()).toMatchObject([{ kind: "settle_refund" }]);
  stripe.fault = () => undefined;
  await later(DAY);
  expect(stripe.requests).toEqual([]);
});

test.each([
  ["paid_back", "99.00", false],
  ["dropped", "0.00", true],
])("a refused refund is held until staff say %s", async (choice, refunded, isRefundable) => {
  const server = await stripeDesk();
  const { refund, stripe, order, tasks, desk, books } = server;
  stripe.fault = onPost("declined");
  await refund(99);
  const [task] = await tasks();
  expect(task.summary).toContain("charge_disputed");
  expect((await books()).tickets).toHaveLength(1);
  expect(await canAskFor(server, 99)).toBe(false);

  await desk.shop.completeTask(task.id, { staff: "staff@example.com", choice });
  expect(await order("0100")).toMatchObject({ refunded });
  expect(await canAskFor(server, 99)).toBe(isRefundable);
  expect(stripe.paidOut()).toEqual([]);
});

test("a pending refund is followed for days, with no webhook", async () => {
  const { refund, stripe, order, later, tasks } = await stripeDesk();
  stripe.fault = onPost("pending");
  await refund(40);
  await later(3 * DAY);
  expect([(await order("0100")).refunded, await tasks()]).toEqual(["0.00", []]);
  stripe.succeed(stripe.refunds[0]);
  await later(HOUR);
  expect(await order("0100")).toMatchObject({ refunded: "40.00" });
});

test.each([
  [0, 1, 2, 2],
  [2, 1, 0, 1],
  [1, 2, 0, 2],
])(
  "a refund that fails later opens one ticket, whatever the order of its events (%i %i %i %i)",
  async (...sequence) => {
    const { refund, stripe, books, tasks, deliver } = await stripeDesk();
    stripe.fault = onPost("pending");
    await refund(40);
    stripe.succeed(stripe.refunds[0]);
    stripe.fail(stripe.refunds[0]);
    for (const index of sequence) expect(await deliver(stripe.events[index])).toBe(204);
    expect((await books()).order("0100").refunded).toBe("0.00");
    expect((await books()).tickets).toHaveLength(1);
    expect(await tasks()).toMatchObject([{ kind: "settle_refund", amount: "40.00" }]);
  },
);

test("a coordinator's refund that fails gets a ticket too", async () => {
  const { desk, stripe, books, deliver } = await stripeDesk({ model: undefined });
  expect(await desk.shop.refund({ customer: "C001", order: "0100" })).toMatchObject({ status: "pending" });
  await desk.outbox.idle();
  stripe.fail(stripe.refunds[0]);
  for (const event of [stripe.events[1], stripe.events[1]]) await deliver(event);
  expect((await books()).tickets).toMatchObject([{ customer_id: "C001", status: "open" }]);
});

test("a webhook that is forged, old or about someone else's refund changes nothing", async () => {
  const { refund, stripe, order, deliver, http, clock } = await stripeDesk();
  await refund(40);
  stripe.fail(stripe.refunds[0]);
  const failure = stripe.events[1];
  expect(await deliver(failure, { secret: "whsec_other" })).toBe(401);
  expect(await deliver(failure, { at: clock.now() - 10 * MINUTE })).toBe(401);
  expect((await http("POST", "/v1/webhooks/stripe", { body: failure })).status).toBe(401);
  expect((await http("POST", "/v1/webhooks/other", stripe.signed(failure))).status).toBe(404);
  failure.data.object.metadata.guichet_id = "prop_of_another_desk";
  expect(await deliver(failure)).toBe(204);
  expect(await order("0100")).toMatchObject({ refunded: "40.00" });
});

test("an order with no Stripe payment goes to staff to pay", async () => {
  const file = shopPaidByStripe();
  file.orders[0].payment_ref = "c1234.1";
  const { refund, stripe, tasks } = await stripeDesk({ file });
  for (const order of ["0100", "0103"]) await refund(5, order);
  expect(stripe.requests).toEqual([]);
  expect((await tasks()).map(({ kind }) => kind)).toEqual(["pay_refund", "pay_refund"]);
});

test("cancellations and received returns are paid back through Stripe too", async () => {
  const { act, stripe, tasks, desk } = await stripeDesk();
  await act("cancel_order", { order_id: "0105" });
  await act("return_items", { order_id: "0106", items: [{ sku: "TASSE-BLEU-L", quantity: 1 }] });
  const parcel = (await tasks()).find(({ kind }) => kind === "receive_return");
  await desk.shop.completeTask(parcel.id, { staff: "staff@example.com", choice: "received" });
  await desk.outbox.idle();
  expect(stripe.paidOut()).toEqual([
    ["pi_0105", 2400],
    ["pi_0106", 1500],
  ]);
});

test("a pending refund outlives its customer's erasure, and a move to another database", async () => {
  const first = await stripeDesk();
  first.stripe.fault = () => "unreachable";
  await first.refund(40);
  await eraseCustomer(first.desk, "C001");
  const { order: _, product: __, chatOrders: ___, ...file } = await first.books();
  first.stripe.fault = () => undefined;

  const second = await stripeDesk({ file });
  for (const { later, stripe, order } of [first, second]) {
    await later(MINUTE);
    expect(stripe.paidOut()).toEqual([["pi_0100", 4000]]);
    expect(await order("0100")).toMatchObject({ refunded: "40.00" });
  }
  expect(keysSent(second.stripe)).toEqual(keysSent(first.stripe));
});

test("a shop in yen refunds whole yen", async () => {
  const { customers } = shopPaidByStripe();
  const paid = {
    id: "0100",
    customer_id: "C001",
    status: "delivered",
    total: 90,
    paid: 90,
    payment_ref: "pi_yen",
    lines: [],
  };
  const file = { currency: "JPY", customers: customers.map(({ id, name }) => ({ id, name })), orders: [paid] };
  const { refund, stripe } = await stripeDesk({ file });
  await refund(45);
  expect(stripe.paidOut()).toEqual([["pi_yen", 45]]);
});

test("an order in another currency than the shop's is refunded in that one, in Stripe's units", async () => {
  const file = shopPaidByStripe();
  const paid = { customer_id: "C001", status: "delivered", total: 900, paid: 900, lines: [] };
  file.orders = ["JPY", "ISK"].map((currency) => ({ ...paid, id: currency, currency, payment_ref: `pi_${currency}` }));
  const { refund, stripe, order } = await stripeDesk({ file, config: { currency_rates: { JPY: 0.006, ISK: 0.007 } } });
  for (const id of ["JPY", "ISK"]) await refund(450, id);
  expect(stripe.paidOut()).toEqual([
    ["pi_JPY", 450],
    ["pi_ISK", 450_00],
  ]);
  expect(await order("ISK")).toMatchObject({ currency: "ISK", refunded: "450" });
});

test.each([
  ["HUF", 1050, 1050],
  ["ISK", 500, 50_000],
  ["UGX", 500, 50_000],
  ["MGA", 50_000, 500],
  ["MGA", 50_020, undefined],
  ["KWD", 5120, 5120],
  ["KWD", 5124, undefined],
])("%s: %i minor units are sent as %s", (currency, amount, sent) => {
  expect(toStripe(amount, currency)).toBe(sent);
});
