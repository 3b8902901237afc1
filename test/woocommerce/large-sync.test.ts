import { expect, test } from "vitest";
import { DAY, MINUTE } from "../support/shop.ts";
import { syncWooCommerce, unconnectedOn, woocommerceDesk } from "../support/woocommerce/desk.ts";

const ORDERS = 5_000;

test(`${ORDERS} orders sync with none lost or doubled, while they change and the sync is cut three times`, async () => {
  const server = await woocommerceDesk({ connects: false });
  const { shop, coffee, clock } = server;
  const customers = [null, ...Array.from({ length: 150 }, (_, index) => shop.addCustomer(`Buyer${index}`))];
  const add = (index) => shop.addOrder(customers[index % 151], [{ ...coffee, quantity: 1 + (index % 3) }]);
  const orders = [...shop.orders.values()];
  while (orders.length < ORDERS) orders.push(add(orders.length));
  for (let index = 7; index < ORDERS; index += 50) shop.refund(shop.ship(orders[index]), 1 + (index % 900));
  // Nothing that the first walk skips is recent enough for a catch-up to find.
  clock.advance(DAY);
  await server.connect();

  let pages = 0;
  shop.fault = (operation, { offset }) => {
    if (operation !== "GET orders" || offset === undefined) return undefined;
    pages++;
    const live = orders.filter(({ status }) => status === "processing");
    const [behind, ahead] = [live.slice(0, offset / 2), live.slice(Number(offset) + 200)];
    for (const order of behind.slice(0, pages === 20 ? 230 : Number(pages % 7 === 0))) shop.trashOrder(order);
    if (behind.length > 300) shop.refund(shop.ship(behind.at(-1)), pages);
    if (ahead.length > 0) shop.ship(ahead[0]);
    orders.push(add(pages));
    return { 9: "lost_reply", 15: "throttled", 30: "error", 41: "html" }[pages];
  };
  const another = await server.replica({
    modulesOn: (store) => [unconnectedOn(store, { fetch: shop.fetch, now: clock.now })],
  });
  for (const { desk } of [server, another, server]) await expect(syncWooCommerce(desk)).rejects.toThrow();
  expect((await server.admin("GET", "/woocommerce")).json).toMatchObject({
    synced_as_of: null,
    failure: expect.any(String),
  });
  await syncWooCommerce(another.desk);
  // No cut made it start over.
  expect(pages).toBeLessThan(ORDERS / 100 + 30);
  shop.fault = () => undefined;
  clock.advance(MINUTE);
  await server.catchUp();

  const mirrored = (await server.books()).orders;
  const byNumber = new Map(mirrored.map((it) => [it.id, [it.status, Number(it.total), Number(it.refunded)]]));
  const kept = orders.filter(({ status }) => status !== "trash");
  const meaning = { processing: "processing", completed: "shipped" };
  expect(kept.map(({ number }) => byNumber.get(number))).toEqual(
    kept.map((it) => [meaning[it.status], it.total / 100, shop.paidBack(it) / 100]),
  );
  // Those in the trash had all been read by then.
  expect([mirrored.length, orders.length - kept.length > 230]).toEqual([orders.length, true]);
  expect((await server.admin("GET", "/woocommerce")).json).toMatchObject({ progress: null, failure: null });
});
