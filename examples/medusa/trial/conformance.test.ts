// Runs Guichet's conformance suite on the connector, against the real Medusa.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { type ConformanceHarness, conformanceCases } from "guichet/conformance";
import { PAGE_SIZE } from "../src/feed.ts";
import { sum } from "../src/money.ts";
import { medusa as connectorTo } from "../src/platform.ts";
import { eventually, listen } from "./loopback.ts";
import { startMedusa } from "./medusa.ts";
import { openShop, type Placed } from "./shop.ts";
import { emptyFolder } from "./stage.ts";

/** The suite delivers webhooks itself, so those that Medusa's subscriber sends are kept for it. */
const hints: { headers: Record<string, string>; body: string }[] = [];
const inbox = await listen(async ({ headers }, body, response) => {
  hints.push({ headers: { "x-signature": `${headers["x-signature"]}` }, body });
  response.end();
});
const medusa = await startMedusa({ folder: emptyFolder("conformance"), hintsTo: inbox.url });
after(() => medusa.close().finally(inbox.close));

const shop = await openShop(medusa);
const { variant_id } = await shop.addProduct("Mug", 12.5);
const alice = await shop.register("Alice", "alice@example.com");
const bob = await shop.register("Bob", "bob@example.com");

const harness: ConformanceHarness<Placed> = {
  url: medusa.url,
  connect: (url) => ({ extensions: [{ name: "medusa", platform: connectorTo({ ...medusa, url }) }] }),
  customers: [alice.id, bob.id],
  lagMs: 300,
  pageSize: PAGE_SIZE,

  placeOrder: (customer) => shop.buy(customer === alice.id ? alice : bob, [{ variant_id, quantity: 2 }]),
  ship: (order) => shop.ship(order, `POST${order.number}`),
  refund: shop.refund,

  async read(order) {
    const { status, fulfillments, shipping_address, returns } = await shop.read(order);
    const hasLeft = fulfillments.some(({ shipped_at }) => shipped_at);
    const progress = hasLeft ? "shipped" : "unshipped";
    return {
      status: status === "canceled" ? "cancelled" : progress,
      // Every order is for two mugs and delivery, with tax.
      currency: "EUR",
      total: 36_00,
      shipping: 6_00,
      lines: [{ sku: "MUG", quantity: 2, cost: 30_00 }],
      paidBack: sum((await shop.refunds(order)).bank),
      street: shipping_address.address_1,
      returns: returns.filter(({ status }) => status === "requested").length,
    };
  },

  webhook: (order) =>
    eventually(async () => {
      const hint = hints.findLast(({ body }) => body.includes(order.id));
      assert.ok(hint, `Medusa has sent no hint about the order ${order.number}`);
      return hint;
    }),
};

for (const { name, run } of conformanceCases(harness)) {
  test(name, async (context) => {
    const { status, detail } = await run();
    if (status === "skipped") context.skip(detail);
    else context.diagnostic(detail);
  });
}
