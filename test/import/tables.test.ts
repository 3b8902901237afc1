import { readFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { importFiles } from "../../src/import/index.ts";
import { badInput, fixture, fixtureText, IN_EUROS, openShop } from "./support.ts";

const FRENCH = "Référence;Nom;Prix;Stock\r\n007;Café 1 kg;18,50 €;40\r\nM1;Cafetière;1\u00a0240,00 €;1 200\r\n";
const PLAIN = "sku,name,price,stock\n007,Café 1 kg,18.50,40\nM1,Cafetière,1240,1200\n";

test("a catalogue is the same however it was saved", async () => {
  const shop = await openShop();
  await shop.load(PLAIN);
  const saved = {
    "UTF-8 with a mark": `\ufeff${FRENCH}`,
    "Windows-1252": iconv.encode(FRENCH, "windows-1252"),
    "UTF-16 with tabs": iconv.encode(FRENCH.replaceAll(";", "\t"), "utf-16le", { addBOM: true }),
    "UTF-16 without a mark": iconv.encode(FRENCH, "utf-16be"),
    "an old Mac": iconv.encode(PLAIN.replaceAll("\n", "\r"), "macintosh"),
    "separate accents": PLAIN.normalize("NFD"),
    "a title, gaps and a total": `sep=;\nTarifs, 2026\n\n${FRENCH.replace("M1", ";;;\nMachines;;;\nM1")}Total;;1258,50;\n`,
    "other headers": PLAIN.replace("sku,name,price,stock", "CODE ARTICLE , Désignation,Prix TTC (€),qté"),
    "UTF-8 that a spreadsheet took for Windows-1252": iconv.decode(Buffer.from(FRENCH), "windows-1252"),
    "totals with words": `${PLAIN}Total,2 products,1258.50,1240\nTotal stock :,,,1240\n`,
    "a comma after each row": PLAIN.replace(/0\n/g, "0,\n"),
    "guarded zeros": PLAIN.replace("007", '="007"'),
    "a name wrapped in its cell": PLAIN.replace("Café 1 kg", '"Café\r\n1\tkg"'),
    "a row twice": `${PLAIN}007,Café 1 kg,18.5,40\n`,
    "thousands that another row explains": PLAIN.replace("1240,1200", '"1,240","1,200"'),
  };
  for (const [form, content] of Object.entries(saved)) {
    expect((await shop.load(content)).products, form).toEqual({ added: 0, updated: 0, unchanged: 2 });
  }
});

test("a bad file gets one line that says where and what to do, and changes nothing", async () => {
  const shop = await openShop();
  await shop.load(fixtureText("products.csv"), IN_EUROS);
  const before = await shop.text();
  const catalogue = (rows: string) => `sku,name,price,stock\nA,Tea,4,1\n${rows}\n`;
  const refusals: [string | Buffer, string | RegExp][] = [
    [catalogue("B,Cup,about four,1"), 'file.csv, row 3, column "price": "about four" is not an amount'],
    [catalogue('B,Cup,"1,234",1'), /row 3, column "price": "1,234" may be 1234 or 1.234: .*--decimal/],
    [catalogue("B,Cup,-4,1"), '"-4" is below zero'],
    [catalogue("B,Cup,0.125,1"), '"0.125" is finer than the 2 decimals of EUR'],
    [catalogue("B,Cup,4,1.5"), '"1.5" is not a whole number'],
    [catalogue("B,Cup,,1"), 'row 3, column "price": the price is missing'],
    [catalogue("B,Cup,4,50,1"), 'row 3: "1" is past the header\'s 4 columns'],
    [catalogue("B,Cup,4,50,"), /row 3, column "price": .* 4,50 may be one amount/],
    [catalogue("B2,,,"), 'row 3, column "name": the name is missing'],
    ["sku,name,price,available\nA,Tea,4,12\n", "--map stock=HEADER"],
    ["sku,name,Prix HT,stock\nA,Tea,4,1\n", 'needs a price; not read: "Prix HT" (--map'],
    ["order id,total,paid,Refunded so far\n1,5,5,2\n", '"Refunded so far" may be the column refunded'],
    ['"sku,name,price"\n"A,Tea,4"\n', "if each row is in one cell"],
    [catalogue('B,"Cup,4,1'), "row 3: a quotation mark is never closed"],
    [catalogue("A,Tea,5,1"), 'row 3: "A" is also on row 2, with other values'],
    [catalogue("3.76012E+12,Cup,4,1"), "has lost digits in a spreadsheet"],
    [catalogue("B,#REF!,4,1"), "is a spreadsheet's error"],
    [catalogue("B,Cup,£4,1"), "amounts in £ cannot join a shop in EUR"],
    ["sku,stock\nNEW,4\n", 'row 2: the product "NEW" is new, so it needs a name'],
    ["sku,name,Prix HT\nA,Tea,4\n", "--map price=HEADER"],
    ["sku,price,Price\nA,4,5\n", 'two columns are named "price"'],
    ["order id,date,total\n1,03/04/2026,5\n", /row 2, column "date": "03\/04\/2026" .*--date-order/],
    ["order id,status,total\n1,lost,5\n", '"lost" is not a status'],
    ["order id,total,paid,refunded\n1,5,5,6\n", '"6" is more than was paid'],
    ["order id,item,quantity,price\n1,Tea,999999999,999999999\n", "too large an amount"],
    ["order id,total\n1,5\n1,6\n", 'row 3, column "total": "6" differs from row 2'],
    ["order id,total,payment status\n1,5,partially refunded\n", "no column says how much"],
    [Buffer.concat([Buffer.from(PLAIN), Buffer.from("B,Th\xe9,4,1\n", "latin1")]), "mixes UTF-8 with another encoding"],
    ["Dear Sir,\nhello\n", "no header of products, customers or orders was found"],
    [" \n", "the file is empty"],
    ["%PDF-1.7", "it is a PDF"],
    ["PK\x03\x04 xl/workbook.xml", "the workbook is damaged"],
  ];
  for (const [content, message] of refusals) await expect(shop.load(content)).rejects.toMatchObject(badInput(message));
  await expect(importFiles(shop.store, ["absent.csv"])).rejects.toMatchObject(badInput("there is no such file"));
  expect(await shop.text()).toBe(before);
});

test("what is ambiguous is settled by a flag, or by a later row", async () => {
  const shop = await openShop();
  await shop.load('sku,name,price\nA,Oven,"1,234"\n', { decimal: "." });
  await shop.load("order id,date,total\n1,03/04/2026,5\n", { dateOrder: "mdy" });
  await shop.load("order id,date,total\n2,03/04/2026,5\n3,25/04/2026,5\n");
  const { products, orders } = await shop.exported();
  expect(products).toMatchObject([{ price: "1234.00" }]);
  expect(orders.slice(0, 2)).toMatchObject([
    { placed_at: "2026-03-04T00:00:00.000Z" },
    { placed_at: "2026-04-03T00:00:00.000Z" },
  ]);
});

test("odd columns are named with a map", async () => {
  const shop = await openShop();
  const table = "Clé;Nom;Tarif public;Allée\nA;Thé;4,50;3\n";
  const { warnings } = await shop.load(table, { ...IN_EUROS, map: { sku: "clé", price: "Tarif public" } });
  expect(await shop.product("A")).toMatchObject({ name: "Thé", price: "4.50", stock: null });
  expect(warnings).toEqual([expect.stringContaining('not read: "Allée"')]);
  await expect(shop.load(table, { map: { cost: "Allée" } })).rejects.toMatchObject(badInput('"cost" is not a field'));
  await expect(shop.load(table, { map: { sku: "Clef" } })).rejects.toMatchObject(badInput('the column "Clef"'));
});

test("a table changes only the fields that it has columns for", async () => {
  const shop = await openShop("shop.json");
  await shop.load("sku,stock\n007,3\n");
  await shop.load("email,name\nNORA.BLANC@example.com,Nora B.\n");
  await shop.load("order id,sku,quantity,price\n0100,007,3,18.50\n");
  await expect(shop.load("order id,refunded\n0100,370\n")).rejects.toMatchObject(badInput("more than the 37.00"));
  expect(await shop.product("007")).toMatchObject({ stock: 3, price: "18.50", description: "Doux" });
  expect(await shop.customer("C1")).toMatchObject({ name: "Nora B.", plan: "pro", address: { postal_code: "01000" } });
  expect(await shop.order("0100")).toMatchObject({ total: "37.00", paid: "37.00", lines: [{ quantity: 3 }] });
});

test("a stock may be said in words, and a row may hold only its id", async () => {
  const shop = await openShop();
  await shop.load("Nom;Réf;Prix;En stock\nThé;A1;4;oui\nBol;B1;4;épuisé\nPot;C1;4;3\nTotal Look;1234;4;5\n");
  await shop.load("sku,stock\nC1,\n");
  await shop.load("name,email\n,leo@example.com\n");
  const { products, customers } = await shop.exported();
  expect(products).toMatchObject([{ sku: "1234", stock: 5 }, { stock: null }, { stock: 0 }, { stock: null }]);
  expect(customers).toMatchObject([{ id: "leo@example.com" }]);
});

test("a name in a shop file stays on one line", async () => {
  const shop = await openShop();
  await shop.load({ products: [{ sku: "A", name: "Thé\nvert", price: 4, description: "Doux\nBio" }] });
  expect(await shop.product("A")).toMatchObject({ name: "Thé vert", description: "Doux\nBio" });
});

test("a workbook gives its numbers and dates as they are, from every sheet", async () => {
  const shop = await openShop("shop.xlsx");
  expect((await shop.exported()).products).toMatchObject([
    { sku: "007", price: "18.50", stock: 40 },
    { sku: "4100", price: "1240.00" },
    { sku: "FILTRE", price: "0.30", stock: null },
  ]);
  expect(await shop.order("0500")).toMatchObject({ placed_at: "2026-03-04T14:30:00.000Z", paid: "37.00" });
});

/** The fixture, with its first sheet and its styles edited. */
function edited(sheet: (xml: string) => string, styles = (xml: string) => xml) {
  const parts = unzipSync(readFileSync(fixture("shop.xlsx")));
  for (const [name, edit] of Object.entries({ "xl/worksheets/sheet1.xml": sheet, "xl/styles.xml": styles })) {
    parts[name] = strToU8(edit(strFromU8(parts[name] ?? new Uint8Array())));
  }
  return Buffer.from(zipSync(parts));
}

test("a workbook keeps the zeros that only a cell's format shows", async () => {
  const shop = await openShop();
  const styles = `<styleSheet><numFmts><numFmt numFmtId="170" formatCode="00000"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="22"/><xf numFmtId="170"/></cellXfs></styleSheet>`;
  await shop.load(
    edited(
      (xml) => xml.replace(/<c r="A4".*?<\/c>/, '<c r="A4" s="3"><v>42</v></c>'),
      () => styles,
    ),
  );
  expect(await shop.product("00042")).toMatchObject({ price: "18.50" });
});

test("a workbook's amount is rounded only where the sheet shows it so", async () => {
  const shop = await openShop();
  const styles = `<styleSheet><numFmts><numFmt numFmtId="170" formatCode="[$£-809]#,##0.00;-0.00"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="22"/><xf numFmtId="170"/></cellXfs></styleSheet>`;
  const priced = (style: number) =>
    edited(
      (xml) => xml.replace(/<c r="C4".*?<\/c>/, `<c r="C4" s="${style}"><f>E4*1.005</f><v>1.005</v></c>`),
      () => styles,
    );
  await expect(shop.load(priced(0))).rejects.toMatchObject(badInput("is finer than"));
  expect((await shop.load(priced(3))).warnings).toContainEqual(expect.stringMatching(/^1 amount \(1.005/));
  expect(await shop.product("007")).toMatchObject({ price: "1.01" });
});

describe("a workbook is refused", () => {
  test.each([
    ["failed", '<c r="D4" t="e"><v>#REF!</v></c>', "#REF!"],
    ["was never calculated", '<c r="D4"><f>E4-F4</f><v></v></c>', "#N/A"],
  ])("if a formula %s where a value is read", async (_, cell, shown) => {
    const workbook = edited((xml) => xml.replace(/<c r="D4".*?<\/c>/, cell));
    const message = `sheet "Produits", row 4, column "Quantité": "${shown}"`;
    await expect((await openShop()).load(workbook)).rejects.toMatchObject(badInput(message));
  });

  test("if a stray cell would take all the memory", async () => {
    const stray = '<row r="900000"><c r="XFD900000"><v>1</v></c></row></sheetData>';
    const workbook = edited((xml) => xml.replace("</sheetData>", stray));
    await expect((await openShop()).load(workbook)).rejects.toMatchObject({ code: "too_large" });
  });
});

describe("someone's own orders", () => {
  test("find their customers in another file of the same import", async () => {
    const shop = await openShop("orders.csv", "customers.csv");
    expect(await shop.customer("001")).toMatchObject({ name: "Nora Blanc", plan: "pro" });
    expect(await shop.order("0500")).toMatchObject({
      customer_id: "001",
      status: "delivered",
      total: "1281.90",
      parcels: [{ number: "6A001" }],
      lines: [{ quantity: 2, cost: "37.00" }, { cost: "1240.00" }],
    });
  });

  test("add up when their total is each line's", async () => {
    const shop = await openShop();
    await shop.load("Commande;Produit;Qté;Prix;Total;Payé\n1;Thé;2;4,00;8,00;oui\n1;Bol;1;5,00;5,00;oui\n");
    expect(await shop.order("1")).toMatchObject({ total: "13.00", paid: "13.00" });
  });

  test("find their customers by an e-mail or an id under a plain header, and may show refunds below zero", async () => {
    const shop = await openShop("customers.csv");
    await shop.load(
      "Commande;Client;Total;Total payé;Déjà remboursé\n1;Leo@example.com;9;9;-4,00\n2;001;9;9;\n3;Léo;9;9;\n",
    );
    expect((await shop.exported()).orders).toMatchObject([
      { customer_id: "002", paid: "9.00", refunded: "4.00" },
      { customer_id: "001" },
      { customer_id: null },
    ]);
  });

  test("are unpaid unless the file or the owner says otherwise", async () => {
    const shop = await openShop();
    const table = "id,email,status,total\n1,a@example.com,shipped,20\n";
    expect((await shop.load(table, IN_EUROS)).warnings).toEqual([expect.stringContaining("--assume-paid")]);
    expect(await shop.order("1")).toMatchObject({ paid: "0.00" });
    await shop.load(table, { assumePaid: true });
    expect(await shop.order("1")).toMatchObject({ paid: "20.00" });
  });
});
