import { expect, test } from "vitest";
import { connectorState } from "../../src/db/connector-state.ts";
import { customerWith } from "../../src/db/customers.ts";
import { API_VERSION, quoted } from "../../src/modules/shopify/api.ts";
import * as mutations from "../../src/modules/shopify/mutations.ts";
import * as queries from "../../src/modules/shopify/queries.ts";
import { sync } from "../../src/modules/shopify/sync/listings.ts";
import { refreshOrder } from "../../src/modules/shopify/sync/orders.ts";
import { connectTo, DAY, MINUTE } from "../support/shop.ts";
import { numberOf } from "../support/shopify/books.ts";
import { connectionOn, refreshRecord, shopifyDesk, syncShopify } from "../support/shopify/desk.ts";
import { checked, PRICINGS, VERSION } from "../support/shopify/schema.ts";
import { matcher } from "../support/shopify/search.ts";

test("every operation is valid in Shopify's schema, and uses nothing deprecated", () => {
  const exported = Object.values({ ...queries, ...mutations });
  const texts = exported.flatMap((it) => (typeof it === "object" ? Object.values(it) : it));
  const operations = texts.filter((it) => typeof it === "string" && /^\s*(query|mutation) /.test(it));
  expect(VERSION).toBe(API_VERSION);
  expect(operations.length).toBeGreaterThan(25);
  expect(operations.flatMap((text) => checked(text).errors)).toEqual([]);
  expect(checked("{ customer(id: 1) { email } }").errors).toHaveLength(1);
});

test("the first sync brings variants, customers and orders as Shopify has them", async () => {
  const { books, alice, shopify, delivered } = await shopifyDesk({
    prepare({ shopify, alice, coffee, deliver }) {
      Object.assign(shopify, { taxRate: 0.1 });
      const order = deliver(alice, [{ ...coffee, quantity: 2, discount: 6_00 }], { shipping: 5_00 });
      shopify.refund(order, 4_00);
      shopify.refund(order, 9_00, { status: "FAILURE" });
      const sizes = Array.from({ length: 30 }, (_, size) => ({
        sku: size > 1 ? "SAME" : null,
        price: 100,
        size: `${size}`,
      }));
      const { nodes } = shopify.addProduct("Sock", sizes).variants({ first: 30 });
      shopify.addOrder(
        null,
        nodes.map((variant) => ({ variant })),
      );
      shopify.addProduct("Secret", [{ sku: "SOON", price: 100 }]).status = "DRAFT";
      Object.assign(shopify.variant("MUG-L").product, {
        ...{ productType: "Mugs", category: { fullName: "Kitchen > Mugs" }, tags: ["sale"], isGiftCard: true },
        onlineStoreUrl: "https://grain.example/products/mug",
        featuredMedia: { __typename: "MediaImage", preview: { image: { url: "https://cdn.example/mug.jpg" } } },
      });
    },
  });
  const shop = await books();
  expect(shop.customers[0]).toMatchObject({ id: String(numberOf(alice)), email: "alice@example.com" });
  expect(shop.product("MUG-L")).toMatchObject({ name: "Mug - L", price: "12.00", stock: 9, options: { Size: "L" } });
  expect(shop.product("MUG-L")).toMatchObject({
    categories: ["Mugs", "Kitchen", "sale", "gift card"],
    image: "https://cdn.example/mug.jpg",
    url: `https://grain.example/products/mug?variant=${numberOf(shopify.variant("MUG-L"))}`,
  });
  expect(shop.products).toHaveLength(33);
  expect(Date.parse(shop.order("#1001").shipped_at)).toBe(Date.parse(delivered.fulfillments[0].createdAt));
  expect(shop.order("#1002")).toMatchObject({ status: "pending", paid: "18.00", address: { country: "FR" } });
  expect(shop.order("#1004")).toMatchObject({
    ...{ status: "delivered", total: "38.00", paid: "38.00", refunded: "4.00", shipping: "5.00" },
    parcels: [{ number: "6A0001", carrier: "Colissimo" }],
    lines: [{ sku: "COFFEE", quantity: 2, unit_price: "18.00", cost: "33.00" }],
  });
  expect(shop.order("#1005")).toMatchObject({ customer_id: null, lines: { length: 30 } });
  expect(shopify.tokens.size).toBe(1);
});

test("an order that cannot be kept is left out with a warning, and takes no other's place", async () => {
  const { shopify, bob, coffee, unshipped, desk, act, clock, books } = await shopifyDesk();
  const { news } = await act("cancel_order", { order_id: "1002" });
  clock.advance(MINUTE);
  shopify.addProduct("Placeholder", [{ sku: "DEAR", price: 10 ** 14 }]);
  shopify.addOrder(bob, [{ variant: shopify.variant("DEAR") }]);
  shopify.cancel(shopify.addOrder(bob, [coffee], { name: unshipped.name }));
  shopify.addOrder(bob, [coffee]);
  const warnings = [];
  await syncShopify(desk, { extent: "changes", onWarning: (warning) => warnings.push(warning) });
  const shop = await books();
  expect(shop.orders.map(({ id }) => id)).toEqual(["#1001", "#1002", "#1003", "#1006"]);
  expect(shop.order("#1002")).toMatchObject({ status: "pending", payment_ref: unshipped.id });
  expect([warnings.length, shop.products.length, await news()]).toEqual([2, 3, []]);
});

test("a shop that began with files keeps one of each order, and its customers' sign-in by e-mail", async () => {
  const email = "alice@example.com";
  const { alice, books, store } = await shopifyDesk({
    file: {
      customers: [{ id: email, name: "Alice", email }],
      orders: [{ id: "#1001", customer_id: email, total: 48 }],
    },
  });
  const id = String(numberOf(alice));
  expect((await books()).orders).toMatchObject([{ id: "#1001", customer_id: id }, { id: "#1002" }, { id: "#1003" }]);
  expect(await customerWith(store.database.sql, email)).toBe(id);
});

test("pages that are too dear are halved, and the budget is kept to", async () => {
  const { books, shopify } = await shopifyDesk({
    prepare({ shopify, bob, coffee }) {
      for (let count = 0; count < 20; count++) shopify.addOrder(bob, [coffee]);
      shopify.pricing = PRICINGS.linear;
      shopify.budget = { maximumAvailable: 1000, currentlyAvailable: 0, restoreRate: 5000 };
    },
  });
  expect((await books()).orders).toHaveLength(23);
  expect(shopify.count("orders")).toBeGreaterThan(2);
  // At most the first page of each kind, whose price is not known yet.
  expect(shopify.throttled).toBeLessThanOrEqual(4);
});

test("webhooks that repeat, and come late and backwards, leave what Shopify has now", async () => {
  const { shopify, unshipped, alice, http, later, books, tasks } = await shopifyDesk();
  shopify.refund(shopify.ship(unshipped), 5_00);
  shopify.moveStock(shopify.variant("MUG-S"), -4);
  shopify.change(alice, { displayName: "Alice Durand" });
  shopify.remove(shopify.variant("COFFEE").product);
  const events = shopify.events.splice(0).reverse();
  for (const event of [...events, ...events]) {
    expect((await http("POST", "/v1/webhooks/shopify", shopify.signed(event))).status).toBe(204);
  }
  await later(2_000);
  const shop = await books();
  expect(shop.order("#1002")).toMatchObject({ status: "shipped", refunded: "5.00" });
  expect([shop.product("MUG-S").stock, shop.product("COFFEE").available]).toEqual([6, false]);
  expect(shop.customers[0].name).toBe("Alice Durand");
  expect(await tasks()).toEqual([]);
  // Six webhooks named the order, in at most two of the spans in which they are gathered.
  expect(shopify.count("order")).toBeLessThanOrEqual(2);
});

test("a webhook that is unsigned, altered, another shop's or senseless reads nothing", async () => {
  const { shopify, unshipped, http, later } = await shopifyDesk();
  const event = { topic: "orders/updated", body: { id: numberOf(unshipped) } };
  const statuses = [];
  for (const request of [
    shopify.signed(event, { "x-shopify-hmac-sha256": "" }),
    { ...shopify.signed(event), body: '{"id":1}' },
    shopify.signed(event, { "x-shopify-shop-domain": "other.myshopify.com" }),
    shopify.signed({ ...event, topic: "constructor/x" }),
    shopify.signed({ ...event, body: [] }),
  ]) {
    statuses.push((await http("POST", "/v1/webhooks/shopify", request)).status);
  }
  await later(2_000);
  expect([statuses, shopify.count("order")]).toEqual([[401, 401, 204, 204, 400], 0]);
});

test("an older reading that arrives last changes nothing, and a refund that fails in Shopify stops counting", async () => {
  const { shopify, store, delivered, clock, order, desk } = await shopifyDesk();
  const [read, released] = [resolvers(), resolvers()];
  const slowly = (...request) =>
    shopify
      .fetch(...request)
      .finally(read.resolve)
      .finally(() => released.promise);
  const late = refreshOrder(connectionOn(store, { fetch: slowly, now: clock.now }), delivered.id);
  await read.promise;
  clock.advance(MINUTE);
  const refund = shopify.refund(delivered, 7_00, { status: "PENDING" });
  await refreshRecord(desk, delivered.id);
  released.resolve();
  await late;
  expect((await order("#1001")).refunded).toBe("7.00");

  clock.advance(MINUTE);
  shopify.settle(refund, "FAILURE");
  await refreshRecord(desk, delivered.id);
  expect((await order("#1001")).refunded).toBe("0.00");
});

test("with no webhook, one replica catches up, on a token that they share and renew", async () => {
  const { shopify, unshipped, clock, desk, replica, books } = await shopifyDesk();
  const other = await replica();
  const before = shopify.count("orders");
  shopify.ship(unshipped);
  shopify.moveStock(shopify.variant("MUG-S"), -4);
  shopify.remove(shopify.variant("COFFEE").product);
  clock.advance(DAY + MINUTE);
  await Promise.allSettled([desk, other.desk].map((either) => syncShopify(either, { extent: "due" })));
  expect(shopify.count("orders")).toBe(before + 1);
  const shop = await books();
  expect([shop.order("#1002").status, shop.product("MUG-S").stock]).toEqual(["shipped", 6]);
  expect(shop.product("COFFEE").available).toBe(false);

  for (const either of [desk, other.desk]) await refreshRecord(either, unshipped.id);
  expect(shopify.tokens.size).toBe(2);
  for (const token of shopify.tokens.keys()) shopify.tokens.set(token, 0);
  for (const either of [desk, other.desk]) await refreshRecord(either, unshipped.id);
  expect(shopify.tokens.size).toBe(3);
  expect(JSON.stringify([...(await connectorState(desk.store.database).recall(["shopify token"]))])).toMatch(
    /^(?!.*shpat).{80,}/,
  );
});

test("a database mirrors one shop, in one currency", async () => {
  const { shopify, location, clock, desk } = await shopifyDesk();
  async function syncWith(options) {
    const connection = connectionOn(await connectTo(location), { fetch: shopify.fetch, now: clock.now, ...options });
    return sync(connection, desk, { extent: "all" });
  }
  await expect(syncWith({ shop: "other.myshopify.com" })).rejects.toThrow("mirrors grain.myshopify.com");
  shopify.currency = "USD";
  await expect(syncWith()).rejects.toThrow("cannot join a shop in EUR");
});

test("an action is proposed on what Shopify has now, or not at all", async () => {
  const { shopify, unshipped, delivered, outcomeOf } = await shopifyDesk();
  shopify.ship(unshipped);
  shopify.refund(delivered, 40_00);
  shopify.moveStock(shopify.variant("MUG-S"), -10);
  expect(await outcomeOf("cancel_order", { order_id: "1002" })).toBe("too_late_to_change");
  expect(await outcomeOf("process_refund", { order_id: "1001", amount: 10 })).toBe("exceeds_refundable");
  expect(await outcomeOf("create_order", { items: [{ sku: "MUG-S", quantity: 1 }] })).toBe("out_of_stock");

  shopify.fault = () => "unreachable";
  expect(await outcomeOf("process_refund", { order_id: "1001", amount: 5 })).toBe("shop_unreachable");
  expect(await outcomeOf("lookup_order", { order_id: "1001" })).toMatchObject({ refundable: "8.00" });
});

test("an order that no webhook has brought is found by its owner alone, whatever they type", async () => {
  const { shopify, alice, bob, coffee, outcomeOf, books } = await shopifyDesk();
  for (const buyer of [bob, alice]) shopify.addOrder(buyer, [coffee]);
  shopify.search = "sloppy";
  shopify
    .all("Order")
    .slice(0, 3)
    .forEach(({ id }) => void shopify.records.delete(id));
  for (const order_id of ["1004", "100", '1004") OR (name:"1', "\\"]) {
    expect(await outcomeOf("lookup_order", { order_id })).toBe("order_not_found");
    expect(
      shopify.all("Order").filter(matcher(shopify.calls.findLast(({ variables }) => variables?.query).variables.query)),
    ).not.toContainEqual(expect.objectContaining({ name: "#1004" }));
  }
  expect((await books()).orders).toHaveLength(3);
  shopify.search = "sound";
  expect(await outcomeOf("lookup_order", { order_id: "n° 1005" })).toMatchObject({ order_id: "#1005" });
  expect(quoted('a"\\')).toBe('"a\\"\\\\"');
});

test("the app proxy signs in the customer that the sync stored, and nobody else", async () => {
  const { shopify, alice, bob, http, resume, desk, clock } = await shopifyDesk();
  const ask = (query) => http("GET", `/v1/proxy/shopify/token?${query}`);
  const { json, headers } = await ask(shopify.proxied(alice));
  const { id } = resume((await http("POST", "/v1/conversations", { token: json.token, body: {} })).json);
  const { user } = await desk.shop.conversation(id).transcript();
  expect(await desk.store.data.ordersOf(user, clock.now(), 10)).toHaveLength(2);
  expect(headers.get("cache-control")).toBe("no-store");
  expect((await ask(shopify.proxied())).json).toEqual({ token: null });

  const swapped = String(shopify.proxied(alice)).replace(numberOf(alice), numberOf(bob));
  const twice = `logged_in_customer_id=${numberOf(bob)}&${shopify.proxied(alice)}`;
  const others = [{ shop: "other.myshopify.com" }, { timestamp: 1 }, { extra: "1" }];
  for (const query of ["", swapped, twice, ...others.map((it) => shopify.proxied(alice, it))]) {
    expect((await ask(query)).status).toBe(401);
  }
});

function resolvers() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
