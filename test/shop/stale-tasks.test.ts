import { call } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { STAFF_PHRASES } from "../../src/lang/staff.ts";
import { testDesk } from "../support/server.ts";
import { DAY, load } from "../support/shop.ts";
import { AWAY, counter, HOME, item, mugShop, swap } from "./support.ts";

const { warnings } = STAFF_PHRASES.en;
const order_id = "G-1001";
const APPROVE_ALL = { policy: { refunds: { approve_above: { per_order: 0 } } } };
const choicesIn = (task) => task.choices.map(({ id }) => id);

/** Two large mugs, ordered in chat and paid. Their variants share one name. */
async function readyToShip(options = {}) {
  const file = mugShop();
  for (const product of file.products.filter(({ family }) => family === "MUG"))
    Object.assign(product, { name: "Mug", options: { size: `size ${product.sku.slice(4)}` } });
  const t = await counter({ file, ...options });
  await t.act("create_order", { items: [item("MUG-L", 2)] });
  await t.staff("fulfil_order", "paid");
  return { ...t, task: async (kind = "ship_order") => (await t.openTasks(kind))[0] };
}

describe("the task of shipping", () => {
  test("gives way to that of stopping the order, when the customer cancels", async () => {
    const t = await readyToShip();
    const { id } = await t.task();
    await t.act("cancel_order", { order_id });
    expect(await t.todo()).toEqual(["pay_refund 32.00", "stop_order"]);
    const late = await t.shop.completeTask(id, { staff: "Sam", choice: "shipped" });
    expect([late.done.choice, (await t.order(order_id)).status]).toEqual(["not_shipped", "cancelled"]);
  });

  test("cannot be answered with `shipped` while the shop's own records cancel the order", async () => {
    const t = await readyToShip();
    const setStatus = (status) => load(t.store, { orders: [{ id: order_id, status }] });
    await setStatus("cancelled");
    expect((await t.task()).summary).toBe(warnings.doNotShip(order_id));
    await expect(t.staff("ship_order", "shipped")).rejects.toMatchObject({ code: "bad_input" });
    await setStatus("pending");
    expect(choicesIn(await t.task())).toEqual(["shipped"]);
    await setStatus("cancelled");
    expect((await t.staff("ship_order")).done.choice).toBe("not_shipped");
    expect([await t.todo(), (await t.order(order_id)).status]).toEqual([[], "cancelled"]);
  });

  test.each([
    ["approve", undefined],
    ["reject", null],
    ["lapse", null],
  ])("warns of a cancellation until staff %s it", async (decision, warning) => {
    const t = await readyToShip(APPROVE_ALL);
    expect(await t.act("cancel_order", { order_id })).toBe("awaiting_approval");
    expect((await t.task()).summary).toContain(warnings.cancellationAwaitsApproval);
    if (decision === "lapse") t.clock.advance(7 * DAY);
    else await t.shop[decision]((await t.shop.approvals())[0].id, "Sam");
    expect((await t.task())?.warning).toBe(warning);
  });

  test("warns of a change of items that awaits approval, then names the new variant", async () => {
    const t = await readyToShip(APPROVE_ALL);
    await t.act("change_order_items", { order_id, items: [swap("MUG-L", "MUG-S")] });
    expect((await t.task()).warning).toBe(warnings.changeAwaitsApproval);
    await t.shop.approve((await t.shop.approvals())[0].id, "Sam");
    expect(await t.task()).toMatchObject({
      warning: null,
      summary: expect.stringContaining("1 × Mug (size L), 1 × Mug (size S)"),
    });
  });

  test("warns of a change that is not paid for yet", async () => {
    const t = await readyToShip();
    await t.act("change_order_items", { order_id, items: [swap("MUG-L", "MUG-XL", 2)] });
    expect((await t.task()).warning).toBe(warnings.changeUnpaid);
    await t.staff("collect_payment", "not_paid");
    expect(await t.task()).toMatchObject({ warning: null, summary: expect.stringContaining("2 × Mug (size L)") });
  });

  test.each([
    ["cancel_order", {}, warnings.cancellationPending],
    ["change_order_address", AWAY, warnings.addressPending],
  ])("stays open, and warns, while the shop's own system has yet to confirm %s", async (tool, args, warning) => {
    const slowShop = {
      name: "slow",
      plan: ({ kind }) => (kind === "stop_order" || kind === "update_order" ? {} : undefined),
      attempt: async () => ({ status: "open" }),
    };
    const { talk, desk } = await testDesk({ file: mugShop(), connectors: [slowShop] });
    const chat = await talk("ann");
    await chat.confirm(await chat.send("Please", call("create_order", { items: [item("TEA")] })));
    await desk.shop.completeTask((await desk.shop.tasks()).items[0].id, { staff: "Sam", choice: "paid" });
    await chat.confirm(await chat.send("Please", call(tool, { order_id, ...args })));
    await desk.outbox.idle();
    expect((await desk.shop.tasks({ kind: "ship_order" })).items).toMatchObject([{ warning }]);
  });

  test("does not have an order shipped twice", async () => {
    const t = await readyToShip();
    await load(t.store, { orders: [{ id: order_id, status: "shipped" }] });
    expect((await t.task()).summary).toBe(warnings.alreadyShipped(order_id));
  });

  test("gives the new variant while the order is still to be paid, too", async () => {
    const t = await readyToShip();
    await t.act("create_order", { items: [item("MUG-S")] });
    await t.act("change_order_items", { order_id: "G-1002", items: [swap("MUG-S", "MUG-M")] });
    expect((await t.task("fulfil_order")).summary).toContain("1 × Mug (size M)");
  });
});

test.each([
  ["change_order_address", { order_id: "open" }],
  ["change_customer_address", {}],
])("after %s twice, neither task gives the address that was replaced", async (tool, args) => {
  const t = await counter();
  for (const address of [AWAY, { ...HOME, city: "Perth" }]) await t.act(tool, { ...args, ...address });
  expect((await t.openTasks()).map(({ summary }) => summary.includes("Perth"))).toEqual([true, true]);
});

test.each([
  ["cancelled", warnings.doNotChange("open")],
  ["shipped", warnings.shippedSince],
])("a change says that its order has been %s since", async (status, warning) => {
  const t = await counter();
  await t.act("change_order_address", { order_id: "open", ...AWAY });
  await load(t.store, { orders: [{ id: "open", status }] });
  expect(await t.openTasks()).toMatchObject([{ warning }]);
});

test("a chat order that a file shows as paid is not collected again, and still gets shipped", async () => {
  const t = await counter();
  await t.act("create_order", { items: [item("TEA")] });
  await load(t.store, { orders: [{ id: order_id, paid: 5 }] });
  await expect(t.staff("fulfil_order", "not_paid")).rejects.toMatchObject({ code: "bad_input" });
  await t.staff("fulfil_order", "paid");
  expect([await t.todo(), (await t.order(order_id)).paid]).toEqual([["ship_order"], "5.00"]);
});

test("a return shows the refund that it will book, after another in the shop's own system", async () => {
  const t = await counter();
  await t.act("return_items", { order_id: "home", items: [item("MUG-S", 2)] });
  await load(t.store, { orders: [{ id: "home", refunded: 18 }] });
  expect(await t.todo()).toEqual(["receive_return 7.00"]);
  await t.staff("receive_return", "received");
  expect(await t.refunds()).toEqual(["card 7.00"]);
});

test("a replacement need not be shipped once its order is cancelled, and the customer is not told that it was", async () => {
  const t = await counter();
  const { chat, confirm } = await t.propose("exchange_items", { order_id: "home", items: [swap("MUG-S", "MUG-M")] });
  await confirm();
  await t.staff("receive_return", "received");
  await load(t.store, { orders: [{ id: "home", status: "cancelled" }] });
  const { messages } = await chat.transcript();
  await t.staff("ship_exchange", "not_shipped");
  expect((await chat.transcript()).messages).toEqual(messages);
});
