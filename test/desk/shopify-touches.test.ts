// What Shopify has changed without a webhook yet is read again before anything is proposed on it.
import { expect, test } from "vitest";
import { shopifyDesk } from "../support/shopify/desk.ts";

test.each([
  ["its SKU", { sku: "COFFEE" }],
  ["its name", { product: "coffee" }],
])("a product that is ordered by %s is checked for price and stock", async (_how, named) => {
  const { shopify, propose, outcomeOf } = await shopifyDesk();
  const order = { items: [{ ...named, quantity: 2 }] };
  shopify.variant("COFFEE").price = "25.00";
  expect((await propose("create_order", order)).turn.proposal.total).toBe("50.00");
  shopify.variant("COFFEE").inventoryQuantity = 1;
  expect(await outcomeOf("create_order", order)).toBe("out_of_stock");
});

test("so is the variant that an exchange would send", async () => {
  const { shopify, outcomeOf } = await shopifyDesk();
  const exchange = { order_id: "1001", items: [{ sku: "MUG-L", quantity: 1, new_sku: "MUG-S" }] };
  expect(await outcomeOf("exchange_items", exchange)).toBe("awaiting_confirmation");
  shopify.variant("MUG-S").inventoryQuantity = 0;
  expect(await outcomeOf("exchange_items", exchange)).toMatch(/stock|unavailable/);
});
