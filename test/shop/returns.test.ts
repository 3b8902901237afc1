import { describe, expect, test } from "vitest";
import { counter, item, line, mugShop, order, swap } from "./support.ts";

const home = (items, payment_method?) => ({ order_id: "home", items, payment_method });

describe("a return", () => {
  test("moves no money until staff have the goods, and then tells the customer", async () => {
    const t = await counter();
    const { chat, confirm } = await t.propose("return_items", home([item("MUG-S")], "gift"));
    await confirm();
    expect([await t.refunds(), await t.todo()]).toEqual([[], ["receive_return 10.00"]]);
    await t.staff("receive_return", "restocked");
    expect([await t.refunds(), await t.todo()]).toEqual([["gift 10.00"], ["pay_refund 10.00"]]);
    expect([await t.giftBalance(), await t.stock("MUG-S")]).toEqual(["40.00", 6]);
    expect((await chat.transcript()).messages.at(-1).text).toMatch(/received.*€10\.00/);
  });

  test("or an exchange is only for goods that left", async () => {
    const unshipped = { unreturnable: "not_shipped" };
    const tip = { name: "Tip", quantity: 1, unit_price: 5, unreturnable: "not_goods" };
    const lines = [line("MUG-S", 1, unshipped), line("MUG-S", 1), line("MUG-M", 1, unshipped), tip];
    const t = await counter({ file: mugShop(order("part", "delivered", { paid: 35, lines })) });
    const act = (tool, items) => t.act(tool, { order_id: "part", items });
    expect(await act("return_items", [item("Tip")])).toBe("item_not_returnable");
    expect(await act("exchange_items", [swap("MUG-M", "MUG-S")])).toBe("item_not_returnable");
    expect(await act("return_items", [item("MUG-S", 2)])).toBe("quantity_exceeded");
    await act("return_items", [item("MUG-S")]);
    expect(await t.todo()).toEqual(["receive_return 10.00"]);
  });

  test.each([
    ["as the shop's files give it", { lines: [line("MUG-S", 3, { cost: 26 })] }, ["8.66", "8.67", "8.67"]],
    ["or as its share of the total", { lines: [line("MUG-S", 3), line("TEA", 2)] }, ["6.50", "6.50", "6.50"]],
  ])("gives back what the line cost, without shipping, %s", async (_, lines, amounts) => {
    const t = await counter({
      file: mugShop(order("sale", "delivered", { total: 30, paid: 30, shipping: 4, ...lines })),
    });
    for (const _ of amounts) {
      await t.act("return_items", { order_id: "sale", items: [item("MUG-S")] });
      await t.staff("receive_return", "received");
    }
    expect(await t.refunds()).toEqual(amounts.map((amount) => `card ${amount}`));
    expect(await t.act("return_items", { order_id: "sale", items: [item("MUG-S")] })).toBe("quantity_exceeded");
  });

  test("and refunds, in either order, stop at what was paid", async () => {
    const t = await counter();
    await t.act("process_refund", { order_id: "home", amount: 8 });
    await t.act("return_items", home([item("MUG-S", 2)]));
    expect(await t.act("process_refund", { order_id: "home", amount: 0.01 })).toBe("refund_in_progress");
    await t.staff("receive_return", "received");
    expect(await t.refunds()).toEqual(["card 8.00", "card 17.00"]);
    expect(await t.act("return_items", home([item("TEA")]))).toBe("already_refunded");
  });

  test("that staff refuse frees its goods and its money", async () => {
    const t = await counter({ policy: { returns: { once_per_order: true } } });
    await t.act("return_items", home([item("MUG-S", 2)]));
    expect(await t.act("exchange_items", home([swap("TEA", "MUG-M")]))).toBe("already_returned");
    await t.staff("receive_return", "refused");
    expect(await t.act("return_items", home([item("MUG-S", 2), item("TEA")]))).toBe("done");
    expect([await t.refunds(), await t.todo()]).toEqual([[], ["receive_return 25.00"]]);
  });

  test.each([
    ["per_order", "home"],
    ["per_customer_30_days", "other"],
  ])("counts what earlier returns promised towards the limit %s", async (limit, order_id) => {
    const policy = { refunds: { approve_above: { [limit]: 15 } } };
    const t = await counter({ file: mugShop(order("other", "delivered")), policy });
    expect(await t.act("return_items", home([item("MUG-S")]))).toBe("done");
    expect(await t.act("return_items", { order_id, items: [item("MUG-S")] })).toBe("awaiting_approval");
  });

  test("needs a delivery within the window, and a method that may take the money", async () => {
    const placed_at = "2026-01-01";
    const late = order("late", "delivered", { placed_at, delivered_at: "2026-01-20" });
    const undated = order("undated", "delivered", { placed_at });
    const slow = order("slow", "delivered", { placed_at, delivered_at: "2026-02-20" });
    const t = await counter({ file: mugShop(late, slow, undated), policy: { refunds: { approve_after_days: 90 } } });
    const giveBack = (order_id, payment_method?) =>
      t.act("return_items", { order_id, items: [item("TEA")], payment_method });
    expect(await giveBack("open")).toBe("not_delivered");
    expect(await giveBack("late")).toBe("return_window_closed");
    expect([await giveBack("undated"), await t.held()]).toEqual(["awaiting_approval", ["delivery_date_unknown"]]);
    expect(await giveBack("slow", "paypal")).toBe("refund_method_not_allowed");
    expect(await giveBack("slow", "card")).toBe("done");
  });

  test("knows a line with no SKU by its name", async () => {
    const print = order("print", "delivered", { lines: [{ name: "Old print", quantity: 1, unit_price: 25 }] });
    const t = await counter({ file: mugShop(print) });
    const giveBack = () => t.act("return_items", { order_id: "print", items: [item("Old print")] });
    expect([await giveBack(), await giveBack()]).toEqual(["done", "quantity_exceeded"]);
  });
});

describe("an exchange", () => {
  test("sets the new variant aside, and settles and ships once the old one is back", async () => {
    const t = await counter();
    await t.act("exchange_items", home([swap("MUG-S", "MUG-L", 2)], "gift"));
    expect([await t.stock("MUG-L"), await t.giftBalance()]).toEqual([3, "30.00"]);
    expect(await t.act("return_items", home([item("MUG-S")]))).toBe("quantity_exceeded");
    await t.staff("receive_return", "received");
    expect([(await t.order("home")).paid, await t.giftBalance()]).toEqual(["37.00", "18.00"]);
    expect(await t.openTasks()).toMatchObject([
      { kind: "ship_exchange", summary: expect.stringContaining("2 × MUG-L to") },
    ]);
  });

  test("for a cheaper variant refunds the difference, and a refused one gives its stock back", async () => {
    const t = await counter({ file: mugShop(order("two", "delivered", { paid: 32, lines: [line("MUG-L", 2)] })) });
    for (const choice of ["received", "refused"]) {
      await t.act("exchange_items", { order_id: "two", items: [swap("MUG-L", "MUG-S")] });
      await t.staff("receive_return", choice);
    }
    expect([await t.refunds(), await t.stock("MUG-S")]).toEqual([["card 6.00"], 4]);
  });
});
