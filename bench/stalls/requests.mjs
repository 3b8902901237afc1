// The heavy kinds of request, by name. Each fails unless the server has done the work.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { shopifyExport } from "../import/shopify-export.mjs";
import { sentence, word } from "../search/fill.mjs";
import * as files from "./files.mjs";
import { LONG_ORDER, PRODUCTS, REGULAR } from "./shop.mjs";

const BYTES = "application/octet-stream";

export function requestsTo(server) {
  async function send(method, path, body, { type = "application/json", token = server.adminToken } = {}) {
    const response = await fetch(server.origin + (/^\/(v1|openapi)/.test(path) ? path : `/v1/admin${path}`), {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": type },
      body: type === "application/json" ? JSON.stringify(body) : body,
    });
    const text = await response.text();
    assert(response.ok, `${method} ${path} got ${response.status}: ${text.slice(0, 500)}`);
    return response.headers.get("content-type") === "application/json" ? JSON.parse(text) : text;
  }

  const get =
    (...paths) =>
    async () => {
      for (const path of paths) await send("GET", path);
    };

  async function upload(name, file, query = "") {
    const events = await send("POST", `/imports?name=${name}${query}`, file, { type: BYTES });
    assert.match(events.slice(events.lastIndexOf("event: ")), /^event: report/);
  }

  async function until(isDone) {
    for (const deadline = Date.now() + 120_000; !(await isDone()); await sleep(250)) assert(Date.now() < deadline);
  }

  async function chatOf(customer) {
    const { id, token } = await send("POST", "/v1/conversations", {}, { token: server.jwtFor(customer) });
    return (path, body, type) => send("POST", `/v1/conversations/${id}${path}`, body, { token, type });
  }

  async function deliver(content) {
    await send("POST", "/mail", files.mail(content), { type: "message/rfc822" });
    // Its job follows at once.
    await sleep(3_000);
  }

  async function inGuidedMode(customer, texts) {
    await send("PUT", "/model", { paused: true });
    const turns = [];
    for (const text of texts) turns.push(await (await chatOf(customer))("/messages", { text }));
    await send("PUT", "/model", { paused: false });
    return turns;
  }

  const rehearse = (file) => send("POST", "/rehearsals/files?limit=1000", file, { type: BYTES });

  return {
    "help: a PDF of 9 MB and a long HTML page": () =>
      until(async () => (await send("GET", "/help/pages")).sources[0]?.pages.length === 2),
    "help: saving a long page, searching": async () => {
      await send("PUT", "/help/pages/long", { title: "Long", text: files.prose(300), version: 0 });
      await get(`/help/search?q=${word(50)}`, "/help/questions")();
    },
    "/openapi.json": get("/openapi.json", "/openapi.json"),
    "sign-in with a password": async () => {
      const email = "sam@shop.example";
      const { password } = await send("POST", "/accounts", { email, name: "Sam", role: "admin" });
      await send("POST", "/session", { email, password });
    },
    "import: a CSV of 75,000 orders": () => upload("orders.csv", [...shopifyExport(75_000)].join("")),
    "import: an XLSX of 50,000 products": async () => {
      const workbook = files.workbook(PRODUCTS.map((product) => ({ ...product, price: "9.50" })));
      await upload("products.xlsx", workbook, "&dry_run=true");
      await upload("products.xlsx", workbook);
    },
    "import: a shop file of 50,000 products": () =>
      upload("shop.json", JSON.stringify({ currency: "EUR", products: PRODUCTS })),
    "import: a PUT of 10,000 products": () =>
      send(
        "PUT",
        "/products",
        PRODUCTS.slice(0, 10_000).map((product) => ({ ...product, stock: 7 })),
      ),
    "the shop's export": get("/export"),
    "CSV downloads": get(
      ...["conversations", "approvals", "ratings", "stats", "outcomes", "conversation-outcomes"].map(
        (name) => `/${name}.csv?days=90`,
      ),
    ),
    reports: get("/stats?days=90", "/spend?days=90", "/outcomes?days=366", "/resolution-cost?days=90", "/ratings"),
    "the inbox's lists": get(
      ...["/overview", "/first-run", "/conversations?limit=200", "/conversations?view=unassigned", "/tags"],
      ...["/approvals?status=decided&limit=200", "/tasks?limit=200", "/tasks?status=done&limit=200"],
    ),
    "the inbox's search": get(
      ...["martin", "nobody", "o24999", "example.com", word(0), word(5_000), "b"].flatMap((text) => [
        `/conversations?search=${text}`,
        `/search?query=${text}`,
        `/customers?search=${text}`,
      ]),
    ),
    "product lists": get("/products?limit=200", "/products?search=copper kettle"),
    "a customer's page": get(...["", "/orders", "/open-work"].map((part) => `/customers/${REGULAR.id}${part}`)),
    "the effect of a setting": () => send("POST", "/settings/impact", { overrides: { "orders.max_quantity": 5 } }),
    "chat: the first search of the catalogue": async () => {
      const post = await chatOf("c4");
      assert.match((await post("/messages", { text: "Do you sell any copper kettle?" })).reply, /costs/);
    },
    "chat: long messages in guided mode": () => {
      const names = PRODUCTS.slice(0, 300).map(({ name }) => name);
      const texts = [`I want to buy ${names.join(" and ")}`, Array.from({ length: 80 }, sentence).join("? ")];
      return inGuidedMode(
        "c5",
        texts.map((text) => text.slice(0, 8_000)),
      );
    },
    "chat: an order of 300 lines in guided mode": async () => {
      const { id, customer_id } = LONG_ORDER;
      const texts = [
        `I want to return everything from order ${id}`,
        `The ${PRODUCTS[299].name} of order ${id} is broken`,
      ];
      assert((await inGuidedMode(customer_id, texts))[0].proposal);
    },
    "attachments: a photo and a PDF of 9 MB": async () => {
      const post = await chatOf(REGULAR.id);
      const uploads = [await files.photo(), files.pdf(9), files.pdf(9), files.pdf(9)];
      const attachments = [];
      for (const file of uploads) attachments.push((await post("/attachments", file, BYTES)).id);
      await post("/messages", { text: "Here they are.", attachments });
    },
    "mail: 24 MB of files": () => deliver({ from: REGULAR.email, files: [8, 8, 8].map(files.pdf) }),
    "mail: 900 kB of HTML": () => deliver({ from: "zoe3@example.com", body: files.html(6_000) }),
    "mail: 60 kB of nested HTML": () =>
      deliver({ from: "zoe6@example.com", body: "<div><ul><li><b>Hello ".repeat(2_800) }),
    "rehearsal: a CSV of 100,000 rows": () => rehearse(files.ticketsCsv(100_000)),
    "rehearsal: an mbox of 5,000 mails": () => rehearse(files.mbox(5_000)),
    "rehearsal: 200 conversations, played": async () => {
      const { id } = await send("POST", "/rehearsals", { limit: 200 });
      await send("POST", `/rehearsals/${id}/start`, { use_model: false });
      await until(async () => (await send("GET", `/rehearsals/${id}`)).status === "done");
      await get(`/rehearsals/${id}/tickets`, `/rehearsals/${id}/tickets.csv`)();
    },
    "staff: returning 300 lines": async () => {
      const { id, customer_id, lines } = LONG_ORDER;
      await send("GET", `/customers/${customer_id}/orders`);
      const items = PRODUCTS.slice(0, lines).map(({ sku }) => ({ sku, quantity: 1 }));
      const asked = { customer_id, order_id: id, action: "return_items", input: { items } };
      const { terms } = await send("POST", "/order-actions/preview", asked);
      assert.equal((await send("POST", "/order-actions", { ...asked, terms, key: "long" })).status, "booked");
    },
    "a customer's export": get(`/customers/${REGULAR.id}/export`),
    "erasing a customer": async () => {
      const erased = await send("DELETE", `/customers/${REGULAR.id}`);
      assert(erased.conversations >= REGULAR.conversations && erased.anonymised_orders >= REGULAR.orders);
      assert.equal(erased.scrub_pending, false);
    },
  };
}
