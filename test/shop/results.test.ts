// What customers and models are told about items, totals and payment methods.
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { counter, HOME, item, line, mugShop, order, swap } from "./support.ts";

const SMALL = "Mug (size: 12, lid: no)";
const LARGE = "Mug (size: 16, lid: yes (cork))";

/** The mugs share a name, and differ in their options. */
function variantShop(...orders) {
  const file = mugShop(...orders);
  const options = { "MUG-S": { size: "12", lid: "no" }, "MUG-L": { size: "16", lid: "yes (cork)" } };
  const named = (it) => (options[it.sku] ? { ...it, name: "Mug" } : it);
  file.products = file.products.map((it) => ({ ...named(it), options: options[it.sku] }));
  file.orders = file.orders.map((it) => ({ ...it, lines: it.lines.map(named) }));
  return counter({ file });
}

const parts = (count) =>
  Array.from({ length: count }, (_, n) => ({
    sku: `P-${n + 1}`,
    name: `Spare "part" ${n + 1}`,
    quantity: 2,
    unit_price: 1,
  }));

const read = async (t, tool, args = {}) => (await t.propose(tool, args)).outcome.output;

/** The result as it reaches the model. */
async function seenByModel(t, tool, args = {}): Promise<string> {
  await (await t.talk("ann")).ask("Tell me", call(tool, args), say("Here it is."));
  return t.model.requests.at(-1).prompt.at(-1).content[0].output.value;
}

test.each([
  ["change_order_items", "open", ["€25.00", "€31.00", "€6.00"]],
  ["exchange_items", "home", ["€10.00", "€16.00", "€6.00"]],
])("%s labels both items and gives the figures, but stores no label", async (tool, order_id, figures) => {
  const t = await variantShop();
  const { proposal, confirm } = await t.propose(tool, { order_id, items: [swap("MUG-S", "MUG-L")] });
  const swapped = `1 × ${SMALL} → ${LARGE}`;
  for (const text of [swapped, ...figures, "card 4242"]) expect(proposal.summary).toContain(text);
  expect((await confirm()).receipts[0].summary).toContain(swapped);
  expect(
    (await read(t, "lookup_order", { order_id }))[tool === "exchange_items" ? "returns" : "changes"][0].items,
  ).toBe(swapped);
  expect((await t.books()).ledger[0].goods).toMatchObject([
    { name: "Mug (12, no)", replacement: { name: "Mug (16, yes (cork))" } },
  ]);
});

test("the terms of an exchange are those of earlier releases, so one that waited through an upgrade commits", async () => {
  const t = await variantShop();
  const { chat } = await t.propose("exchange_items", { order_id: "home", items: [swap("MUG-S", "MUG-L")] });
  const { proposal } = (await chat.events()).find(({ type }) => type === "proposed");
  expect(proposal.terms).toEqual({
    orderId: "home",
    goods: [
      { sku: "MUG-S", name: "Mug (12, no)", quantity: 1, replacement: { sku: "MUG-L", name: "Mug (16, yes (cork))" } },
    ],
    stock: [{ sku: "MUG-L", change: -1 }],
    due: 600,
    amount: 0,
    method: "card",
  });
});

test("an order placed in chat is labelled once, in its recap, its look-up, the list and its cancellation", async () => {
  const t = await variantShop();
  const { proposal, confirm } = await t.propose("create_order", { items: [item("MUG-L", 2)] });
  expect(proposal.summary).toContain(`2 × ${LARGE}`);
  await confirm();
  const [{ id: order_id, lines }] = (await t.books()).chatOrders;
  expect(lines[0].name).toBe("Mug (16, yes (cork))");
  expect((await read(t, "lookup_order", { order_id })).lines[0].name).toBe(LARGE);
  expect((await read(t, "list_orders")).orders[0]).toMatchObject({ items: `2 × ${LARGE}`, placed_on: "2026-03-02" });
  expect((await t.propose("cancel_order", { order_id })).proposal.summary).toContain(`• 2 × ${LARGE}`);
});

test("a return labels a line that the shop's file names differently", async () => {
  const t = await counter({
    file: { ...mugShop(), products: [{ sku: "MUG-S", name: "Beaker", price: 10, stock: 1, options: { size: "12" } }] },
  });
  const { proposal } = await t.propose("return_items", { order_id: "home", items: [item("MUG-S")] });
  expect(proposal.summary).toContain("• 1 × MUG-S (size: 12)\n");
});

test("a payment method is named, and only staff see an id that the customer's record lacks", async () => {
  const t = await variantShop(order("odd", "pending", { payment_method: "pm_77" }));
  expect(await read(t, "lookup_order", { order_id: "home" })).toMatchObject({
    payment_method: "card",
    payment_method_name: "card 4242",
  });
  const { proposal, confirm } = await t.propose("cancel_order", { order_id: "odd" });
  expect(proposal.summary + (await confirm()).reply).not.toContain("pm_77");
  expect((await t.openTasks("pay_refund"))[0].summary).toContain("pm_77");
});

test("a long cancellation lists its first lines, and counts the rest", async () => {
  const t = await variantShop(order("big", "pending", { lines: parts(300) }));
  const { summary } = (await t.propose("cancel_order", { order_id: "big" })).proposal;
  expect(summary.match(/•/g)).toHaveLength(10);
  expect(summary).toContain("290 more");
});

test("a model keeps the tracking, address and changes of an order of 300 lines, and can reach every line", async () => {
  const big = { lines: [line("MUG-S", 1), ...parts(299)], paid: 608, parcels: [{ number: "TRK-9" }] };
  const t = await variantShop(order("big", "delivered", big));
  await t.act("return_items", { order_id: "big", items: [item("MUG-S")] });
  expect((await read(t, "lookup_order", { order_id: "big" })).lines).toHaveLength(300);

  const skus = new Set();
  for (let from_line = 1; from_line; ) {
    const seen = await seenByModel(t, "lookup_order", { order_id: "big", from_line });
    for (const fact of ["TRK-9", HOME.line1, "delivered", '"kind":"return"', '"line_count":300'])
      expect(seen).toContain(fact);
    for (const [, sku] of seen.matchAll(/\{"sku":"([^"]+)"[^}]*\}/g)) skus.add(sku);
    from_line = Number(/from_line (\d+)/.exec(seen)?.[1]);
  }
  expect(skus.size).toBe(300);
});

test("a model sees all of a list of 20 large orders, and is told what is left out", async () => {
  const dated = (n, lines) => order(`big-${n}`, "shipped", { lines, placed_at: `2026-02-${10 + (n % 18)}T09:00:00Z` });
  const t = await variantShop(...Array.from({ length: 20 }, (_, n) => dated(n, parts(n === 0 ? 6 : 300))));
  const { orders, has_older_orders, note } = JSON.parse(await seenByModel(t, "list_orders"));
  expect(orders).toHaveLength(20);
  expect(has_older_orders).toBe(true);
  expect(note).toContain("lookup_order");
  for (const { order_id, items, items_left_out = 0 } of orders) {
    expect(items.match(/×/g).length + items_left_out).toBe(order_id === "big-0" ? 6 : 300);
    expect(items_left_out > 0).toBe(order_id !== "big-0");
  }
});
