import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { testDesk } from "../support/server.ts";

const product = (sku, name, price, more = {}) => ({ sku, name, price, stock: 3, ...more });
const shirt = (size, more) =>
  product(`SHIRT-${size}`, "Linen shirt", "30.00", { family: "shirt", options: { size }, url: SHIRT_URL, ...more });

const SHIRT_URL = "https://shop.example/products/linen-shirt";
const IMAGE = "https://cdn.example/grinder.jpg";
const file = {
  currency: "EUR",
  customers: [{ id: "C001", name: "Alice" }],
  products: [
    ...Array.from({ length: 10 }, (_, n) => product(`A-${n}`, `Coffee cup ${n}`, "50.00", { categories: ["Cups"] })),
    product("BEANS", "Coffee", "19.99", { categories: ["Drinks > Beans", "Organic"], stock: 0 }),
    product("GRINDER", "Coffee grinder", "40.00", { image: IMAGE, url: "https://shop.example/grinder" }),
    product("SENCHA", "Sencha", "8.00", { categories: ["Drinks > Green teas", "Organic"] }),
    shirt("M"),
    shirt("XL", { stock: 0 }),
  ],
};

const search = (input) => call("search_products", { query: "", ...input });
const skusOf = (products) => products?.map(({ sku }) => sku);

test("filters apply before the limit, with or without words", async () => {
  const { desk } = await testDesk({ file });
  async function found(input) {
    let output;
    const playedBy = async (turn) => {
      output = (await turn.call("search_products", { query: "", ...input })).output;
      turn.say("Searched.");
    };
    await (await desk.shop.open({ locale: "en" })).send("Search", { playedBy });
    return output;
  }
  const expected = [
    [{ query: "coffee cup", max_price: 19.99 }, ["BEANS"]],
    [{ query: "coffee", min_price: 20, max_price: 45 }, ["GRINDER"]],
    [{ category: "TEA" }, ["SENCHA"]],
    [{ category: "drinks" }, ["SENCHA", "BEANS"]],
    [{ category: "organic", min_price: 10 }, ["BEANS"]],
    [{ query: "green tea" }, ["SENCHA"]],
    [{ query: "sencha", category: "", min_price: null, max_price: 0 }, ["SENCHA"]],
  ];
  for (const [input, skus] of expected)
    expect(skusOf((await found(input)).products), JSON.stringify(input)).toEqual(skus);

  const none = await found({ category: "toys", max_price: 10 });
  expect([none.products, skusOf(none.other_products), none.categories[0]]).toEqual([[], ["SENCHA"], "Cups"]);
});

test("a reply has the cards of the products that it names, or else of the best hits", async () => {
  const chat = await (await testDesk({ file })).talk("C001");
  const cards = async (...steps) => (await chat.send("What have you got?", ...steps)).messages[0].extra?.products;

  const cheap = search({ query: "coffee", max_price: 45 });
  const grinder = { sku: "GRINDER", name: "Coffee grinder", price: "40.00", currency: "EUR", in_stock: true };
  const shown = [{ ...grinder, image: IMAGE, url: "https://shop.example/grinder" }];
  expect(await cards(cheap, say("Try the **coffee grinder**."))).toEqual(shown);
  expect((await chat.transcript()).messages[1].extra.products).toEqual(shown);

  const both = await cards(cheap, search({ query: "sencha" }), say("I suggest Sencha, or else our coffee."));
  expect(both).toMatchObject([{ sku: "SENCHA" }, { sku: "BEANS", in_stock: false }]);
  expect(await cards(search({ category: "cups" }), say("Here are a few."))).toHaveLength(4);
  expect(
    await cards(call("list_variants", { sku: "SHIRT-M" }), say("The linen shirt is also made in XL.")),
  ).toMatchObject([{ name: "Linen shirt (XL)", in_stock: false, url: SHIRT_URL }]);
  expect(await cards(search({ query: "xylophone" }), say("No, but there is the coffee grinder."))).toBeUndefined();
  expect(await cards(say("The coffee grinder is a good one."))).toBeUndefined();
});

test("the model may quote a product's link but not invent one, and never reads a picture's address", async () => {
  const urls = [
    "https://shop.example/products/tea-250g?variant=44012345678901",
    "https://www.shop.example/fr/12-th%C3%A9-vert_bio.html",
    "https://shop.example/products/gift-card-50-eur",
    "https://shop.example/product/kettle-1.75/",
    "https://shop.example/sale/30-days-refunded-in-stock",
  ];
  const products = urls.map((url, n) => product(`T${n}`, "Tea", "5.00", { url, image: IMAGE }));
  const { talk, model } = await testDesk({ file: { ...file, products } });
  const chat = await talk("C001");
  await chat.send("Tea?", search({ query: "tea" }), say("Yes."));
  for (const url of urls) {
    for (const text of [`See ${url}.`, `Have a look at [this tea](${url}).`]) {
      expect.soft((await chat.send("A link?", say(text))).reply).toBe(text);
    }
  }
  const invented = say("See https://shop.example/products/green-tea.");
  expect((await chat.send("Another?", invented, invented)).reply).not.toContain("green-tea");
  expect(JSON.stringify(model.requests)).toContain(urls[0]);
  expect(JSON.stringify(model.requests)).not.toContain(IMAGE);
});
