import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { demoShop, load, testShop } from "../support/shop.ts";

const order = (...lines) => call("create_order", { items: lines.map(([sku, quantity]) => ({ sku, quantity })) });

test("3 cafés, a recap with the total, oui, an order number", async () => {
  const t = await testShop();
  const chat = await t.talk("C001");
  const recap = await chat.ask("3 cafés", call("search_products", { query: "cafés" }), order(["CAFE-1KG", 3]));
  expect([recap.proposal.total, (await t.books()).chatOrders]).toEqual(["54.00", []]);
  expect(recap.reply).toMatch(/54,00\s€/);

  const done = await chat.send("oui");
  const books = await t.books();
  expect(books.chatOrders).toMatchObject([{ customer_id: "C001", status: "pending", total: "54.00", paid: "0.00" }]);
  expect([books.product("CAFE-1KG").stock, done.reply.includes(books.chatOrders[0].id)]).toEqual([497, true]);

  await chat.ask("And where is it?", call("lookup_order", { order_id: books.chatOrders[0].id }), say("It is pending."));
  expect(JSON.stringify(t.model.requests.at(-1).prompt.at(-1))).toContain("pending");
  t.model.assertDone();
});

test("code answers in the language of the latest message that clearly shows one", async () => {
  const chat = await (await testShop()).talk("C001");
  expect((await chat.ask("I would like 3 cafés", order(["CAFE-1KG", 3]))).reply).toContain("€54.00");
  expect((await chat.ask("Je voudrais plutôt 2", order(["CAFE-1KG", 2]))).reply).toMatch(/36,00\s€/);
  expect((await chat.send("ok")).reply).toMatch(/36,00\s€/);
});

test("a name that fits one product orders it, within that product's limit", async () => {
  const t = await testShop();
  const chat = await t.talk("C001");
  const split = await chat.ask(
    "30",
    call("create_order", {
      items: [
        { sku: "CHOCO-NOIR", quantity: 15 },
        { product: "chocolats noirs", quantity: 15 },
      ],
    }),
    say("Too many."),
  );
  expect(split.proposal).toBeNull();
  await chat.ask("3 tablettes", call("create_order", { items: [{ product: "chocolats noirs", quantity: 3 }] }));
  await chat.send("oui");
  expect((await t.books()).chatOrders).toMatchObject([{ lines: [{ sku: "CHOCO-NOIR", quantity: 3 }] }]);
});

test.each([{ product: "chocolat" }, { product: "chocolat blanc" }, { sku: "chocolat noir" }])(
  "%j orders nothing, and gets the nearest SKUs",
  async (item) => {
    const t = await testShop();
    const chat = await t.talk("C001");
    const { proposal } = await chat.ask(
      "3 tablettes",
      call("create_order", { items: [{ ...item, quantity: 3 }] }),
      say("Which one?"),
    );
    expect(proposal).toBeNull();
    expect(JSON.stringify(t.model.requests.at(-1).prompt.at(-1))).toMatch(/unknown_product.*CHOCO-NOIR/);
  },
);

test("limits, stock and prices are the shop's", async () => {
  const t = await testShop();
  const refused = [
    order(["CAFE-1KG", 21]),
    order(["CAFE-1KG", 15], ["CAFE-1KG", 10]),
    order(["CAFE-1KG", 20], ["MOULIN", 4]),
    order(["MOULIN", 7]),
    order(["TRUFFES", 1]),
    order(["NOPE", 1]),
    order(["CAFE-1KG", 0]),
    order(["CAFE-1KG", 1.5]),
    order(),
    call("create_order", { items: [{ sku: "CAFE-1KG", quantity: 1, price: 1 }] }),
  ];
  for (const step of refused)
    expect((await (await t.talk("C001")).ask("Order", step, say("No."))).proposal, JSON.stringify(step)).toBeNull();
  for (const user of [null, "C999"])
    expect((await (await t.talk(user)).ask("Order", order(["CAFE-1KG", 1]), say("No."))).proposal).toBeNull();
  expect((await (await t.talk("C001")).ask("Order", order(["CAFE-1KG", 20]))).proposal.total).toBe("360.00");
});

test("the last ones in stock are sold once, across servers", async () => {
  const t = await testShop();
  const [alice, bob] = [await t.talk("C001"), await t.talk("C002")];
  await alice.ask("Grinders", order(["MOULIN", 4], ["CAFE-1KG", 1]));
  await bob.ask("Grinders", order(["CAFE-1KG", 1], ["MOULIN", 4]));
  const elsewhere = (await t.replica()).conversation(bob.id);
  await Promise.all([alice.send("yes"), elsewhere.send("yes")]);
  const books = await t.books();
  expect([books.chatOrders.length, books.product("MOULIN").stock, t.errors]).toEqual([1, 2, []]);
});

test("a price that changes before the yes is asked about again", async () => {
  const t = await testShop();
  const chat = await t.talk("C001");
  await chat.ask("3 cafés", order(["CAFE-1KG", 3]));
  const dearer = demoShop();
  dearer.products[0].price = "19.00";
  await load(t.store, dearer);
  expect([(await chat.send("oui")).proposal.total, (await t.books()).chatOrders]).toEqual(["57.00", []]);
});

test("order numbers stay unique in a shop that was moved by export", async () => {
  const first = await testShop();
  const buy = async (t) => {
    const chat = await t.talk("C001");
    await chat.ask("One", order(["CAFE-1KG", 1]));
    await chat.send("yes");
    return t.books();
  };
  const { order: _order, product: _product, chatOrders: _chatOrders, ...file } = await buy(first);
  const moved = await buy(await testShop({ file }));
  expect([new Set(moved.chatOrders.map(({ id }) => id)).size, moved.product("CAFE-1KG").stock]).toEqual([2, 498]);
});

test("a hand-off opens one ticket, with the model's reason, for a guest too", async () => {
  const t = await testShop();
  const chat = await t.talk(null);
  await chat.ask("Mon colis est arrivé cassé", call("transfer_to_human", { reason: "colis\0 cassé" }));
  await chat.send("Il y a quelqu'un ?");
  expect((await t.books()).tickets).toMatchObject([
    { conversation_id: chat.id, customer_id: null, reason: "colis cassé", status: "open" },
  ]);
});
