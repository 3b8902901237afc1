// The owner's rules on returns, delivery and currencies.
import { describe, expect, test } from "vitest";
import { AWAY, counter, daysAgo, item, line, mugShop, order, swap } from "./support.ts";

const home = (items, more = {}) => ({ order_id: "home", items, ...more });

describe("returns", () => {
  test("goods before money binds the assistant, and not staff", async () => {
    const t = await counter({ policy: { refunds: { without_return: false } }, model: undefined });
    expect(await t.act("process_refund", { order_id: "home", amount: 5 })).toBe("return_first");
    expect((await t.shop.refund({ customer: "ann", order: "home", amount: 5 })).status).toBe("refunded");
  });

  test("a product is excluded by its SKU, its category or whole words of its name", async () => {
    const lines = [
      line("MUG-S", 1),
      line("MUG-L", 1),
      line("TEA", 1),
      { name: "Carte-Cadeau", quantity: 1, unit_price: 9 },
    ];
    const file = mugShop(order("a", "delivered", { lines, paid: 40 }));
    file.products.find(({ sku }) => sku === "TEA").categories = ["Périssable"];
    const excluded = { skus: ["mug-l*"], categories: ["perissable"], names: ["carte cadeau", "mu"] };
    const t = await counter({ file, policy: { returns: { excluded } } });
    const giveBack = (sku) => t.act("return_items", { order_id: "a", items: [item(sku)] });
    for (const sku of ["MUG-L", "TEA", "Carte-Cadeau"]) expect(await giveBack(sku)).toBe("item_excluded");
    expect(await t.act("exchange_items", { order_id: "a", items: [swap("MUG-L", "MUG-S")] })).toBe("item_excluded");
    expect(await giveBack("MUG-S")).toBe("done");
  });

  test("the receipt gives the instructions and the portal, and staff get the reason", async () => {
    const returns = { instructions: { fr: "Dépôt", en: "Depot, {order}" }, portal: "https://shop.example/r?o={order}" };
    const t = await counter({ file: mugShop(order("#7 $&", "delivered")), policy: { returns } });
    const { confirm } = await t.propose("return_items", { order_id: "#7 $&", items: [item("TEA")], reason: "Bitter" });
    expect((await confirm()).reply).toMatch(/Depot, #7 \$&\n.*r\?o=%237%20%24%26\n/);
    expect((await t.openTasks())[0].summary).toContain("Bitter");
  });

  test("staff may accept part of a return, and the fee stays whole", async () => {
    const t = await counter({ policy: { returns: { fee: 3 } } });
    await t.act("return_items", home([item("MUG-S", 2), item("TEA")]));
    expect(await t.todo()).toEqual(["receive_return 22.00"]);
    for (const items of [[item("MUG-S", 3)], [item("MUG-L")], [item("TEA", 0)]])
      await expect(t.staff("receive_return", "restocked", items)).rejects.toMatchObject({ code: "bad_input" });

    await t.staff("receive_return", "restocked", [item("MUG-S"), item("TEA")]);
    expect([await t.refunds(), await t.stock("MUG-S"), await t.stock("TEA")]).toEqual([["card 12.00"], 6, 6]);
    expect((await t.read("home")).returns).toMatchObject([{ state: "partly_accepted" }]);
  });

  test("of an exchange that is partly accepted, only that part is shipped and paid for", async () => {
    const t = await counter({ policy: { returns: { exchange_fee: 2 } } });
    await t.act("exchange_items", home([swap("MUG-S", "MUG-L", 2)]));
    expect([await t.todo(), await t.stock("MUG-L")]).toEqual([["receive_return 14.00"], 3]);
    await t.staff("receive_return", "received", [item("MUG-S")]);
    expect([(await t.order("home")).paid, await t.stock("MUG-L")]).toEqual(["33.00", 4]);
    expect((await t.openTasks("ship_exchange"))[0].summary).toContain("1 × MUG-L");
  });

  test("a stated window sends an order with no date to staff", async () => {
    const t = await counter({ policy: { returns: { within_days: 30 } } });
    await t.act("return_items", home([item("TEA")]));
    expect(await t.held()).toEqual(["delivery_date_unknown"]);
  });
});

describe("before shipping", () => {
  const edit = (more) => ({ order_id: "open", ...more });

  test("items are removed for a refund, and added for a payment that staff collect", async () => {
    const t = await counter();
    expect(await t.act("add_or_remove_items", edit({ remove: [item("MUG-S", 2), item("TEA")] }))).toBe(
      "nothing_left_to_ship",
    );
    expect(await t.act("add_or_remove_items", edit({ add: [item("MUG-L", 3), item("MUG-L", 3)] }))).toBe(
      "item_unavailable",
    );
    expect(await t.act("add_or_remove_items", edit({ remove: [item("MUG-S")] }))).toBe("done");
    expect(await t.act("add_or_remove_items", edit({ add: [item("MUG-L")], remove: [item("TEA")] }))).toBe("done");
    expect(await t.todo()).toEqual(["collect_payment 11.00", "pay_refund 10.00", "update_order"]);
    expect([(await t.order("open")).total, await t.stock("MUG-L")]).toEqual(["26.00", 4]);

    await t.staff("collect_payment", "not_paid");
    expect([(await t.order("open")).total, await t.stock("MUG-L")]).toEqual(["15.00", 5]);
  });

  test("staff approve a removal that takes an order under free shipping", async () => {
    const t = await counter({ policy: { orders: { shipping_fee: 4, free_shipping_from: 20 } } });
    expect(await t.act("add_or_remove_items", edit({ remove: [item("TEA")] }))).toBe("done");
    await t.act("add_or_remove_items", edit({ remove: [item("MUG-S")] }));
    expect(await t.held()).toEqual(["free_shipping_lost"]);
  });

  test("items that are not paid for earn no free shipping to a dearer country", async () => {
    const t = await counter({
      policy: { orders: { free_shipping_from: 50 }, delivery: { countries: { UK: {}, FR: { fee: 9 } } } },
    });
    const move = () => t.act("change_order_address", edit({ ...AWAY, country: "FR" }));
    await t.act("add_or_remove_items", edit({ add: [item("MUG-XL")] }));
    expect(await move()).toBe("delivery_fee_differs");
    await t.staff("collect_payment", "paid");
    expect(await move()).toBe("done");
  });

  test("an address must be where the shop delivers, at the same fee, and a new order pays its country's", async () => {
    const delivery = { countries: { "United Kingdom": { fee: 4 }, IE: { fee: 4 }, FR: { fee: 9 } } };
    const t = await counter({ policy: { delivery } });
    const move = (country) => t.act("change_order_address", edit({ ...AWAY, country }));
    expect([await move("Japan"), await move("Narnia"), await move("France"), await move("Irlande")]).toEqual([
      "not_delivered_there",
      "not_delivered_there",
      "delivery_fee_differs",
      "done",
    ]);
    expect(await t.act("change_customer_address", { ...AWAY, country: "JP" })).toBe("not_delivered_there");
    await t.act("change_customer_address", { ...AWAY, country: "FR" });
    expect((await t.propose("create_order", { items: [item("TEA")] })).proposal.total).toBe("14.00");
  });
});

describe("an order in another currency", () => {
  const yen = order("yen", "delivered", {
    currency: "JPY",
    paid: 40_000,
    lines: [line("TEA", 1, { unit_price: 40_000 })],
  });
  const refund = (t, order_id, amount) => t.act("process_refund", { order_id, amount });

  test("goes to staff without a rate, and its refund is never added to the shop's own", async () => {
    const t = await counter({ file: mugShop(yen), model: undefined });
    expect(await refund(t, "yen", 0.5)).toBe("invalid_amount");
    const { refund: held } = await t.shop.refund({ customer: "ann", order: "yen", amount: 39_000 });
    expect(await t.shop.approvals()).toMatchObject([{ reason: "no_rate", total: "39000", currency: "JPY" }]);
    expect(await refund(t, "home", 5)).toBe("done");
    await t.shop.approve(held.id, "Sam");
    expect(await refund(t, "home", 5)).toBe("done");
    expect((await t.openTasks()).map(({ amount, currency }) => `${amount} ${currency}`)).toContain("39000 JPY");
  });

  test("counts towards each limit at the owner's rate", async () => {
    const policy = { currency_rates: { JPY: 0.005 }, refunds: { approve_above: { per_customer_30_days: 110 } } };
    const t = await counter({ file: mugShop(yen), policy });
    expect([await refund(t, "yen", 20_000), await refund(t, "home", 10)]).toEqual(["done", "done"]);
    await refund(t, "home", 0.01);
    await refund(t, "yen", 2);
    expect((await t.held()).sort()).toEqual(["customer_limit", "order_limit"]);
  });

  test("takes no price from the catalogue, and no gift card", async () => {
    const pounds = { currency: "GBP", placed_at: daysAgo(1), paid: 18, lines: [line("MUG-S", 2, { unit_price: 9 })] };
    const t = await counter({ file: mugShop(order("a", "pending", pounds), order("b", "delivered", pounds)) });
    expect(await t.act("add_or_remove_items", { order_id: "a", add: [item("TEA")] })).toBe("other_currency");
    expect(await t.act("change_order_items", { order_id: "a", items: [swap("MUG-S", "MUG-L")] })).toBe(
      "other_currency",
    );
    expect(await t.act("return_items", { order_id: "b", items: [item("MUG-S")], payment_method: "gift" })).toBe(
      "other_currency",
    );
    expect(await t.act("change_order_items", { order_id: "a", items: [swap("MUG-S", "MUG-M")] })).toBe("done");
    expect((await t.order("a")).total).toBe("18.00");
  });
});
