// What the platform makes of WooCommerce's records. None of this touches a database.
import { expect, test } from "vitest";
import { platformOn, smallShop, WEBHOOK_SECRET } from "../support/woocommerce/desk.ts";

function connected(settings = {}, statuses = {}) {
  const small = smallShop(undefined, settings);
  const warnings = [];
  const { fetch } = small.shop;
  const platform = platformOn({ fetch, statuses, warn: (warning) => warnings.push(warning) });
  const read = (order) => platform.orders.read(String(order.id));
  return { ...small, platform, warnings, read };
}

async function all(feed, since = null, between = () => {}) {
  const records = [];
  for (let cursor; cursor !== null; between()) {
    const page = await feed.list({ since, cursor: cursor ?? null });
    records.push(...page.records);
    cursor = page.next;
  }
  return records;
}

test("each thing that can be bought is a variant, under the SKU that its orders show", async () => {
  const { shop, alice, platform, read } = connected();
  const variations = [
    { price: 20_00, salePrice: 15_50, options: { Color: "Red" }, image: "red.jpg" },
    { price: 20_00, stock: 2, backorders: "yes", options: { Color: "Blue" }, sku: "POT-B" },
    { price: 20_00, status: "private", options: { Color: "Green" } },
    { options: { Color: "Black" } },
  ];
  const pot = shop.addProduct("Pot & lid", {
    sku: "POT",
    stock: 7,
    image: "pot.jpg",
    categories: ["A & B"],
    variations,
  });
  const tea = shop.addProduct("Tea", { price: 5_00, stockStatus: "outofstock", description: "Very <b>green</b>" });
  for (const fields of [{ status: "draft" }, { type: "external" }, { visibility: "hidden" }, { price: null }])
    shop.addProduct("Not for sale", { price: 1_00, ...fields });
  const [red, blue] = pot.variations;

  const products = await all(platform.products);
  expect(products.slice(2).flatMap(({ variants }) => variants)).toMatchObject([
    {
      ...{ sku: `id:${red.id}`, name: "Pot & lid - Red", price: 15_50, stock: 7, options: { Color: "Red" } },
      ...{ categories: ["A & B"], image: expect.stringMatching(/red.jpg$/), url: expect.stringContaining("=Red") },
    },
    { sku: "POT-B", stock: null, image: expect.stringMatching(/pot.jpg$/) },
    { sku: `id:${tea.id}`, stock: 0, description: "Very green" },
  ]);
  expect(await platform.products.read(String(red.id))).toEqual(products[2]);

  const order = shop.addOrder(alice, [{ product: red }, { product: blue }, { product: tea }]);
  shop.deleteProduct(blue);
  shop.trashProduct(tea);
  expect((await read(order)).lines.map(({ sku }) => sku)).toEqual([`id:${red.id}`, null, `id:${tea.id}`]);
  expect([await platform.products.read(String(tea.id)), await platform.products.read(String(blue.id))]).toEqual([
    undefined,
    undefined,
  ]);
});

test("a status says only what WooCommerce knows, and so does what is paid", async () => {
  const { shop, alice, coffee, read } = connected({}, { "on-the-road": "shipped" });
  Object.assign(shop.statuses, { "on-the-road": "On the road", constructor: "Building" });
  const refund = (order) => shop.refund(order, order.total);
  const cases = [
    [{ isPaid: false }, "pending", 0],
    [{ isPaid: false, status: "failed" }, "pending", 0],
    [{ gateway: "bacs" }, "pending", 0],
    [{ gateway: "cod" }, "processing", 0],
    [{ gateway: "cod", status: "completed" }, "shipped", 18_00],
    [{ status: "failed" }, "unknown", 18_00],
    [{ status: "on-the-road" }, "shipped", 18_00],
    [{ status: "constructor" }, "unknown", 18_00],
    [{ status: "cancelled" }, "cancelled", 18_00],
    [{ status: "cancelled" }, "unknown", 18_00, refund],
    [{}, "unknown", 18_00, refund],
    [{ status: "completed" }, "shipped", 18_00, refund],
    [{ status: "checkout-draft" }, undefined, undefined],
    [{}, undefined, undefined, (order) => shop.trashOrder(order)],
    [{}, undefined, undefined, (order) => shop.deleteOrder(order)],
  ];
  for (const [checkout, status, paid, then] of cases) {
    const order = shop.addOrder(alice, [coffee], checkout);
    then?.(order);
    const found = await read(order);
    const hasLink = checkout.isPaid === false;
    expect([checkout, found?.status, found?.paid, Boolean(found?.paymentLink)]).toEqual([
      checkout,
      status,
      paid,
      hasLink,
    ]);
  }
});

test("amounts are in the order's own currency, a guest has no ref, and only the gateway's refunds are paid", async () => {
  const { shop, alice, coffee, read, platform } = connected({ taxRate: 0.2, decimals: 2 });
  const inDinars = shop.addOrder(alice, [{ ...coffee, price: 1_005 }], { currency: "KWD", email: "bob@example.com" });
  expect(await read(inDinars)).toMatchObject({ currency: "KWD", total: 1_206, customer: { ref: "2", email: null } });

  const checkout = { shipping: 5_00, fees: { Points: -3_00 }, number: "FR-77", address: null };
  const order = shop.addOrder(null, [{ ...coffee, quantity: 2, discount: 6_00 }], checkout);
  for (let count = 0; count < 11; count++) shop.refund(order, 1, { pays: false });
  shop.refund(order, 10_00, { items: [{ line: order.lines[0], quantity: 1 }] });
  const found = await read(order);
  expect(found).toMatchObject({
    ...{ customer: { ref: null, email: "guest@example.com" }, total: 38_40, shipping: 6_00, address: null },
    lines: [{ quantity: 2, unitPrice: 18_00, cost: 32_40 }],
  });
  expect(found.refunds.map(({ status }) => status)).toEqual([...Array(11).fill("booked"), "paid"]);
  expect(found.refunds.at(-1).items).toEqual([{ line: found.lines[0].ref, quantity: 1 }]);
  expect([await platform.orders.search("#FR-77"), await platform.orders.search("69003")]).toEqual([[found], []]);
  expect([await platform.customers.read("99"), await platform.customers.read("../orders")]).toEqual([
    undefined,
    undefined,
  ]);
});

test.each(["fulfillments", "shipment-tracking", "ast"])(
  "parcels are read from %s, only where there are any",
  async (tracking) => {
    const { shop, alice, coffee, platform, read } = connected({ tracking });
    const order = shop.ship(shop.addOrder(alice, [{ ...coffee, quantity: 3 }]), { number: "7B", units: [1] });
    if (tracking === "fulfillments") shop.draftParcel(order);
    const found = await read(order);
    expect(found).toMatchObject({
      status: "partly_shipped",
      parcels: [{ number: "7B", url: "https://tracking.example/7B" }],
    });
    expect(found.lines[0].shipped).toBe(tracking === "fulfillments" ? 1 : undefined);

    const asked = [];
    shop.fault = (operation) => void asked.push(operation);
    await all(platform.orders);
    // The page, the SKUs of its variations' parents, and three of the four orders.
    expect(asked).toHaveLength(5);
    shop.tracking = "none";
    asked.length = 0;
    const [first, , , partly] = await all(platform.orders);
    expect(partly.status).toBe("partly_shipped");
    expect([asked.length, first.parcels.length]).toEqual(tracking === "fulfillments" ? [3, 0] : [4, 1]);
  },
);

test("a listing loses nothing to deletions, throttling, an odd record or the site's time zone", async () => {
  const { shop, alice, coffee, platform, warnings, bobs } = connected();
  const orders = Array.from({ length: 450 }, () => shop.addOrder(alice, [coffee]));
  bobs.customerId = "someone";
  // Older versions have no such field.
  delete orders[0].shipping.phone;
  let calls = 0;
  shop.fault = () => (++calls % 3 === 0 ? "throttled" : undefined);
  let pages = 0;
  const deleteThoseRead = () => ++pages === 3 && orders.slice(0, 250).map((order) => shop.deleteOrder(order));
  const listed = await all(platform.orders, Date.now() - 60_000, deleteThoseRead);
  expect(listed.slice(2).map(({ ref }) => ref)).toEqual(orders.map(({ id }) => String(id)));
  expect(warnings).toEqual([expect.stringContaining(`order ${bobs.id}`)]);

  for (const customer of shop.customers.values()) customer.created -= 3_600_000;
  shop.addCustomer("Owner", { role: "administrator" });
  expect(await all(platform.customers, Date.now() - 60_000)).toMatchObject([{ name: "Owner Martin" }]);
  for (let count = 0; count < 120; count++) shop.addCustomer(`Buyer${count}`);
  expect(await all(platform.customers, Date.now() - 60_000)).toHaveLength(123);
});

test("only WooCommerce's own word makes a record missing, and only its signature makes a webhook count", async () => {
  const { shop, shipped, platform, read } = connected();
  for (const breakSite of [
    { permalinks: "plain" },
    { permalinks: "plain_on_nginx" },
    { redirectsTo: "www.grain.example" },
  ]) {
    Object.assign(shop, breakSite);
    await expect(read(shipped)).rejects.toThrow(/WooCommerce answered/);
  }
  const endless = async () => new Response(new ReadableStream({ pull: (it) => it.enqueue(new Uint8Array(2 ** 22)) }));
  await expect(platformOn({ fetch: endless }).orders.read("1")).rejects.toThrow(/is over \d+ bytes/);

  function deliver(id, secret = WEBHOOK_SECRET) {
    const { body, headers } = shop.signed({ topic: "order.updated", id }, secret);
    return platform.webhook({ body, headers: new Headers(headers) });
  }
  expect([deliver(shipped.id), deliver(999)]).toEqual([[{ kind: "order", ref: String(shipped.id) }], []]);
  expect(() => deliver(shipped.id, "another")).toThrow(/Signature/);
});
