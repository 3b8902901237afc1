// What Guichet guarantees for any platform, whatever that platform's code does.
import { setTimeout as sleep } from "node:timers/promises";
import { defineExtension, PlatformError } from "guichet/desk";
import { expect, test } from "vitest";
import { customerWith } from "../../src/db/customers.ts";
import { moduleOfPlatform } from "../../src/modules/extensions/platform.ts";
import { memoryDesk } from "../support/memory-platform.ts";
import { DAY, MINUTE } from "../support/shop.ts";

const REFUND = ["process_refund", { order_id: "1", amount: 5 }];
const RETURN = ["return_items", { order_id: "1", items: [{ sku: "COFFEE", quantity: 1 }] }];

test.each([
  ["not_run", 3, []],
  ["refused", 1, ["settle_refund"]],
  ["unclear", 1, ["settle_refund"]],
  [undefined, 1, ["settle_refund"]],
])("a refund that fails as %s is called %i time(s)", async (outcome, times, tasks) => {
  let calls = 0;
  async function refund() {
    calls++;
    throw outcome ? new PlatformError(outcome, "no") : new Error("no");
  }
  const { act, later, order, taskKinds } = await memoryDesk({ changes: () => ({ refund }) });
  await act(...REFUND);
  await later(MINUTE);
  await later(10 * MINUTE);
  expect([calls, await taskKinds(), (await order("1")).refunded]).toEqual([times, tasks, "0.00"]);
});

test("a refund that is only in the platform's books is not called paid, and the next one waits for it", async () => {
  const changes = ({ addRefund }) => ({
    refund: async ({ ref }, { mark, amount }) => addRefund(ref, { note: mark, amount, status: "booked" }),
  });
  const { act, later, sync, order, delivered } = await memoryDesk({ changes });
  await act(...REFUND);
  await act(...REFUND);
  await later(MINUTE);
  expect([delivered.refunds.length, (await order("1")).refunded]).toEqual([1, "0.00"]);
  delivered.refunds[0].status = "paid";
  await sync();
  await later(MINUTE);
  expect([delivered.refunds.length, (await order("1")).refunded]).toEqual([2, "5.00"]);
});

test("a refund that the platform drops again stops counting, though the order's time has not moved", async () => {
  const { shop, sync, order, delivered } = await memoryDesk();
  shop.addRefund("1", { amount: 9_00, status: "booked" });
  await sync();
  expect((await order("1")).refunded).toBe("9.00");
  delivered.refunds.pop();
  await sync();
  expect((await order("1")).refunded).toBe("0.00");
});

test("a return that staff have refunded on the platform is not refunded again when they mark it received", async () => {
  const { desk, act, later, shop, sync, answer, delivered, order, taskKinds } = await memoryDesk();
  await act(...RETURN);
  await expect(answer("receive_return", "already_refunded")).rejects.toThrow("the choices");
  await later(MINUTE);
  expect(shop.notes).toMatchObject([{ ref: "1" }]);
  shop.addRefund("1", { amount: 18_00 });
  await sync();
  expect((await desk.shop.tasks()).items[0].warning).toContain("18.00");
  await answer("receive_return", "received");
  await answer("check_refund_overlap", "ours");
  await answer("settle_refund", "already_paid");
  expect([delivered.refunds.length, (await order("1")).refunded, await taskKinds()]).toEqual([1, "18.00", []]);
});

test("a unit has one remedy, though its SKU changes or staff refund another", async () => {
  const { act, answer, shop, delivered, outcomeOf } = await memoryDesk();
  await act(...RETURN);
  await answer("receive_return", "received");
  expect(delivered.refunds).toMatchObject([{ amount: 18_00, items: [{ line: "l1", quantity: 1 }] }]);
  delivered.lines[0].sku = "BEANS";
  const tryReturn = (sku, quantity) => outcomeOf("return_items", { order_id: "1", items: [{ sku, quantity }] });
  expect(await tryReturn("BEANS", 2)).toBe("item_not_in_order");
  expect(await tryReturn("COFFEE", 2)).toBe("quantity_exceeded");
  expect(await tryReturn("COFFEE", 1)).toBe("awaiting_confirmation");
  shop.addRefund("1", { amount: 1_00, items: [{ line: "l1", quantity: 1 }] });
  expect(await tryReturn("COFFEE", 1)).toBe("quantity_exceeded");
});

test("an order in an unknown status, or one that is gone, can be looked up and not changed", async () => {
  const { shop, unshipped, outcomeOf } = await memoryDesk();
  unshipped.status = "unknown";
  shop.orders.delete("1");
  expect(await outcomeOf("cancel_order", { order_id: "2" })).toBe("status_unknown");
  expect(await outcomeOf(...REFUND)).toBe("status_unknown");
  expect(await outcomeOf("lookup_order", { order_id: "1" })).toMatchObject({ status: "unknown", refundable: "0.00" });
});

test("a parcel that leaves while it is being cancelled is not refunded", async () => {
  const changes = ({ orders }) => ({
    cancel: async ({ ref }) => void Object.assign(orders.get(ref), { status: "cancelled", shippedAt: Date.now() }),
  });
  const { act, sync, later, unshipped, taskKinds } = await memoryDesk({ changes });
  await act("cancel_order", { order_id: "2" });
  await sync();
  await later(MINUTE);
  expect([unshipped.refunds, await taskKinds()]).toEqual([[], ["settle_change"]]);
});

test("a refund that the platform makes as it cancels counts once, even if it is seen while under way", async () => {
  const changes = ({ addRefund }) => ({
    async cancel({ ref, paid }) {
      addRefund(ref, { amount: paid, status: "booked", byCancellation: true });
      throw new Error("no answer");
    },
  });
  const { act, sync, later, order, unshipped, taskKinds } = await memoryDesk({ changes });
  await act("cancel_order", { order_id: "2" });
  await sync();
  expect([(await order("2")).refunded, await taskKinds()]).toEqual(["0.00", []]);
  unshipped.status = "cancelled";
  unshipped.refunds[0].status = "paid";
  await later(MINUTE);
  await later(MINUTE);
  expect([unshipped.refunds.length, (await order("2")).refunded, await taskKinds()]).toEqual([1, "18.00", []]);
});

test("the refund of a cancellation that staff dropped here and made later on the platform is theirs", async () => {
  const cancel = () => Promise.reject(new PlatformError("refused", "no"));
  const { act, answer, shop, sync, order, unshipped } = await memoryDesk({ changes: () => ({ cancel }) });
  await act("cancel_order", { order_id: "2" });
  await answer("settle_change", "not_done");
  unshipped.status = "cancelled";
  shop.addRefund("2", { amount: 18_00, byCancellation: true });
  await sync();
  expect((await order("2")).refunded).toBe("18.00");
});

test.each([
  ["is finished by a later try", 1, "open", []],
  ["goes to staff if no try can finish it", Number.POSITIVE_INFINITY, "unfinished", ["receive_return"]],
])("a return that is left half made %s", async (_, failures, status, tasks) => {
  let calls = 0;
  const changes = ({ orders }) => ({
    async openReturn({ ref, placedAt }, { note, items }) {
      const isCutShort = ++calls <= failures;
      orders.get(ref).returns = [
        { ref: `t${calls}`, at: placedAt, status: isCutShort ? "unfinished" : "open", note, items },
      ];
      if (isCutShort) throw new Error("no answer");
    },
  });
  const { act, later, delivered, taskKinds } = await memoryDesk({ changes });
  await act(...RETURN);
  await later(MINUTE / 2);
  expect(calls).toBe(1);
  await later(MINUTE);
  await later(10 * MINUTE);
  expect([calls, delivered.returns[0].status, await taskKinds()]).toEqual([2, status, tasks]);
});

test.each([
  ["ends when they refund it", 18_00, []],
  ["becomes a task if they have refunded less after a day", 1_00, ["receive_return"]],
])("a return that staff have received on the platform %s", async (_, amount, tasks) => {
  const changes = ({ orders }) => ({
    async openReturn({ ref, placedAt: at }, { note, items }) {
      orders.get(ref).returns.push({ ref: "t1", at, status: "received", receivedAt: at, note, items });
    },
  });
  const { act, later, shop, taskKinds } = await memoryDesk({ changes });
  await act(...RETURN);
  await later(60 * MINUTE);
  expect(await taskKinds()).toEqual([]);
  shop.addRefund("1", { amount });
  await later(24 * 60 * MINUTE);
  expect(await taskKinds()).toEqual(tasks);
});

test("a guest's order goes to their address, and never to an account that only claims it", async () => {
  const guest = { ref: null, name: "Bea", email: "Bea@example.com" };
  function prepare({ addOrder, customers }) {
    customers.set("8", { ref: "8", name: "Mallory", email: "bea@example.com" });
    addOrder(1, { customer: guest });
    addOrder(1, { customer: { ...guest, email: null } });
  }
  const { store, order, outcomeOf } = await memoryDesk({ prepare });
  expect(await outcomeOf("lookup_order", { order_id: "3" }, "8")).toBe("order_not_found");
  expect(await customerWith(store.database.sql, "bea@example.com")).toBe((await order("3")).customer_id);
  expect((await order("4")).customer_id).toBeNull();
});

test("a bad record is left out with a warning, but a wrong currency stops the sync", async () => {
  const { shop, sync, order, warnings, books } = await memoryDesk();
  shop.addOrder(1, { total: 18.5 });
  shop.addOrder(1);
  shop.products.delete("p1");
  await sync("all");
  expect([await order("3"), (await order("4")).total]).toEqual([undefined, "18.00"]);
  expect(warnings).toEqual([expect.stringContaining("order 3 has a bad total")]);
  expect((await books()).products).toMatchObject([{ sku: "COFFEE", available: false }]);

  const inDollars = memoryDesk({
    file: { currency: "EUR", products: [{ sku: "A", name: "A", price: 1 }] },
    prepare: (it) => Object.assign(it, { currency: "USD" }),
  });
  await expect(inDollars).rejects.toThrow("cannot join a shop in EUR");
});

test("a platform that lacks a feed is refused as it is defined", () => {
  expect(() => defineExtension({ name: "x", platform: { name: "x", shop() {} } })).toThrow("platform.products");
});

test("guided mode offers a person for an order in an unknown status, and asks nothing about it", async () => {
  const prepare = ({ orders }) => Object.assign(orders.get("1"), { status: "unknown" });
  const { talk } = await memoryDesk({ prepare, model: undefined });
  const turn = await (await talk("7")).send("I want to return my coffee");
  expect(turn.messages.at(-1).extra.buttons.map(({ choice }) => choice.kind)).toEqual(["person", "menu"]);
  expect(turn.reply).toContain("Order 1 ");
});

test("an address that the platform accepts and does not show is never called changed", async () => {
  const { act, later, taskKinds } = await memoryDesk({ changes: () => ({ changeAddress: async () => {} }) });
  await act("change_order_address", {
    order_id: "2",
    line1: "9 rue Autre",
    city: "Paris",
    postal_code: "75001",
    country: "FR",
  });
  await later(11 * MINUTE);
  expect(await taskKinds()).toEqual(["settle_change"]);
});

test("a second platform cannot sync into a database that mirrors another's shop", async () => {
  const { desk } = await memoryDesk();
  const none = { list: async () => ({ records: [], next: null }), read: async () => undefined };
  const shop = async () => ({ id: "memory", currency: "EUR" });
  const other = await moduleOfPlatform({ name: "other", shop, products: none, customers: none, orders: none });
  await expect(other.sync(desk, { extent: "all" })).rejects.toThrow("this database mirrors memory");
});

test("two attempts at once finish a half-made return once", async () => {
  let calls = 0;
  const changes = ({ orders }) => ({
    async openReturn({ ref, placedAt: at }, { note, items }) {
      const status = ++calls === 1 ? "unfinished" : "open";
      if (calls > 1) await sleep(100);
      orders.get(ref).returns = [{ ref: `t${calls}`, at, status, note, items }];
    },
  });
  const { act, later, sync } = await memoryDesk({ changes });
  await act(...RETURN);
  await Promise.all([later(2 * MINUTE), sync()]);
  expect(calls).toBe(2);
});

test("a refund that the platform cannot pay is staff's from the start, and its notes say how it ended", async () => {
  const prepare = ({ orders }) => Object.assign(orders.get("2"), { isRefundedByHand: true });
  const { act, answer, later, shop, books, unshipped, taskKinds } = await memoryDesk({ prepare });
  await act("cancel_order", { order_id: "2" });
  expect([unshipped.status, unshipped.refunds, await taskKinds()]).toEqual(["cancelled", [], ["pay_refund"]]);
  await later(MINUTE);
  await answer("pay_refund", "paid_back");
  await later(MINUTE);
  expect([(await books()).tickets, new Set(shop.notes.map(({ mark }) => mark)).size]).toEqual([[], 3]);
});

test("a change that is first sent after a month is still looked for when its answer is lost", async () => {
  let isDown = true;
  const changes = ({ addRefund }) => ({
    async refund({ ref }, { mark, amount }) {
      if (isDown) throw new PlatformError("not_run", "it is down");
      addRefund(ref, { note: mark, amount });
      throw new Error("no answer");
    },
  });
  const { act, later, order, books } = await memoryDesk({ changes });
  await act(...REFUND);
  isDown = false;
  await later(31 * DAY);
  await later(MINUTE);
  expect([(await order("1")).refunded, (await books()).tickets]).toEqual(["5.00", []]);
});
