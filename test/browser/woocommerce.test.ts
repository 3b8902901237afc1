import { call } from "guichet/testing";
import { expect, test } from "vitest";
import { PHONE } from "../support/browser.ts";
import { openConsole, PATIENCE } from "../support/console.ts";
import { visit } from "../support/widget.ts";
import { smallShop, unconnectedOn } from "../support/woocommerce/desk.ts";
import { KEY } from "../support/woocommerce/double.ts";

test("from connecting in the console, through the first sync, to a refund in the widget and the same books", async () => {
  const { shop, alice, shipped, unshipped } = smallShop(undefined, { tracking: "fulfillments", permalinks: "plain" });
  shop.statuses.packed = "Packed";
  shop.setStatus(unshipped, "packed");
  const site = await shop.listen();
  // The first sync waits before the orders, so that its progress can be seen.
  let goOn;
  const mayGoOn = new Promise((resolve) => {
    goOn = resolve;
  });
  async function held(url, init) {
    if (url.pathname.endsWith("v3/orders")) await mayGoOn;
    return fetch(url, init);
  }
  const modulesOn = (store) => [unconnectedOn(store, { fetch: held })];
  const widget = await visit({ customer: String(alice.id), file: { products: [] }, isPeriodic: true, modulesOn });
  const { page, faults, signIn, press, audit } = await openConsole(widget);
  const address = `${widget.origin}/console#/settings/woocommerce`;
  await signIn();
  await page.goto(address);

  await page.getByLabel("Your shop's address").fill(site);
  await page.getByLabel("Consumer key").fill(KEY.consumerKey);
  await page.getByLabel("Consumer secret").fill(KEY.consumerSecret);
  await press("Connect");
  await audit("an obstacle", "text=plain permalinks");
  shop.permalinks = "pretty";
  await press("Connect");
  await page.getByText("Reading customers: 2 of 2").waitFor();
  goOn();
  await page.getByText("Last synced").waitFor();
  await page.getByLabel("Packed (1 order)").selectOption("processing");
  await press("Save");
  await page.getByText("allow no change until").waitFor({ state: "detached" });

  await widget.write("The mug is chipped", call("process_refund", { order_id: "1001", amount: 12 }));
  await widget.press("Confirm");
  await widget.shows(/Your refund of €12.00 on order #?1001 has been paid/);
  await widget.write("Cancel my other order", call("cancel_order", { order_id: "1002" }));
  await widget.press("Confirm");
  await widget.shows(/Your refund of €18.00 on order #?1002 has been paid/);
  shop.refund(shipped, 5_00);
  await shop.sendWebhooks();

  expect([...shop.orders.values()].map((order) => shop.paidBack(order))).toEqual([17_00, 18_00, 0]);
  async function ours() {
    const { orders, product } = await widget.books();
    return [...orders.map(({ status, refunded }) => `${status} ${refunded}`), product("COFFEE").stock];
  }
  const stock = shop.product("COFFEE").stock;
  await expect.poll(ours, PATIENCE).toEqual(["shipped 17.00", "cancelled 18.00", "shipped 0.00", stock]);

  await widget.write("A coffee, please", call("create_order", { items: [{ sku: "COFFEE", quantity: 1 }] }));
  await widget.press("Confirm");
  const toPay = await widget.page.getByRole("link", { name: /order-pay/ }).getAttribute("href");
  expect(toPay).toContain(`/${[...shop.orders.keys()].at(-1)}/`);

  shop.webhooks.get(1).status = "disabled";
  const phone = await openConsole(widget, { name: "Kim", viewport: PHONE, colorScheme: "dark", locale: "fr" });
  await phone.signIn();
  await phone.page.goto(address);
  await phone.audit("connected", "text=order.created");
  await phone.press("Réparer les webhooks");
  await phone.page.getByText("order.created").waitFor({ state: "detached" });
  await phone.press("Déconnecter");
  await phone.press("Déconnecter", "dialog");
  await phone.page.getByLabel("Clé client").waitFor();
  // The keys are forgotten first, so the form can come before the webhooks have gone.
  await expect.poll(() => shop.webhooks.size, PATIENCE).toBe(0);
  expect([faults, phone.faults, widget.errors]).toEqual([[], [], []]);
});
