// What a customer is told of a request that staff have yet to carry out.
import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { DAY } from "../support/shop.ts";
import { AWAY, counter, item } from "./support.ts";

const OTHER = "Let me know if you need anything else.";

/** Whether the reply check lets the model say it, in a new conversation, after reading that order. */
async function maySay(t, order_id, text) {
  const replies = [say(text), say(OTHER)];
  const { reply } = await (await t.talk("ann")).ask("Any news?", call("lookup_order", { order_id }), ...replies);
  if (reply === text) await (await t.talk("ann")).ask("Thanks");
  return reply === text;
}

test("a refund is requested, approved and then paid, each with its date, and only then called refunded", async () => {
  const t = await counter({ policy: { refunds: { approve_above: { per_order: 0 } } } });
  const said = async () => [
    await maySay(t, "home", "Your refund of €10.00 has been approved."),
    await maySay(t, "home", "€10.00 has been refunded on order home."),
  ];
  await t.act("process_refund", { order_id: "home", amount: 10 });
  expect((await t.read("home")).refunds).toEqual([{ amount: "10.00", state: "requested", on: "2026-03-02" }]);
  expect(await said()).toEqual([false, false]);

  t.clock.advance(DAY);
  await t.shop.approve((await t.shop.approvals())[0].id, "Sam");
  expect(await t.read("home")).toMatchObject({
    refunded: "0.00",
    refund_pending: "10.00",
    refunds: [{ state: "approved", on: "2026-03-03" }],
  });
  expect(await said()).toEqual([true, false]);

  t.clock.advance(DAY);
  await t.staff("pay_refund", "paid_back");
  expect(await t.read("home")).toMatchObject({ refunded: "10.00", refunds: [{ state: "paid", on: "2026-03-04" }] });
  expect(await said()).toEqual([true, true]);
});

test("a return awaits its items, and so does its refund", async () => {
  const t = await counter();
  await t.act("return_items", { order_id: "home", items: [item("TEA")] });
  expect(await t.read("home")).toMatchObject({
    returns: [{ state: "awaiting_items" }],
    refunds: [{ amount: "5.00", state: "awaiting_return" }],
  });
  await t.staff("receive_return", "refused");
  const { returns, refunds } = await t.read("home");
  expect([returns[0].state, refunds]).toEqual(["refused", undefined]);
});

test("a cancellation is only requested until staff have stopped the parcel", async () => {
  const t = await counter();
  await t.act("cancel_order", { order_id: "open" });
  expect(await t.read("open")).toMatchObject({ status: "pending", requested_not_confirmed: "cancellation" });
  expect(await maySay(t, "open", "Your order was cancelled.")).toBe(false);
  expect((await t.openTasks("pay_refund"))[0].warning).toMatch(/^Wait/);

  await t.staff("stop_order");
  expect([(await t.read("open")).status, await maySay(t, "open", "Your order was cancelled.")]).toEqual([
    "cancelled",
    true,
  ]);
  expect((await t.openTasks("pay_refund"))[0].warning).toBeNull();
});

test("a request that comes too late is undone, with the refund that staff had not paid", async () => {
  const t = await counter();
  await t.act("change_order_address", { order_id: "open", ...AWAY });
  await t.staff("update_order", "too_late");
  const { chat, confirm } = await t.propose("cancel_order", { order_id: "open" });
  await confirm();
  await t.staff("stop_order", "too_late");

  expect(await t.order("open")).toMatchObject({ status: "shipped", refunded: "0.00", address: { city: "Leith" } });
  expect([await t.todo(), (await chat.transcript()).messages.at(-1).notice]).toEqual([[], expect.any(String)]);
  expect(await t.act("return_items", { order_id: "open", items: [item("MUG-S", 2), item("TEA")] })).toBe("done");
  expect(await t.todo()).toEqual(["receive_return 25.00"]);
});

test("items that could not be kept from leaving stay in the order, and staff are warned if their refund has gone", async () => {
  const t = await counter();
  const remove = (sku) => t.act("add_or_remove_items", { order_id: "open", remove: [item(sku)] });
  await remove("TEA");
  await t.staff("pay_refund", "paid_back");
  t.clock.advance(1);
  await remove("MUG-S");
  const [earlier, latest] = await t.openTasks("update_order");
  expect([earlier.choices.length, earlier.warning, latest.warning]).toEqual([1, expect.stringMatching(/paid/), null]);

  await t.shop.completeTask(latest.id, { staff: "Sam", choice: "too_late" });
  expect(await t.order("open")).toMatchObject({ status: "shipped", total: "20.00", refunded: "5.00" });
  expect(await t.todo()).toEqual(["update_order"]);
});
