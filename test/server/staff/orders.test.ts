import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { ordersAs } from "../../support/orders.ts";
import { testDesk } from "../../support/server.ts";
import { DAY, demoShop, MINUTE } from "../../support/shop.ts";
import { staffMember } from "../../support/staff.ts";
import { stripeDesk } from "../../support/stripe-desk.ts";

const one = (sku, more = {}) => [{ sku, quantity: 1, ...more }];
const PARIS = { line1: "1 rue de Rivoli", postal_code: "75001", city: "Paris", country: "France" };

/** The demo shop, with copies of some of its orders under other ids. */
function shopWith(copies) {
  const file = demoShop();
  for (const [id, from] of Object.entries(copies))
    file.orders.push({ ...file.orders.find((it) => it.id === from), id });
  return file;
}

test("staff make every action, though the assistant is offered none, and no model is called", async () => {
  const file = shopWith({ A: "0105", B: "0105", C: "0105", D: "0105", E: "0106", F: "0106", G: "0106", H: "0106" });
  for (const order of file.orders)
    if (order.status === "delivered") order.delivered_at = new Date(Date.now() - 90 * DAY).toISOString();
  const off = ["process_refund", "cancel_order", "change_order_address", "change_order_items", "return_items"];
  const config = {
    actions: Object.fromEntries(off.map((name) => [name, false])),
    refunds: { without_return: false },
    changes: { cancel_reasons: ["ordered by mistake"] },
    problems: { damaged: { remedies: ["refund"], photo: true } },
    withdrawal: { days: 120 },
  };
  const server = await testDesk({ file, config });
  const { act } = ordersAs(server.admin);
  const [small, large] = ["TASSE-BLEU-S", "TASSE-BLEU-L"];
  const actions = [
    ["process_refund", "0100", { amount: "19,50" }],
    ["goodwill_refund", "0103", { amount: 3, reason: "Forgot a code" }],
    ["cancel_order", "0105", {}],
    ["change_order_address", "A", PARIS],
    ["change_order_items", "B", { items: one(small, { new_sku: "TASSE-OCRE-S" }) }],
    ["add_or_remove_items", "C", { remove: one(small), add: one("CHOCO-NOIR") }],
    ["change_order_payment", "D", { payment_method: "gift" }],
    ["return_items", "0106", { items: one(large) }],
    ["exchange_items", "E", { items: one(large, { new_sku: small }) }],
    ["report_problem", "F", { problem: "damaged", remedy: "replace", items: one(large) }],
    ["report_problem", "G", { problem: "missing", remedy: "refund", items: one(large) }],
    ["withdraw_order", "H", {}],
  ];
  for (const [action, order, input] of actions) expect((await act(action, order, input)).status, action).toBe("booked");

  const { order, product, ledger } = await server.books();
  const refunded = ["0100", "0103", "0105", "C", "G"].map((id) => order(id).refunded);
  expect(refunded).toEqual(["19.50", "3.00", "24.00", "7.50", "15.00"]);
  expect([order("0105").status, order("A").address.city, order("D").payment_method]).toEqual([
    "cancelled",
    "Paris",
    "gift",
  ]);
  expect([order("B"), order("C")].map(({ lines }) => lines.map(({ sku }) => sku))).toEqual([
    [small, "TASSE-OCRE-S"],
    [small, "CHOCO-NOIR"],
  ]);
  expect(product(large).stock).toBe(7);
  const sentBack = ledger.filter(({ kind }) => kind === "return" || kind === "exchange");
  expect(Object.fromEntries(sentBack.map((it) => [it.order_id, it.due]))).toEqual({
    "0106": "-15.00",
    E: "-3.00",
    H: "-30.00",
  });
  const runs = (await server.admin("GET", "/conversations?customer_id=C001")).json.items;
  expect(runs.map(({ status, staff }) => [status, staff])).toEqual(actions.map(() => ["run", "API"]));
  const listed = runs.map(({ action }) => [action.tool, action.order_id, action.status]);
  expect(listed.sort()).toEqual(actions.map(([action, order]) => [action, order, "booked"]).sort());
  expect([server.model.requests, server.errors]).toEqual([[], []]);
});

test("a confirmation acts once, and only on the terms and the order that were read", async () => {
  const server = await testDesk();
  const { preview } = ordersAs(server.admin);
  const refunded = async (id) => (await server.books()).order(id).refunded;

  const offer = await preview("process_refund", "0100", { amount: 10 });
  expect((await server.admin("GET", "/conversations")).json.items).toEqual([]);
  const [first, again] = await Promise.all([offer.confirm(), offer.confirm()]);
  expect([first.json.status, again.json]).toEqual(["booked", first.json]);
  expect((await offer.confirm({ input: { amount: 11 } })).status).toBe(409);
  expect(await refunded("0100")).toBe("10.00");

  // Two colleagues, on two servers, read the same terms and confirm at once.
  const elsewhere = ordersAs((await server.replica()).admin);
  const twins = [
    await preview("process_refund", "0100", { amount: 5 }),
    await elsewhere.preview("process_refund", "0100", { amount: 5 }),
  ];
  const results = await Promise.all(twins.map((it) => it.confirm()));
  expect(results.map(({ json }) => json.status).sort()).toEqual(["booked", "changed"]);
  const swapped = await (await preview("process_refund", "0100", { amount: 1 })).confirm({ input: { amount: 80 } });
  expect([swapped.json.status, await refunded("0100")]).toEqual(["changed", "15.00"]);

  const giveBack = await preview("return_items", "0106", { items: one("TASSE-BLEU-L") });
  await server.desk.settings.save({ "returns.fee": 4 }, { author: "Ada", after: 0 });
  const changed = (await giveBack.confirm()).json;
  expect([giveBack.total, changed]).toMatchObject(["15.00", { status: "changed", preview: { total: "11.00" } }]);
  expect((await server.books()).ledger.filter(({ kind }) => kind === "return")).toEqual([]);
  expect((await giveBack.confirm({ terms: changed.preview.terms, key: "new" })).json.status).toBe("booked");
});

test("what cannot be done is refused with its cause, and leaves the books as they were", async () => {
  const server = await testDesk();
  const { preview } = ordersAs(server.admin);
  const tooMuch = await preview("process_refund", "0100", { amount: 500 }, "fr");
  expect(tooMuch).toMatchObject({ reason: "exceeds_refundable", message: expect.stringContaining("99,00") });
  expect((await preview("cancel_order", "0104")).reason).toBe("order_not_found");
  const late = await (await preview("cancel_order", "0100")).confirm({ terms: "made up" });
  expect(late.json).toMatchObject({ status: "refused", preview: { reason: "too_late_to_change" } });

  const offer = await preview("cancel_order", "0105");
  const bobs = await server.talk("C002");
  const faults = [
    [{ input: { amount: 3 } }, 400],
    [{ tell_customer: true }, 400],
    [{ conversation_id: bobs.id, tell_customer: true }, 400],
    [{ conversation_id: late.json.trace }, 400],
    [{ action: "withdraw_order" }, 409],
  ];
  for (const [fault, status] of faults) expect((await offer.confirm(fault)).status, JSON.stringify(fault)).toBe(status);
  expect([(await server.books()).ledger ?? [], server.errors]).toEqual([[], []]);
});

test("an agent's limit counts all that the order has had, and only an admin approves past it", async () => {
  const server = await testDesk({ config: { refunds: { approve_above: { per_customer_30_days: 70 } } } });
  const [sam, kim] = [await staffMember(server, "Sam"), await staffMember(server, "Kim")];
  const { act, preview } = ordersAs(sam);
  const approve = async (ask, { id }) => (await ask("POST", `/approvals/${id}/approve`)).status;
  const refunded = async (id) => (await server.books()).order(id).refunded;

  expect((await act("process_refund", "0100", { amount: 32 })).status).toBe("booked");
  const replace = { problem: "damaged", remedy: "replace", items: one("CAFE-1KG") };
  expect((await act("report_problem", "0100", replace)).status).toBe("booked");
  expect((await preview("goodwill_refund", "0100", { amount: 0.01, reason: "More" })).approval).toBe("role_limit");
  expect((await ordersAs(server.admin).preview("process_refund", "0100", { amount: 1 })).approval).toBeUndefined();
  const pastRole = await act("process_refund", "0100", { amount: 1 });
  expect([await approve(sam, pastRole), await approve(kim, pastRole), await refunded("0100")]).toEqual([
    403,
    403,
    "32.00",
  ]);
  expect([await approve(server.admin, pastRole), await refunded("0100")]).toEqual([200, "33.00"]);

  // This one is within the role's limit, and past the shop's for one customer. A new name does not make it another's.
  const pastShop = await act("process_refund", "0102", { amount: 40 });
  await server.store.database.sql
    .updateTable("staff_accounts")
    .set({ name: "Samuel" })
    .where("name", "=", "Sam")
    .execute();
  const reviewFor = async (ask) => (await ask("GET", `/approvals/${pastShop.id}`)).json.review;
  expect(await reviewFor(sam)).toMatchObject({
    asked_by: { kind: "staff", name: "Sam" },
    cannot_approve: "own_request",
  });
  expect([await approve(sam, pastShop), await refunded("0102")]).toEqual([403, "0.00"]);
  expect([await approve(kim, pastShop), await refunded("0102")]).toEqual([200, "40.00"]);

  await server.desk.settings.save({ "staff_limits.agent.up_to": 0 }, { author: "Ada", after: 0 });
  expect((await act("cancel_order", "0105")).status).toBe("awaiting_approval");
  expect((await preview("change_order_address", "0105", PARIS)).approval).toBeUndefined();
});

test("the customer is told once and in their language, of a receipt, its task and a later decision", async () => {
  const server = await testDesk();
  const { act, preview } = ordersAs(server.admin);
  const chat = await server.talk("C001", { locale: "de" });
  await chat.send("Guten Tag, ich habe eine Frage zu meiner Bestellung", say("Gern."));
  const beside = { conversation_id: chat.id, tell_customer: true };
  let read = (await chat.transcript()).messages.length;
  async function news() {
    await server.desk.outbox.drain();
    const fresh = (await chat.transcript()).messages.slice(read);
    read += fresh.length;
    return fresh.map(({ text }) => text);
  }

  await act("process_refund", "0100", { amount: 5 }, { ...beside, tell_customer: false });
  const cancel = await preview("cancel_order", "0105");
  await Promise.all([cancel.confirm(beside), cancel.confirm(beside)]);
  expect(await news()).toEqual([expect.stringMatching(/Stornierung.*0105.*24,00/s)]);
  const tasks = (await server.admin("GET", "/tasks")).json.items;
  for (const { id, kind, order_id } of tasks)
    if (kind === "stop_order" || order_id === "0100") await server.admin("POST", `/tasks/${id}/complete`, {});
  expect(await news()).toEqual([expect.stringMatching(/0105.*storniert/)]);

  const denied = await act("process_refund", "0102", { amount: 150 }, beside);
  await server.admin("POST", `/approvals/${denied.id}/reject`, { reason: "Zu viel." });
  expect(await news()).toEqual([expect.any(String), expect.stringMatching(/150,00.*Zu viel\.$/s)]);
  const granted = await act("process_refund", "0102", { amount: 120 }, beside);
  await server.admin("POST", `/approvals/${granted.id}/approve`);
  expect(await news()).toEqual([expect.any(String), expect.stringMatching(/120,00.*0102/)]);

  await chat.send("Danke", say("Gern."));
  expect(JSON.stringify(server.model.requests.at(-1))).toContain("120,00");
  expect(server.errors).toEqual([]);
});

test("a card shows what is held and under way, and offers only what can apply", async () => {
  const server = await testDesk({ config: { withdrawal: {} } });
  const { act, card } = ordersAs(server.admin);
  expect((await card("0105")).actions).toEqual([
    ...["change_order_address", "change_order_items", "add_or_remove_items", "change_order_payment"],
    ...["cancel_order", "goodwill_refund", "withdraw_order"],
  ]);
  expect((await card("0100")).actions).toEqual([
    "process_refund",
    "return_items",
    "report_problem",
    "goodwill_refund",
    "withdraw_order",
  ]);
  expect((await ordersAs(server.admin, "C002").card("0101")).actions).toEqual([]);

  await act("cancel_order", "0105");
  expect(await card("0105")).toMatchObject({
    unconfirmed: "cancellation",
    actions: [],
    refunds: [{ state: "approved" }],
  });
  await act("return_items", "0102", { items: one("CAFE-1KG") });
  const { id } = await act("return_items", "0102", { items: [{ sku: "CAFE-1KG", quantity: 9 }] });
  expect(await card("0102")).toMatchObject({
    payment_method: "card Visa 4242",
    refundable: "36.00",
    items: [{ quantity: 12, free: 2, free_and_shipped: 2, has_variants: false }],
    refunds: [
      { state: "awaiting_return", amount: "18.00" },
      { state: "requested", amount: "162.00" },
    ],
    returns: [{ state: "awaiting_items" }],
    tasks: [{ kind: "receive_return" }],
    approvals: [{ id, tool: "return_items", held: "162.00" }],
  });

  const skus = async (query) =>
    (await server.admin("GET", `/order-actions/products?${query}`)).json.items.map(({ sku }) => sku);
  expect(await skus("variants_of=TASSE-BLEU-L")).toEqual(["TASSE-BLEU-S", "TASSE-OCRE-L", "TASSE-OCRE-S"]);
  expect([(await skus("search=moulin"))[0], await skus("search=")]).toEqual(["MOULIN", []]);
});

test("every order is reached by paging, newest first, and by part of its number", async () => {
  const file = demoShop();
  const ids = Array.from({ length: 25 }, (_, index) => `#9${100 + index}`);
  const placed = (index) => new Date(Date.now() - (index + 1) * DAY).toISOString();
  file.orders.push(...ids.map((id, index) => ({ ...file.orders[0], id, placed_at: placed(index) })));
  const server = await testDesk({ file });
  const chat = await server.talk("C001");
  await chat.confirm(await chat.send("One", call("create_order", { items: one("MOULIN") })));
  const page = (query) => server.admin("GET", `/customers/C001/orders?${new URLSearchParams(query)}`);

  const listed = [];
  for (let query = { limit: 12 }; query.after !== null; ) {
    const { items, next } = (await page(query)).json;
    listed.push(...items.map(({ id }) => id));
    query = { ...query, after: next };
  }
  expect(listed).toEqual([(await server.books()).chatOrders[0].id, ...ids, "0106", "0105", "0103", "0102", "0100"]);
  expect((await page({ search: "n° 9124" })).json.items).toMatchObject([{ id: "#9124" }]);
  expect([(await page({ search: "0104" })).json.items, (await page({ after: "0104" })).status]).toEqual([[], 400]);
});

test("a refund that staff tell the customer of is paid by Stripe once, and the model calls it paid only then", async () => {
  const { admin, talk, stripe, later, noticesIn } = await stripeDesk();
  const chat = await talk("C001");
  const claim = say("Your refund of €5.00 has been processed.");
  const authors = async (...steps) => (await chat.send("Is it done?", ...steps)).messages.map(({ by }) => by);
  stripe.fault = () => "unreachable";
  await ordersAs(admin).act("process_refund", "0100", { amount: 5 }, { conversation_id: chat.id, tell_customer: true });
  expect(await authors(claim, claim)).not.toContain("model");
  stripe.fault = () => undefined;
  await later(MINUTE);
  expect([stripe.paidOut(), (await noticesIn(chat)).length]).toEqual([[["pi_0100", 500]], 2]);
  expect(await authors(claim)).toContain("model");
});

test("a replacement that waits for approval counts towards an agent's limit", async () => {
  const server = await testDesk({ config: { problems: { max_claims: 1 } } });
  const { act, preview } = ordersAs(await staffMember(server, "Sam"));
  await act("goodwill_refund", "0103", { amount: 1, reason: "Late" });
  const replace = { problem: "damaged", remedy: "replace", items: one("CAFE-1KG") };
  expect((await act("report_problem", "0100", replace)).status).toBe("awaiting_approval");
  const approvalOf = async (amount) => (await preview("process_refund", "0100", { amount })).approval;
  expect([await approvalOf(32), await approvalOf(32.01)]).toEqual([undefined, "role_limit"]);
});

test("a confirmation that comes after the customer's erasure stores nothing about them", async () => {
  const server = await testDesk();
  const offer = await ordersAs(server.admin).preview("change_order_address", "0105", PARIS);
  await server.admin("DELETE", "/customers/C001");
  expect((await offer.confirm()).status).toBe(400);
  expect((await server.admin("GET", "/conversations")).json.items).toEqual([]);
});
