// One shop's story, told in order. Each part ends by comparing the bank's record, Medusa's books and Guichet's.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PAGE_SIZE } from "../src/feed.ts";
import { eventually } from "./loopback.ts";
import { DISCOUNT_CODE, MANUAL_PROVIDER } from "./seed.ts";
import type { Checkout, Placed } from "./shop.ts";
import { setStage } from "./stage.ts";

const { bank, shop, proxy, guichet, connector } = await setStage();
const mug = await shop.addProduct("Mug", 12.99);
const grinder = await shop.addProduct("Grinder", 33.33, null);
const alice = await shop.register("Alice", "alice@example.com");
/** With tax and delivery it costs 92.76, or 84.084 with the discount. */
const BASKET = [
  { variant_id: mug.variant_id, quantity: 3 },
  { variant_id: grinder.variant_id, quantity: 1 },
];

/** What the bank should have paid back on each order, in cents. */
const owed = new Map<Placed, number[]>();

async function buy({ isDelivered, ...checkout }: Checkout & { isDelivered?: boolean } = {}) {
  const order = await shop.buy(alice, BASKET, checkout);
  owed.set(order, []);
  if (isDelivered) await shop.ship(order, `POST${order.number}`).then(() => shop.deliver(order));
  return order;
}

const shows = (order: Placed, expected: Record<string, string>) =>
  eventually(async () => {
    const found = await guichet.order(order.number);
    assert.deepEqual(found, { ...found, ...expected });
  });

async function ask(text: string) {
  const chat = await guichet.chat(alice.id);
  await chat.confirm(await chat.say(text));
}

const lookUp = async ({ number }: Placed) => (await guichet.chat(alice.id)).say(`Where is my order #${number}?`);

async function booksAgree(order: Placed, refunds: number[]) {
  owed.set(order, refunds);
  await shows(order, { refunded: (refunds.reduce((sum, amount) => sum + amount, 0) / 100).toFixed(2) });
  await eventually(async () => assert.deepEqual(await shop.refunds(order), { medusa: refunds, bank: refunds }));
}

const taskOn = (order: Placed) =>
  eventually(async () => {
    const task = (await guichet.openTasks()).find(({ order_id }) => order_id === order.number);
    assert.ok(task, `staff have no task on order ${order.number}`);
    return task;
  });

const first = await buy({ isDelivered: true, codes: [DISCOUNT_CODE] });

test("the first sync brings the catalogue, the customers and the orders", async () => {
  const ofGuest = await shop.buy({ email: "guest@example.com" }, BASKET);
  await guichet.sync();
  await guichet.start();
  await shows(first, { customer_id: alice.id, status: "delivered", total: "84.08", paid: "84.08", refunded: "0.00" });
  await shows(ofGuest, { customer_id: "guest@example.com", status: "pending", total: "92.76" });
  const { products } = await guichet.books();
  assert.deepEqual(products.map(({ sku, price, stock }) => [sku, price, stock]).sort(), [
    ["MUG", "12.99", 994],
    [grinder.variant_id, "33.33", 998],
  ]);
});

test("a customer who asks about an order is given its tracking number", async () => {
  assert.match(JSON.stringify(await lookUp(first)), /POST\d+/);
});

test("a new address arrives once, though its reply is lost", async () => {
  const order = await buy();
  await shows(order, { paid: "92.76" });
  proxy.loseReplies(/orders\/\w+$/);
  const chat = await guichet.chat(alice.id);
  await chat.say(`Change the address of order #${order.number}`);
  await chat.confirm(await chat.say("5 rue Hugo, 75011 Paris, France"));
  await eventually(async () => assert.equal((await guichet.order(order.number))?.address.city, "Paris"));
  await eventually(async () => assert.equal((await shop.read(order)).shipping_address.address_1, "5 rue Hugo"));
});

test("a paid order is cancelled and paid back once, though the reply is lost", async () => {
  const order = await buy();
  await shows(order, { paid: "92.76" });
  proxy.loseReplies(/cancel$/);
  await ask(`Cancel order #${order.number}`);
  await booksAgree(order, [9276]);
  await shows(order, { status: "cancelled", total: "92.76" });
  assert.equal((await shop.read(order)).status, "canceled");
});

test("staff are told when Medusa cancels an order and hides that its refund was declined", async () => {
  const order = await buy();
  await shows(order, { paid: "92.76" });
  bank.onNextRefund(() => "decline");
  await ask(`Cancel order #${order.number}`);
  const { id, kind, amount } = await taskOn(order);
  assert.deepEqual([kind, amount], ["settle_refund", "92.76"]);
  await guichet.staff(`tasks/${id}/complete`, { choice: "dropped" });
  await booksAgree(order, []);
});

test("a return is opened once, though it is cut short, and ends when staff receive and refund it", async () => {
  proxy.loseReplies(/request-items$/, /request$/);
  await ask(`Return one mug from order #${first.number}`);
  await eventually(async () => {
    const returns = (await shop.read(first)).returns.map(({ status, items }) => [status, items.map((i) => i.quantity)]);
    assert.deepEqual(returns, [["requested", [1]]]);
  });
  await booksAgree(first, []);
  await shop.receiveReturns(first);
  await lookUp(first);
  await shop.refund(first, 1403);
  await booksAgree(first, [1403]);
  await shows(first, { total: "84.08", paid: "84.08" });
});

test("a refund is paid once, though its reply is lost", async () => {
  const order = await buy({ isDelivered: true });
  await shows(order, { status: "delivered" });
  proxy.loseReplies(/refund$/);
  await ask(`Refund €10 on order #${order.number}`);
  await booksAgree(order, [1000]);
});

test("a refund is paid once, though Guichet is killed while the bank has it", async () => {
  const order = await buy({ isDelivered: true });
  await shows(order, { status: "delivered" });
  const killed = new Promise<void>((resolve) =>
    bank.onNextRefund(async () => {
      await guichet.kill();
      resolve();
      return "pay" as const;
    }),
  );
  await ask(`Refund €20 on order #${order.number}`);
  await killed;
  await guichet.start();
  await booksAgree(order, [2000]);
});

test("a refund that Medusa lists while the bank has yet to decline it is never called paid", async () => {
  const order = await buy({ isDelivered: true });
  await shows(order, { status: "delivered" });
  let meanwhile: unknown;
  bank.onNextRefund(async () => {
    await lookUp(order);
    meanwhile = { ...(await shop.refunds(order)), guichet: (await guichet.order(order.number))?.refunded };
    return "decline" as const;
  });
  await ask(`Refund €5 on order #${order.number}`);
  const { id, kind } = await taskOn(order);
  assert.deepEqual([meanwhile, kind], [{ medusa: [500], bank: [], guichet: "0.00" }, "settle_refund"]);
  await guichet.staff(`tasks/${id}/complete`, { choice: "dropped" });
  await booksAgree(order, []);
});

test("a refund waits while staff have a change to the order half made", async () => {
  const order = await buy({ isDelivered: true });
  await shows(order, { status: "delivered" });
  const draft = await shop.admin("returns", { order_id: order.id });
  await ask(`Refund €7 on order #${order.number}`);
  await eventually(async () => assert.match(JSON.stringify(await guichet.staff("failing-jobs")), /unfinished change/));
  await booksAgree(order, []);
  await shop.remove(`returns/${draft.return?.id}/request`);
  await booksAgree(order, [700]);
});

test("an order that was paid by hand is refunded by staff, and counts once", async () => {
  const order = await buy({ isDelivered: true, provider: MANUAL_PROVIDER });
  await shows(order, { status: "delivered" });
  await ask(`Refund €5 on order #${order.number}`);
  await guichet.staff(`tasks/${(await taskOn(order)).id}/complete`, { choice: "paid_back" });
  assert.deepEqual(await shop.refunds(order), { medusa: [], bank: [] });
  // Staff book their own payment in Medusa, and are asked whether it is the same refund.
  await shop.refund(order, 500);
  await guichet.staff(`tasks/${(await taskOn(order)).id}/complete`, { choice: "ours" });
  await shows(order, { refunded: "5.00" });
  // The bank has no part in this order.
  owed.delete(order);
});

test("hints bring a part shipment and a new price", async () => {
  const order = await buy();
  await shop.ship(order, "PART", [{ id: (await shop.read(order)).items[0]?.id ?? "", quantity: 1 }]);
  await shows(order, { status: "partly_shipped" });
  const prices = [{ currency_code: "eur", amount: 35 }];
  const spare = await shop.addProduct("Kettle", 30);
  const kettle = async () => (await guichet.books()).products.find(({ sku }) => sku === "KETTLE")?.price;
  await eventually(async () => assert.equal(await kettle(), "30.00"));
  await shop.admin(`products/${spare.id}/variants/${spare.variant_id}`, { prices });
  await eventually(async () => assert.equal(await kettle(), "35.00"));
});

test("a refund that staff make in Medusa counts, and lowers what Guichet gives back", async () => {
  await shop.refund(first, 6000);
  await booksAgree(first, [1403, 6000]);
  const refund = (amount: string) =>
    guichet.staff<{ reason: string }>("refunds", {
      customer_id: alice.id,
      order_id: first.number,
      amount,
      key: amount,
    });
  assert.equal((await refund("10.06")).reason, "exceeds_refundable");
  await refund("10.05");
  await booksAgree(first, [1005, 1403, 6000]);
});

test("a capture is listed as a change, so a sync makes up for a lost hint", async () => {
  const order = await buy({ isPaid: false });
  const since = Date.now();
  await shop.capture(order);
  await eventually(async () => {
    const { records } = await connector.orders.list({ since, cursor: null });
    assert.equal(records.find(({ ref }) => ref === order.id)?.paid, 9276);
  });
});

test("no product is missed when one is deleted between two pages", async () => {
  const all = (await shop.admin<{ products: { id: string }[] }>("products")).products.map(({ id }) => id);
  while (all.length <= PAGE_SIZE) all.push((await shop.addProduct(`Tea ${all.length}`, 4)).id);
  const page = await connector.products.list({ since: null, cursor: null });
  await shop.remove(`products/${all[PAGE_SIZE - 2]}`);
  const next = await connector.products.list({ since: null, cursor: page.next });
  const listed = [...page.records, ...next.records].map(({ ref }) => ref);
  assert.deepEqual(listed.sort(), all.sort());
});

test("in the end all three books agree, and nothing is left for staff", async () => {
  for (const [order, refunds] of owed) await booksAgree(order, refunds);
  assert.deepEqual(await guichet.openTasks(), []);
  assert.deepEqual(proxy.toLose, []);
  assert.equal(proxy.changes.filter((request) => request.endsWith("/refund")).length, 5);
});
