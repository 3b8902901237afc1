import { describe, expect, test } from "vitest";
import { importFiles } from "../../src/import/index.ts";
import { badInput, fixture, fixtureText, IN_EUROS, openShop } from "./support.ts";

test.each([
  ["shop.json", ["shop_file"]],
  ["shopify-orders.csv", ["shopify_orders"]],
  ["shopify-products.csv", ["shopify_products"]],
  ["shopify-customers.csv", ["shopify_customers"]],
  ["woocommerce-products.csv", ["woocommerce_products"]],
  ["magento-products.csv", ["magento_products"]],
  ["prestashop-products.csv", ["prestashop_products"]],
  ["square-items.csv", ["square_items"]],
  ["products.csv", ["products"]],
  ["customers.csv", ["customers"]],
  ["orders.csv", ["orders"]],
  ["shop.xlsx", ["products", "orders"]],
])("%s is recognised, and changes nothing the second time", async (name, kinds) => {
  const shop = await openShop(name);
  const report = await importFiles(shop.store, [fixture(name)]);
  expect(report.files.map(({ kind }) => kind)).toEqual(kinds);
  const untouched = { added: 0, updated: 0 };
  expect(report).toMatchObject({ customers: untouched, products: untouched, orders: untouched });
});

describe("Shopify's orders", () => {
  test("tell what was paid, refunded and shipped", async () => {
    const { orders } = await (await openShop("shopify-orders.csv")).exported();
    expect(orders).toMatchObject([
      { id: "#2001", status: "shipped", paid: "114.00", refunded: "0.00", placed_at: "2026-03-14T08:30:00.000Z" },
      { id: "#2002", status: "shipped", paid: "1240.90", refunded: "18.00" },
      { id: "#2003", status: "cancelled", paid: "0.00" },
      { id: "#2004", status: "partly_shipped", total: "120.00", paid: "50.00", customer_id: null },
      { id: "#2005", status: "pending", paid: "25.00", refunded: "25.00" },
    ]);
    expect(orders[0].address).toMatchObject({ line1: "4 rue Pasteur", postal_code: "01000", country: "FR" });
  });

  test("are refused without the subtotal that shows their discount", async () => {
    const blank = fixtureText("shopify-orders.csv").replace("EUR,90.00", "EUR,");
    await expect((await openShop()).load(blank)).rejects.toMatchObject(badInput('row 2, column "Subtotal"'));
  });

  test("give each line its cost, after discount and with tax", async () => {
    const shop = await openShop("shopify-orders.csv");
    const taxAdded = { shipping: "6.00", lines: [{ cost: "43.20" }, { cost: "64.80" }] };
    const taxIncluded = { shipping: "4.90", lines: [{ cost: "1200.00" }, { cost: "36.00" }] };
    expect([await shop.order("#2001"), await shop.order("#2002")]).toMatchObject([taxAdded, taxIncluded]);
  });

  test("go to the customer who has their e-mail, and leave that customer as they were", async () => {
    const shop = await openShop("shopify-orders.csv", "shop.json");
    expect(await shop.order("#2002")).toMatchObject({ customer_id: "C1" });
    expect((await shop.exported()).customers).toMatchObject([
      { id: "C1", name: "Nora", plan: "pro" },
      { id: "omar@example.com", name: "Omar Diallo" },
    ]);
  });

  test("go to neither of two customers who share their e-mail", async () => {
    const shop = await openShop();
    await shop.load("id,name,email\nA,Omar,omar@example.com\nB,Other,OMAR@example.com\n");
    const { warnings } = await shop.load(fixtureText("shopify-orders.csv"));
    expect(await shop.order("#2005")).toMatchObject({ customer_id: "omar@example.com" });
    expect(warnings).toContainEqual(expect.stringContaining("2 customers have the e-mail omar@example.com"));
  });

  test("do not take back a delivery, which they cannot tell of", async () => {
    const shop = await openShop("shopify-orders.csv");
    await shop.load("order id,status\n#2001,delivered\n");
    await shop.load(fixtureText("shopify-orders.csv"));
    expect(await shop.order("#2001")).toMatchObject({ status: "delivered" });
  });

  test("may have been sorted so that an order's lines are apart", async () => {
    const [header, first, second, ...others] = fixtureText("shopify-orders.csv").trim().split("\n");
    const shop = await openShop("shopify-orders.csv");
    const report = await shop.load([header, first, ...others, second].join("\n"));
    expect(report.orders).toEqual({ added: 0, updated: 0, unchanged: 5 });
  });

  test.each([
    ["an order is there twice", (text: string) => text + text.split("\n")[1], "is the order there twice?"],
    [
      "a column is gone",
      (text: string) => text.replace("Financial Status", "X"),
      'lacks its column "Financial Status"',
    ],
    ["the file is cut short", (text: string) => text.slice(0, -22), "row 8: the last row has fewer"],
  ])("are refused when %s", async (_, spoil, message) => {
    const shop = await openShop();
    await expect(shop.load(spoil(fixtureText("shopify-orders.csv")))).rejects.toMatchObject(badInput(message));
  });
});

test("Shopify's customers and orders meet, whichever comes first", async () => {
  const [customers, orders] = [fixtureText("shopify-customers.csv"), fixtureText("shopify-orders.csv")];
  const [one, other] = [await openShop(), await openShop()];
  for (const text of [customers, orders]) await one.load(text);
  for (const text of [orders, customers]) await other.load(text);
  expect(await one.exported()).toEqual(await other.exported());
  expect(await one.customer("nora.blanc@example.com")).toMatchObject({ name: "Nora Blanc-Émery" });
  expect(await one.customer("7002")).toMatchObject({ name: "Léo Petit", email: null });
});

test("Shopify's products become one product for each variant", async () => {
  const shop = await openShop("shopify-products.csv");
  expect(await shop.product("MOKA-250")).toEqual({
    sku: "MOKA-250",
    image: "https://example.com/1.jpg",
    name: "Moka - 250 g / Fine",
    price: "6.50",
    stock: 12,
    available: true,
    family: "moka",
    options: { Poids: "250 g", Mouture: "Fine" },
    description: "Torréfié ici & moulu.\nDoux",
    listing: "moka/250-g/fine",
  });
  expect(await shop.product("moka/1-kg/grains")).toMatchObject({ price: "21.00", stock: null });
  expect(await shop.product("tasse")).toMatchObject({ name: "Tasse", stock: null, family: null });
  expect(await shop.product("0042")).toMatchObject({ available: false });
  expect((await shop.exported()).products).toHaveLength(4);
});

test("Shopify's variants that share a SKU are kept apart", async () => {
  const shop = await openShop();
  const { warnings } = await shop.load(
    fixtureText("shopify-products.csv").replace("Grains,", "Grains,MOKA-250"),
    IN_EUROS,
  );
  expect(await shop.product("MOKA-250")).toMatchObject({ price: "6.50" });
  expect(warnings).toEqual([expect.stringContaining("this variant is moka/1-kg/grains")]);
});

test("WooCommerce's products are those that can be bought, at today's price", async () => {
  const shop = await openShop("woocommerce-products.csv");
  const variation = { family: "TABLIER", description: "En lin.\nLavable.\nSolide." };
  expect(await shop.product("TABLIER-B")).toMatchObject({ ...variation, price: "19.50", stock: 4, available: true });
  expect(await shop.product("id:12")).toMatchObject({ ...variation, options: { Couleur: "Écru" }, available: false });
  expect(await shop.product("BALANCE")).toMatchObject({ price: "39.00", stock: null });
  expect(await shop.product("PICHET")).toMatchObject({ available: false, stock: null });
  expect((await shop.exported()).products).toHaveLength(4);
});
