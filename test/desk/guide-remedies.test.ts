import { expect, test } from "vitest";
import { DAY_MS } from "../../src/base/time.ts";
import { addressIn } from "../../src/modules/guide/reading/address.ts";
import { filesOf, pdf, picture } from "../support/files.ts";
import { after, buttonsOf, guided, intentOf, press } from "../support/guide.ts";

const RULES = {
  delivery: { days: 3, countries: ["FR", "DE"] },
  problems: { damaged: { photo: true }, wrong_item: { remedies: ["replace"] }, missing: {}, lost: {} },
  returns: { excluded: { skus: ["CHOCO"] } },
  refunds: { without_return: false, goodwill: { up_to: 10 } },
  withdrawal: { days: 14 },
};

const PRODUCTS = {
  COFFEE: { name: "Coffee", price: "18.00", description: "Café, Kaffee, caffè, koffie", url: "https://shop.example/c" },
  GRINDER: { name: "Grinder", price: "45.00", description: "Moulin, Mühle" },
  CHOCO: { name: "Chocolate", price: "4.00" },
  "MUG-S": { name: "Mug", price: "12.00", family: "MUG", options: { size: "S" }, description: "Tasse" },
  "MUG-L": { name: "Mug", price: "15.00", family: "MUG", options: { size: "L" }, description: "Tasse" },
};

function shopFile() {
  const ago = (days) => new Date(Date.now() - days * DAY_MS).toISOString();
  const address = { line1: "12 rue des Tilleuls", postal_code: "69003", city: "Lyon", country: "FR" };
  const line = (sku, quantity, more = {}) => ({
    sku,
    name: PRODUCTS[sku].name,
    quantity,
    unit_price: PRODUCTS[sku].price,
    ...more,
  });
  function order(id, status, lines, more = {}) {
    const total = lines.reduce((sum, it) => sum + it.quantity * it.unit_price, 0).toFixed(2);
    return { id, customer_id: "C001", status, total, paid: total, refunded: "0.00", address, lines, ...more };
  }
  const delivered = { placed_at: ago(8), delivered_at: ago(4) };
  return {
    currency: "EUR",
    customers: [{ id: "C001", name: "Alice", address }],
    products: Object.entries(PRODUCTS).map(([sku, product]) => ({ sku, stock: 20, ...product })),
    orders: [
      order("0100", "delivered", [line("COFFEE", 3), line("GRINDER", 1), line("CHOCO", 1)], {
        ...delivered,
        invoice_url: "https://shop.example/invoices/100",
      }),
      order("0101", "delivered", [line("MUG-S", 2)], delivered),
      order("0102", "pending", [line("MUG-S", 2)], { placed_at: ago(0) }),
      order("0103", "shipped", [line("COFFEE", 1)], { placed_at: ago(9), shipped_at: ago(8) }),
      order("0104", "shipped", [line("COFFEE", 2)], { placed_at: ago(31), shipped_at: ago(30) }),
      order("0105", "partly_shipped", [line("COFFEE", 2, { shipped: 1 }), line("GRINDER", 1, { shipped: 0 })], {
        shipped_at: ago(1),
        currency: "GBP",
      }),
    ],
  };
}

const shop = (config = RULES) => guided({ file: shopFile(), config });
const kindsOf = (turn) => buttonsOf(turn).map(({ choice }) => choice.kind);

/** Each script must end in a recap of that tool and total, or in none for null. */
async function expectRecaps(desk, recaps) {
  const found = {};
  for (const script of Object.keys(recaps)) {
    const { messages, proposal } = await after(desk, script);
    found[script] = messages.at(-1).kind === "recap" ? [proposal.tool, proposal.total].join(" ").trim() : null;
  }
  expect(found).toEqual(recaps);
  expect(desk.errors).toEqual([]);
}

test("a claim asks for its photo, and goes on by itself when one comes", async () => {
  const desk = await shop();
  const chat = await desk.talk("C001");
  async function send(file) {
    const { id } = await filesOf(desk, chat).upload(file);
    return (await chat.post("/messages", { text: "", attachments: [id] })).json;
  }
  expect(kindsOf(await send(pdf()))).toEqual(["problem", "person", "menu"]);
  for (const text of ["my mug arived brokn", "just one"]) await chat.send(text);
  expect((await chat.send("a new one pls")).proposal).toBeNull();
  for (const text of ["ok", "one sec"])
    expect(await chat.send(text), text).toMatchObject({ state: "open", proposal: null });
  expect((await send(pdf("another"))).proposal).toBeNull();
  await chat.confirm(await send(await picture().jpeg().toBuffer()));
  expect((await desk.books()).product("MUG-S").stock).toBe(19);

  const status = await chat.send("where is my replacement?");
  expect(intentOf(status)).toBe("refund_status");
  expect(status.messages[0].extra.orders).toMatchObject([{ order_id: "0101", replacements: [{ state: "to_ship" }] }]);
});

test("words lead to each remedy in every language, and a change of mind to a new recap", async () => {
  await expectRecaps(await shop(), {
    "2 coffees are missing from 0100|refund": "report_problem 36.00",
    "I only got 2 of the 3 coffees in 0100, refund me": null,
    "the coffee is fine but the grinder is missing in 0100|money back": "report_problem 45.00",
    "fr: il manque du café dans la 0100|deux|renvoyez-le|finalement un remboursement": "report_problem 36.00",
    "de: falscher Artikel geliefert bei 0101|eine": "report_problem",
    "es: falta un café en el pedido 0100|reembolso": "report_problem 18.00",
    "it: il pacco 0104 è smarrito|rimborso": "report_problem 36.00",
    "nl: er ontbreekt een koffie in 0100|geld terug": "report_problem 18.00",
    "order 0103 never arrived, refund me": null,
    "where is 0103|I recieved it, one mug is missing|refund": "report_problem 12.00",
    "where is 0100|one coffee is missing|refund": "report_problem 18.00",
    "where is 0104|@never came|@refund": "report_problem 36.00",
    "the grinder is missing from 0105": null,
    "the grinder is missing from 0105|@refund": "report_problem 45.00",
    "you sent the wrong item in 0101, refund please|both|@replacement": "report_problem",
    "hello|@Report|0100|@missing|@Grinder|@refund": "report_problem 45.00",

    "I withdraw from order 0101": "withdraw_order 24.00",
    "I withdraw from order 0100|just the grinder|and 2 coffees": "withdraw_order 81.00",
    "fr: je souhaite exercer mon droit de rétractation|0101": "withdraw_order 24.00",
    "de: Wiederruf Bestellung 0102|nur eine": "withdraw_order 12.00",
    "es: quiero desistir del pedido 0101": "withdraw_order 24.00",
    "it: vorrei recedere dall'ordine 0101": "withdraw_order 24.00",
    "nl: ik wil bestelling 0101 herroepen": "withdraw_order 24.00",
    "hello|@Withdraw from contract here|0100|@Grinder": "withdraw_order 45.00",
    "can I withdraw from 0101?": null,
    "I don't want to withdraw from 0101": null,
    "I withdraw my consent": null,
    "withdraw my refund request for 0101": null,

    "return 0100|the whole order": "return_items 99.00",
    "return the chocolate from 0100": null,
    "return 0105": "return_items 18.00",
    "return 2 coffees from 0100, I'm keeping the grinder|no wait 3": "return_items 54.00",
    "return the grinder from 0100|that's all": null,
    "refund the grinder on 0100|@Return": "return_items 45.00",
    "the mug is too small|0101|1|L": "exchange_items 3.00",
    "I ordered the wrong size in 0102|both|@L": "change_order_items 6.00",

    "add a grinder to order 0102 and be quick|2": "add_or_remove_items 90.00",
    "can you add a grinder to 0102?": null,
    "de: Bitte eine Tasse aus Bestellung 0102 entfernen": "add_or_remove_items 12.00",
    "change my order|@Take an item out|2": "cancel_order 24.00",
    "my mug is broken|cancel": null,
    "can I order 2 coffees?|where is my order|and a grinder|yes": "create_order 81.00",
    "I forgot my discount code WELCOME10 on order 0100|10%|9,90": "goodwill_refund 9.90",
  });
});

test("a new order ends the wait for a photo, and a correction does not", async () => {
  const claim = "my mugs arrived broken in 0101|both|a new one";
  await expectRecaps(await shop(), {
    [`${claim}|3 cafés`]: "create_order 54.00",
    [`${claim}|2 coffees`]: "create_order 36.00",
    [`${claim}|I want a grinder`]: "create_order 45.00",
    [`fr: ${claim}|deux cafés`]: "create_order 36.00",
    [`de: ${claim}|zwei Kaffee`]: "create_order 36.00",
    [`es: ${claim}|dos cafés`]: "create_order 36.00",
    [`it: ${claim}|due caffè`]: "create_order 36.00",
    [`nl: ${claim}|twee koffie`]: "create_order 36.00",
    [`${claim}|1 mug`]: null,
    "the grinder in 0100 is broken|a new one|2 coffees": "create_order 36.00",
    "the grinder in 0100 is broken|a new one|and 2 coffees": null,
  });
});

test("a position picks from the orders that were listed, and the last is the most recent", async () => {
  const desk = await shop();
  const listed = buttonsOf(await after(desk, "track my order")).map(({ choice }) => choice.order);
  const answers = {
    "0102": "the last one|the latest|my most recent order|la dernière|die letzte|el último|l'ultimo|de laatste",
    [listed[1]]: "the second one|2nd|track the second|la deuxième|die zweite|el segundo|il secondo|de tweede",
    none: "not the first one|the one before last|one second|the first and the last",
  };
  for (const [order, texts] of Object.entries(answers)) {
    for (const text of texts.split("|")) {
      const { extra } = (await after(desk, `track my order|${text}`)).messages[0];
      expect(extra.orders?.[0].order_id ?? "none", text).toBe(order);
    }
  }
  await expectRecaps(desk, { "return 0100|the second one": "return_items 45.00" });
});

test("a return's reason reaches staff, and an address is changed only with its country", async () => {
  const desk = await shop();
  await after(desk, "return the grinder from 0100, it is far too loud|yes");
  expect((await desk.admin("GET", "/tasks")).text).toContain("far too loud");

  const script = "I have moved, change my address|Hauptstr. 5, 10115 Berlin";
  expect((await after(desk, script)).proposal).toBeNull();
  expect((await after(desk, `${script}|Switzerland`)).proposal).toBeNull();
  await after(desk, `${script}|@Germany|yes`);
  const { address } = (await desk.books()).order("0102");
  expect(address).toMatchObject({ line1: "Hauptstr. 5", postal_code: "10115", city: "Berlin", country: "DE" });
  expect((await after(desk, "change my address|I want a human")).state).toBe("with_human");
});

test("addresses are read as each country writes them, or not at all", () => {
  const addresses = {
    "5 rue Hugo 75011 Paris": "5 rue Hugo|75011|Paris",
    "3 av. Foch, bât B, 75016 Paris, France": "3 av. Foch|bât B|75016|Paris|FR",
    "Damrak 1\n1012 LG Amsterdam\nNederland": "Damrak 1|1012 LG|Amsterdam|NL",
    "Calle Mayor, 5, 28013, Madrid, España": "Calle Mayor 5|28013|Madrid|ES",
    "here it is: 8 Park Road, Leeds, ls1 4ab, UK": "8 Park Road|LS1 4AB|Leeds|GB",
    "1600 Main St, Los Angeles, CA 90036": "1600 Main St|90036|Los Angeles|CA",
    "Rue Neuve 2, 2300 La Chaux-de-Fonds, CH": "Rue Neuve 2|2300|La Chaux-de-Fonds",
    "75011 Paris": undefined,
    "1600 Main Street": undefined,
    "5 rue Hugo, Paris, France": undefined,
  };
  for (const [text, expected] of Object.entries(addresses)) {
    const address = addressIn(text);
    expect(address && Object.values(address).filter(Boolean).join("|"), text).toBe(expected);
  }
});

test("orders and products come with their cards, and a text that says as much", async () => {
  const desk = await shop();
  const late = await after(desk, "where is order 0103");
  const [card] = late.messages[0].extra.orders;
  expect([card.late, kindsOf(late)]).toEqual([true, ["person", "menu"]]);
  expect(late.reply).toContain(
    new Date(card.expected_by).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" }),
  );
  expect((await after(desk, "where is order 0103|ok")).state).toBe("open");
  expect((await after(desk, "where is order 0105")).reply).toContain("1 × Coffee, 1 × Grinder");
  expect((await after(desk, "track my order")).reply).toMatch(/0105.*£81.00/);

  expect((await after(desk, "I need the invoice for 0100")).reply).toContain("https://shop.example/invoices/100");
  await after(desk, "invoice please|0101|yes");
  expect((await desk.books()).tickets[0].reason).toMatch(/0101.*invoice/);
  const { products } = (await after(desk, "how much is the coffee?")).messages[0].extra;
  expect(products).toMatchObject([{ sku: "COFFEE", url: "https://shop.example/c" }]);
});

test("the menu offers what the shop's rules allow, and what is off goes to staff", async () => {
  const desk = await shop();
  const guest = await desk.talk();
  const menu = await guest.send("hello");
  expect(kindsOf(menu)).toEqual(["products", "track", "problem", "change", "cancel", "return", "withdraw", "person"]);
  const { reply, messages } = await press(guest, buttonsOf(menu).at(-2));
  expect([reply, messages[0].extra.after_sign_in.choice.kind]).toEqual([
    expect.stringContaining("/withdraw"),
    "withdraw",
  ]);
  expect(kindsOf(await after(desk, "refund 0100"))).toEqual(["return", "problem", "withdraw", "person", "menu"]);
  expect((await after(desk, "cancel 0103|yes")).state).toBe("with_human");

  const actions = { add_or_remove_items: false, change_order_items: false, change_order_address: false };
  const plain = await shop({ actions, problems: { lost: {} } });
  expect(kindsOf(await after(plain, "hello"))).toEqual([
    "products",
    "track",
    "problem",
    "refund",
    "cancel",
    "return",
    "person",
  ]);
  expect((await after(plain, "my mug arrived broken")).state).toBe("with_human");
  for (const text of ["add a grinder to 0102", "cancel one mug from 0102", "change the address of 0102"])
    expect(kindsOf(await after(plain, text))[0], text).toBe("person");
});
