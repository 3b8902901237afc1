import { expect, test } from "vitest";
import { MINUTE } from "../support/shop.ts";
import { woocommerceDesk } from "../support/woocommerce/desk.ts";

const REFUND = "POST orders/:id/refunds";
const MOVE = { line1: "8 quai Perrache", city: "Lyon", postal_code: "69002", country: "France" };
const CLAIMS = { problems: { missing: { up_to: 20 } } };
const kindsOf = async ({ tasks }) => (await tasks()).map(({ kind }) => kind).sort();

test("whatever goes wrong with a refund, it is paid once at most, and any doubt goes to staff", async () => {
  // The faults that its tries meet, how often WooCommerce runs it, whether the gateway pays, and how the task ends.
  const cases = [
    [[], 1, true, "done"],
    [["throttled", "unreachable"], 1, true, "done"],
    [["lost_reply"], 1, true, "done"],
    [["notice"], 1, true, "done"],
    [["slow"], 1, true, "done"],
    [["slow_gateway"], 1, true, "done"],
    [["slow_declined"], 1, false, "unknown"],
    [["error"], 0, false, "unknown"],
    [["maintenance"], 0, false, "unknown"],
    [["html"], 0, false, "unknown"],
    [["declined"], 1, false, "unknown"],
    [["gateway_timeout"], 1, true, "unknown"],
    [["gateway_timeout_booked"], 1, true, "unknown"],
    [["died_unpaid"], 1, false, "unknown"],
    [["died_paid"], 1, true, "unknown"],
    [[], 0, false, undefined, "bacs"],
  ];
  const desk = await woocommerceDesk();
  const { shop, alice, coffee, act, later, settle, store, clock } = desk;
  const orders = cases.map(([, , , , gateway]) => shop.addOrder(alice, [coffee], { gateway, status: "completed" }));
  await desk.catchUp();
  let faults = [];
  shop.fault = (operation) => (operation === REFUND ? faults.shift() : undefined);
  for (const [index, { number }] of orders.entries()) {
    faults = [...cases[index][0]];
    await act("process_refund", { order_id: number, amount: 1 });
    for (let retries = cases[index][0].length; retries > 0; retries--) await later(10_000);
  }
  await settle();
  await later(11 * MINUTE);

  const outcomes = orders.map(async (order, index) => {
    const [{ entries }] = await store.data.orders([order.number], clock.now());
    const runs = shop.calls.filter(({ name, ids }) => name === REFUND && ids[0] === order.id).length;
    return [cases[index][0], runs, shop.paidBack(order) === 1_00, entries[0].errand?.status];
  });
  expect(await Promise.all(outcomes)).toEqual(cases.map((it) => it.slice(0, 4)));
  const toSettle = (await kindsOf(desk)).filter((kind) => kind !== "check_refund_overlap");
  expect(toSettle).toEqual(["pay_refund", ...Array(9).fill("settle_refund")]);
});

test("a refund names its items and their tax, and a cancelled order stays cancelled once it is refunded", async () => {
  const desk = await woocommerceDesk({ settings: { taxRate: 0.2, pricesIncludeTax: true }, config: CLAIMS });
  const { shop, alice, coffee, shipped, act, settle, order } = desk;
  const missing = { order_id: "1001", problem: "missing", items: [{ sku: "MUG-L", quantity: 1 }] };
  await act("report_problem", { ...missing, remedy: "refund" });
  expect(shipped.refunds).toMatchObject([{ amount: 12_00, lines: [{ quantity: -1, total: -10_00, tax: -2_00 }] }]);

  const waiting = shop.addOrder(alice, [coffee], { shipping: 5_00 });
  const stock = coffee.product.stock;
  shop.fault = (operation) => (operation === "PUT orders/:id" ? "lost_reply" : undefined);
  await act("cancel_order", { order_id: "1004" });
  await desk.later(MINUTE);
  await desk.later(MINUTE);
  await settle();
  expect([waiting.status, shop.paidBack(waiting), coffee.product.stock]).toEqual(["refunded", 24_00, stock + 1]);
  expect(waiting.refunds[0].shippingLines).toMatchObject([{ total: -5_00, tax: -1_00 }]);
  expect(await order("1004")).toMatchObject({ status: "cancelled", refunded: "24.00" });
  expect(waiting.notes.filter(({ note }) => note.includes("Guichet"))).toMatchObject([{ forCustomer: false }]);
  expect([await kindsOf(desk), shop.count("PUT orders/:id"), shop.product("MUG-L").stock]).toEqual([[], 1, 9]);
});

test("a new address replaces every field, and staff hear of a total that it changes, even if the answer is lost", async () => {
  const desk = await woocommerceDesk();
  const { shop, alice, coffee, act, order, later } = desk;
  const [same, dearer, unheard] = [0, 1, 2].map(() =>
    shop.addOrder(alice, [coffee], { address: { address_2: "Flat 4" } }),
  );
  const move = ({ number }) => act("change_order_address", { order_id: number, ...MOVE });
  await move(same);
  expect(same.shipping).toMatchObject({ address_1: MOVE.line1, address_2: "", country: "FR", first_name: "Alice" });
  expect(await kindsOf(desk)).toEqual([]);

  shop.taxRate = 0.2;
  await move(dearer);
  shop.fault = (operation) => (operation === "PUT orders/:id" ? "lost_reply" : undefined);
  await move(unheard);
  await later(MINUTE);
  await desk.catchUp();
  expect(await kindsOf(desk)).toEqual(["settle_change", "settle_change"]);
  for (const { number } of [dearer, unheard])
    expect(await order(number)).toMatchObject({ total: "21.60", paid: "18.00", status: "unknown" });
});

test("a replacement is one free order, and a return waits for staff with a note that stays text", async () => {
  const desk = await woocommerceDesk({ config: CLAIMS });
  const { shop, shipped, act, later, books } = desk;
  shop.fault = (operation) => (["POST orders", "POST orders/:id/notes"].includes(operation) ? "lost_reply" : undefined);
  const items = [{ sku: "MUG-L", quantity: 1 }];
  await act("report_problem", { order_id: "1001", problem: "missing", remedy: "replace", items });
  const reason = '<img src="x"> & bitter';
  await act("return_items", { order_id: "1001", items: [{ sku: "COFFEE", quantity: 1 }], reason });
  for (let round = 0; round < 3; round++) await later(MINUTE);
  await desk.catchUp();

  expect([...shop.orders.values()].slice(3)).toMatchObject([
    { status: "processing", total: 0, shipping: shipped.shipping, lines: [{ article: { sku: "MUG-L" }, quantity: 1 }] },
  ]);
  expect([(await books()).orders.length, await kindsOf(desk)]).toEqual([3, ["receive_return"]]);
  const notes = shipped.notes.map(({ note }) => note).filter((note) => note.includes("Guichet"));
  expect(notes).toHaveLength(2);
  expect(notes.join()).toContain('&lt;img src="x"&gt; &amp; bitter');
});

test.each([
  [true, 22_90],
  [false, 27_48],
])("where prices include tax is %s, an order placed in chat is paid at its link", async (pricesIncludeTax, total) => {
  const config = { delivery: { countries: { FR: { fee: 4.9 } } } };
  const desk = await woocommerceDesk({ settings: { taxRate: 0.2, pricesIncludeTax }, config });
  const { shop, alice, act, settle, books } = desk;
  const chat = await act("create_order", { items: [{ sku: "MUG-S", quantity: 2 }] });
  const made = shop.orderAt(JSON.stringify(await chat.transcript()));
  expect(made).toMatchObject({ status: "pending", paidAt: null, total, customerId: alice.id });
  expect(made.shipping.address_1).toBe(alice.shipping.address_1);

  shop.pay(made);
  await settle();
  const { chatOrders, orders, product } = await books();
  expect([orders.length, product("MUG-S").stock, await kindsOf(desk)]).toEqual([4, 8, []]);
  expect(chatOrders).toMatchObject([{ paid: (total / 100).toFixed(2), status: "processing" }]);
});
