import { call, say } from "guichet/testing";
import { expect, test } from "vitest";
import { orderCardsFrom } from "../../src/desk/order-cards.ts";
import { modelServer } from "../eval/support.ts";
import { commandInFolder } from "../support/command.ts";
import { testDesk } from "../support/server.ts";

const lookUp = (order_id) => call("lookup_order", { order_id });
const cardsIn = ({ messages }) => messages.map(({ extra }) => extra?.orders?.map(({ order_id }) => order_id));

test("a reply has one card for each order read in its turn, in the turn, the stream and both transcripts", async () => {
  const { talk, model, admin } = await testDesk();
  const chat = await talk("C001");
  const turn = await chat.send("My orders?", lookUp("0103"), lookUp("0100"), lookUp("0103"), say("Here they are."));
  expect([turn.reply, cardsIn(turn)]).toEqual(["Here they are.", [["0103", "0100"]]]);
  expect(turn.messages[0].extra.orders[0]).toMatchObject({
    status: "shipped",
    currency: "EUR",
    tracking: [{ carrier: "Colissimo", number: "6A20481937550" }],
  });

  model.play(lookUp("0102"), say("And this one."));
  const stream = await chat.post("/messages", { text: "And 0102?" }, { accept: "text/event-stream" });
  expect(cardsIn(JSON.parse(/event: turn\ndata: (.*)/.exec(stream.text)[1]))).toEqual([["0102"]]);
  await chat.send("Thanks", say("You are welcome."));

  const all = [undefined, ["0103", "0100"], undefined, ["0102"], undefined, undefined];
  expect(cardsIn(await chat.transcript())).toEqual(all);
  expect(cardsIn((await admin("GET", `/conversations/${chat.id}`)).json)).toEqual(all);
});

test("the card stays when the reply check stops the model, and shows a refund that waits", async () => {
  const chat = await (await testDesk()).talk("C001");
  await chat.confirm(await chat.send("Refund 0102", call("process_refund", { order_id: "0102", amount: 216 })));
  const lie = say("Your order 0102 came to €999.00.");
  const { messages } = await chat.send("Any news?", lookUp("0102"), lie, lie);
  expect(messages).toMatchObject([{ by: "code", extra: { orders: [{ total: "216.00", refund_pending: "216.00" }] } }]);
  expect(messages[0].extra.orders[0].refunded).toBeUndefined();
});

test("there is no card for someone else's order, nor for one that was read before it was changed", async () => {
  const { talk } = await testDesk();
  expect(cardsIn(await (await talk("C002")).send("0103?", lookUp("0103"), say("I cannot find it.")))).toEqual([
    undefined,
  ]);
  const chat = await talk("C001");
  await chat.confirm(
    await chat.send("Refund", lookUp("0100"), call("process_refund", { order_id: "0100", amount: 5 })),
  );
  expect(cardsIn(await chat.transcript()).filter(Boolean)).toEqual([]);
});

test("a card keeps only web links, and ignores the fields that it does not know", () => {
  const urls = ["https://post.example/t?n=1", "javascript:alert(1)", "data:text/html,x", "//post.example", null];
  const tracking = urls.map((url) => ({ number: "1", carrier: null, url }));
  const order = { order_id: "1", status: "pending", currency: "JPY", total: "900", tracking, gift: true };
  const [card, ...others] = orderCardsFrom([{ ...order, requested_not_confirmed: "cancellation" }, "text", null]);
  expect(card.tracking.map(({ url }) => url)).toEqual([urls[0], undefined, undefined, undefined, undefined]);
  expect([card.cancellation_requested, card.gift, others]).toEqual([true, undefined, []]);
});

test("guichet chat prints the card and the passage", async () => {
  const steps = [
    { call: "lookup_order", with: { order_id: "0103" } },
    { call: "search_help", with: { query: "shipping costs" } },
    { say: "Bitte sehr." },
  ];
  const env = { GUICHET_MODEL: "compatible:test", GUICHET_MODEL_URL: await modelServer(() => steps.shift()) };
  const input = "Wo ist meine Bestellung?\n";
  const { stdout } = await commandInFolder().guichet(["chat", "--customer", "C001"], { env, input });
  expect(stdout).toMatch(/Bitte sehr.*0103 · Unterwegs.*6A20481937550.*7[.,]90/s);
});
