import { expect, test } from "vitest";
import { FORMATS } from "../../src/import/formats/index.ts";
import { BAD_VALUES } from "../../src/import/messages/bad-values.ts";
import { CODES } from "../../src/import/messages/english.ts";
import { PROBLEMS } from "../../src/import/messages/problems.ts";
import { COUNTED, WARNINGS } from "../../src/import/messages/warnings.ts";
import { isOwn } from "../../src/import/table/header.ts";
import { importing } from "../../web/console/words/areas/import.ts";
import { IN_EUROS, openShop } from "./support.ts";

const PREVIEW = { ...IN_EUROS, dryRun: true, withSamples: true };

test("a preview has the first records that are added and changed, with only the fields that differ", async () => {
  const { load, product } = await openShop();
  const teas = (count, price) => Array.from({ length: count }, (_, n) => `T${n},Tea ${n},${n === 0 ? "4.00" : price}`);
  await load(["sku,name,price", ...teas(30, "4.00")].join("\n"), IN_EUROS);
  const { products, samples } = await load(["sku,name,price", ...teas(600, "4.50")].join("\n"), PREVIEW);

  expect(products).toEqual({ added: 570, updated: 29, unchanged: 1 });
  const { added, updated } = samples.products;
  expect([added.length, updated.length]).toEqual([20, 20]);
  const fields = [{ field: "price", before: "4.00", after: "4.50" }];
  expect(updated[0]).toEqual({ id: "T1", name: "Tea 1", currency: "EUR", fields, more: 0 });
  expect(added[0].fields).toContainEqual({ field: "name", before: null, after: "Tea 30" });
  expect((await product("T1")).price).toBe("4.00");
});

test("a sample stays small whatever its record holds, and still shows where the change is", async () => {
  const { load } = await openShop();
  const line = (name, quantity = 1) => ({ name, quantity, unit_price: 500 });
  const shop = (ending, lines, ...orders) => ({
    products: [{ sku: "T", name: "Tea", price: 4, description: `${"word ".repeat(9_000)}${ending}` }],
    orders: [{ id: "1", currency: "JPY", total: 1500, lines }, ...orders],
  });
  await load(shop("green", [line("Mug"), line("Mug"), line("Pot")]), IN_EUROS);
  const long = { id: "2", lines: Array.from({ length: 100 }, (_, n) => line(`Item ${n}`)) };
  const { products, orders } = (await load(shop("black", [line("Mug"), line("Mug", 2)], long), PREVIEW)).samples;

  const ending = (word) => expect.stringMatching(new RegExp(`^….{40}${word}$`));
  expect(products.updated[0].fields).toEqual([
    { field: "description", before: ending("green"), after: ending("black") },
  ]);
  expect(orders.updated[0].fields).toEqual([
    { field: "line", of: "Mug", before: "1 × 500", after: "2 × 500" },
    { field: "line", of: "Pot", before: "1 × 500", after: null },
  ]);
  expect([orders.added[0].fields.length, orders.added[0].more]).toEqual([30, 75]);
});

test("errors and warnings keep their facts, and a warning that every row repeats counts once", async () => {
  const { load } = await openShop();
  await expect(load({ products: [{ sku: "T", name: "Tea", price: 4, oversold: -1 }] })).rejects.toMatchObject({
    fact: { code: "below_zero", value: "-1", place: { file: "file.csv", path: "products[0].oversold" } },
  });
  const { warningFacts } = await load("order id,item,total\n1,Tea,4.00\n2,Tea,4.00\n3,Tea,4.00", IN_EUROS);
  expect(warningFacts).toMatchObject([{}, {}, {}, { code: "more", count: 1 }]);
});

function valuesReadBy(sentence): string[] {
  const read = [];
  const values = new Proxy({}, { get: (_, name) => read.push(name) && (String(name).endsWith("s") ? ["x"] : "x") });
  if (typeof sentence === "function") expect(sentence(values)).not.toContain("undefined");
  return read;
}

test.each(["en", "fr"])("the console's %s names no flag, and uses only the values that a fact has", (language) => {
  const { messages, fields } = importing[language].import;
  const catalogues = [PROBLEMS, BAD_VALUES, ...Object.values(WARNINGS), ...Object.values(COUNTED)];
  const english = catalogues.flatMap((catalogue) => Object.entries(catalogue));
  expect(["more", ...english.map(([code]) => code)]).toEqual(CODES);

  for (const [code, sentence] of english) {
    const given = [...valuesReadBy(sentence), ...(code in BAD_VALUES ? ["value"] : [])];
    expect(given, code).toEqual(expect.arrayContaining(valuesReadBy(messages[code])));
    expect(String(messages[code]), code).not.toMatch(/--\w/);
  }
  const mappable = FORMATS.filter(isOwn).flatMap(({ columns }) => Object.keys(columns));
  expect(mappable.filter((field) => !fields[field])).toEqual([]);
});

test("a sample's stock is what is left after the sales in chat, and never below zero", async () => {
  const { load, book } = await openShop();
  await load("sku,name,price,stock\nT,Tea,4.00,5", IN_EUROS);
  await book({ id: "sale", kind: "order", stock: [{ sku: "T", change: -3 }] });
  const { samples } = await load("sku,stock\nT,1", PREVIEW);
  expect(samples.products.updated[0].fields).toEqual([{ field: "stock", before: "2", after: "0" }]);
});
