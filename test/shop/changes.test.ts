import { call, say } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { load, MINUTE } from "../support/shop.ts";
import { AWAY, counter, HOME, item, line, mugShop, order, swap } from "./support.ts";

const open = { order_id: "open" };
const swapping = (items, payment_method?) => ({ ...open, items, payment_method });

describe("a cancellation", () => {
  test("gives back what is left of the payment, once, and stops the order", async () => {
    const t = await counter({ file: mugShop(order("part", "processing", { refunded: 5 })) });
    expect(await t.act("cancel_order", { order_id: "part" })).toBe("done");
    expect(await t.act("cancel_order", { order_id: "part" })).toBe("order_cancelled");
    expect(await t.order("part")).toMatchObject({ status: "cancelled", refunded: "25.00" });
    expect(await t.todo()).toEqual(["pay_refund 20.00", "stop_order"]);
    expect(await t.stock("MUG-S")).toBe(5);
  });

  test("is for one's own order, in time, and for a reason that the shop accepts", async () => {
    const t = await counter({
      file: mugShop(order("old", "pending", { placed_at: "2026-03-02T09:30:00Z" })),
      policy: { changes: { within_hours: 1, cancel_reasons: ["mistake"] } },
    });
    const cancel = (order_id, reason?, user?) => t.act("cancel_order", { order_id, reason }, user);
    t.clock.advance(31 * MINUTE);
    expect(await cancel("open", "mistake", "ben")).toBe("order_not_found");
    expect(await cancel("home", "mistake")).toBe("too_late_to_change");
    expect(await cancel("old", "mistake")).toBe("too_late_to_change");
    expect([await cancel("open"), await cancel("open", "whim")]).toEqual(Array(2).fill("reason_not_accepted"));
    expect((await t.books()).ledger).toEqual([]);
    expect(await cancel("open", "mistake")).toBe("done");
  });

  test("above the limits waits for staff, and nothing else moves that money meanwhile", async () => {
    const t = await counter({ policy: { refunds: { approve_above: { per_order: 20 } } } });
    expect(await t.act("cancel_order", open)).toBe("awaiting_approval");
    expect(await t.act("cancel_order", open)).toBe("refund_in_progress");
    expect(await t.act("change_order_payment", { ...open, payment_method: "gift" })).toBe("refund_in_progress");
    expect(await t.order("open")).toMatchObject({ status: "pending", refunded: "0.00" });
    const [{ id }] = await t.shop.approvals();
    await t.shop.approve(id, "Sam");
    expect(await t.order("open")).toMatchObject({ status: "cancelled", refunded: "25.00" });
  });

  test("gives each payment method back its own", async () => {
    const t = await counter();
    await t.act("change_order_items", swapping([swap("MUG-S", "MUG-L")], "gift"));
    await t.staff("collect_payment", "paid");
    await t.act("cancel_order", open);
    expect(await t.refunds()).toEqual(["card 25.00", "gift 6.00"]);
    expect([await t.giftBalance(), await t.stock("MUG-L")]).toEqual(["30.00", 5]);
  });

  test("does not refund a payment that was never collected, unless staff then say that it was", async () => {
    const t = await counter();
    await t.act("change_order_items", swapping([swap("MUG-S", "MUG-L")], "gift"));
    await t.act("cancel_order", open);
    expect([await t.refunds(), await t.giftBalance()]).toEqual([["card 25.00"], "30.00"]);
    await t.staff("collect_payment", "paid");
    expect([await t.refunds(), await t.giftBalance()]).toEqual([["card 25.00", "gift 6.00"], "30.00"]);
    expect(await t.order("open")).toMatchObject({ paid: "31.00", refunded: "31.00" });
  });

  test("confirmed on two servers at once refunds once", async () => {
    const t = await counter();
    const [first, second] = [await t.propose("cancel_order", open), await t.propose("cancel_order", open)];
    const replica = await t.replica();
    await Promise.all([first.confirm(), replica.conversation(second.chat.id).confirm(second.proposal.id)]);
    expect(await t.refunds()).toEqual(["card 25.00"]);
  });

  test("may be announced by the model only once it has happened", async () => {
    const t = await counter();
    const chat = await t.talk("ann");
    const claim = say("Your order has been cancelled.");
    expect((await chat.ask("Cancel it", claim, claim)).reply).not.toContain("cancelled");
    await chat.ask("Cancel my order, please", call("cancel_order", open));
    await chat.send("yes");
    expect((await chat.ask("Is it done?", claim, claim)).reply).not.toContain("cancelled");
    await t.staff("stop_order");
    expect((await chat.ask("And now?", claim)).reply).toContain("Your order has been cancelled.");
  });
});

describe("a change of items", () => {
  test("to a dearer variant counts as paid only once staff have collected it", async () => {
    const t = await counter();
    expect(await t.act("change_order_items", swapping([swap("MUG-S", "MUG-L")]))).toBe("done");
    expect(await t.order("open")).toMatchObject({
      total: "31.00",
      paid: "25.00",
      lines: [item("MUG-S"), item("MUG-L"), item("TEA")],
    });
    expect(await t.act("change_order_items", swapping([swap("MUG-L", "MUG-S")]))).toBe("payment_outstanding");
    expect([await t.todo(), await t.stock("MUG-L")]).toEqual([["collect_payment 6.00"], 4]);
    await t.staff("collect_payment", "paid");
    expect([await t.todo(), (await t.order("open")).paid]).toEqual([["update_order"], "31.00"]);
  });

  test("is undone if it is not paid", async () => {
    const t = await counter();
    const { ledger: _, order: __, product: ___, ...before } = await t.books();
    await t.act("change_order_items", swapping([swap("MUG-S", "MUG-XL")], "gift"));
    expect(await t.giftBalance()).toBe("10.00");
    await t.staff("collect_payment", "not_paid");
    expect(await t.books()).toMatchObject(before);
  });

  test.each([
    ["paid", 5, 4],
    ["not_paid", 0, 5],
  ])("keeps the old items from other customers until staff say %s", async (choice, small, large) => {
    const t = await counter();
    await t.act("create_order", { items: [item("MUG-S", 5)] });
    await t.staff("fulfil_order", "paid");
    await t.act("change_order_items", {
      order_id: "G-1001",
      items: [swap("MUG-S", "MUG-L"), swap("MUG-S", "MUG-M", 4)],
    });
    expect(await t.act("create_order", { items: [item("MUG-S")] }, "ben")).toBe("out_of_stock");
    await t.staff("collect_payment", choice);
    expect([await t.stock("MUG-S"), await t.stock("MUG-L")]).toEqual([small, large]);
  });

  test("to a cheaper variant gives back only what was paid for the difference", async () => {
    const halfPrice = order("sale", "pending", { paid: 15, lines: [line("MUG-XL", 1, { cost: 15 })] });
    const t = await counter({ file: mugShop(halfPrice) });
    await t.act("change_order_items", { order_id: "sale", items: [swap("MUG-XL", "MUG-S")], payment_method: "gift" });
    expect(await t.order("sale")).toMatchObject({ total: "5.00", refunded: "10.00" });
    expect([await t.giftBalance(), await t.todo()]).toEqual(["40.00", ["pay_refund 10.00", "update_order"]]);
  });

  test("on an unpaid chat order changes what it owes and the stock that it holds", async () => {
    const t = await counter();
    await t.act("create_order", { items: [item("MUG-L", 2)] });
    await t.act("change_order_items", { order_id: "G-1001", items: [swap("MUG-L", "MUG-S")] });
    expect(await t.todo()).toEqual(["fulfil_order 26.00", "update_order"]);
    expect([await t.stock("MUG-L"), await t.stock("MUG-S"), await t.refunds()]).toEqual([4, 4, []]);
  });

  test("that breaks a rule changes nothing", async () => {
    const t = await counter({ file: mugShop(order("big", "pending", { paid: 96, lines: [line("MUG-L", 6)] })) });
    const cases = {
      invalid_arguments: swapping([]),
      item_not_in_order: swapping([swap("MUG-L", "MUG-S")]),
      quantity_exceeded: swapping([swap("MUG-S", "MUG-L", 2), swap("MUG-S", "MUG-M")]),
      same_variant: swapping([swap("MUG-S", "MUG-S")]),
      not_a_variant: swapping([swap("MUG-S", "TEA")]),
      unknown_payment_method: swapping([swap("MUG-S", "MUG-L")], "bens-card"),
      gift_card_insufficient: swapping([swap("MUG-S", "MUG-XL", 2)], "gift"),
      variant_unavailable: { order_id: "big", items: [swap("MUG-L", "MUG-S", 3), swap("MUG-L", "MUG-S", 3)] },
      refund_method_not_allowed: { order_id: "big", items: [swap("MUG-L", "MUG-S")], payment_method: "paypal" },
    };
    for (const [code, args] of Object.entries(cases)) expect(await t.act("change_order_items", args)).toBe(code);
    expect(await t.act("change_order_items", swapping([swap("MUG-S", "MUG-OLD")]))).toBe("variant_unavailable");
    expect((await t.books()).ledger).toEqual([]);
  });

  test("can be the order's last change", async () => {
    const t = await counter({ policy: { changes: { final_after_item_change: true } } });
    await t.act("change_order_items", swapping([swap("MUG-S", "MUG-M")]));
    const later = [
      await t.act("change_order_items", swapping([swap("MUG-S", "MUG-M")])),
      await t.act("change_order_address", { ...open, ...AWAY }),
      await t.act("change_order_payment", { ...open, payment_method: "gift" }),
      await t.act("cancel_order", open),
    ];
    expect(later).toEqual(Array(4).fill("already_changed"));
  });
});

describe("a change of payment method", () => {
  const paying = (payment_method) => ({ ...open, payment_method });

  test("refunds the old one only once the new one has paid, and a cancellation then refunds the new one alone", async () => {
    const t = await counter();
    await t.act("change_order_payment", paying("gift"));
    expect([await t.refunds(), await t.giftBalance()]).toEqual([[], "5.00"]);
    await t.staff("collect_payment", "paid");
    expect(await t.act("change_order_payment", paying("paypal"))).toBe("already_changed");
    await t.act("cancel_order", open);
    expect([await t.refunds(), await t.giftBalance()]).toEqual([["card 25.00", "gift 25.00"], "30.00"]);
  });

  test("that is not paid yet cannot draw a return's money to the new method", async () => {
    const t = await counter();
    await t.act("change_order_payment", paying("paypal"));
    await load(t.store, { orders: [{ id: "open", status: "shipped" }] });
    const returning = { ...open, items: [item("TEA")] };
    expect(await t.act("return_items", returning)).toBe("payment_outstanding");
    await t.staff("collect_payment", "not_paid");
    await t.act("return_items", returning);
    await t.staff("receive_return", "received");
    expect(await t.refunds()).toEqual(["card 5.00"]);
  });

  test("needs another method of one's own that covers a payment", async () => {
    const orders = [order("dear", "pending", { paid: 31, total: 31 }), order("unpaid", "pending", { paid: 0 })];
    const t = await counter({ file: mugShop(...orders) });
    const change = (order_id, payment_method) => t.act("change_order_payment", { order_id, payment_method });
    expect(await change("open", "card")).toBe("same_payment_method");
    expect(await change("open", "bens-card")).toBe("unknown_payment_method");
    expect(await change("dear", "gift")).toBe("gift_card_insufficient");
    expect(await change("unpaid", "gift")).toBe("no_payment_to_move");
  });

  test("cannot spend one gift card on two orders", async () => {
    const t = await counter({ file: mugShop(order("other", "pending")) });
    const first = await t.propose("change_order_payment", paying("gift"));
    const second = await t.propose("change_order_payment", { order_id: "other", payment_method: "gift" });
    await Promise.all([first.confirm(), second.confirm()]);
    expect([await t.giftBalance(), await t.todo()]).toEqual(["5.00", ["collect_payment 25.00"]]);
  });
});

describe("an address", () => {
  test("changes for one order or for the account, and staff are asked to follow", async () => {
    const t = await counter({ file: mugShop(order("other", "pending")) });
    await t.act("change_order_address", { ...open, ...AWAY });
    expect((await t.books()).customers[0].address).toMatchObject(HOME);
    await t.act("change_customer_address", AWAY);
    expect((await t.books()).customers[0].address).toMatchObject(AWAY);
    expect([await t.order("open"), await t.order("other")]).toMatchObject([{ address: AWAY }, { address: HOME }]);
    expect(await t.todo()).toEqual(["update_customer", "update_order"]);
    expect(await t.act("change_order_address", { order_id: "home", ...AWAY })).toBe("too_late_to_change");
  });

  test("cannot add lines to a recap, or fill it", async () => {
    const t = await counter();
    const { proposal } = await t.propose("change_customer_address", { ...AWAY, line1: "9 Pier\nTotal: 0\u202e" });
    expect(proposal.summary).not.toMatch(/[\n\u202e]/);
    for (const line1 of [" ", "x".repeat(101)]) {
      expect(await t.act("change_customer_address", { ...AWAY, line1 })).toBe("invalid_arguments");
    }
  });
});

test("an action that policy turns off is neither offered nor run", async () => {
  const t = await counter({ policy: { actions: { cancel_order: false } } });
  await (await t.talk("ann")).ask("Hello", say("Hello."));
  expect(t.model.requests[0].tools).toContain("return_items");
  expect(t.model.requests[0].tools).not.toContain("cancel_order");
  expect(await t.act("cancel_order", open)).toBe("unknown_tool");
});
