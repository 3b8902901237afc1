import { expect, test } from "vitest";
import { openShop } from "./support.ts";

const HOME = {
  line1: "8 Dock Street",
  line2: "Flat 2",
  city: "Hull",
  region: "",
  postal_code: "HU1 3DL",
  country: "UK",
};
const LINE = { sku: "JUG", name: "Jug", quantity: 2, unit_price: "10.00", cost: "18.00", unreturnable: "not_shipped" };
const PARCEL = { number: "P1", carrier: "Post", url: "https://post.example/P1" };

async function stockedShop() {
  const shop = await openShop();
  await shop.load({
    currency: "EUR",
    customers: [
      { id: "C1", name: "Ada Byrne", address: HOME },
      { id: "C2", name: "Ana de la Vega" },
    ],
    products: [
      { sku: "TEE", name: "Tee", price: 9, available: false, family: "tee", options: { Taille: "S", Color: "Red" } },
    ],
    orders: [{ id: "1", total: 22, shipping: 4, paid: 10, address: HOME, parcels: [PARCEL], lines: [LINE] }],
  });
  return shop;
}

test("part of an address changes only that part", async () => {
  const shop = await stockedShop();
  await shop.load("customer_id,address,address2\nC1,1 High Street,\n");
  await shop.load("customer_id,city\nC2,Leeds\n");
  await shop.load("order id,postal code\n1,HU2 8AA\n");
  expect((await shop.customer("C1")).address).toEqual({ ...HOME, line1: "1 High Street", line2: "" });
  expect((await shop.customer("C2")).address).toMatchObject({ line1: "", city: "Leeds" });
  expect((await shop.order("1")).address).toEqual({ ...HOME, postal_code: "HU2 8AA" });
});

test("in a shop file too, unless it has both a street and a city", async () => {
  const shop = await stockedShop();
  await shop.load({
    customers: [{ id: "C1", address: { line1: "1 High Street" } }],
    orders: [{ id: "1", address: { line1: "1 High Street", city: "York" } }],
  });
  expect((await shop.customer("C1")).address).toEqual({ ...HOME, line1: "1 High Street" });
  expect((await shop.order("1")).address).toMatchObject({ line2: "", city: "York", postal_code: "" });
});

test("one option leaves the others, under the name that the product has for it", async () => {
  const shop = await stockedShop();
  await shop.load("sku,size\nTEE,M\n");
  expect((await shop.product("TEE")).options).toEqual({ Taille: "M", Color: "Red" });
  await shop.load("sku,name,colour\nTEE,Tee,\n");
  expect((await shop.product("TEE")).options).toEqual({ Taille: "M" });
});

test("a platform's export with fewer columns leaves the rest", async () => {
  const shop = await stockedShop();
  await shop.load("Handle,Title,Variant SKU,Variant Price\ntee,Tee,TEE,10\n");
  await shop.load("Type,SKU,Name,Regular price,Parent\nvariation,TEE,Tee,11,tee\n");
  expect(await shop.product("TEE")).toMatchObject({
    price: "11.00",
    available: false,
    family: "tee",
    options: { Color: "Red" },
  });
});

test("half a name leaves the other half, or the whole where the halves are not plain", async () => {
  const shop = await stockedShop();
  await shop.load("customer_id,last name\nC1,Walsh\n");
  const { warnings } = await shop.load("customer_id,first name\nC1,Ida\nC2,Anna\n");
  expect((await shop.exported()).customers).toMatchObject([{ name: "Ida Walsh" }, { name: "Ana de la Vega" }]);
  expect(warnings).toEqual([expect.stringMatching(/^1 customer \(C2\)/)]);
});

test("a first name is never lost within a last one", async () => {
  const shop = await openShop();
  await shop.load("N° client;Prénom;Nom\n1;Paul;Paulin\n2;Lou;Lou\n3;Léa;LEA Roux\n4;Luc;Saint-Luc\n");
  await shop.load("customer id,name,surname\n5,Will,Williams\n");
  const names = (await shop.exported()).customers.map(({ name }) => name);
  expect(names).toEqual(["Paul Paulin", "Lou Lou", "LEA Roux", "Luc Saint-Luc", "Will Williams"]);
});

test("an order keeps what the table does not say of its lines, parcels and payment", async () => {
  const shop = await stockedShop();
  const before = await shop.order("1");
  for (const table of [
    "order id,sku,price\n1,JUG,10\n",
    "order id,item,quantity,price\n1,Jug,2,10\n",
    "order id,tracking\n1,P1\n",
    "order id,total,payment status\n1,22,partially paid\n",
  ]) {
    await shop.load(table);
    expect(await shop.order("1"), table).toEqual(before);
  }
  await shop.load("order id,carrier\n1,Courier\n");
  await shop.load("order id,tracking\n1,P2\n");
  expect((await shop.order("1")).parcels).toEqual([{ number: "P2", carrier: "Courier", url: null }]);
});
