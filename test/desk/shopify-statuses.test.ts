import { expect, test } from "vitest";
import { shopifyDesk } from "../support/shopify/desk.ts";
import { schema } from "../support/shopify/schema.ts";

/** Each of Shopify's statuses, as ours with no parcel, and with one that has been delivered. */
const EXPECTED = {
  FULFILLED: ["shipped", "delivered"],
  FULFILLMENT_NOT_REQUIRED: ["delivered", "delivered"],
  IN_PROGRESS: ["processing", "partly_shipped"],
  ON_HOLD: ["pending", "partly_shipped"],
  OPEN: ["pending", "partly_shipped"],
  PARTIALLY_FULFILLED: ["partly_shipped", "partly_shipped"],
  PENDING_FULFILLMENT: ["processing", "partly_shipped"],
  REQUEST_DECLINED: ["pending", "partly_shipped"],
  RESTOCKED: ["pending", "partly_shipped"],
  SCHEDULED: ["pending", "partly_shipped"],
  UNFULFILLED: ["pending", "partly_shipped"],
};

test("every fulfilment status in Shopify's schema has its meaning, and none hides a parcel that has left", async () => {
  const { shopify, alice, coffee, deliver, catchUp, books } = await shopifyDesk();
  const statuses = schema.getType("OrderDisplayFulfillmentStatus").getValues();
  const pairs = statuses.map(({ name: displayFulfillmentStatus }) =>
    [shopify.addOrder(alice, [coffee]), deliver(alice, [coffee])].map((order) =>
      shopify.change(order, { displayFulfillmentStatus }),
    ),
  );
  await catchUp();
  const { order } = await books();
  const found = pairs.map((pair) => [pair[0].displayFulfillmentStatus, pair.map(({ name }) => order(name).status)]);
  expect(Object.fromEntries(found)).toEqual(EXPECTED);
});

test("an order with nothing to send is refunded by the shop's rules, and cannot be cancelled", async () => {
  const { shopify, unshipped, outcomeOf, act, order } = await shopifyDesk();
  shopify.change(unshipped, { displayFulfillmentStatus: "FULFILLMENT_NOT_REQUIRED" });
  expect(await outcomeOf("cancel_order", { order_id: "1002" })).toBe("too_late_to_change");
  await act("process_refund", { order_id: "1002", amount: 18 });
  expect(await order("#1002")).toMatchObject({ status: "delivered", refunded: "18.00" });
});

test("an order whose items staff have all removed is not called delivered", async () => {
  const { shopify, unshipped, outcomeOf } = await shopifyDesk();
  unshipped.lines[0].currentQuantity = 0;
  shopify.change(unshipped, { displayFulfillmentStatus: "FULFILLMENT_NOT_REQUIRED" });
  expect(await outcomeOf("lookup_order", { order_id: "1002" })).toMatchObject({ status: "cancelled" });
});
