import { expect, test } from "vitest";
import { counter, item, swap } from "./support.ts";

const ONE_UNPAID = { policy: { orders: { max_unpaid: 1 } } };
const tea = { items: [item("TEA")] };
const addTea = (order_id) => ({ order_id, add: [item("TEA")] });

test("an unpaid order can still be changed, and paying for it or cancelling it makes room for another", async () => {
  const t = await counter(ONE_UNPAID);
  expect([await t.act("create_order", tea), await t.act("create_order", tea)]).toEqual(["done", "unpaid_limit"]);
  expect(await t.act("add_or_remove_items", addTea("G-1001"))).toBe("done");
  await t.staff("fulfil_order", "paid");
  expect([await t.act("create_order", tea), await t.act("create_order", tea)]).toEqual(["done", "unpaid_limit"]);
  await t.act("cancel_order", { order_id: "G-1002" });
  expect(await t.act("create_order", tea)).toBe("done");
});

test("items that are added to a paid order count until they are paid for, and taking items out is never refused", async () => {
  const t = await counter(ONE_UNPAID);
  expect(await t.act("add_or_remove_items", addTea("open"))).toBe("done");
  expect(await t.act("create_order", tea)).toBe("unpaid_limit");
  await t.staff("collect_payment", "paid");
  expect(await t.act("create_order", tea)).toBe("done");
  expect(await t.act("add_or_remove_items", addTea("open"))).toBe("unpaid_limit");
  expect(await t.act("change_order_items", { order_id: "open", items: [swap("MUG-S", "MUG-L")] })).toBe("unpaid_limit");
  expect(await t.act("add_or_remove_items", { order_id: "open", remove: [item("MUG-S")] })).toBe("done");
});

test("swaps cannot take one product of a chat order past its largest quantity", async () => {
  const t = await counter({ policy: { orders: { max_quantity: 2 } } });
  await t.act("create_order", { items: [item("MUG-S", 2), item("MUG-M", 2)] });
  const swapped = await t.act("change_order_items", { order_id: "G-1001", items: [swap("MUG-S", "MUG-M")] });
  expect([swapped, await t.stock("MUG-M")]).toEqual(["quantity_limit", 3]);
});
