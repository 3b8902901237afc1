import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newPage } from "../support/browser.ts";
import { loopback } from "../support/loopback.ts";
import { serveProcess } from "../support/process.ts";
import { initialised } from "../support/shopify/command.ts";
import { smallShop } from "../support/shopify/desk.ts";

/** A Chat Completions server that answers each message with the next of these calls, then with the tracking number. */
function modelThatCalls(...calls) {
  return loopback((request, response) => {
    const last = JSON.parse(request.body).messages.at(-1);
    const [name, args] = last.role === "tool" ? [] : calls.shift();
    const delta = name
      ? { tool_calls: [{ index: 0, id: name, type: "function", function: { name, arguments: JSON.stringify(args) } }] }
      : { content: `Your tracking number is ${/6A\d+/.exec(last.content)}.` };
    const chunk = { choices: [{ index: 0, delta, finish_reason: name ? "tool_calls" : "stop" }] };
    response.setHeader("content-type", "text/event-stream").end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  });
}

test("from the first sync, through tracking, a cancellation and a refund, to the same books", async () => {
  const { shopify, alice, delivered, unshipped } = smallShop();
  const theme = { snippet: "", proxyUrl: "", customer: alice };
  const storefront = await loopback(async ({ url }, response) => {
    if (url.startsWith("/apps/guichet/")) {
      const answer = await fetch(`${url.replace("/apps/guichet", theme.proxyUrl)}?${shopify.proxied(theme.customer)}`);
      return response.writeHead(answer.status).end(await answer.text());
    }
    const liquid = /{% if customer %}(.*){% else %}(.*){% endif %}/;
    const html = `<!doctype html><html lang="en"><title>Grain</title>${theme.snippet.replace(liquid, theme.customer ? "$1" : "$2")}`;
    response.setHeader("content-type", "text/html").end(html);
  });
  shopify.site = storefront.origin;

  const { folder, connect, json } = await initialised(shopify);
  const policy = join(folder, "guichet.yaml");
  writeFileSync(policy, readFileSync(policy, "utf8").replace("per_order: 0", "per_order: 100"));
  // The desk's address has to be known before it runs.
  const placeholder = await loopback(() => {});
  await new Promise((resolve) => placeholder.close(resolve));
  const { stdout } = await connect({ url: placeholder.origin });
  Object.assign(theme, {
    snippet: /<script.*<\/script>/s.exec(stdout)[0],
    proxyUrl: /Proxy URL +(\S+)/.exec(stdout)[1],
  });

  const model = await modelThatCalls(
    ["lookup_order", { order_id: "1001" }],
    ["cancel_order", { order_id: "1002" }],
    [
      "report_problem",
      { order_id: "1001", problem: "missing", remedy: "refund", items: [{ sku: "MUG-L", quantity: 1 }] },
    ],
  );
  const settings = { GUICHET_MODEL: "compatible:scripted", GUICHET_MODEL_URL: `${model.origin}/v1` };
  await serveProcess({ ...settings, PORT: new URL(placeholder.origin).port }, folder);

  const page = await newPage();
  page.setDefaultTimeout(60_000);
  const shows = (text) => page.locator("dialog").getByText(text).first().waitFor();
  async function write(text) {
    await page.locator("textarea").fill(text);
    await page.getByRole("button", { name: "Send", exact: true }).click();
  }
  const confirm = () => page.getByRole("button", { name: "Confirm", exact: true }).click();
  await page.goto(storefront.origin);
  await page.locator(".launcher").click();

  await write("Has what I bought last week left your warehouse?");
  await shows("6A0001");

  await write("Cancel order 1002, please");
  await confirm();
  await shows("The cancellation of order #1002 is requested");
  await expect.poll(() => shopify.underWay.length, { timeout: 30_000 }).toBe(1);
  expect([await page.getByText("is cancelled").count(), unshipped.refunds]).toEqual([0, []]);
  shopify.catchUp();
  await shopify.sendWebhooks();
  await shows("Your order #1002 is cancelled");
  await shows("Your refund of €18.00 on order #1002 has been paid");

  await write("The mug was not in the parcel");
  await confirm();
  await shows("Your refund of €12.00 on order #1001 has been paid");
  shopify.refund(delivered, 5_00);
  await shopify.sendWebhooks();

  const theirs = shopify.all("Order").map((it) => [it.name, Boolean(it.cancelledAt), shopify.refunded(it) / 100]);
  expect(theirs).toEqual([
    ["#1001", false, 17],
    ["#1002", true, 18],
    ["#1003", false, 0],
  ]);
  async function ours() {
    const { orders, products } = await json(["export"]);
    return [orders.map((it) => [it.id, it.status === "cancelled", Number(it.refunded)]), products[0].stock];
  }
  await expect
    .poll(ours, { timeout: 60_000, interval: 1_000 })
    .toEqual([theirs, shopify.variant("COFFEE").inventoryQuantity]);

  theme.customer = undefined;
  await page.reload();
  await page.locator(".launcher").click();
  await page.locator("textarea").waitFor();
  expect(await page.getByText("6A0001").count()).toBe(0);
}, 240_000);
