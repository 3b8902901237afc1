import { expect, test } from "vitest";
import { badInput, IN_EUROS, openShop } from "./support.ts";

const shipmentOf = ({ status, shipped_at, lines }) => [status, shipped_at?.slice(0, 10), lines.map((it) => it.shipped)];

test("a table says by line what has left, by counts or by dates", async () => {
  const shop = await openShop();
  const header = "order_id,email,status,item,quantity,price,shipped,Date Shipped,invoice_url\n";
  const rows = `1,a@b.fr,processing,Tea,3,4,2,2026-03-01,https://shop.example/i/1
1,a@b.fr,processing,Mug,1,9,,,
2,a@b.fr,partly shipped,Tea,3,4,,2026-03-02,
2,a@b.fr,partly shipped,Mug,1,9,,,
3,a@b.fr,,Tea,3,4,yes,2026-03-05,
3,a@b.fr,,Mug,1,9,1,2026-03-03,
4,a@b.fr,pending,Tea,3,4,0,,
5,a@b.fr,partly shipped,Tea,3,4,,,
`;
  expect((await shop.load(header + rows, IN_EUROS)).warnings).toContainEqual(expect.stringContaining("(5) partly"));
  const text = await shop.text();
  expect(JSON.parse(text).orders.map(shipmentOf)).toEqual([
    ["partly_shipped", "2026-03-01", [2, 0]],
    ["partly_shipped", "2026-03-02", [3, 0]],
    ["shipped", "2026-03-05", [3, 1]],
    ["pending", undefined, [undefined]],
    ["partly_shipped", undefined, [undefined]],
  ]);
  const copy = await openShop();
  await copy.load(text);
  expect([await copy.text(), (await copy.order("1")).invoice_url]).toEqual([text, "https://shop.example/i/1"]);

  await shop.load("order_id,status\n1,delivered\n");
  expect(shipmentOf(await shop.order("1"))).toEqual(["delivered", "2026-03-01", [undefined, undefined]]);

  await expect(shop.load(`${header}6,a@b.fr,,Tea,3,4,4,,\n`)).rejects.toMatchObject(badInput('column "shipped"'));
  const lines = [{ name: "Tea", quantity: 1, unit_price: 4, shipped: 2 }];
  await expect(shop.load({ orders: [{ id: "6", lines }] })).rejects.toMatchObject(badInput("lines[0].shipped"));
});

test("Shopify's export gives the date, and the lines of a part shipment", async () => {
  const shop = await openShop();
  const exported = (status: string, date: string, ofMug: string) =>
    `Name,Financial Status,Fulfillment Status,Fulfilled at,Total,Lineitem name,Lineitem quantity,Lineitem price,Lineitem fulfillment status
#1,paid,${status},${date},17,Tea,2,4,fulfilled
#1,,,,,Mug,1,9,${ofMug}
`;
  await shop.load(exported("partial", "", "pending"));
  expect(shipmentOf(await shop.order("#1"))).toEqual(["partly_shipped", undefined, [2, 0]]);
  await shop.load(exported("fulfilled", "2026-03-04 10:00:00 +0100", "fulfilled"));
  expect(shipmentOf(await shop.order("#1"))).toEqual(["shipped", "2026-03-04", [undefined, undefined]]);
});
