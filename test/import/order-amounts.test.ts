import { describe, expect, test } from "vitest";
import { badInput, IN_EUROS, openShop } from "./support.ts";

/** An order's shipping, then each line's cost with the reason why it cannot go back. */
const costs = ({ shipping, lines }) => [shipping, ...lines.map((it) => `${it.cost} ${it.unreturnable ?? ""}`.trim())];

async function imported(table: string, options = {}) {
  const shop = await openShop();
  const { warnings } = await shop.load(table, { ...IN_EUROS, ...options });
  const { orders } = await shop.exported();
  return { shop, warnings, orders, costs: Object.fromEntries(orders.map((order) => [order.id, costs(order)])) };
}

describe("Shopify's orders", () => {
  const HEADER =
    "Name,Email,Financial Status,Fulfillment Status,Subtotal,Discount Amount,Shipping,Taxes,Duties,Total," +
    "Outstanding Balance,Tax 1 Name,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku," +
    "Lineitem requires shipping,Lineitem taxable,Lineitem fulfillment status";
  const lamp = "1,Lamp,50.00,LAMP,true,true,fulfilled";
  const shade = (status: string) => `1,Shade,25.00,SHADE,true,true,${status}`;
  const tip = (name = "Tip") => `1,${name},10.00,,false,false,pending`;

  function order(id: string, totals: Record<string, string | number>, ...lines: string[]) {
    const { email = "a@example.com", payment = "paid", status = "fulfilled", rate = "" } = totals;
    const amounts = ["subtotal", "discount", "shipping", "taxes", "duties", "total", "balance"].map(
      (it) => totals[it] ?? 0,
    );
    const head = [email, payment, status, ...amounts, rate];
    return lines.map((line, index) => [id, ...head.map((cell) => (index === 0 ? cell : "")), line].join());
  }
  const table = (...orders: string[][]) => [HEADER, ...orders.flat()].join("\n");

  test("keep tips, fees, duties and shipping out of what the goods cost", async () => {
    const { costs, warnings } = await imported(
      table(
        order("tip", { subtotal: 50, total: 60 }, lamp, tip()),
        order("tip within", { subtotal: 60, total: 60 }, lamp, tip("Trinkgeld")),
        order(
          "all",
          { subtotal: 45, discount: 5, shipping: 5, taxes: 10, duties: 3, total: 73, rate: "VAT 20%" },
          lamp,
          tip(),
        ),
        order("tax included", { subtotal: 50, taxes: 8.33, total: 60, rate: "VAT 20%" }, lamp, tip("Pourboire")),
        order("fee", { subtotal: 50, total: 60 }, lamp, "1,Gorjeta,10.00,,false,false,fulfilled"),
        order("free shipping", { subtotal: 50, discount: 6, shipping: 6, taxes: 5, total: 55 }, lamp),
      ),
    );
    expect(costs).toEqual({
      tip: ["0.00", "50.00", "10.00 not_goods"],
      "tip within": ["0.00", "50.00", "10.00 not_goods"],
      all: ["6.00", "54.00", "10.00 not_goods"],
      "tax included": ["0.00", "50.00", "10.00 not_goods"],
      fee: ["0.00", "50.00", "10.00 not_goods"],
      "free shipping": ["0.00", "55.00"],
    });
    expect(warnings).toEqual([]);
  });

  test("mark the lines that did not leave with the rest, also through an export", async () => {
    const both = { subtotal: 75, total: 75 };
    const { costs, shop } = await imported(
      table(
        order("pending", both, lamp, shade("pending")),
        order("restocked", both, lamp, shade("restocked")),
        order("partial", { ...both, status: "partial" }, lamp, shade("partial")),
        order("removed", { subtotal: 50, total: 50 }, lamp, shade("pending")),
        order("waiting", { subtotal: 25, total: 25, status: "unfulfilled" }, shade("pending")),
      ),
    );
    const unshipped = ["0.00", "50.00", "25.00 not_shipped"];
    expect(costs).toEqual({
      pending: unshipped,
      restocked: unshipped,
      partial: unshipped,
      removed: ["0.00", "50.00", "0.00 not_shipped"],
      waiting: ["0.00", "25.00"],
    });
    expect((await shop.load(await shop.text())).orders).toMatchObject({ updated: 0 });
    await shop.load(table(order("pending", both, lamp, shade("fulfilled"))));
    expect((await shop.order("pending")).lines[1].unreturnable).toBeUndefined();
  });

  test("count the orders that do not add up, and give their lines no more than is certain", async () => {
    const { costs, warnings, shop } = await imported(
      table(
        order("short", { subtotal: 40, total: 40 }, lamp),
        order("over", { subtotal: 50, taxes: 8.33, total: 62, rate: "VAT 20%" }, lamp),
        order("over taxed", { subtotal: 50, taxes: 10, total: 62, rate: "VAT 20%" }, lamp),
        order("owing", { subtotal: 50, total: 50, balance: 20 }, lamp),
        ...["a", "b", "c", "d"].map((id) => order(id, { subtotal: 50, total: 50, email: "" }, lamp)),
      ),
    );
    expect(costs).toMatchObject({ short: ["0.00", "40.00"], over: ["0.00", "50.00"], "over taxed": ["0.00", "60.00"] });
    expect(await shop.order("owing")).toMatchObject({ paid: "30.00" });
    expect(warnings.map((it) => it.split(")")[0])).toEqual([
      "1 order (short",
      "2 orders (over, over taxed",
      "1 order (owing",
      "4 orders (a, b, c, …",
    ]);
  });
});

describe("someone's own orders", () => {
  const HEADER = "order id,email,status,paid,item,qty,price,shipping,total";
  const table = (more: string, ...rows: string[]) =>
    [HEADER + more, ...rows.map((row) => row.replace(",", ",a@example.com,shipped,yes,"))].join("\n");

  test("have a total for each line if any of them shows it, wherever it is in the file", async () => {
    const { orders, costs, warnings } = await imported(table("", "1,Jug,2,8,3,16", "2,Jug,1,8,3,8", "2,Cup,1,4,3,4"));
    expect(orders).toMatchObject([{ total: "19.00", paid: "19.00" }, { total: "15.00" }]);
    expect([costs[1], warnings]).toEqual([["3.00", "16.00"], []]);
  });

  test("are counted if none shows it, until the owner says", async () => {
    const lone = table("", "1,Jug,2,8,3,16");
    const { orders, warnings } = await imported(lone);
    expect([orders[0].paid, warnings]).toEqual(["16.00", [expect.stringMatching(/^1 order .*line_total/)]]);
    expect((await imported(lone, { map: { line_total: "total" } })).orders).toMatchObject([{ paid: "19.00" }]);
  });

  test("share a gap among their lines only if a column explains it, or if it lowers them", async () => {
    const rows = ["tax,Jug,1,50,5,65,10,", "off,Jug,1,50,5,45,,10", "more,Jug,1,50,5,65,,", "less,Jug,1,50,5,45,,"];
    const { costs, warnings } = await imported(table(",tax,discount", ...rows));
    expect(costs).toEqual({
      tax: ["5.00", "60.00"],
      off: ["5.00", "40.00"],
      more: ["5.00", "50.00"],
      less: ["5.00", "40.00"],
    });
    expect(warnings).toEqual([expect.stringMatching(/^1 order \(more\)/), expect.stringMatching(/^1 order \(less\)/)]);
  });

  test("stop where a refund may go unread or be read short", async () => {
    const shop = await openShop();
    for (const title of ["Credit note", "Avoir", "Amount returned", "Adjusted total"]) {
      await expect(shop.load(table(`,${title}`, "1,Jug,1,8,0,8,3"))).rejects.toMatchObject(badInput(title));
    }
    const twice = table(",refunded", "1,Jug,1,8,0,8,2", "1,Cup,1,4,0,4,2");
    await expect(shop.load(twice)).rejects.toMatchObject(badInput("may add to the refund on row 2"));
    expect((await shop.load(table(",Adjusted total", "1,Jug,1,8,0,8,0.00"))).orders.added).toBe(1);
  });

  test("are counted where a column tells of a refund that is not read", async () => {
    const { warnings } = await imported(table(",refund date", "1,Jug,1,8,0,8,2026-03-04", "2,Jug,1,8,0,8,"));
    expect(warnings).toContainEqual(expect.stringMatching(/^1 order \(1\).*refund date/));
  });

  test("may come from Etsy", async () => {
    const { orders } = await imported(
      "Sale Date,Order ID,Date Shipped,Street 1,Ship City,Ship Zipcode,Order Total,Status,Adjusted Order Total\n" +
        "03/25/26,88,03/27/26,2 Quay Road,Hull,HU1 1AA,30.00,,18.00\n03/26/26,89,,,,,12.00,,0.00\n",
      { map: { adjusted_total: "Adjusted Order Total" }, assumePaid: true },
    );
    const address = { line1: "2 Quay Road", city: "Hull", postal_code: "HU1 1AA" };
    expect(orders).toMatchObject([
      { status: "shipped", placed_at: "2026-03-25T00:00:00.000Z", address, refunded: "12.00" },
      { status: "pending", address: null, refunded: "0.00" },
    ]);
  });
});

describe("a table whose id is only called Order", () => {
  const lines = (second) =>
    `Order,Email,Status,Paid,Item,Qty,Total\n7,a@example.com,Shipped,yes,Cup,2,12\n7,a@example.com,Shipped,yes,Jug,1,${second}`;

  test("warns where a repeated total may be each line's, and the advice works", async () => {
    expect((await imported(lines(12))).warnings).toContainEqual(expect.stringMatching(/^1 order .*line_total/));
    expect((await imported(lines(9), { map: { line_total: "Total" } })).orders).toMatchObject([{ total: "21.00" }]);
  });

  test("updates known orders once it is said to hold orders", async () => {
    const { shop } = await imported(lines(9), { map: { line_total: "Total" } });
    await expect(shop.load("Order,Refunded\n7,5")).rejects.toMatchObject(badInput("--kind"));
    await shop.load("Order,Refunded\n7,5", { kind: "orders" });
    expect((await shop.order("7")).refunded).toBe("5.00");
  });

  test.each(["Remb.", "Money back", "Geste commercial"])("stops at a column %s", async (title) => {
    const table = `Order,Email,Status,Total,Paid,${title}\n7,a@example.com,Delivered,30,30,4`;
    await expect(imported(table)).rejects.toMatchObject(badInput("--map refunded"));
  });
});
