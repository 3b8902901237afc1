import { expect, test } from "vitest";
import { importFiles, importRecords } from "../../src/import/index.ts";
import { refundedByDay } from "../../src/modules/reports/tallies.ts";
import { badInput, file, fixtureText, IN_EUROS, openShop } from "./support.ts";

const orders = (...rows: string[]) =>
  `order_id,total,currency,status,email\n${rows.join(",shipped,a@b.fr\n")},shipped,a@b.fr\n`;
const MIXED = orders("1,19.99,GBP", "2,1200,JPY", "3,1.250,kwd", "4,5.50,GBP", "5,7.50,EUR");
const totals = async (shop) =>
  (await shop.exported()).orders.map(({ total, currency }) => [total, currency].join(" ").trim());

test("each order is read and exported with its own decimals, ledger included", async () => {
  const shop = await openShop();
  await shop.load(MIXED, { ...IN_EUROS, assumePaid: true });
  expect(await totals(shop)).toEqual(["19.99 GBP", "1200 JPY", "1.250 KWD", "5.50 GBP", "7.50"]);

  await shop.book({ id: "r", kind: "refund", orderId: "2", currency: "JPY", refunded: 250 });
  const text = await shop.text();
  expect(JSON.parse(text)).toMatchObject({ orders: { 1: { refunded: "250" } }, ledger: [{ refunded: "250" }] });
  expect(await shop.load(text)).toMatchObject({ orders: { unchanged: 5 }, warnings: [] });
  const copy = await openShop();
  await copy.load(text);
  expect([await shop.text(), await copy.text()]).toEqual([text, text]);

  await expect(shop.load(orders("2,1200,EUR"))).rejects.toMatchObject(badInput("already booked money on it in JPY"));
  expect(await shop.text()).toBe(text);

  await shop.book({ id: "r2", kind: "refund", orderId: "5", refunded: 100 });
  const days = await refundedByDay(shop.database.sql, Date.UTC(2026, 3, 1), Date.UTC(2026, 3, 2));
  expect(days.toSorted((a, b) => a.amount - b.amount)).toMatchObject([
    { amount: 100, currency: null },
    { amount: 250, currency: "JPY" },
  ]);
});

test("a later file changes an order's currency only by naming another", async () => {
  const shop = await openShop();
  await shop.load(MIXED, IN_EUROS);
  await shop.load("order_id,total,currency\n2,1300,\n");
  await importRecords(shop.store, "orders", [{ id: "3", total: "2.125" }]);
  await shop.load({ currency: "EUR", orders: [{ id: "1", status: "delivered" }] });
  expect(await totals(shop)).toEqual(["19.99 GBP", "1300 JPY", "2.125 KWD", "5.50 GBP", "7.50"]);

  const report = await shop.load({ orders: [{ id: "2", currency: null }] });
  expect([(await totals(shop))[1], report.warnings]).toEqual(["1300.00", [expect.stringContaining("now in EUR")]]);
  await expect(shop.load({ orders: [{ id: "1", currency: "JPY" }] })).rejects.toMatchObject(badInput("cannot hold"));
  await expect(shop.load({ orders: [{ id: "1", currency: "£" }] })).rejects.toMatchObject(
    badInput("orders[0].currency"),
  );
});

test("signs and headers name a currency, unless they leave a doubt", async () => {
  const shop = await openShop();
  await shop.load(orders("1,£5.00,", "2,$6.00,USD", "3,7.00 €,"), IN_EUROS);
  await shop.load("order_id,total\n2,$8.00\n");
  const report = await shop.load("order_id,Total (CHF),status,email\n4,9.00,shipped,a@b.fr\n", { assumePaid: true });
  expect(await totals(shop)).toEqual(["5.00 GBP", "8.00 USD", "7.00", "9.00 CHF"]);
  expect(report).toMatchObject({ currency: "EUR", warnings: [expect.stringContaining("orders are in CHF")] });

  await expect(shop.load(orders("5,$5.00,"))).rejects.toMatchObject(badInput("sign of several currencies"));
  await expect(shop.load(orders("5,£5.00,EUR"))).rejects.toMatchObject(badInput("an order has one currency"));
  await expect(shop.load("sku,name,price\nA,Tea,£4\n")).rejects.toMatchObject(badInput("a shop has one currency"));
});

test("a new shop only guesses from a mixed file, and a correction leaves each order in its currency", async () => {
  const shop = await openShop();
  const dryRun = true;
  const withCatalogue = [file(MIXED), file("sku,name,price\nA,Tea,4 €\n")];
  expect((await importFiles(shop.store, withCatalogue, { dryRun })).currency).toBe("EUR");
  expect(await shop.load(orders("1,5,GBP"), { dryRun })).not.toHaveProperty("currencyAssumed");
  expect((await shop.load(orders("1,5,GBP", "2,5,", "3,5,"), { dryRun })).currency).toBe("EUR");
  expect((await shop.load(MIXED, { dryRun, askCurrency: async () => "CHF" })).currency).toBe("CHF");

  expect(await shop.load(MIXED)).toMatchObject({ currency: "GBP", currencyAssumed: true });
  expect(await shop.load(orders("5,7.50,EUR"))).toMatchObject({ currency: "GBP", currencyAssumed: true });
  await shop.load({ orders: [{ id: "6", total: 300 }] });
  const copy = await openShop();
  await copy.load(await shop.text());
  await copy.load({ products: [] }, { currency: "JPY" });
  expect(await totals(copy)).toEqual(["19.99 GBP", "1200", "1.250 KWD", "5.50 GBP", "7.50 EUR", "300"]);
});

test("Shopify's orders may be in several currencies", async () => {
  const shop = await openShop();
  const plain = await openShop("shopify-orders.csv");
  await shop.load(fixtureText("shopify-orders.csv").replace("EUR", "GBP"));
  const [first, ...others] = (await plain.exported()).orders;
  expect(await shop.exported()).toMatchObject({ currency: "EUR", orders: [{ ...first, currency: "GBP" }, ...others] });
});
