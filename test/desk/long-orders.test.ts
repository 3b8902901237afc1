import { expect, test } from "vitest";
import { call, say } from "../../src/testing/index.ts";
import { after, guided } from "../support/guide.ts";
import { LINES, LONG_RULES, longOrders } from "../support/long-orders.ts";
import { linkIn, mailDesk, press } from "../support/mail.ts";
import { ordersAs } from "../support/orders.ts";
import { testDesk } from "../support/server.ts";

const shop = () => ({ file: longOrders(), config: LONG_RULES });
const items = LINES.map(({ sku }) => ({ sku, quantity: 1 }));
const swaps = items.map((item) => ({ ...item, new_sku: item.sku.replace("S", "L") }));

async function entriesOf(server, kind) {
  return (await server.books()).ledger.filter((entry) => entry.kind === kind);
}

test.each([
  ["return_items", { order_id: "0100", items }, "return", "300.00"],
  ["exchange_items", { order_id: "0100", items: swaps }, "exchange", "150.00"],
  ["report_problem", { order_id: "0100", items, problem: "damaged", remedy: "refund" }, "claim", "300.00"],
  ["withdraw_order", { order_id: "0102", items }, "item_change", "300.00"],
  ["change_order_items", { order_id: "0102", items: swaps }, "item_change", "150.00"],
  ["add_or_remove_items", { order_id: "0102", remove: items }, "item_change", "300.00"],
])("a model's %s takes 300 items, and its recap names each", async (tool, args, kind, total) => {
  const server = await mailDesk(shop());
  const chat = await server.talk("C001");
  const turn = await chat.send("One of each, please", call(tool, args));
  expect(turn.proposal.total).toBe(total);
  expect(turn.proposal.summary.match(/^• /gm)).toHaveLength(300);
  await chat.confirm(turn);
  expect((await entriesOf(server, kind)).map(({ goods }) => goods.length)).toEqual([300]);
  expect((await chat.send("Thanks", say("You are welcome."))).reply).toBe("You are welcome.");
});

test("guided mode has every remedy for an order of 300 lines", async () => {
  const { desk, errors } = await guided(shop());
  const totals = {
    "I want to return order 0100|@whole order": "600.00",
    "I want to return 1 teapot from order 0100": "1.00",
    "I want to exchange the teapot from order 0100|@2|@L": "1.00",
    "Order 0100 arrived damaged|@whole order|@a refund": "600.00",
    "I withdraw from order 0100": "600.00",
    "Cancel order 0102": "600.00",
    "Refund order 0100": "600.00",
    "Remove 1 teapot from order 0102": "1.00",
  };
  for (const [script, total] of Object.entries(totals))
    expect((await after({ desk }, script)).proposal?.total, script).toBe(total);
  expect(errors).toEqual([]);
});

test("staff take 300 lines back, accept all but one, and the rest is refunded", async () => {
  const { admin, books } = await testDesk(shop());
  const orders = ordersAs(admin);
  expect((await orders.act("return_items", "0100", { items })).status).toBe("booked");
  expect((await orders.card("0100")).items.filter(({ free }) => free === 1)).toHaveLength(300);
  const [task] = (await admin("GET", "/tasks")).json.items;
  await admin("POST", `/tasks/${task.id}/complete`, { choice: "restocked", items: items.slice(1) });
  const { order, product } = await books();
  expect([order("0100").refunded, product("S-0").stock, product("S-299").stock]).toEqual(["299.00", 5, 6]);
});

test("a model reads all 300 lines in the steps of one turn, even after they were all returned", async () => {
  const { admin, talk, model } = await testDesk(shop());
  await ordersAs(admin).act("return_items", "0100", { items });
  const chat = await talk("C001");
  const seen = new Set();
  let pages = 0;
  for (let from_line = 1; from_line; pages++) {
    await chat.send("Go on", call("lookup_order", { order_id: "0100", from_line }), say("I have read it."));
    const shown = JSON.stringify(model.requests.at(-1).prompt.at(-1));
    for (const sku of shown.match(/S-\d+/g) ?? []) seen.add(sku);
    from_line = Number(/from_line (\d+)/.exec(shown)?.[1]);
    expect(pages).toBeLessThan(7);
  }
  expect(seen.size).toBe(300);
});

test("the withdrawal page takes 299 of 300 lines", async () => {
  const server = await testDesk(shop());
  const chat = await server.talk("C001");
  const asked = { order_id: "0100", items: items.slice(1) };
  const { proposal } = (await chat.post("/withdrawal/recap", asked)).json;
  await chat.post("/withdrawal/confirm", { ...asked, proposal });
  expect((await entriesOf(server, "return")).map(({ goods }) => goods.length)).toEqual([299]);
});

test("a mail gets the whole recap of 300 lines, and its link confirms it", async () => {
  const server = await mailDesk(shop());
  const [recap] = await server.write(
    { text: "I return one of each" },
    call("return_items", { order_id: "0100", items }),
  );
  expect(recap.text).toContain("Teapot");
  await press(linkIn(recap, "confirm"));
  expect((await entriesOf(server, "return")).map(({ goods }) => goods.length)).toEqual([300]);
});
