import { expect, test } from "vitest";
import { importFiles } from "../../src/import/index.ts";
import { badInput, file, fixtureText, openShop } from "./support.ts";

const catalogue = (price: string, sku = "A") => `sku,name,price\n${sku},Tea,${price}\n`;

async function assumingShop(price = "4") {
  const shop = await openShop();
  const report = await shop.load(catalogue(price));
  expect(report).toMatchObject({
    currency: "EUR",
    currencyAssumed: true,
    warnings: [expect.stringContaining("--currency")],
  });
  return shop;
}

test("the currency is the first that is named, then the shop's", async () => {
  const shop = await openShop();
  expect(await shop.load(fixtureText("customers.csv"))).toMatchObject({ currency: null, warnings: [] });
  await expect(shop.load(catalogue("¥4"))).rejects.toMatchObject(badInput("--currency"));
  expect(await shop.load(catalogue("$4"), { dryRun: true })).toMatchObject({ currency: "USD", currencyAssumed: true });
  expect(await shop.load(catalogue("$4"), { currency: "cad" })).toMatchObject({ currency: "CAD" });
  expect(await shop.load(catalogue("5"))).toMatchObject({ currency: "CAD" });
  await expect(shop.load(fixtureText("shop.json"))).rejects.toMatchObject(badInput("a shop has one currency"));
  await expect(shop.load(catalogue("5"), { currency: "USD" })).rejects.toMatchObject(badInput("has one currency"));
});

test("it sets the decimals for every file of the import", async () => {
  const shop = await openShop();
  await importFiles(shop.store, [file(catalogue("400")), file({ currency: "JPY", products: [] })]);
  expect(await shop.product("A")).toMatchObject({ price: "400" });
});

test("someone who can be asked is, once, and only about prices that name none", async () => {
  const guesses: string[] = [];
  const askCurrency = async (guess: string) => {
    guesses.push(guess);
    return "CAD";
  };
  const shop = await openShop();
  await shop.load(fixtureText("customers.csv"), { askCurrency });
  await shop.load(catalogue("£4"), { askCurrency, dryRun: true });
  await shop.load(catalogue("$4"), { askCurrency });
  const report = await shop.load(catalogue("5"), { askCurrency });
  expect([guesses, report.currency, report.currencyAssumed]).toEqual([["USD"], "CAD", undefined]);
});

test("an assumed currency outlives an export, and gives way to a file that names one", async () => {
  const shop = await assumingShop();
  await shop.load(await shop.text());
  await shop.book({ id: "moved", kind: "customer_address" });
  expect(await shop.load(catalogue("£5", "B"))).toMatchObject({ currency: "GBP", replacedCurrency: "EUR" });
  expect(await shop.exported()).toMatchObject({ currency: "GBP", products: [{ price: "4.00" }, { price: "5.00" }] });
  await expect(shop.load(catalogue("4"), { currency: "USD" })).rejects.toMatchObject(badInput("has one currency"));
});

test.each([
  ["JPY", ""],
  ["KWD", ".000"],
])("correcting it to %s keeps the figures of every amount", async (currency, decimals) => {
  const shop = await assumingShop("400");
  const lines = [{ name: "Tea", quantity: 1, unit_price: 400, cost: 380 }];
  await shop.load({
    customers: [{ id: "C1", payment_methods: [{ id: "g", kind: "gift_card", balance: 70 }] }],
    orders: [{ id: "1", total: 430, shipping: 50, paid: 430, refunded: 20, lines }],
  });
  const before = await shop.text();
  await shop.load(catalogue("400"), { currency, dryRun: true });
  expect(await shop.text()).toBe(before);
  await shop.load(catalogue("400"), { currency });
  const expected = JSON.parse(before.replaceAll('.00"', `${decimals}"`));
  expect(await shop.exported()).toEqual({ ...expected, currency, currency_assumed: undefined });
});

test("an amount that the right currency cannot hold has to be restated", async () => {
  const shop = await assumingShop("8.95");
  const inYen = { currency: "JPY" };
  await expect(shop.load(catalogue("900", "B"), inYen)).rejects.toMatchObject(badInput('"A" has an amount that JPY'));
  expect(await shop.exported()).toMatchObject({ currency: "EUR", products: [{ price: "8.95" }] });
  await shop.load(catalogue("895"), inYen);
  expect(await shop.product("A")).toMatchObject({ price: "895" });
});

test("it stays once money has moved, even during the import", async () => {
  const shop = await assumingShop();
  const refundMeanwhile = {
    ...shop.store.mirror,
    edit: (work) =>
      shop.store.mirror.edit((draft) => {
        const refund = () => shop.book({ id: "r", kind: "refund", refunded: 100 });
        return work({ ...draft, publish: (release) => refund().then(() => draft.publish(release)) });
      }),
  };
  const correcting = importFiles({ mirror: refundMeanwhile }, [file(catalogue("4"))], { currency: "USD" });
  await expect(correcting).rejects.toMatchObject(badInput("money moved"));
  await expect(shop.load(catalogue("4"), { currency: "USD" })).rejects.toMatchObject(badInput("already booked"));
  expect((await shop.exported()).currency).toBe("EUR");
});

test("where a database does not know if it was assumed, only the option corrects it", async () => {
  const shop = await openShop();
  await shop.database.write([], (tx) => tx.updateTable("shop").set({ currency: "EUR" }).execute());
  await expect(shop.load(catalogue("£4"))).rejects.toMatchObject(badInput("--currency"));
  await shop.load(catalogue("4"));
  expect(await shop.load(catalogue("£4"), { currency: "GBP" })).toMatchObject({ currency: "GBP" });
});
