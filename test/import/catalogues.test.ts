import { describe, expect, test } from "vitest";
import { plainText } from "../../src/import/formats/html.ts";
import { badInput, fixtureText, IN_EUROS, openShop } from "./support.ts";

const onSale = async (shop) =>
  (await shop.exported()).products
    .filter((it) => it.available)
    .map((it) => it.sku)
    .sort();

test("Magento's products are its variants, at their special price, and never their parent", async () => {
  const shop = await openShop();
  await shop.load("sku,name,price\nBOL,Bol,14\n");
  await shop.load(fixtureText("magento-products.csv"));
  const variant = { name: "Bol bleu", family: "BOL", options: { color: "Bleu" }, description: "Tourné à la main" };
  expect(await shop.product("BOL-B")).toMatchObject({ ...variant, price: "11.50", stock: 6 });
  expect(await shop.product("BOL-V")).toMatchObject({ price: "14.00", description: "Grès & émail" });
  expect(await onSale(shop)).toEqual(["BOL-B"]);
});

test("PrestaShop's products have their price with tax, less their discount", async () => {
  const shop = await openShop("prestashop-products.csv");
  expect(await shop.product("POIVRE")).toMatchObject({ price: "4.50", stock: 12, description: "Très parfumé" });
  expect(await shop.product("prestashop:33")).toMatchObject({ price: "1222.94" });
  await shop.load("ID;Nom;Référence;Montant HT;Montant TTC;Quantité;État;Position\n31;Poivre;POIVRE;5,00;6,00;1;0;\n");
  expect(await onSale(shop)).toEqual(["prestashop:33"]);
  const beforeTax = fixtureText("prestashop-products.csv").replace("Price tax included", "Margin");
  await expect(shop.load(beforeTax)).rejects.toMatchObject(badInput("leave out the tax"));
});

test("Square's items are named by their variation, and counted over every location", async () => {
  const shop = await openShop();
  const { warnings } = await shop.load(fixtureText("square-items.csv"), IN_EUROS);
  expect(await shop.product("MIEL-250")).toMatchObject({ name: "Miel d'été - 250 g", stock: 7, family: "Miel d'été" });
  expect(await shop.product("BOUGIE")).toMatchObject({ name: "Bougie", stock: 2 });
  expect(await onSale(shop)).toEqual(["MIEL-250", "square:K7B"]);
  expect(warnings).toEqual([expect.stringContaining('"Price Atelier"'), expect.stringContaining("PANIER")]);
});

test("WooCommerce's export is the same in each language, and loses its escapes", async () => {
  const rows = '\n7,variable,TAPIS,Tapis,1,1,,,,,Long,x\n8,variation,T1,\'-Tapis,1,1,3,9,12,id:7,Long,"0\\,8 m"\n';
  const shop = await openShop();
  await shop.load(
    `ID,Type,SKU,Name,Published,In stock?,Stock,Sale price,Regular price,Parent,Attribute 1 name,Attribute 1 value(s)${rows}`,
  );
  expect((await shop.exported()).products).toMatchObject([
    { name: "-Tapis", price: "9.00", stock: 3, family: "TAPIS", options: { Long: "0,8 m" } },
  ]);
  for (const header of [
    "ID,Typ,Artikelnummer,Name,Veröffentlicht,Vorrätig?,Bestand,Angebotspreis,Regulärer Preis,Übergeordnetes Produkt,Attribut 1 Name,Attribut 1 Wert(e)",
    "ID,Tipo,SKU,Nombre,Publicado,¿En inventario?,Inventario,Precio rebajado,Precio normal,Superior,Nombre del atributo 1,Valor(es) del atributo 1",
    "ID,Tipo,COD,Nome,Pubblicato,In stock?,Magazzino,Prezzo in offerta,Prezzo di listino,Genitore,Nome dell'attributo 1,Valore dell'attributo 1",
    "ID,Type,Artikelnummer,Naam,Gepubliceerd,Op voorraad?,Voorraad,Actieprijs,Reguliere prijs,Hoofd,Naam eigenschap 1,Waarde eigenschap 1",
  ]) {
    const other = await openShop();
    await other.load(header + rows);
    expect(await other.text(), header).toBe(await shop.text());
  }
});

describe("a product whose SKU changes is on sale once", () => {
  const shopify = (...rows: string[]) =>
    [
      "Handle,Title,Option1 Name,Option1 Value,Variant SKU,Variant Price,Status",
      ...rows.map((row) => `${row},9,active`),
    ].join("\n");

  test("in Shopify, whether it gains one, changes it or gains variants", async () => {
    const shop = await openShop();
    await shop.load(
      shopify("cap,Cap,Title,Default Title,", "tee,Tee,Size,S,", "tee,,,M,TEE-M", "bag,Bag,Title,Default Title,BAG"),
    );
    await shop.load(shopify("cap,Cap,Title,Default Title,CAP", "tee,Tee,Size,S,TEE-S"));
    expect(await onSale(shop)).toEqual(["BAG", "CAP", "TEE-M", "TEE-S"]);
    const report = await shop.load(
      shopify("cap,Red cap,Title,Default Title,CAP-2", "tee,Tee,Size,M,T-M", "bag,Bag,Size,L,BAG-L"),
    );
    expect(await onSale(shop)).toEqual(["BAG-L", "CAP-2", "T-M", "TEE-S"]);
    expect(report.products).toMatchObject({ added: 3, updated: 3 });
  });

  test("if it was stored without its listing", async () => {
    const shop = await openShop();
    const tee = { sku: "OLD", name: "Tee - S", price: 9, family: "tee", options: { Size: "S" } };
    await shop.load({ products: [tee, { sku: "cap", name: "Cap", price: 9 }] });
    await shop.load(shopify("cap,Cap,Title,Default Title,CAP", "tee,Tee,Size,S,NEW"));
    expect(await onSale(shop)).toEqual(["CAP", "NEW"]);
  });

  test("in WooCommerce and Square", async () => {
    const shop = await openShop();
    for (const sku of ["", "1", "2"]) {
      await shop.load(`ID,Type,SKU,Name,Published,Regular price\n5,simple,${sku && `W${sku}`},Pan,1,9\n`);
      await shop.load(`Token,Item Name,Variation Name,SKU,Price\nX,Lid,Regular,${sku && `S${sku}`},9\n`);
    }
    expect(await onSale(shop)).toEqual(["S2", "W2"]);
  });
});

describe("someone's own catalogue", () => {
  test("groups variants by family, and does not sell their parent", async () => {
    const shop = await openShop();
    await shop.load("sku,name,price,family\nHAT-S,Hat,9,HAT\nHAT,Hat,9,\nCUP,Cup,4,CUP\nCUP-L,Cup,5,CUP\n");
    expect(await onSale(shop)).toEqual(["CUP", "CUP-L", "HAT-S"]);
    expect(await shop.product("HAT-S")).toMatchObject({ family: "HAT" });
  });

  test("has its sale price only while the sale is on", async () => {
    const shop = await openShop();
    await shop.load("sku,name,price,sale price,on sale,sale ends\nA,a,9,5,yes,\nB,b,9,5,no,\nC,c,9,5,,2020-01-31\n");
    expect((await shop.exported()).products.map(({ price }) => price)).toEqual(["5.00", "9.00", "9.00"]);
  });

  test("says in many ways that a product is off sale", async () => {
    const shop = await openShop();
    const rows = [
      "A,a,1,Y,",
      "B,b,1,2026-01-05,",
      "C,c,1,archived,",
      "D,d,1,N,Disabled",
      "E,e,1,,0",
      "F,f,1,no,active",
      "G,g,1,,used",
    ];
    const { warnings } = await shop.load(["sku,name,price,archived,status", ...rows].join("\n"), IN_EUROS);
    expect([await onSale(shop), warnings]).toEqual([["F", "G"], [expect.stringMatching(/^1 product \(G\)/)]]);
  });

  test("is asked about when two columns may be the price, and counted when another may change it", async () => {
    const shop = await openShop();
    const rivals = "sku,name,Price,Unit price\nA,Tea,6,60\n";
    await expect(shop.load(rivals)).rejects.toMatchObject(badInput("--map price="));
    await shop.load(rivals, { ...IN_EUROS, map: { price: "Price" } });
    const { warnings } = await shop.load(
      "sku,name,price,cost price,special price,Discount\nB,Cup,6,2,5,\nC,Pot,8,3,,10%\n",
    );
    expect((await shop.exported()).products).toMatchObject([{ price: "6.00" }, { price: "5.00" }, { price: "8.00" }]);
    expect(warnings).toEqual([
      expect.stringContaining("not read"),
      expect.stringMatching(/^1 product \(C\).*Discount/),
    ]);
  });
});

test("one kind of table is not taken for another", async () => {
  const shop = await openShop();
  for (const table of [
    "Invoice,SKU,Name,Price,Quantity\nF1,A,Tea,4,2\n",
    "Date,Item,SKU,Qty,Gross Sales\n2026-03-04,Tea,A,2,8\n",
    "id,name,email,total\n1,Ann,ann@example.com,250\n",
    "Handle,Title,SKU,Committed,On hand\ntea,Tea,A,2,9\n",
  ]) {
    await expect(shop.load(table), table).rejects.toMatchObject(badInput("--kind"));
  }
  expect((await shop.load("id,name,email,active\n1,Ann,ann@example.com,1\n")).files).toMatchObject([
    { kind: "customers" },
  ]);
  expect((await shop.load("Invoice,SKU,Name,Price\nF1,A,Tea,4\n", { kind: "products" })).products.added).toBe(1);
});

describe("a description", () => {
  test("keeps its words, and nothing else", () => {
    const html = `<h2>Cr&egrave;me</h2><style>p{}</style><ul><li>&frac12; l<li><a href="/x">5&nbsp;&micro;g</a></ul>
      <table><tr><td>Size</td><td>M</td></tr></table><img src="a.png" alt="b"><body>End</body>`;
    expect(plainText(html)).toBe("Crème\n½ l\n5 µg\nSize M\nEnd");
  });

  test("is cut where it nests too deep, and not for a picture that was pasted in", () => {
    expect(plainText(`Top${"<div>".repeat(20_000)}Bottom`)).toBe("Top\n…");
    expect(plainText(`<img src="data:image/png;base64,${"A".repeat(200_000)}">After`)).toBe("After");
  });

  test("in someone's own table is text, unless it is plainly HTML", async () => {
    const shop = await openShop();
    await shop.load("sku,name,price,description\nA,Tee,9,Size <M> & up\nB,Jug,9,<p>&frac34; l</p>\n");
    expect((await shop.exported()).products).toMatchObject([{ description: "Size <M> & up" }, { description: "¾ l" }]);
  });
});

test("a table's untracked stock is not counted, and its hidden products are not on sale", async () => {
  const shop = await openShop();
  const header = "Product ID,Product Name,Product Code/SKU,Price,Product Visible?,Track Inventory,Current Stock Level";
  await shop.load(`${header}\n1,Map,MAP,4.00,Y,none,0\n2,Rug,RUG,9.00,N,by product,3`);
  expect((await shop.exported()).products).toMatchObject([
    { sku: "MAP", stock: null, available: true },
    { sku: "RUG", stock: 3, available: false },
  ]);
});
