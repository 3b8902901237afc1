import { expect, test } from "vitest";
import { after, buttonsOf, expectTotals, guided } from "../support/guide.ts";
import { demoShop } from "../support/shop.ts";

/** For 49.50. */
const BASKET = "2 coffees and 3 dark chocolates";

test("every product of a list is ordered, and small talk is not", async () => {
  await expectTotals(await guided(), {
    "2 coffees and dark chocolate": "40.50",
    "fr: 2 cafés et du chocolat noir": "40.50",
    "It's Alice, 2 coffees and a grinder": "81.00",
    "order 2 coffees": "36.00",
    "2 coffees and 1 bicycle": null,
    "2 coffees and 1 bicycle|@the rest": "36.00",
    "I have 2 grinders": null,
    "2 coffees were stale": null,
  });
});

test("an amendment changes what it names, and keeps the rest", async () => {
  await expectTotals(await guided(), {
    [`${BASKET}|make it 4 coffees`]: "85.50",
    [`${BASKET}|remove the chocolate`]: "36.00",
    [`${BASKET}|no chocolate`]: "36.00",
    [`${BASKET}|I don't want the chocolate`]: "36.00",
    [`${BASKET}|cancel the chocolate`]: "36.00",
    [`${BASKET}|remove one coffee`]: "31.50",
    [`${BASKET}|one more coffee`]: "67.50",
    [`${BASKET}|add a grinder`]: "94.50",
    [`${BASKET}|replace the coffee with decaf`]: "27.30",
    [`${BASKET}|milk chocolate instead of dark`]: "48.60",
    [`${BASKET}|instead of the coffee, a grinder`]: "58.50",
    [`${BASKET}|4 instead of 2`]: "85.50",
    [`${BASKET}|change the coffee to 4`]: "85.50",
    [`${BASKET}|make the coffee 4`]: "85.50",
    [`${BASKET}|only the coffee`]: "36.00",
    [`${BASKET}|0 coffees`]: "13.50",
    [`${BASKET}|make it 4|@Café`]: "85.50",
    [`${BASKET}|make it 4|coffee`]: "85.50",
    [`${BASKET}|remove the chocolate and make it 4 coffees`]: "72.00",
    [`${BASKET}|can you remove the chocolate?`]: null,
    [`${BASKET}|can you remove the chocolate?|yes`]: "36.00",
    [`${BASKET}|don't remove the chocolate`]: null,
    [`${BASKET}|how much is the grinder?|1`]: "94.50",
    [`${BASKET}|I want a grinder`]: "94.50",
    [`${BASKET}|I want 3 coffees`]: "67.50",
    [`${BASKET}|what a nice day`]: null,
    [`${BASKET}|is the coffee strong?`]: null,
    [`${BASKET}|no|a grinder`]: "45.00",
    "3 dark chocolates|milk chocolate instead": "12.60",
    "3 dark chocolates|actually 5": "22.50",
    "3 dark chocolates|no, 5": "22.50",
    [`${BASKET}|make it 4 and add a grinder|@Café`]: "130.50",
    [`${BASKET}|remove the grinder`]: null,
    "3 dark chocolates|5": "22.50",
    "3 dark chocolates|actually I also want a grinder": "58.50",
    "3 dark chocolates|actually I need to think": null,
    "99 cafés|20": "360.00",
    "3 truffes|2 cafés": "36.00",
  });
});

test("an order is amended in every language", async () => {
  await expectTotals(await guided(), {
    "fr: 2 cafés et 3 chocolats noirs|enlevez le chocolat": "36.00",
    "fr: 2 cafés et 3 chocolats noirs|sans le chocolat": "36.00",
    "fr: 2 cafés et 3 chocolats noirs|remplacez le café par du déca": "27.30",
    "fr: 2 cafés et 3 chocolats noirs|du déca à la place du café": "27.30",
    "fr: 2 cafés et du chocolat noir": "40.50",
    "de: Ich möchte zwei Café und drei Chocolat noir|lieber vier Café": "85.50",
    "de: Ich möchte zwei Café und drei Chocolat noir|bitte den Chocolat entfernen": "36.00",
    "de: Ich möchte zwei Café und drei Chocolat noir|Déca statt Café": "27.30",
    "de: Ich möchte zwei Café und drei Chocolat noir|und noch einen Moulin": "94.50",
    "es: Quiero dos cafés y tres chocolat noir|mejor cuatro cafés": "85.50",
    "es: Quiero dos cafés y tres chocolat noir|quita el chocolate": "36.00",
    "es: Quiero dos cafés y tres chocolat noir|cambia el café por déca": "27.30",
    "it: Vorrei due caffè e tre chocolat noir|anzi quattro caffè": "85.50",
    "it: Vorrei due caffè e tre chocolat noir|togli il chocolat": "36.00",
    "it: Vorrei due caffè e tre chocolat noir|aggiungi un moulin": "94.50",
    "nl: Ik wil twee café en drie chocolat noir|maak er vier café van": "85.50",
    "nl: Ik wil twee café en drie chocolat noir|haal de chocolade eruit": "36.00",
    "nl: Ik wil twee café en drie chocolat noir|vervang de café door déca": "27.30",
  });
});

test("buttons fill a basket, and take things out of it", async () => {
  const filled = "hello|@products|@Café|@other products|@2|@Add another|@Moulin|@1";
  await expectTotals(await guided(), {
    [filled]: null,
    [`${filled}|@Order this`]: "81.00",
    [`${filled}|@Remove Café|@Order this`]: "45.00",
  });
});

test("a basket that was ordered, or left for long, is not added to", async () => {
  const { talk, clock, books } = await guided();
  const chat = await talk("C001");
  await chat.confirm(await chat.send(BASKET));
  expect((await chat.send("a grinder")).proposal.total).toBe("45.00");
  clock.advance(3_600_000);
  expect((await chat.send("2 coffees")).proposal.total).toBe("36.00");
  expect((await books()).chatOrders).toMatchObject([{ total: "49.50" }]);
});

test("a name may have an and, or a word that is a request elsewhere", async () => {
  const file = demoShop();
  file.products.push({ sku: "SP", name: "Salt and pepper", price: "3.00", stock: 9 });
  file.products.push({ sku: "AB", name: "Address book", price: "7.00", stock: 9 });
  await expectTotals(await guided({ file }), { "2 salt and pepper": "6.00", "2 address books": "14.00" });
});

test("a catalogue is shown though its first products, or all, are sold out", async () => {
  const file = demoShop();
  const soldOut = Array.from({ length: 9 }, (_, n) => ({ sku: `A${n}`, name: `Jar ${n}`, price: "1.00", stock: 0 }));
  const mixed = await guided({ file: { ...file, products: [...soldOut, ...file.products] } });
  expect(buttonsOf(await after(mixed, "What do you sell?"))[0].choice).toEqual({ kind: "product", sku: "CAFE-1KG" });
  const bare = await guided({ file: { ...file, orders: [], products: soldOut } });
  for (const text of ["What do you sell?", "Do you have bicycles?"])
    expect((await after(bare, text)).messages[0].extra.rows, text).toHaveLength(8);
});

test("an ordinary word is no misspelt product, and a typo of a minor word is asked about", async () => {
  await expectTotals(await guided(), {
    "3 cafés|no wait make it 2": "36.00",
    "3 cafés|wait, make it 4": "72.00",
    "3 cafés|hold on one sec, 2": "36.00",
    "fr: 3 cafés|non attends plutôt 2": "36.00",
    "fr: 3 cafés|attends, mets-en 2": "36.00",
    "de: 3 cafés|nein warte lieber 2": "36.00",
    "es: 3 cafés|no espera mejor 2": "36.00",
    "it: 3 cafés|no aspetta facciamo 2": "36.00",
    "nl: 3 cafés|nee wacht doe maar 2": "36.00",
    "3 cafés|wait": null,
    "fr: 2 fait": null,
    "2 laitt": null,
    "2 laitt|yes": "8.40",
    "2 chocolat au laitt": "8.40",
    "2 moullin": "90.00",
  });
});

test("a position picks from the products that were listed", async () => {
  const desk = await guided();
  const listed = buttonsOf(await after(desk, "2 chocolats"));
  const totalOf = async (answer) => (await after(desk, `2 chocolats|${answer}`)).proposal.total;
  expect(await totalOf("the first one")).toBe(await totalOf(`@${listed[0].label}`));
  expect(await totalOf("the last one")).toBe(await totalOf(`@${listed.at(-1).label}`));
});
