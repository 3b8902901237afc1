import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../support/command.ts";
import { quickCommand } from "../support/quick-command.ts";
import { numberOf } from "../support/shopify/books.ts";
import { initialised } from "../support/shopify/command.ts";
import { smallShop } from "../support/shopify/desk.ts";
import { APP } from "../support/shopify/double.ts";

const ORDERS = 5_000;

test("connect names what is wrong and keeps nothing until all is well, and doctor only reads", async () => {
  const { shopify } = smallShop();
  const { connect, folder, json } = await initialised(shopify, quickCommand());
  const settings = () => readFileSync(join(folder, ".env"), "utf8");
  const refusal = (cause) => ({ code: 2, stderr: expect.stringContaining(cause) });
  const before = settings();
  expect(await connect({ shop: "grain.example" })).toMatchObject(refusal("myshopify.com"));
  expect(await connect({ secret: "wrong" })).toMatchObject(refusal("client id and secret"));
  const granted = shopify.scopes;
  shopify.scopes = granted.filter((scope) => !/returns|inventory/.test(scope));
  expect(await connect()).toMatchObject(refusal("read_inventory, write_returns"));
  expect([settings(), shopify.all("WebhookSubscription")]).toEqual([before, []]);

  shopify.scopes = granted;
  expect(await connect()).toMatchObject({ code: 0, stderr: "" });
  expect(settings()).toContain(APP.clientSecret);
  await connect({ url: "https://moved.grain.example" });
  const uris = shopify.all("WebhookSubscription").map(({ uri }) => uri);
  expect(uris).toEqual(Array(15).fill("https://moved.grain.example/v1/webhooks/shopify"));

  shopify.calls.length = 0;
  expect((await json(["doctor"])).checks).toContainEqual(expect.objectContaining({ name: "shopify", status: "ok" }));
  expect(shopify.calls.map(({ name }) => name)).toEqual(["shop", "customers", "webhookSubscriptions", "shop"]);
}, 180_000);

test(`${ORDERS} orders sync under throttling and two kill -9, with none lost or doubled`, async () => {
  const { shopify, coffee } = smallShop();
  const customers = Array.from({ length: 500 }, (_, index) => shopify.addCustomer(`Buyer${index}`));
  for (let index = 3; index < ORDERS; index++) {
    const order = shopify.addOrder(customers[index % 500], [{ ...coffee, quantity: 1 + (index % 3) }]);
    if (index % 7 === 0) shopify.refund(shopify.ship(order), index % 1000 || 1);
  }
  shopify.budget.restoreRate = 10_000;
  const { folder, flags, json } = await initialised(shopify);
  const env = { GUICHET_SHOPIFY_SHOP: APP.shop, GUICHET_SHOPIFY_CLIENT_ID: APP.clientId };

  let child;
  const killed = new Set();
  const killOnce = (page, afterMs) => {
    if (shopify.count("orders") !== page || killed.has(page)) return;
    killed.add(page);
    const victim = child;
    setTimeout(() => victim.kill("SIGKILL"), afterMs);
  };
  let requests = 0;
  shopify.fault = (name) => {
    if (name !== "orders") return undefined;
    // Something else spends the app's budget, and its token is withdrawn.
    if (++requests % 5 === 0) return "throttled";
    if (requests === 22) for (const token of shopify.tokens.keys()) shopify.tokens.set(token, 0);
    // As a page comes in, and a moment later, when it is being imported.
    killOnce(10, 0);
    killOnce(30, 30);
  };
  const endings = [];
  while (endings.length < 3) {
    const options = { cwd: folder, env: { ...env, GUICHET_SHOPIFY_CLIENT_SECRET: APP.clientSecret }, stdio: "ignore" };
    child = spawn(process.execPath, [`${ROOT}dist/cli/main.js`, ...flags()], options);
    onTestFinished(() => void child.kill("SIGKILL"));
    endings.push(await once(child, "close"));
  }
  expect(endings.map(([code, signal]) => signal ?? code)).toEqual(["SIGKILL", "SIGKILL", 0]);

  const theirs = shopify
    .all("Order")
    .map((it) => [it.name, numberOf(it.customer), shopify.received(it), shopify.refunded(it)].join());
  const ours = (await json(["export"])).orders.map((it) =>
    [it.id, it.customer_id, Math.round(it.paid * 100), Math.round(it.refunded * 100)].join(),
  );
  expect(ours.sort()).toEqual(theirs.sort());
  expect(ours).toHaveLength(ORDERS);
  expect(shopify.throttled).toBeGreaterThanOrEqual(10);
  // Each kill costs the page that it was on, and no more.
  expect(shopify.count("orders")).toBeLessThanOrEqual(ORDERS / 100 + 2);
}, 300_000);
