import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { testDesk } from "../../support/server.ts";
import { staffMember } from "../../support/staff.ts";

const shirt = (size, stock) => ({ sku: `T-${size}`, name: "T-shirt", family: "T", options: { size }, price: 9, stock });
const products = [
  { sku: "THE-10", name: "Darjeeling 100%", price: "7.50" },
  { sku: "THE-1", name: "Thé vert", price: "4.00", stock: 5 },
  shirt("S", 0),
  shirt("XL", 2),
];

test("an agent pages and searches the products, and sees the stock that the chat has left", async () => {
  const server = await testDesk({ file: { currency: "EUR", customers: [{ id: "C001", name: "Alice" }], products } });
  const agent = await staffMember(server, "Kim");
  const page = async (query) => (await agent("GET", `/products?${new URLSearchParams(query)}`)).json;
  const skus = async (search) => (await page({ search })).items.map(({ sku }) => sku);

  const first = await page({ limit: 3 });
  expect(first).toMatchObject({
    total: 4,
    items: [
      { sku: "THE-10", price: "7.50", currency: "EUR", stock: null, variants: 1 },
      { sku: "T-S", stock: 0, options: { size: "S" }, variants: 2 },
      { sku: "T-XL" },
    ],
  });
  expect(await page({ limit: 3, after: first.next })).toMatchObject({ items: [{ sku: "THE-1" }], next: null });
  expect(await page({ after: "nothing" })).toMatchObject({ code: "bad_input" });
  expect(await Promise.all(["VERT the", "the-1", "shirt xl", "%", "price"].map(skus))).toEqual([
    ["THE-1"],
    ["THE-1", "THE-10"],
    ["T-XL"],
    ["THE-10"],
    [],
  ]);

  const chat = await server.talk("C001");
  await chat.confirm(await chat.send("Two teas", call("create_order", { items: [{ sku: "THE-1", quantity: 2 }] })));
  expect((await page({ search: "vert" })).items[0].stock).toBe(3);

  const update = [{ sku: "THE-1", name: "Sencha", stock: 10 }];
  const [{ fields }] = (await server.admin("PUT", "/products?dry_run=true", update)).json.samples.products.updated;
  expect(fields).toContainEqual({ field: "stock", before: "3", after: "8" });
  expect(await skus("sencha")).toEqual([]);
  await server.admin("PUT", "/products", update);
  expect((await page({ search: "sencha" })).items).toMatchObject([{ sku: "THE-1", stock: 8 }]);
});
