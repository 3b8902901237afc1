import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { importRecords } from "guichet/import";
import { expect, onTestFinished, test } from "vitest";
import { run } from "../../src/cli/commands/eval-retail.ts";
import { openScratchStore } from "../../src/db/scratch.ts";
import { replayRetail } from "../../src/eval/retail/replay.ts";
import { scratchFolder } from "../support/database.ts";
import { db, elsewhere, line, methods, moved, order, user } from "./retail-shop.ts";

const [paid] = db.orders["#W1"].payment_history;

const action = (name, args, confirmed = true) => ({ name, arguments: args, confirmed });
const cancel = (order_id = "#W1", reason = "no longer needed") => action("cancel_pending_order", { order_id, reason });
const swapping =
  (name, order_id) =>
  (item_ids, new_item_ids, payment_method_id = "visa") =>
    action(name, { order_id, item_ids, new_item_ids, payment_method_id });
const modify = swapping("modify_pending_order_items", "#W1");
const exchange = swapping("exchange_delivered_order_items", "#W2");
const giveBack = (item_ids, payment_method_id) =>
  action("return_delivered_order_items", { order_id: "#W2", item_ids, payment_method_id });

/** Each list of actions is a line, with Ann signed in. */
async function replay(...lines) {
  const store = await openScratchStore();
  onTestFinished(() => store.close());
  const load = (kind, records, currency) => importRecords(store, kind, records, { currency });
  const input = lines.map((it, id) => ({ id, user_id: "ann", ...(Array.isArray(it) ? { actions: it } : it) }));
  const results = [];
  for await (const result of replayRetail({ store, load, reset: store.reset }, db, input)) results.push(result);
  return results;
}

test("each changed line gets its own variant, and the difference is in whole cents", async () => {
  const [both, dearer, even] = await replay(
    [modify(["k1", "l1"], ["k2", "l2"], "gift")],
    [modify(["k1"], ["k2"])],
    [modify(["k1"], ["k3"], "gift")],
  );
  expect(both.changed).toEqual({
    orders: {
      "#W1": {
        ...order("#W1", "pending (item modified)"),
        items: [line("k2"), line("l2")],
        payment_history: [paid, moved("refund", 14.05, "gift")],
      },
    },
    users: { ann: { ...user("ann"), payment_methods: methods(15.15) } },
  });
  expect(dearer.changed.orders["#W1"].payment_history).toEqual([paid, moved("payment", 0.2, "visa")]);
  expect(even.changed.orders["#W1"].payment_history).toEqual([paid, moved("refund", 0, "gift")]);
  expect([dearer.changed.users, even.changed.users]).toEqual([{}, {}]);
});

test("cancelling after a change of payment gives the total back once", async () => {
  const change = action("modify_pending_order_payment", { order_id: "#W1", payment_method_id: "visa" });
  const [{ ok, changed }] = await replay([change, cancel()]);
  expect(ok).toEqual([true, true]);
  expect(changed.orders["#W1"]).toEqual({
    ...order("#W1", "cancelled"),
    cancel_reason: "no longer needed",
    payment_history: [
      paid,
      moved("payment", 75.6, "visa"),
      moved("refund", 75.6, "gift"),
      moved("refund", 75.6, "visa"),
    ],
  });
  expect(changed.users.ann.payment_methods).toEqual(methods(76.7));
});

test("returns, exchanges and addresses come out in the benchmark's shapes", async () => {
  const [returned, exchanged, moving] = await replay(
    [giveBack(["l1", "k1"], "gift"), exchange(["k1"], ["k2"])],
    [exchange(["l1", "k1"], ["l2", "k2"])],
    [
      action("modify_pending_order_address", { order_id: "#W1", ...elsewhere }),
      action("modify_user_address", { user_id: "ann", ...elsewhere }),
    ],
  );
  expect([returned.ok, returned.changed.users]).toEqual([[true, false], {}]);
  expect(returned.changed.orders["#W2"]).toEqual({
    ...order("#W2", "return requested"),
    return_items: ["k1", "l1"],
    return_payment_method_id: "gift",
  });
  expect(exchanged.changed.orders["#W2"]).toEqual({
    ...order("#W2", "exchange requested"),
    exchange_items: ["k1", "l1"],
    exchange_new_items: ["k2", "l2"],
    exchange_payment_method_id: "visa",
    exchange_price_difference: -14.05,
  });
  expect(moving.changed).toEqual({
    orders: { "#W1": { ...db.orders["#W1"], address: elsewhere } },
    users: { ann: { ...user("ann"), address: elsewhere } },
  });
});

test("what the benchmark's policy forbids changes nothing", async () => {
  const lines = [
    { user_id: null, actions: [cancel()] },
    { user_id: "ben", actions: [cancel()] },
    [{ ...cancel(), confirmed: false }],
    [cancel("#W3")],
    [cancel("W1")],
    [cancel("#W1", "too slow")],
    [modify([], [])],
    [modify(["k1"], ["k2", "l2"])],
    [modify(["k1", "l1"], ["k2"])],
    [exchange(["k1"], ["k1"])],
    [exchange(["k1"], ["k4"])],
    [giveBack(["k1"], "visa")],
    [action("modify_user_address", { user_id: "ben", ...elsewhere })],
    [action("get_user_details", { user_id: "ben" })],
    [action("get_product_details", { product_id: "k1" })],
    [action("process_refund", { order_id: "#W2", amount: 1 })],
  ];
  const refused = { ok: [false], changed: { orders: {}, users: {} } };
  expect(await replay(...lines)).toEqual(lines.map((_, id) => ({ id, ...refused })));
});

test("reads find what exists", async () => {
  const [{ ok }] = await replay([
    action("find_user_id_by_email", { email: "ANN@example.com" }),
    action("find_user_id_by_name_zip", { first_name: "Ann", last_name: "Lee", zip: "97301" }),
    action("get_user_details", { user_id: "ann" }),
    action("get_order_details", { order_id: "#W3" }),
    action("get_product_details", { product_id: "l" }),
    action("get_item_details", { item_id: "k4" }),
    action("list_all_product_types", {}),
    action("find_user_id_by_name_zip", { first_name: "Ann", last_name: "Lee", zip: "00000" }),
  ]);
  expect(ok).toEqual([...Array(7).fill(true), false]);
});

test("a bad file is named, with its line", async () => {
  const folder = scratchFolder();
  const files = { db: join(folder, "db.json"), replay: join(folder, "replay.jsonl") };
  await expect(run(files)).rejects.toThrow(/cannot read .*db\.json/);
  writeFileSync(files.db, JSON.stringify(db));
  writeFileSync(files.replay, '{"id":1,"user_id":null,"actions":[]}\n{"id":2,"user_id":null}');
  await expect(run(files)).rejects.toThrow("replay.jsonl, line 2: actions");
});
