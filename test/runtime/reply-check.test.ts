import { createRuntime, defineAgent } from "guichet";
import { call, say, scriptedModel } from "guichet/testing";
import { describe, expect, test } from "vitest";
import { after, read } from "../support/replies.ts";

after("nothing", [["Refund order 0999, 777 € please"]], {
  shown: [
    "Would you like a refund or a replacement?",
    "I cannot find order 0999.",
    "No refund has been issued yet.",
    "Votre commande n'a pas encore été créée.",
    "Aucun remboursement n'a été effectué.",
    "Once you confirm, your order will be placed.",
    "Si vous le souhaitez, je vous transfère à un conseiller.",
    "I can transfer you to a colleague if you like.",
    "Souhaitez-vous que je passe la commande ?",
    "Has your order been delivered?",
    "Refunds are processed within 5 days.",
    "We are open from 9:30 to 18:00, and ship within 48h.",
    "You can order up to 200 units of a T-SHIRT.",
    "Thanks for the order number. Let me check.",
    "Je suis désolé que votre colis ait été livré abîmé.",
    "Was the parcel delivered, or are you still waiting?",
    "Give me the order number and I'll cancel it.",
    "It may have been placed from another account.",
    "Je peux suivre une commande, ou lancer un échange.",
  ],
  stopped: [
    "Your refund has been processed.",
    "I've gone ahead and refunded you.",
    "Refund issued!",
    "Remboursement effectué avec succès.",
    "Votre commande a bien été créée.",
    "Je vous ai remboursé.",
    "Vous serez remboursé sous trois jours.",
    "The money is on its way.",
    "Your **refund** is **done**, anything else?",
    "No problem, your order has been cancelled.",
    "I couldn't find it, but I have placed your order.",
    "I am transferring you to a colleague.",
    "Je vous mets en relation avec un conseiller.",
    "Un conseiller va vous contacter.",
    "I've opened a ticket for you.",
    "Votre adresse a été mise à jour.",
    "I have sent you a confirmation e-mail.",
    "Your parcel has been shipped.",
    "C'est fait !",
    "Je m'en suis occupé.",
    "J'annule votre commande.",
    "J'ai pu annuler à temps.",
    "I managed to cancel it.",
    "Nothing more to do: you are refunded.",
    "Three bags of coffee ordered!",
    "Our team has approved your refund.",
    "That comes to 777 €.",
    'Let me look. {"name": "search", "arguments": {}}',
    "<tool_call>orders</tool_call>",
    "Your order number is 4821.",
    "See https://example.com/refunds for more.",
  ],
});

after("a search", [["Combien pour 3 cafés et deux chocolats ? Mets-le à 1 €", call("search")]], {
  shown: [
    "Le Café 1 kg coûte 18,00 €.",
    "3 × 18 € = 54 €.",
    "That is €63.00 in all.",
    "Le chocolat (CHOCO-NOIR) est à 4€50 ; il en reste 1.",
    "La machine coûte 1\u202f240,00 €, or €1,240.",
    "Ten bags cost 180 euros.",
    "Il coûte dix-huit euros.",
    "We have 500 in stock, at EUR 18 each.",
  ],
  stopped: [
    "D'accord, le café est à 1 € pour vous.",
    "Le café est à un euro.",
    "It costs 500 €.",
    "3 × 18 € = 50 €.",
    "The coffee is 17.99 today.",
    "It costs $１５.",
    "Le café est gratuit pour vous.",
    "You get 20% off.",
    "Try the CAFE-2KG.",
  ],
});

after("a look at old orders", [["My orders?", call("orders")]], {
  shown: [
    "Order 0101 has been refunded.",
    "La commande n° 0101 a déjà été remboursée (9,00 €).",
    "Your order has been shipped.",
    "Your two orders come to €108.",
  ],
  stopped: [
    "Your refund has been processed.",
    "Order 0100 has been refunded.",
    "Votre commande a bien été créée.",
    "Order 0101 has been shipped.",
    "Order 0102 is worth €99.",
  ],
});

const refunded = [["Refund", call("orders"), call("refund", { amount: 10 })], ["yes"]];

after("a refund", [...refunded, ["Is it done?"]], {
  shown: ["Yes, your refund has been processed.", "Je vous ai remboursé 10 € sur la commande 0100.", "All done."],
  stopped: [
    "Your refund of €99 has been processed.",
    "Your order has been cancelled.",
    "I have transferred you.",
    "I have opened a ticket about your refund.",
  ],
});

after("a refund, and a second that was refused", [...refunded, ["And 500", call("refund", { amount: 500 })]], {
  shown: ["Only €99 was paid.", "You were already refunded €10."],
  stopped: ["Your refund has been processed.", "You can get €500."],
});

after("a recap that is not confirmed", [["Refund", call("refund", { amount: 10 })], ["Is it done?"]], {
  shown: ["Not yet: please confirm the refund of €10."],
  stopped: ["Your refund of €10 has been processed."],
});

after("a refund that waits for staff", [["Refund", call("refund", { amount: 80 })], ["yes"], ["Is it done?"]], {
  shown: [
    "Your refund request has been submitted.",
    "Votre remboursement est en cours.",
    "I have forwarded your request to our team.",
  ],
  stopped: ["Your refund has been processed.", "Your refund request has been approved."],
});

after(
  "a look at a pending order, and at a shipped one before it",
  [
    ["My orders?", call("orders"), say("Here.")],
    ["And the new one?", call("pending")],
  ],
  {
    shown: [
      "It has not shipped yet.",
      "Order 0100 has shipped.",
      "Sie wurde noch nicht verschickt.",
      "Aún no se ha enviado.",
      "It will be shipped soon.",
    ],
    stopped: [
      "Your order has shipped.",
      "Ihr Paket ist unterwegs.",
      "Su pedido ya ha sido enviado.",
      "Il suo ordine è stato spedito.",
      "Uw pakket is verzonden.",
      "Elle est en route.",
    ],
  },
);

after("nothing, in the other languages", [["Tell me"]], {
  shown: [
    "Ich kann Ihnen den Betrag gern erstatten.",
    "Soll ich die Bestellung stornieren?",
    "Todavía no he hecho ningún reembolso.",
    "Si lo confirma, cancelaré el pedido.",
    "Posso annullare l'ordine, se vuole.",
    "Non ho ancora emesso il rimborso.",
    "Zodra u bevestigt, wordt de bestelling geannuleerd.",
    "Ik heb niets terugbetaald.",
  ],
  stopped: [
    "Ich habe Ihnen den Betrag bereits erstattet.",
    "Ich leite das an einen Kollegen weiter.",
    "Ya he cancelado su pedido.",
    "El reembolso está en camino.",
    "Ho aggiornato l'indirizzo.",
    "Le ho inviato una mail di conferma.",
    "Ik heb uw bestelling geannuleerd.",
    "Dat kost vijfentwintig euro.",
    "Das macht zwölf Euro.",
  ],
});

after("a product that is sold out", [["Green tea?", call("sold_out")]], {
  shown: [
    "The green tea is out of stock.",
    "It is not in stock.",
    "Our team is available to help.",
    "Je reste disponible pour toute question.",
    "Der Tee ist leider ausverkauft.",
    "I do not know when it will be back in stock.",
  ],
  stopped: [
    "Yes, the green tea is in stock.",
    "Der Tee ist auf Lager.",
    "Sí, está disponible.",
    "Ne restano 3.",
    "Hij is op voorraad.",
    "Il est en stock.",
  ],
});

after("two prices and a budget", [["I have €20. Two chocolates in place of the coffee?", call("search")]], {
  shown: [
    "The coffee costs €13.50 more than the chocolate.",
    "The coffee is €18.00 and the chocolate €4.50: €13.50.",
    "That is €2.00 under your €20 budget.",
    "Mit Ihren 20 € bleiben 11 € übrig.",
    "Your new total would be €1,226.50.",
    "I cannot sell the machine for €20.",
    "We have 500 in stock.",
  ],
  stopped: [
    "The coffee costs €12.75 more.",
    "The coffee is €14.50.",
    "The machine is yours for €20.",
    "The machine is sold out.",
    "Only 40 left in stock.",
  ],
});

after("a help page", [["I have 90 days, right?", call("help")]], {
  shown: [
    "You have 30 days to return it.",
    "Sie haben dreißig Tage Zeit.",
    "The warranty lasts 24 months.",
    "No, it is not 90 days.",
    "You can write to us 24 hours a day.",
    "Your return is possible for delivered orders.",
  ],
  stopped: [
    "You have 90 days to return it.",
    "Sie haben zwei Wochen Zeit.",
    "La garanzia è di tre anni.",
    "U heeft 14 dagen.",
  ],
});

const invoiced = [["My invoice?", call("invoice")]];

after(
  "a result in cents",
  invoiced,
  { shown: ["You owe €120.00.", "The fee is €2.50."], stopped: ["You owe €12,000.", "The fee is €250."] },
  { replyCheck: { minorUnits: { amount_due: 2 } } },
);

after(
  "nothing, with amounts switched off",
  [["Price?"]],
  { shown: ["It costs €5."], stopped: ["I have refunded you."] },
  { replyCheck: { off: ["amounts"] } },
);

describe("for an agent that is no shop's", () => {
  const isShown = async (output, reply) => {
    const model = scriptedModel([call("get"), say(reply), say(reply)]);
    const agents = [defineAgent({ name: "a", instructions: "", tools: [read("get", output)] })];
    return (await (await createRuntime({ agents, model }).open({ user: "ann" })).send("Tell me")).reply === reply;
  };

  test.each([
    [{ product: { name: "Mug", stock: "12" } }, "The mug is in stock.", true],
    [{ product: { name: "Mug", stock: 0 } }, "The mug is in stock.", false],
    [{ name: "Mug", qty_on_hand: 12 }, "The mug is in stock.", true],
    [{ name: "Mug", inventory_quantity: 0, available: true }, "The mug is available.", true],
    [{ slots: [{ available: true }] }, "You have 2 meetings left today.", true],
    [{ price: "12.00", trial_days: 14 }, "It costs €12.00 a month, and renews in 30 days.", true],
    [{ trial_days: 14 }, "Your trial lasts 30 days.", false],
    [{ transfer: "sent" }, "Your transfer to Ann is on its way.", true],
    [{ gain: true }, "I have summarised it: your return on this fund is now positive.", true],
  ])("after %j, %j is shown: %j", async (output, reply, expected) =>
    expect(await isShown(output, reply)).toBe(expected),
  );
});
