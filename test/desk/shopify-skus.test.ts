// Variants that share a SKU, from the start or from one day to the next.
import { expect, test } from "vitest";
import { numberOf } from "../support/shopify/books.ts";
import { shopifyDesk } from "../support/shopify/desk.ts";

const skuOf = (variant) => `variant-${numberOf(variant)}`;
const onSale = ({ products }) => products.filter(({ available }) => available !== false).map(({ sku }) => sku);

/** Two sizes of tray are both TRAY. Alice's #1004, delivered, has one of each. */
async function trays(options = {}) {
  const made = {};
  const desk = await shopifyDesk({
    prepare({ shopify, alice, deliver }) {
      const sizes = [
        { sku: "TRAY", price: 10_00, stock: 5, size: "S" },
        { sku: "TRAY", price: 30_00, stock: 2, size: "L" },
      ];
      const [small, large] = shopify.addProduct("Tray", sizes).variants({ first: 2 }).nodes;
      Object.assign(made, { small, large, theirs: deliver(alice, [{ variant: small }, { variant: large }]) });
    },
    ...options,
  });
  return { ...desk, ...made };
}

test("each has its own price, stock, order line and draft", async () => {
  const { shopify, small, large, books, act } = await trays({
    file: { products: [{ sku: "TRAY", name: "Tray, from a file", price: 8, stock: 50 }] },
  });
  const shop = await books();
  expect(shop.order("#1004").lines.map(({ sku }) => shop.product(sku))).toMatchObject([
    { sku: skuOf(small), price: "10.00", stock: 4 },
    { sku: skuOf(large), price: "30.00", stock: 1 },
  ]);
  expect(onSale(shop)).not.toContain("TRAY");
  await act("create_order", { items: [{ sku: skuOf(large), quantity: 1 }] });
  expect(shopify.all("DraftOrder")[0].items.map(({ variant, price }) => [variant.id, price])).toEqual([
    [large.id, 30_00],
  ]);
});

test("a return is for the one that the customer named, at its own price", async () => {
  const { shopify, large, theirs, act, settle, answer } = await trays();
  await act("return_items", { order_id: "1004", items: [{ sku: skuOf(large), quantity: 1 }] });
  expect(theirs.sentBack[0].items.map(({ item }) => item.lineItem.variant.id)).toEqual([large.id]);
  shopify.endReturn(theirs.sentBack[0], "CLOSED");
  await settle();
  await answer("receive_return", "received");
  expect([shopify.refunded(theirs), shopify.report(theirs).units]).toEqual([30_00, [1, 0]]);
});

test("one that was deleted goes by its name, and is not taken for the other", async () => {
  const { shopify, small, theirs, act, outcomeOf } = await trays();
  shopify.records.delete(small.id);
  Object.assign(theirs.lines[0], { variant: null, name: "Tray - S" });
  const { lines } = await outcomeOf("lookup_order", { order_id: "1004" });
  expect(lines.map(({ sku }) => sku)).toEqual([null, "TRAY"]);
  await act("return_items", { order_id: "1004", items: [{ sku: "Tray - S", quantity: 1 }] });
  expect(theirs.sentBack[0].items.map(({ item }) => item.lineItem.id)).toEqual([theirs.lines[0].id]);
});

test("when a copy of a product takes its SKU, both stay on sale, and a return under way still counts", async () => {
  const { shopify, coffee, act, settle, books, outcomeOf } = await shopifyDesk();
  await act("return_items", { order_id: "1001", items: [{ sku: "COFFEE", quantity: 2 }] });
  await settle();
  const [copy] = shopify.addProduct("Decaf", [{ sku: "COFFEE", price: 20_00 }]).variants({ first: 1 }).nodes;
  await settle();
  expect(onSale(await books()).sort()).toEqual(["MUG-L", "MUG-S", skuOf(coffee.variant), skuOf(copy)]);

  const [{ sku }] = (await outcomeOf("lookup_order", { order_id: "1001" })).lines;
  expect(await outcomeOf("return_items", { order_id: "1001", items: [{ sku, quantity: 1 }] })).toBe(
    "quantity_exceeded",
  );
});
