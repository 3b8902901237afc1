import { say } from "guichet/testing";
import { expect, test } from "vitest";
import { pauseModel, resumeModel } from "../../src/desk/model-switch.ts";
import { after, buttonsOf, guided, press } from "../support/guide.ts";
import { testDesk } from "../support/server.ts";
import { demoShop } from "../support/shop.ts";

test("plain requests become proposals", async () => {
  const desk = await guided();
  const totals = {
    "3 cafés 1 kg": "54.00",
    "two dark chocolates": "9.00",
    "café 1kg x3": "54.00",
    "dix-huit cafés": "324.00",
    "fourteen dark chocolates": "63.00",
    "Refund 0.001 on order 0100": undefined,
    "Bonjour, je voudrais 2 cafés et un moulin svp": "81.00",
    "I'd like a grinder please": "45.00",
    "2 chocolats|noir": "9.00",
    "2 chocolates and a coffee|the milk one": "26.40",
    "3 cafés|plutôt 5": "90.00",
    "How much is the coffee?|4": "72.00",
    "2 coffee machines|yes": "36.00",
    "Refund 10 € on order 0100": "10.00",
    "Remboursez 12,50 € sur la commande #0100": "12.50",
    "Je voudrais un remboursement|0100": "99.00",
    "Refund order 0100|only 15 euros": "15.00",
    "un café s'il vous plaît": "18.00",
    "Commandez-moi 2 Chocolat noir 200 g": "9.00",
    "3 cafés|et un moulin": "99.00",
    "3 cafés|ajoutez 2 chocolats|noir": "63.00",
    "2 tasses bleues|35 cl|2 de plus": "60.00",
  };
  for (const [messages, total] of Object.entries(totals))
    expect((await after(desk, messages)).proposal?.total, messages).toBe(total);
  expect(desk.errors).toEqual([]);
});

test("questions, doubts and small talk propose nothing and open no ticket", async () => {
  const desk = await guided();
  const messages = `Hello there!; merci beaucoup; asdf qwer; Are you a human?; Je ne veux pas parler à un conseiller;
    Pouvez-vous me conseiller un café ?; What if my parcel is damaged?; Nothing is broken; How much for 3 coffees?;
    2 chocolats; 3 cafés 5 kg; -3 cafés; 1.5 cafés; 3 truffes; 99 cafés; refund -5 on 0100; Refund order 0101; oui;
    I have a grinder; I ordered 2 coffees last week; Don't cancel order 0105; Cancel my subscription; Cancel order 0103;
    Cancel order 0104; Return order 0105; I was charged twice`;
  for (const text of messages.split(/;\s+/)) {
    const turn = await after(desk, text);
    expect([turn.state, ...new Set(turn.messages.map(({ by }) => by))], text).toEqual(["open", "guide"]);
  }
  expect((await desk.books()).tickets).toEqual([]);
});

test("an order is cancelled, and items are returned", async () => {
  const desk = await guided();
  const proposals = {
    "Cancel my order and refund me": ["cancel_order", "24.00"],
    "Annulez la commande 0105 svp": ["cancel_order", "24.00"],
    "I want to return something|0100|the grinder": ["return_items", "45.00"],
    "Return order 0100|2 coffees": ["return_items", "36.00"],
    "Return order 0100|the whole order": ["return_items", "99.00"],
    "Je veux retourner la commande 0102|5": ["return_items", "90.00"],
  };
  for (const [messages, [tool, total]] of Object.entries(proposals))
    expect((await after(desk, messages)).proposal, messages).toMatchObject({ tool, total });

  await after(desk, "3 cafés|cancel");
  expect((await desk.books()).order("0105").status).toBe("pending");
  await after(desk, "cancel my order|yes");
  expect((await desk.books()).order("0105")).toMatchObject({ status: "cancelled", refunded: "24.00" });
});

test("a return offers only the items that can go back", async () => {
  const file = demoShop();
  const order = file.orders.find(({ id }) => id === "0100");
  order.lines.find(({ unit_price }) => Number(unit_price) === 45).unreturnable = "not_shipped";
  const { proposal } = await after(await guided({ file }), "Return order 0100|3");
  expect(proposal).toMatchObject({ tool: "return_items", total: "54.00" });
});

test("asking for a person, or telling of damage, opens a ticket", async () => {
  const desk = await guided();
  const requests = ["I want to speak to someone", "un conseiller svp", "Mon colis est arrivé cassé", "3 truffes|oui"];
  for (const text of requests) expect((await after(desk, text)).state, text).toBe("with_human");
  const { tickets } = await desk.books();
  expect(tickets).toHaveLength(requests.length);
  expect(tickets.map(({ reason }) => reason).join()).toContain("arrivé cassé");
});

test("it gives prices and tracking, and nothing of another customer's order", async () => {
  const desk = await guided();
  expect((await after(desk, "Prix du café et du chocolat noir ?")).reply).toMatch(/4,50[^$]*18,00/);
  expect((await after(desk, "Where is my order?|0103")).reply).toContain("6A20481937550");
  expect((await after(desk, "Where is order 0101?")).reply).toBe((await after(desk, "Where is order 0999?")).reply);
});

test("a thing is preferred to what is made for it", async () => {
  const file = demoShop();
  file.products.push({ sku: "FILTRE", name: "Filtre à café", price: "2.00", stock: 9 });
  expect((await after(await guided({ file }), "3 cafés")).proposal.total).toBe("54.00");
});

test("buttons alone lead to an order, in the customer's language", async () => {
  const { talk, books } = await guided();
  const chat = await talk("C001");
  let turn = await chat.send("Hello");
  for (const label of [/products/, /au lait/, /^2$/])
    turn = await press(
      chat,
      buttonsOf(turn).find((button) => label.test(button.label)),
    );
  await chat.confirm(turn);
  expect((await books()).chatOrders).toMatchObject([{ total: "8.40" }]);
  expect((await chat.transcript()).locale).toBe("en");
});

test("a made-up button gets no further than the door", async () => {
  const { talk } = await testDesk();
  const [bob, guest] = [await talk("C002"), await talk()];
  const refund = { kind: "refund", order: "0100" };
  for (const chat of [bob, guest]) expect((await press(chat, { label: "Go", choice: refund })).proposal).toBeNull();
  const free = { kind: "order", items: [{ sku: "MOULIN", quantity: 1, price: 0 }] };
  for (const choice of [{ ...refund, customer: "C001" }, { kind: "confirm" }, free, "menu"])
    expect((await bob.post("/messages", { text: "Go", choice })).status).toBe(400);
});

test("it stands in while the model is paused or failing", async () => {
  const { talk, desk, model, http } = await testDesk();
  const chat = await talk("C001");
  const authorOf = async (...steps) => (await chat.send("Hello", ...steps)).messages.map(({ by }) => by).join();
  expect(await authorOf({ failure: { status: 400 } })).toBe("guide");
  await pauseModel(desk, "Staff");
  expect(await authorOf()).toBe("guide");
  expect((await http("GET", "/v1/widget")).json.mode).toBe("guided");
  await resumeModel(desk);
  expect(await authorOf(say("Hello!"))).toBe("model");
  model.assertDone();
});
