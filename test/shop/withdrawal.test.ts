import { expect, test } from "vitest";
import { counter, daysAgo, item, mugShop, order } from "./support.ts";

const POLICY = { withdrawal: { days: 14 }, returns: { fee: 3, within_days: 7, excluded: { skus: ["tea*"] } } };
const MUGS = { lines: [{ sku: "MUG-S", name: "Mug", quantity: 2, unit_price: 10 }], shipping: 4, paid: 24 };

const delivered = (id, days, more = {}) =>
  order(id, "delivered", { ...MUGS, placed_at: daysAgo(days + 5), delivered_at: daysAgo(days), ...more });
const shop = (...orders) => counter({ file: mugShop(...orders), policy: { ...POLICY, problems: { damaged: {} } } });
const withdraw = (t, order_id, ...items) => t.act("withdraw_order", { order_id, items });

test("it keeps no fee, and gives delivery back once the customer keeps nothing", async () => {
  const t = await shop(delivered("a", 14));
  expect([await withdraw(t, "a", item("MUG-S")), await withdraw(t, "a")]).toEqual(["done", "done"]);
  expect(await t.todo()).toEqual(["receive_return 10.00", "receive_return 14.00"]);
  expect([await withdraw(t, "a"), await t.refunds()]).toEqual(["nothing_left_to_withdraw", []]);
  for (let left = 2; left > 0; left--) await t.staff("receive_return", "received");
  expect((await t.order("a")).refunded).toBe("24.00");
});

test("a notice that is late, excluded or of unknown date goes to staff, who may accept it", async () => {
  const undated = delivered("undated", 14, { delivered_at: undefined });
  const t = await shop(delivered("late", 15), undated, order("tea", "delivered", { delivered_at: daysAgo(1) }));
  for (const id of ["late", "undated", "tea"]) expect(await withdraw(t, id)).toBe("awaiting_approval");
  expect((await t.held()).sort()).toEqual(["delivery_date_unknown", "withdrawal_excluded", "withdrawal_late"]);
  for (const { id } of await t.shop.approvals()) await t.shop.approve(id, "Sam");
  expect(await t.todo()).toEqual(["receive_return 24.00", "receive_return 24.00", "receive_return 25.00"]);
});

test("before shipping it takes items out or stops the order, and becomes a return if that is too late", async () => {
  const t = await shop(order("a", "processing", { ...MUGS, placed_at: daysAgo(20) }));
  expect(await withdraw(t, "a", item("MUG-S"))).toBe("done");
  await t.staff("pay_refund", "paid_back");
  await t.staff("update_order");
  expect(await withdraw(t, "a")).toBe("done");
  expect(await t.todo()).toEqual(["pay_refund 14.00", "stop_order"]);

  await t.staff("stop_order", "too_late");
  expect(await t.todo()).toEqual(["receive_return 14.00"]);
  expect(await t.order("a")).toMatchObject({ status: "shipped", refunded: "10.00" });
});

test("a replaced unit can be withdrawn from, with staff's approval, and is then refunded", async () => {
  const t = await shop(delivered("a", 2));
  await t.act("report_problem", { order_id: "a", problem: "damaged", remedy: "replace", items: [item("MUG-S")] });
  await withdraw(t, "a");
  const [approval] = await t.shop.approvals();
  expect(approval).toMatchObject({ reason: "withdrawal_replaced", total: "24.00" });
  await t.shop.approve(approval.id, "Sam");
  await t.staff("receive_return", "received", [item("MUG-S")]);
  // The customer keeps one mug, which stands for the replacement.
  expect([await t.refunds(), (await t.read("a")).refundable]).toEqual([["card 10.00"], "4.00"]);
});
