import { defineAction } from "guichet";
import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { ordersAs } from "../../support/orders.ts";
import { ADMIN_TOKEN, testDesk } from "../../support/server.ts";
import { demoShop } from "../../support/shop.ts";

const refund = (order_id, amount, reason) => call("process_refund", { order_id, amount, reason });
const coffee = [{ sku: "CAFE-1KG", quantity: 1 }];

test("French staff can read a German customer's request, with their words and their earlier claims", async () => {
  const server = await testDesk();
  const { act } = ordersAs(server.admin);
  await act("report_problem", "0100", { problem: "damaged", remedy: "replace", items: coffee });
  await act("goodwill_refund", "0103", { amount: 2, reason: "Late" });
  const chat = await server.talk("C001", { locale: "de" });
  const words = "Der Kaffee ist schlecht, ich möchte mein Geld zurück";
  await chat.confirm(await chat.send(words, refund("0102", 216, "Bad coffee")));
  await chat.send("Und noch etwas", call("transfer_to_human", { reason: "More" }));

  const [approval] = (await server.admin("GET", "/approvals?locale=fr")).json.items;
  expect(approval).toMatchObject({
    summary: expect.stringContaining("Bestellung"),
    note: "Bad coffee",
    reason: "order_limit",
  });
  expect(approval.review).toMatchObject({
    summary: expect.stringMatching(/216,00.*commande 0102.*carte Visa 4242/s),
    asked_by: { kind: "customer" },
    is_customer_told: true,
    evidence: { conversation_id: chat.id, messages: [words] },
    earlier: {
      count: 2,
      items: [
        { kind: "refund", ground: "goodwill", order_id: "0103", amount: "2.00" },
        { kind: "replacement", ground: "damaged", order_id: "0100", amount: "18.00" },
      ],
    },
  });
});

test("an approved request still names the method that its money went to", async () => {
  const server = await testDesk({ config: { refunds: { goodwill: { up_to: 0 } } } });
  const { act } = ordersAs(server.admin);
  await act("change_order_payment", "0105", { payment_method: "gift" });
  const [collection] = (await server.admin("GET", "/tasks")).json.items;
  await server.admin("POST", `/tasks/${collection.id}/complete`, { choice: "paid" });
  const { id } = await act("goodwill_refund", "0105", { amount: 24, reason: "Late" });
  const summary = async () => (await server.admin("GET", `/approvals/${id}`)).json.review.summary;
  const waiting = await summary();
  expect((await server.admin("POST", `/approvals/${id}/approve`)).json.status).toBe("approved");
  expect([waiting, await summary()]).toEqual([expect.stringContaining("gift"), waiting]);
});

test("an added action keeps its own recap, even under the name of one that is switched off", async () => {
  const recap = "A voucher of 50 euros.";
  const voucher = defineAction({
    name: "goodwill_refund",
    description: "Give a voucher.",
    input: z.object({}),
    prepare: () => ({ terms: { orderId: "0100", amount: 50 }, recap, approval: "Vouchers are checked" }),
    commit: () => ({ receipt: "Sent." }),
  });
  const server = await testDesk({ modules: [{ name: "vouchers", tools: [voucher] }] });
  const chat = await server.talk("C001");
  await chat.confirm(await chat.send("A gesture?", call("goodwill_refund", {})));
  expect((await server.admin("GET", "/approvals?locale=en")).json.items).toMatchObject([
    { review: { summary: recap } },
  ]);
});

test("a rejection may say why, and still needs no body", async () => {
  const server = await testDesk({ config: { refunds: { approve_above: { per_order: 0 } } } });
  const chat = await server.talk("C001");
  async function asked() {
    const turn = await chat.send("Refund", refund("0100", 9));
    await chat.confirm(turn);
    return `/approvals/${turn.proposal.id}`;
  }

  const path = await asked();
  for (const body of [{ reason: 7 }, { reason: "x".repeat(1001) }, "{"])
    expect((await server.admin("POST", `${path}/reject`, body)).status).toBe(400);
  await server.admin("POST", `${path}/reject`, { reason: " It was <b>opened</b>.\u0000 " });
  await server.admin("POST", `${path}/reject`, { reason: "A second thought" });
  expect((await chat.transcript()).messages.at(-1).text).toMatch(/ It was <b>opened<\/b>\.$/);
  expect((await server.admin("GET", path)).json).toMatchObject({
    status: "rejected",
    rejection_reason: "It was <b>opened</b>.",
  });

  for (const type of [undefined, "application/json", "application/x-www-form-urlencoded"]) {
    const headers = type && { "content-type": type };
    const { json } = await server.http("POST", `/v1/admin${await asked()}/reject`, { token: ADMIN_TOKEN, headers });
    expect(json.status, type).toBe("rejected");
  }
  expect((await server.books()).order("0100").refunded).toBe("0.00");
});

test("before an erasure, a customer's open tasks and approvals are listed with what then becomes of them", async () => {
  const file = demoShop();
  file.orders[0].address = file.customers[0].address;
  const server = await testDesk({ file });
  const { act } = ordersAs(server.admin);
  const chat = await server.talk("C001");
  const address = { line1: "1 rue de Rivoli", postal_code: "75001", city: "Paris", country: "France" };
  await chat.confirm(await chat.send("I moved", call("change_customer_address", address)));
  await act("process_refund", "0103", { amount: 2 });
  await act("report_problem", "0100", { problem: "damaged", remedy: "replace", items: coffee });
  const { id } = await act(
    "process_refund",
    "0102",
    { amount: 216 },
    { conversation_id: chat.id, tell_customer: true },
  );
  await ordersAs(server.admin, "C002").act("goodwill_refund", "0104", { amount: 1, reason: "Bob's" });

  const work = (await server.admin("GET", "/customers/C001/open-work")).json;
  expect(work.approvals).toEqual([{ id, tool: "process_refund", total: "216.00" }]);
  expect(work.tasks.map(({ kind, fate }) => [kind, fate])).toEqual([
    ["update_customer", "deleted"],
    ["pay_refund", "kept"],
    ["ship_replacement", "kept_without_address"],
  ]);

  await server.admin("DELETE", "/customers/C001");
  const tasks = (await server.admin("GET", "/tasks")).json.items;
  expect(tasks.map(({ order_id }) => order_id)).toEqual(["0103", "0100", "0104"]);
  expect([work.tasks[2].summary, tasks[1].summary].map((text) => text.includes("Tilleuls"))).toEqual([true, false]);
  expect((await server.admin("GET", "/approvals")).json.items).toEqual([]);
  expect((await server.admin("GET", "/conversations")).json.items).toMatchObject([{ customer: { id: "C002" } }]);
});
