// When Shopify keeps the app out: the cause is named, and staff take over at once.
import { expect, test } from "vitest";
import { inspect } from "../../src/modules/shopify/setup.ts";
import { scratchDatabase } from "../support/database.ts";
import { connectTo, MINUTE } from "../support/shop.ts";
import { connectionOn, shopifyDesk, smallShop } from "../support/shopify/desk.ts";

const REFUND = ["process_refund", { order_id: "1001", amount: 10 }];
const FAILED = { kind: "settle_refund", choices: [{ id: "paid_back" }, { id: "dropped" }] };

const DENIALS = {
  "a missing scope": (shopify) => Object.assign(shopify, { fault: () => "denied" }),
  "a frozen shop": (shopify) => Object.assign(shopify, { fault: () => "frozen" }),
  "an app that was uninstalled"(shopify) {
    shopify.tokens.clear();
    shopify.tokenRefusal = { status: 400, error: "app_not_installed" };
  },
};

test.each(Object.keys(DENIALS))("with %s, a refund has failed at once, and is never sent", async (denial) => {
  const { shopify, delivered, act, tasks, later } = await shopifyDesk();
  const { news } = await act(...REFUND, () => DENIALS[denial](shopify));
  expect([await tasks(), await news()]).toMatchObject([[FAILED], ["failed"]]);
  Object.assign(shopify, { fault: () => undefined, tokenRefusal: undefined });
  await later(MINUTE);
  expect(delivered.refunds).toEqual([]);
});

test("a denial that begins with the refund itself is a failure too", async () => {
  const { shopify, act } = await shopifyDesk();
  shopify.fault = (name) => (name === "refundCreate" && DENIALS["a frozen shop"](shopify) ? "frozen" : undefined);
  expect(await (await act(...REFUND)).news()).toEqual(["failed"]);
});

test("after a lost reply, a denial leaves the refund unknown until Shopify shows it", async () => {
  const { shopify, act, later, settle, tasks, order } = await shopifyDesk();
  shopify.fault = (name) => (name === "refundCreate" ? "lost_reply" : undefined);
  const { news } = await act(...REFUND);
  DENIALS["an app that was uninstalled"](shopify);
  await later(MINUTE);
  expect(await news()).toEqual(["unknown"]);
  shopify.tokenRefusal = undefined;
  await settle();
  expect([(await order("#1001")).refunded, await tasks()]).toEqual(["10.00", []]);
});

test.each([
  ["cancel_order", { order_id: "1002" }, "settle_change", "failed"],
  ["return_items", { order_id: "1001", items: [{ sku: "COFFEE", quantity: 1 }] }, "receive_return", "failed"],
  ["create_order", { items: [{ sku: "COFFEE", quantity: 1 }] }, "fulfil_order", "link"],
])("%s goes to staff at once too", async (tool, args, kind, told) => {
  const { shopify, act, tasks } = await shopifyDesk();
  const { news } = await act(tool, args, () => DENIALS["a missing scope"](shopify));
  expect([await tasks(), await news()]).toMatchObject([[{ kind }], [told]]);
});

test("a token route that is only down is waited for", async () => {
  const { shopify, delivered, act, later, tasks } = await shopifyDesk();
  await act(...REFUND, () => Object.assign(shopify, { tokenRefusal: { status: 503 } }).tokens.clear());
  shopify.tokenRefusal = undefined;
  await later(MINUTE);
  expect([shopify.refunded(delivered), await tasks()]).toEqual([10_00, []]);
});

test("each refusal of a token names its own cause, and blames the secret only where it may be wrong", async () => {
  const { shopify } = smallShop();
  const connection = connectionOn(await connectTo(await scratchDatabase()), { fetch: shopify.fetch });
  for (const [status, error, cause] of [
    [400, "shop_not_permitted", "different Shopify organisations"],
    [400, "app_not_installed", "not installed"],
    [400, "application_cannot_be_found", "no app with this client id"],
    [400, "invalid_client", "secret"],
    [400, "invalid_request", "secret, and that the app is installed (invalid_request)"],
    [402, undefined, "frozen"],
    [404, undefined, "no such shop"],
    [423, undefined, "locked"],
  ]) {
    shopify.tokenRefusal = { status, error };
    const { code, message } = await inspect(connection).catch((thrown) => thrown);
    expect([code, message]).toEqual(["bad_setting", expect.stringContaining(cause)]);
    expect(message.includes("secret")).toBe(cause.startsWith("secret"));
  }
});
