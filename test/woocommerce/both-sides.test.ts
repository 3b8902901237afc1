// Orders that change on both sides: those placed in chat, and those that files brought too.
import { expect, test } from "vitest";
import { StripeConnector } from "../../src/modules/stripe/connector.ts";
import { load, MINUTE } from "../support/shop.ts";
import { STRIPE_KEY } from "../support/stripe.ts";
import { stripeFor } from "../support/stripe-desk.ts";
import { woocommerceDesk } from "../support/woocommerce/desk.ts";

const PARIS = { line1: "9 rue Autre", city: "Paris", postal_code: "75001", country: "FR" };

async function withChatOrder() {
  const server = await woocommerceDesk();
  await server.act("create_order", { items: [{ sku: "COFFEE", quantity: 2 }] });
  return { ...server, made: [...server.shop.orders.values()].at(-1) };
}

test("a chat order that gets a new address can no longer be paid at its link", async () => {
  const { act, later, made } = await withChatOrder();
  await later(60 * MINUTE);
  await act("change_order_address", { order_id: "G-1001", ...PARIS });
  await later(2_000);
  expect(made.status).toBe("cancelled");
});

test.each([
  ["cancel_order", {}, 36_00, "refunded"],
  ["add_or_remove_items", { add: [], remove: [{ sku: "COFFEE", quantity: 1 }] }, 18_00, "processing"],
])("after %s, what is paid at the old link in the same moment goes back", async (tool, args, back, status) => {
  const { act, later, catchUp, shop, made } = await withChatOrder();
  await act(tool, { order_id: "G-1001", ...args });
  shop.pay(made);
  await catchUp();
  await later(MINUTE);
  expect([shop.paidBack(made), made.status]).toEqual([back, status]);
});

test("a cancellation that is handed to staff does not tell them that its refund has gone", async () => {
  const { act, shop, unshipped, tasks } = await woocommerceDesk();
  await act("cancel_order", { order_id: "1002" }, () => shop.setStatus(unshipped, "on-hold"));
  expect(await tasks()).toMatchObject([{ kind: "settle_change", warning: null }]);
});

test("an order that files bring, before or after connecting, stays one order, which WooCommerce pays and Stripe does not", async () => {
  const { stripe, url } = await stripeFor({ orders: [{ payment_ref: "pi_1", paid: 48 }] });
  const connectors = [new StripeConnector({ key: STRIPE_KEY, url })];
  const { store, connect, catchUp, alice, books, act, shop, shipped } = await woocommerceDesk({
    connects: false,
    connectors,
  });
  const order = {
    id: "#1001",
    customer_id: String(alice.id),
    status: "shipped",
    total: 48,
    paid: 48,
    payment_ref: "pi_1",
  };
  await load(store, { currency: "EUR", orders: [order] });
  await connect();
  await catchUp();
  await load(store, { currency: "EUR", orders: [order] });
  expect((await books()).orders.map(({ id }) => id).sort()).toEqual(["#1001", "1002", "1003"]);
  await act("process_refund", { order_id: "1001", amount: 5 });
  expect([shop.paidBack(shipped), stripe.refunds]).toEqual([5_00, []]);
});

test("a product that has become unreadable does not keep orders from being synced", async () => {
  let spoil = (text) => text;
  function prepare({ shop }) {
    const { fetch } = shop;
    shop.fetch = (...call) => fetch(...call).then(async (answer) => new Response(spoil(await answer.text()), answer));
  }
  const { shop, alice, coffee, catchUp, order } = await woocommerceDesk({ prepare });
  spoil = (text) => text.replace(/"price":"18[.0]*"/, '"price":"18,00"');
  const { number } = shop.addOrder(alice, [coffee]);
  const warnings = [];
  await catchUp({ extent: "all", onWarning: (it) => warnings.push(it) });
  expect(warnings.join()).toContain("bad price");
  expect(await order(String(number))).toMatchObject({ total: "18.00" });
});

test("a shop in another currency than the files' is refused before anything is written to it", async () => {
  const file = { currency: "USD", products: [{ sku: "TEA", name: "Tea", price: 5 }] };
  const { connect, shop } = await woocommerceDesk({ connects: false, file });
  expect([(await connect()).obstacle.code, shop.webhooks.size]).toEqual(["other_currency", 0]);
});

test("a chat order that WooCommerce has made dearer than was confirmed never gets a link", async () => {
  const config = { delivery: { countries: { FR: { fee: 4.9 } } } };
  const { shop, act, later } = await woocommerceDesk({ settings: { taxRate: 0.2, pricesIncludeTax: true }, config });
  shop.fault = (operation) => (operation === "POST orders" ? "lost_reply" : undefined);
  const chat = await act("create_order", { items: [{ sku: "COFFEE", quantity: 1 }] });
  await later(MINUTE);
  await later(MINUTE);
  expect([...shop.orders.values()].slice(3).map(({ status }) => status)).toEqual(["cancelled"]);
  expect(JSON.stringify(await chat.transcript())).not.toContain("order-pay");
});
