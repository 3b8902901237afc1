// Random lives of a few orders, checked against books that know only the price list and what staff really did.
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { exportShop } from "guichet/import";
import { createShop } from "guichet/shop";
import { expect, test } from "vitest";
import { ENTRY_KINDS } from "../../src/shop/entry.ts";
import { PROBLEMS } from "../../src/shop/records.ts";
import { connectTo, DAY, fakeClock, load } from "../support/shop.ts";
import { AWAY, counter, item, line, mugShop, order, swap } from "./support.ts";
import { cents, Till } from "./till.ts";

const policy = {
  changes: { max_payment_changes: 3 },
  returns: { within_days: null, fee: 2, exchange_fee: 1 },
  problems: Object.fromEntries(PROBLEMS.map((problem) => [problem, { within_days: null }])),
  withdrawal: { days: 30 },
  refunds: { approve_above: { per_order: 60 }, differences_to: "any", goodwill: { up_to: 5 } },
};

const lastMonth = new Date(fakeClock().now() - 20 * DAY).toISOString();
const basket = { lines: [line("MUG-S", 2), line("MUG-L", 2)], shipping: 5, total: 57, paid: 57 };
const halfSent = [line("MUG-S", 2, { shipped: 1 }), line("MUG-L", 2, { shipped: 2 })];
const file = {
  ...mugShop(),
  orders: [
    order("A", "pending", basket),
    order("B", "pending", { ...basket, payment_method: "gift" }),
    order("C", "delivered", { ...basket, delivered_at: lastMonth }),
    order("PART", "partly_shipped", { ...basket, lines: halfSent, shipped_at: lastMonth }),
    order("GBP", "delivered", { ...basket, delivered_at: lastMonth, currency: "GBP" }),
  ],
};

const mug = fc.constantFrom("MUG-S", "MUG-L");
const count = fc.integer({ min: 1, max: 2 });
const method = fc.constantFrom("card", "paypal", "gift");
const address = Object.fromEntries(Object.entries(AWAY).map(([field, value]) => [field, fc.constant(value)]));
const items = fc.tuple(mug, count).map((it) => [item(...it)]);
const swaps = fc.tuple(mug, fc.constantFrom("MUG-S", "MUG-M", "MUG-L", "MUG-XL"), count).map((it) => [swap(...it)]);
const someOrAll = fc.option(items, { freq: 2 });
const reason = fc.constant("a gesture");
const asking = (tool, args, weight = 1) => ({
  weight,
  arbitrary: fc.record({ tool: fc.constant(tool), args: fc.record(args) }),
});
const doing = (what, weight) => ({
  weight,
  arbitrary: fc.record({ what: fc.constant(what), which: fc.nat(9), how: fc.nat(9) }),
});

const beforeShipping = (order_id) => [
  asking("create_order", { items }),
  asking("cancel_order", { order_id }),
  asking("change_order_address", { order_id, ...address }),
  asking("change_customer_address", address),
  asking("change_order_items", { order_id, items: swaps, payment_method: method }, 2),
  asking("add_or_remove_items", { order_id, add: someOrAll, remove: someOrAll }, 3),
  asking("change_order_payment", { order_id, payment_method: method }, 2),
];
const afterShipping = (order_id) => [
  asking("process_refund", { order_id, amount: fc.constantFrom(7, 20, 57), reason }),
  asking("return_items", { order_id, items, payment_method: method }, 2),
  asking("exchange_items", { order_id, items: swaps, payment_method: method }, 2),
  asking(
    "report_problem",
    { order_id, items, problem: fc.constantFrom(...PROBLEMS), remedy: fc.constantFrom("refund", "replace") },
    5,
  ),
];
const atAnyTime = (order_id) => [
  asking("withdraw_order", { order_id, items: someOrAll }, 3),
  asking("goodwill_refund", { order_id, amount: fc.constantFrom(3, 20), reason }),
  doing("task", 9),
  doing("approval", 4),
  doing("wait", 1),
];

/** A life dwells on one or two orders, so that its remedies meet on the same units. */
function lifeOf(ids, ...phases) {
  const step = fc.oneof(...phases.flatMap((phase) => phase(fc.constantFrom(...ids))));
  return fc.array(step, { minLength: 25, maxLength: 35 });
}

/** Returns what happened in it, in a few words each. */
async function live(t, steps) {
  const till = new Till(file);
  const pick = (list, index) => list[index % list.length];
  const complete = async (task, choice, accepted?) => {
    const { entry } = await t.store.data.task(task.id, t.clock.now());
    await t.shop.completeTask(task.id, { staff: "Sam", choice, items: accepted });
    till.carryOut(task, { choice, accepted, entry });
    const isInPart = accepted !== undefined;
    happened.add(isInPart ? `${entry.kind} in part` : `${task.kind} ${choice}`);
  };
  const happened = new Set();

  for (const { tool, args, what, which, how } of steps) {
    // Tasks of the same instant are listed by their random ids, and a seed must give the same life each time.
    t.clock.advance(1);
    if (tool) await t.act(tool, args);
    else if (what === "task") {
      const task = pick(await t.openTasks(), which);
      const isInPart = task?.goods?.length > 0 && how % 2 === 0;
      if (isInPart) await complete(task, "restocked", [item(task.goods[0].sku)]);
      else if (task) await complete(task, pick(task.choices, how).id);
    } else if (what === "approval") {
      const approval = pick(await t.shop.approvals(), which);
      if (approval) await (how < 8 ? t.shop.approve : t.shop.reject)(approval.id, "Sam");
    } else {
      t.clock.advance(which * DAY);
      await t.shop.chores();
    }
    till.checkCash();
    // What a cancellation gave back may be spent before staff find that it came too late.
    if (!happened.has("stop_order too_late") && !happened.has("update_order too_late"))
      expect((await t.store.data.customer("ann")).paymentMethods[2].balance).toBeGreaterThanOrEqual(0);
  }

  await survivesExport(t);
  for (let [task] = await t.openTasks(); task; [task] = await t.openTasks()) await complete(task, task.choices[0].id);
  const books = await t.books();
  till.audit(books);
  const onGiftCard = books.ledger.filter(({ method, state }) => method === "gift" && state !== "failed");
  const moved = onGiftCard.reduce((sum, entry) => sum + cents(entry.refunded) - cents(entry.charged), 0);
  expect(cents(books.customers[0].payment_methods[2].balance)).toBe(3000 + moved);
  const booked = books.ledger.flatMap(({ kind, ground, remedy, currency }) => [
    kind,
    [kind, ground, remedy].filter(Boolean).join(" "),
    `${kind} in ${currency}`,
  ]);
  return [...happened, ...booked];
}

async function survivesExport(t) {
  const exported = await text(exportShop(t.store));
  const copy = await connectTo(":memory:");
  await load(copy, JSON.parse(exported));
  expect(await text(exportShop(copy))).toBe(exported);
  expect((await createShop({ store: copy, policy }).tasks({ limit: 200 })).items).toEqual(
    expect.arrayContaining(await t.openTasks()),
  );
  for (const again of [JSON.parse(exported), file]) {
    expect(await load(t.store, again)).toMatchObject({ orders: { added: 0, updated: 0 }, customers: { updated: 0 } });
    expect(await text(exportShop(t.store))).toBe(exported);
  }
}

test("no mix of changes and remedies gives back more money or goods than were bought", {
  timeout: 600_000,
}, async () => {
  const t = await counter({ file, policy });
  const restore = await t.store.snapshot();
  const start = t.clock.now();
  const lives = [
    lifeOf(["A", "B", "G-1001"], beforeShipping, atAnyTime),
    lifeOf(["B", "G-1001"], beforeShipping, afterShipping, atAnyTime),
    lifeOf(["C"], afterShipping, atAnyTime),
    lifeOf(["PART", "GBP"], afterShipping, atAnyTime),
  ];
  const happened = [];
  for (const life of lives) {
    const property = fc.asyncProperty(life, async (steps) => {
      await restore();
      t.clock.advance(start - t.clock.now());
      happened.push(...(await live(t, steps)));
      expect(t.errors).toEqual([]);
    });
    const [seed, numRuns] = [process.env.TEST_SEED ?? 1, process.env.TEST_RUNS ?? 5].map(Number);
    await fc.assert(property, { seed, numRuns, endOnFailure: true });
  }

  // The lives must have gone far enough to be able to fail. Overlaps come from imports alone, and reports from connectors.
  const wanted = [
    ...ENTRY_KINDS.filter((kind) => !["refund_overlap", "report"].includes(kind)),
    ...PROBLEMS.flatMap((problem) => [`claim ${problem} refund`, `claim ${problem} replace`]),
    ...["cancellation", "item_change", "return"].map((kind) => `${kind} withdrawal`),
    "claim goodwill refund",
    "ship_replacement not_shipped",
    "stop_order too_late",
    "return in part",
    "exchange in part",
    "refund in GBP",
  ];
  expect(wanted.filter((it) => !happened.includes(it))).toEqual([]);
});

test("delivery goes back once, and not while the customer keeps what an exchange brought", async () => {
  const t = await counter({ file, policy });
  const withdraw = async (order_id, ...items) =>
    (await t.propose("withdraw_order", { order_id, items })).proposal.total;
  await t.act("exchange_items", { order_id: "C", items: [swap("MUG-S", "MUG-M", 2)] });
  await t.staff("receive_return", "received");
  expect(await withdraw("C")).toBe("32.00");

  const other = await counter({ file, policy });
  await other.act("return_items", { order_id: "C", items: [item("MUG-S")] });
  await other.staff("receive_return", "received");
  await other.act("return_items", { order_id: "C", items: [item("MUG-S")] });
  other.clock.advance(DAY);
  await other.act("withdraw_order", { order_id: "C" });
  await other.staff("receive_return", "refused");
  await other.staff("receive_return", "received");
  await other.act("report_problem", { order_id: "C", problem: "lost", items: [item("MUG-S")], remedy: "refund" });
  expect(await other.refunds()).toEqual(["card 8.00", "card 37.00", "card 10.00"]);
});

test("a free replacement that staff do not take back is not refunded as well", async () => {
  const t = await counter({ file, policy });
  await t.act("report_problem", { order_id: "C", problem: "damaged", items: [item("MUG-L", 2)], remedy: "replace" });
  await t.act("process_refund", { order_id: "C", amount: 20 });
  await t.act("withdraw_order", { order_id: "C" });
  await t.shop.approve((await t.shop.approvals())[0].id, "Sam");
  const [{ id }] = await t.openTasks("receive_return");
  await t.shop.completeTask(id, { staff: "Sam", choice: "received", items: [item("MUG-S", 2)] });
  // Of the 57.00 that was paid, 32.00 stays with the customer as mugs.
  expect(await t.refunds()).toEqual(["card 20.00", "card 5.00"]);
});
