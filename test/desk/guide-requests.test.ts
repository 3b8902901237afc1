import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { languageFrom } from "../../src/lang/definition.ts";
import { after, buttonsOf, expectTotals, guided, intentOf, press } from "../support/guide.ts";

test("amounts are read as people write them, and dates and phone numbers are no orders", async () => {
  await expectTotals(await guided(), {
    "remboursez 12€50 sur la commande 0100": "12.50",
    "refund 12 euros 50 on 0100": "12.50",
    "refund 0100 €20": "20.00",
    "refund €20 0100": "20.00",
    "refund ten euros on 0100": "10.00",
    "refund twenty five euros on order 0100": "25.00",
    "refund two hundred euros on 0102": null,
    "refund half of 0100|40": "40.00",
    "refund $10 on 0100": null,
    "refund everything except the grinder on 0100|54": "54.00",
    "cancel everything except one mug in 0105": null,
    "refund 50 cents on 0100": "0.50",
    "refund 150 on 0102": "150.00",
    "refund 0102|150": "150.00",
    "refund 150|0102": "150.00",
    "refund 0102, 150": "150.00",
    "refund 500 on 0102|150": "150.00",
    "refund 10 for the coffee on 0100": "10.00",
    "refund my order of 12/03/2024|0100": "99.00",
    "cancel my order from 2024-03-12": "24.00",
    "cancel my order of 12 March 2024": "24.00",
    "cancel my order, call 06 12 34 56 78": "24.00",
    "cancel my order to 75011 Paris": "24.00",
    "cancel order 9999": null,
    "cancel 9999": null,
    "cancel order no. 0105": "24.00",
    "fr: annulez la commande n°0105": "24.00",
    "de: Bitte erstatten Sie 12,50 € für Bestellung 0100 vom 12.03.2024": "12.50",
    "de: Bitte erstatten Sie Bestellung 0100 vom 12.03.": "99.00",
    "de: Bitte 12,- € für 0100 erstatten": "12.00",
    "es: Reembolsadme 12'50 € del pedido 0100": "12.50",
    "es: Quiero un reembolso de 10 euros del pedido 0100": "10.00",
    "it: Vorrei un rimborso di dieci euro per l'ordine 0100": "10.00",
    "nl: Ik wil graag € 12,50 terug voor bestelling 0100": "12.50",
    "nl: Ik wil 10 euro terug van 0100": "10.00",
    "I paid 99 € for order 0100, refund 10": null,
    "refund 0100|not 20 euros": null,
  });
});

test("thousands are read by the language's own signs", async () => {
  const desk = await guided();
  const amounts = {
    "de: Können Sie 1.234,50 € für 0102 erstatten?": "1234.50",
    "de: Können Sie 1.234 € für 0102 erstatten?": "1234",
    "fr: Pouvez-vous rembourser 1 234,50 € sur la 0102 ?": "1234.50",
    "Can you refund €1,234.50 on 0102?": "1234.50",
    "Can you refund €1,234 on 0102?": "1234",
  };
  for (const [text, amount] of Object.entries(amounts))
    expect(buttonsOf(await after(desk, text))[0].choice, text).toEqual({ kind: "refund", order: "0102", amount });
});

test("each request of a message keeps its own order and amount", async () => {
  const desk = await guided();
  for (const text of ["track 0103 and refund 10 on 0100", "track 0103 refund 10 on 0100"]) {
    const { reply, proposal } = await after(desk, text);
    expect(reply).toContain("6A20481937550");
    expect(proposal).toMatchObject({ total: "10.00", summary: expect.stringContaining("0100") });
  }
  const { messages } = await after(desk, "where is 0103 and how much is shipping?");
  const notInHelp = desk.desk.shop.languages.all[0].phrases.desk.notInHelp;
  expect(messages.map(({ text }) => text)).toEqual([expect.stringContaining("6A20481937550"), notInHelp]);
  await expectTotals(desk, {
    "cancel order 0105 and order 2 coffees|no": "36.00",
    "cancel 0105. I want 2 coffees|no": "36.00",
  });
  expect((await after(desk, "I want a refund. Order 1001 stinks")).messages).toHaveLength(1);
  await after(desk, "refund 10 on 0100 and 5 on 0102 and cancel 0105|yes|no|yes");
  const { order } = await desk.books();
  expect([order("0100").refunded, order("0102").refunded, order("0105").status]).toEqual([
    "10.00",
    "0.00",
    "cancelled",
  ]);
});

test("a part of an order is refunded or returned, and never cancels the whole", async () => {
  await expectTotals(await guided(), {
    "refund the grinder from 0100": "45.00",
    "refund the grinder": "45.00",
    "refund 2 coffees on 0100": "36.00",
    "refund order 0100 because I changed my mind": "99.00",
    "I want a refund for order 0100": "99.00",
    "return the grinder": "45.00",
    "return 2 coffees and the grinder from 0100": "81.00",
    "refund the coffee on 0100|@2 ×": "36.00",
    "refund 0100|just the grinder": "45.00",
    "refund the chocolate on 0100": null,
    "refund the teapot on 0100": null,
    "refund the shipping on 0100": null,
    "refund the teapot on 0100|@The whole order": "99.00",
    "de: Erstatten Sie die Mühle aus Bestellung 0100|@Moulin": "45.00",
    "I would like a refund for my recent order 0100": "99.00",
    "refund 0100|50%": null,
    "refund 0100|50%|49.50": "49.50",
    "cancel one mug from 0105": "12.00",
    "cancel the mugs": "24.00",
  });
});

test("a question, a denial or a report gets no recap, and a button leads to one", async () => {
  await expectTotals(await guided(), {
    "can you cancel order 0105?|ok thanks": null,
    "can you cancel order 0105?|yes": "24.00",
    "can you refund 10 € on 0100?|@refund": "10.00",
    "I got the refund for 0100, thanks": null,
    "my refund for 0100": null,
    "refund 0100 not received": null,
    "I didn't get my refund for 0100": null,
    "the refund on 0100 was wrong": null,
    "you cancelled my order 0105": null,
    "I will cancel 0105 if it is late": null,
    "I may return 0100": null,
    "I'm going to cancel my order unless you ship today": null,
    "cancellation policy": null,
    "I want to see the cancellation charges": null,
    "do not ship 0105 before Monday": null,
    "fr: pas besoin de rembourser la 0100": null,
    "fr: ma commande 0105 est annulée": null,
    "de: Ich möchte die Bestellung 0105 nicht stornieren": null,
    "de: Bestellung 0105 doch nicht stornieren": null,
    "de: Bestellung 0105 noch nicht stornieren": null,
    "nl: bestelling 0105 nog niet annuleren": null,
    "cancel 0105|no, non annullarlo": null,
    "de: Kann ich die 0105 noch stornieren": null,
    "es: no canceléis el 0105": null,
    "it: non annullate l'ordine 0105": null,
    "nl: 0105 niet annuleren aub": null,
    "can you cancel order 0105?": null,
    "can you cancel 0105 and refund 10 on 0100": null,
    "refund 10 on 0100 and 5 on 0102?": null,
    "de: Wo ist 0103 und bitte 10 Euro für 0100 erstatten": "10.00",
    "can I get a refund on 0100?|refund it": "99.00",
    "track 0103|cancel it": null,
    "Can I order 2 coffees?": null,
    "Can I order 2 coffees?|@Order this": "36.00",
  });
});

test("second thoughts in a sentence are pointed to the recap, which stays as it was", async () => {
  const desk = await guided();
  const scripts = [
    "cancel 0105|no, don't cancel it",
    "2 coffees|I changed my mind",
    "fr: 2 cafés|finalement non",
    "de: Bestellung 0105 stornieren|nein, doch nicht stornieren",
  ];
  const pointers = desk.desk.shop.languages.all.map(({ phrases }) => phrases.guide.recapWaits);
  for (const script of scripts) expect(pointers, script).toContain((await after(desk, script)).reply);
  expect((await after(desk, "cancel 0105|no, I want a human")).state).toBe("with_human");
});

test("asking after a refund gives its true state", async () => {
  const desk = await guided();
  await after(desk, "refund 12.50 on 0100|yes");
  await after(desk, "refund 150 on 0102|yes");
  const all = await after(desk, "any news on my refund?");
  expect([intentOf(all), all.proposal]).toEqual(["refund_status", null]);
  expect(all.reply).toMatch(/0102:\nRefund under way: €150.00[^$]*0100:\nRefund under way: €12.50/);
  expect(all.messages[0].extra.orders.map(({ refunds }) => refunds[0].state)).toEqual(["requested", "approved"]);
  expect((await after(desk, "have you refunded order 0103?")).reply).not.toContain("€");
});

test("only a plain request for a person, or a report of damage, opens a ticket", async () => {
  const desk = await guided();
  const opensTicket = {
    "I don't want a bot, get me a human": true,
    "I don't want a bot get me a human": true,
    "I don't want to talk to a human": false,
    "no human please, just track 0103": false,
    "can I talk to a human?": true,
    "de: Ich will keinen Bot, sondern einen Menschen": true,
    "de: Ich will nicht mit einem Mitarbeiter sprechen": false,
    "fr: je ne veux pas d'un robot, je veux un humain": true,
    "es: no quiero un bot, quiero una persona": true,
    "it: non voglio un bot, voglio un operatore": true,
    "nl: ik wil geen bot maar een mens": true,
    "is the mug easily broken": false,
    "My mug arrived broken, what can I do?": true,
    "de: Geht die Tasse leicht kaputt?": false,
    "fr: la tasse est-elle facilement cassée ?": false,
    "I need a new grinder, my old one is broken": false,
    "my password is not working": false,
    "de: Im Paket fehlt die Tasse": true,
    "es: me ha llegado la taza rota": true,
    "it: la tazza è arrivata rotta": true,
    "nl: de mok is kapot aangekomen": true,
  };
  for (const [text, opens] of Object.entries(opensTicket))
    expect((await after(desk, text)).state, text).toBe(opens ? "with_human" : "open");
});

test("the first message of a turn has the intent, before a recap, a hand-off or a press", async () => {
  const chat = await (await guided()).talk("C001");
  const menu = await chat.send("Hello");
  const turns = [menu, await press(chat, buttonsOf(menu)[1]), await chat.send("3 cafés"), await chat.send("a human")];
  expect(turns.map(intentOf)).toEqual(["other", "track", "order", "person"]);
});

test("words alone give most intents in every language", async () => {
  const desk = await guided();
  const lines = readFileSync(new URL("../../bench/intents/tuning.jsonl", import.meta.url), "utf8")
    .trim()
    .split("\n");
  const sample = lines.filter((_, index) => index % 7 === 0).map((line) => JSON.parse(line));
  let right = 0;
  for (const { text, language, intent } of sample)
    right += Number(intentOf(await after(desk, `${language}: ${text}`)) === intent);
  expect(right / sample.length).toBeGreaterThan(0.85);
});

test("an added language gives its own words, and has the English ones besides", async () => {
  const words = { yes: ["evet"], no: ["hayır"] };
  const requests = { cues: { cancel: ["iptal*"], not: ["etmeyin"] }, numbers: { iki: 2 } };
  const modules = [{ name: "turkish", languages: [{ code: "tr", words, requests }] }];
  await expectTotals(await guided({ modules }), {
    "tr: 0105 iptal": "24.00",
    "tr: 0105 iptal etmeyin": null,
    "tr: iki café": "36.00",
    "tr: refund 10 on 0100": "10.00",
  });
  const withRequests = (given) => () => languageFrom({ code: "tr", words, requests: given });
  expect(withRequests({ cues: { cancle: ["iptal"] } })).toThrow("cancle");
  expect(withRequests({ cues: { cancel: [""] } })).toThrow("with a word in it");
  expect(withRequests({ numbers: { iki: "2" } })).toThrow("whole number");
});

test("an added language's examples are learnt without a model, and lead to no recap", async () => {
  const examples = { cancel: ["Siparişimi iptal edin", "Siparişi iptal etmek istiyorum"], track: ["Kargom nerede?"] };
  const turkish = { code: "tr", words: { yes: ["evet"], no: ["hayır"] }, requests: { examples } };
  const desk = await guided({ modules: [{ name: "turkish", languages: [turkish] }] });
  const turn = await after(desk, "tr: siparisimi iptal eder misiniz");
  expect([intentOf(turn), turn.proposal]).toEqual(["cancel", null]);
  expect(intentOf(await after(desk, "tr: kargom nerde"))).toBe("track");
});

test("odd text is answered, with buttons that the server takes back", async () => {
  const { talk, errors } = await guided();
  const odd = [
    "€",
    "#",
    "-",
    "😀",
    "A-".repeat(4000),
    "1,".repeat(4000),
    `refund ${"9".repeat(900)}`,
    `cancel #${"7".repeat(900)}?`,
    "2 a and ".repeat(900),
    `refund ${"é ".repeat(900)}?`,
  ];
  for (const text of odd) {
    const chat = await talk("C001");
    const turn = await chat.send(text);
    expect([turn.state, (await press(chat, buttonsOf(turn)[0])).reply], text.slice(0, 20)).toEqual([
      "open",
      expect.any(String),
    ]);
  }
  expect(errors).toEqual([]);
});
