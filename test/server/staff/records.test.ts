import { expect, test } from "vitest";
import { ADMIN_TOKEN, testDesk } from "../../support/server.ts";
import { refundAsked } from "../../support/staff.ts";

test("a shop's own system keeps it in step, all or nothing, and cannot undo a refund", async () => {
  const server = await testDesk({ model: undefined });
  const { admin, books } = server;
  await refundAsked(server, "0100");
  const tea = { sku: "THE", name: "Thé", price: "7.50", stock: 3 };
  expect((await admin("PUT", "/products?dry_run=true", [tea])).json.products.added).toBe(1);
  const refused = await admin("PUT", "/products", [tea, { ...tea, sku: "BAD", price: "cheap" }]);
  expect([refused.status, refused.json.detail]).toEqual([400, expect.stringContaining("cheap")]);
  expect(refused.json.fact).toMatchObject({ code: "not_an_amount_in", place: { path: "products[1].price" } });
  expect((await books()).product("THE")).toBeUndefined();

  await admin("PUT", "/products", { products: [tea] });
  await admin("PUT", "/customers", [{ id: "C003", name: "Chloé", email: "chloe@example.com" }]);
  await admin("PUT", "/orders", [
    { id: "0100", refunded: "0.00" },
    { id: "0104", status: "shipped" },
  ]);
  const { product, order, customers } = await books();
  expect([product("THE"), order("0100").refunded, order("0104").status]).toMatchObject([tea, "99.00", "shipped"]);
  expect(customers).toHaveLength(3);
  const exported = await admin("GET", "/export");
  expect(exported.json.customers).toEqual(customers);
  expect(exported.headers.get("content-disposition")).toMatch(/filename="shop-\d{4}-\d\d-\d\d\.json"/);
  expect((await admin("PUT", "/orders", { products: [] })).status).toBe(400);
});

test("an uploaded file reports its progress, waits for an answer to what is ambiguous, and must be the one previewed", async () => {
  const { http, books } = await testDesk();
  async function upload(query, price = "1,234") {
    const headers = { "content-type": "application/octet-stream" };
    const body = `sku,name,price,stock\nTHE,Thé,"${price}",3\n`;
    const { text } = await http("POST", `/v1/admin/imports?${query}`, { token: ADMIN_TOKEN, headers, body });
    const events = [...text.matchAll(/^event: (\w+)\ndata: (.*)/gm)];
    return Object.fromEntries(events.map(([, event, data]) => [event, JSON.parse(data)]));
  }
  expect((await upload("name=tea.csv")).problem).toMatchObject({
    status: 400,
    detail: expect.stringContaining("--decimal"),
    fact: { code: "ambiguous_number", value: '"1,234"', place: { file: "tea.csv", row: 2, column: "price" } },
  });
  const { sha256 } = (await upload("decimal=point&dry_run=true")).report;
  const publish = `decimal=point&sha256=${sha256}`;
  expect((await upload(publish, "9,234")).problem).toMatchObject({ status: 409, fact: { code: "file_changed" } });
  expect((await books()).product("THE")).toBeUndefined();
  expect(Object.keys(await upload(publish))).toEqual(["progress", "report"]);
  expect((await books()).product("THE").price).toBe("1234.00");
});
