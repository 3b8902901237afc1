// What Shopify's own reports show after a refund of ours.
import { expect, test } from "vitest";
import { MINUTE } from "../support/shop.ts";
import { shopifyDesk } from "../support/shopify/desk.ts";

/** Alice's #1004 has two coffees and a mug, 4.80 of tax and 5.00 of shipping: 57.80 in all. */
async function taxedOrder({ isDelivered = true, ...options } = {}) {
  let order;
  const desk = await shopifyDesk({
    config: { currency_rates: { CAD: 0.7 } },
    prepare({ shopify, alice, coffee }) {
      shopify.taxRate = 0.1;
      const items = [{ ...coffee, quantity: 2 }, { variant: shopify.variant("MUG-L") }];
      order = shopify.addOrder(alice, items, { shipping: 5_00, ...options });
      if (isDelivered) shopify.ship(order, { isDelivered });
    },
  });
  const { shopify, act } = desk;
  return {
    ...desk,
    theirs: order,
    report: () => ({ ...shopify.report(order), paidBack: shopify.refunded(order) }),
    stock: () => shopify.variant("COFFEE").inventoryQuantity,
    refund: (amount) => act("process_refund", { order_id: "1004", amount }),
    /** Shopify closes the return with no refund, which hands it to staff. */
    async returnCoffee() {
      await act("return_items", { order_id: "1004", items: [{ sku: "COFFEE", quantity: 1 }] });
      shopify.endReturn(order.sentBack[0], "CLOSED");
      await desk.settle();
    },
  };
}

const UNSOLD = { units: [0, 0], tax: 0, shipping: 0, adjustment: 0 };

test("a part is an adjustment, and the rest takes off every item, the tax and the shipping", async () => {
  const { refund, report, stock, settle, order } = await taxedOrder();
  const [before, { lines }] = [stock(), await order("#1004")];
  await refund(12);
  expect(report()).toEqual({ units: [2, 1], tax: 4_80, shipping: 5_00, adjustment: 12_00, paidBack: 12_00 });
  await refund(45.8);
  await settle();
  expect([report(), stock()]).toEqual([{ ...UNSOLD, paidBack: 57_80 }, before]);
  expect(await order("#1004")).toMatchObject({ status: "delivered", refunded: "57.80", lines });
});

test("the same holds in the buyer's currency, and when the refund is sent twice under its key", async () => {
  const { shopify, theirs, refund, report, later, settle } = await taxedOrder({
    paidIn: { currency: "CAD", rate: 1.5 },
  });
  const faults = ["slow"];
  shopify.fault = (name) => (name === "refundCreate" ? faults.shift() : undefined);
  await refund(86.7);
  await later(MINUTE);
  await settle();
  const [first, second] = shopify.calls.filter(({ name }) => name === "refundCreate");
  expect(second).toEqual(first);
  expect(report()).toEqual({ ...UNSOLD, paidBack: shopify.received(theirs) });
});

test("giving back a deposit leaves the items sold", async () => {
  const { refund, report } = await taxedOrder({ payments: { shopify_payments: 20_00 } });
  await refund(20);
  expect(report()).toMatchObject({ units: [2, 1], shipping: 5_00, paidBack: 20_00 });
});

test.each([true, false])("a cancellation's refund takes off what that left (items removed: %s)", async (removes) => {
  const { shopify, act, settle, report, stock } = await taxedOrder({ isDelivered: false });
  shopify.cancellationRemovesItems = removes;
  const before = stock();
  await act("cancel_order", { order_id: "1004" });
  await settle();
  await settle();
  expect([report(), stock()]).toEqual([{ ...UNSOLD, paidBack: 57_80 }, before + 2]);
});

test.each([
  ["received", 0],
  ["restocked", 1],
])("a return that staff answer %s takes off its own units and their tax", async (choice, restocked) => {
  const { returnCoffee, answer, settle, report, stock, books, refund } = await taxedOrder();
  const before = stock();
  await returnCoffee();
  await answer("receive_return", choice);
  await settle();
  expect(report()).toEqual({ units: [1, 1], tax: 3_00, shipping: 5_00, adjustment: 0, paidBack: 19_80 });
  expect([stock(), (await books()).product("COFFEE").stock]).toEqual([before + restocked, before + restocked]);

  await refund(38);
  await settle();
  expect(report()).toEqual({ ...UNSOLD, paidBack: 57_80 });
  expect((await books()).order("#1004").lines).toMatchObject([{ quantity: 2 }, { quantity: 1 }]);
});

test("a refund that follows a return which staff refunded themselves is not taken for that return's", async () => {
  const { shopify, theirs, returnCoffee, answer, settle, refund, report } = await taxedOrder();
  await returnCoffee();
  shopify.endReturn(theirs.sentBack[0], "CLOSED", 19_80);
  await settle();
  await answer("receive_return", "already_refunded");
  await refund(3);
  expect(report()).toMatchObject({ units: [1, 1], adjustment: 3_00, paidBack: 22_80 });
});
