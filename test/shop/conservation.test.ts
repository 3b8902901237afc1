// Random lives of a few orders, checked against books that know only the price list and what staff paid and collected.
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { exportShop } from "guichet/import";
import { createShop } from "guichet/shop";
import { expect, test } from "vitest";
import { ENTRY_KINDS } from "../../src/shop/entry.ts";
import { connectTo, DAY, load } from "../support/shop.ts";
import { AWAY, counter, item, line, mugShop, order, PRICES, swap } from "./support.ts";

const lines = [line("MUG-S", 2), line("MUG-L", 2)];
const file = {
  ...mugShop(),
  orders: [
    order("A", "pending", { lines, paid: 52 }),
    order("B", "pending", { lines, paid: 52, payment_method: "gift" }),
    order("C", "delivered", { lines, paid: 52 }),
  ],
};

const mug = fc.constantFrom("MUG-S", "MUG-L");
const count = fc.integer({ min: 1, max: 2 });
const method = fc.constantFrom("card", "paypal", "gift");
const before = fc.constantFrom("A", "B", "G-1001");
const after = fc.constantFrom("C", "C", "G-1001");
const address = Object.fromEntries(Object.entries(AWAY).map(([field, value]) => [field, fc.constant(value)]));
const items = fc.tuple(mug, count).map((it) => [item(...it)]);
const swaps = fc.tuple(mug, fc.constantFrom("MUG-S", "MUG-M", "MUG-L", "MUG-XL"), count).map((it) => [swap(...it)]);
const asking = (tool, args, weight = 1) => ({
  weight,
  arbitrary: fc.record({ tool: fc.constant(tool), args: fc.record(args) }),
});
const doing = (what, weight) => ({
  weight,
  arbitrary: fc.record({ what: fc.constant(what), which: fc.nat(9), how: fc.nat(9) }),
});
const step = fc.oneof(
  asking("create_order", { items }),
  asking("process_refund", { order_id: after, amount: fc.constantFrom(7, 20, 52) }),
  asking("cancel_order", { order_id: before }),
  asking("change_order_address", { order_id: before, ...address }),
  asking("change_customer_address", address),
  asking("change_order_items", { order_id: before, items: swaps, payment_method: method }, 3),
  asking("change_order_payment", { order_id: before, payment_method: method }, 2),
  asking("return_items", { order_id: after, items, payment_method: method }, 2),
  asking("exchange_items", { order_id: after, items: swaps, payment_method: method }, 2),
  doing("task", 6),
  doing("approval", 3),
  doing("wait", 1),
);

const cents = (amount) => Math.round(Number(amount) * 100);
const total = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);
const worth = (goods) => total(goods.map(({ sku, quantity }) => cents(PRICES[sku]) * quantity));

class Till {
  orders = new Map(file.orders.map(({ id }) => [id, { in: 5200, out: 0, sentBack: 0, goodwill: false }]));

  of(id) {
    if (!this.orders.has(id)) this.orders.set(id, { in: 0, out: 0, sentBack: 0, goodwill: false });
    return this.orders.get(id);
  }

  /** Staff do what the task says, and money changes hands. */
  carryOut({ kind, orderId, amount, summary }, choice, goods = []) {
    const isReceived = kind === "receive_return" && choice !== "refused";
    const isCollected = choice === "paid" || (isReceived && summary.includes("Collect"));
    if (isReceived) {
      const replacements = goods.flatMap(({ replacement, quantity }) =>
        replacement ? { ...replacement, quantity } : [],
      );
      this.of(orderId).sentBack += worth(goods) - worth(replacements);
    }
    if (isCollected) this.of(orderId).in += cents(amount);
    if (kind === "pay_refund") this.of(orderId).out += cents(amount);
  }
}

async function live(t, steps) {
  const till = new Till();
  const complete = async (task, choice) => {
    const { entry } = await t.store.data.task(task.id, t.clock.now());
    till.carryOut(task, choice, entry.goods);
    await t.shop.completeTask(task.id, { staff: "Sam", choice });
  };
  const pick = (list, index) => list[index % list.length];

  for (const { tool, args, what, which, how } of steps) {
    if (tool) {
      const result = await t.act(tool, args);
      if (tool === "process_refund" && /done|approval/.test(result)) till.of(args.order_id).goodwill = true;
    } else if (what === "task") {
      const task = pick(await t.openTasks(), which);
      if (task) await complete(task, pick([task.choices[0], ...task.choices], how).id);
    } else if (what === "approval") {
      const approval = pick(await t.shop.approvals(), which);
      if (approval) await (how < 7 ? t.shop.approve : t.shop.reject)(approval.id, "Sam");
    } else {
      t.clock.advance(which * DAY);
      await t.shop.chores();
    }
    for (const [id, cash] of till.orders) expect(cash.out, id).toBeLessThanOrEqual(cash.in);
    expect((await t.store.data.customer("ann")).paymentMethods[2].balance).toBeGreaterThanOrEqual(0);
  }

  await survivesExport(t);
  for (let [task] = await t.openTasks(); task; [task] = await t.openTasks()) await complete(task, task.choices[0].id);
  return till;
}

async function survivesExport(t) {
  const exported = await text(exportShop(t.store));
  const copy = await connectTo(":memory:");
  await load(copy, JSON.parse(exported));
  expect(await text(exportShop(copy))).toBe(exported);
  expect((await createShop({ store: copy }).tasks({ limit: 200 })).items).toEqual(
    expect.arrayContaining(await t.openTasks()),
  );
  for (const again of [JSON.parse(exported), file]) {
    expect(await load(t.store, again)).toMatchObject({ orders: { added: 0, updated: 0 }, customers: { updated: 0 } });
    expect(await text(exportShop(t.store))).toBe(exported);
  }
}

function audit(books, till) {
  for (const { id, status, paid, refunded, lines } of books.orders) {
    const cash = till.of(id);
    expect([cents(paid), cents(refunded)], id).toEqual([cash.in, cash.out]);
    const goodsKept = status === "cancelled" ? 0 : worth(lines) - cash.sentBack;
    expect(cash.in - cash.out, id).toBeGreaterThanOrEqual(0);
    if (!cash.goodwill) expect(cash.in - cash.out, id).toBe(goodsKept);
  }
  const onGiftCard = books.ledger.filter((entry) => entry.method === "gift");
  const moved = total(onGiftCard.map((entry) => cents(entry.refunded) - cents(entry.charged)));
  expect(cents(books.customers[0].payment_methods[2].balance)).toBe(3000 + moved);
  expect(books.products.filter((product) => product.oversold)).toEqual([]);
}

test("the shop keeps exactly the price of the goods that the customer keeps", async () => {
  const policy = {
    changes: { max_payment_changes: 3 },
    returns: { within_days: null },
    refunds: { approve_above: { per_order: 60 }, differences_to: "any" },
  };
  const t = await counter({ file, policy });
  const restore = await t.store.snapshot();
  const kinds = new Set();
  const lives = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 40 }), async (steps) => {
    await restore();
    const till = await live(t, steps);
    const books = await t.books();
    audit(books, till);
    expect(t.errors).toEqual([]);
    for (const { kind } of books.ledger) kinds.add(kind);
  });
  await fc.assert(lives, { seed: 4, numRuns: 10, endOnFailure: true });
  // Overlaps come from imports alone, and reports from connectors.
  expect([...kinds].sort()).toEqual(ENTRY_KINDS.filter((kind) => !["refund_overlap", "report"].includes(kind)).sort());
});
