import { vi } from "vitest";
import { LYON, numberOf } from "../support/shopify/books.ts";
import { shopifyOn, syncShopify } from "../support/shopify/desk.ts";
import { type Fault, ShopifyDouble } from "../support/shopify/double.ts";
import { START } from "./clock.ts";
import { CUSTOMERS, SKU } from "./people.ts";
import type { ServiceMaker } from "./service.ts";

const OF_ANY_CALL: Fault[] = ["unreachable", "throttled", "error", "lost_reply"];
const OF_MUTATIONS: Fault[] = [...OF_ANY_CALL, "error_but_done", "denied", "refused", "slow", "pending", "declined"];
const STATUSES = { SUCCESS: "paid", PENDING: "pending", FAILURE: "failed" };

const isFree = ({ lines }) => lines.every(({ cost }) => cost === 0);

export const shopifyService: ServiceMaker = (random, count) => {
  const now = () => (vi.isFakeTimers() ? Date.now() : START);
  const shopify = new ShopifyDouble(now);
  const [ofRead, ofMutation] = [
    random.faults(OF_ANY_CALL, [0, 0.05, 0.15]),
    random.faults(OF_MUTATIONS, [0.1, 0.5, 0.9]),
  ];
  shopify.fault = (name) => {
    const fault = /(Create|Cancel|Complete|Delete)$/.test(name) ? ofMutation() : ofRead();
    if (fault) count(`Shopify: ${fault}`);
    return fault;
  };
  for (const id of CUSTOMERS)
    shopify.add("Customer", { id: `gid://shopify/Customer/${id}`, displayName: id, updatedAt: shopify.time() });
  const product = shopify.addProduct("Tea", [{ sku: SKU, price: 7_77, stock: 1_000 }]);

  const paying = () => shopify.all("Refund").filter(({ paid }) => paid.length > 0);
  const withStatus = (status) => paying().filter(({ paid }) => paid[0].status === status);
  const orderOf = ({ tags, name }) => /G-\d+/.exec(tags[0])?.[0] ?? name;

  return {
    module: (network, store) => shopifyOn(store, { fetch: network(shopify.fetch), now }),
    sync: (desk) => syncShopify(desk, { extent: "changes" }),
    product: { family: product.id },
    charge(name, price, { customer, status, units }) {
      const buyer = shopify.records.get(`gid://shopify/Customer/${customer}`);
      const items = [{ variant: shopify.variant(SKU), quantity: units, price: price / units }];
      const order = shopify.addOrder(buyer, items, { name, shippingAddress: LYON });
      if (status === "delivered") shopify.ship(order, { isDelivered: true });
      shopify.events.length = 0;
      return { payment_ref: order.id };
    },
    payAt(link) {
      const draft = shopify.all("DraftOrder").find((it) => link.endsWith(`/${numberOf(it)}`));
      if (draft) shopify.pay(draft);
    },
    collect(order) {
      const draft = shopify.all("DraftOrder").find((it) => orderOf(it) === order);
      return Boolean(draft && (draft.order ?? shopify.pay(draft)));
    },
    replacements: () =>
      shopify
        .all("Order")
        .filter(isFree)
        .map(({ tags }) => shopify.all("DraftOrder").find((draft) => draft.tags[0] === tags[0]))
        .map(({ note }) => /\d[a-z]/.exec(note)[0]),
    findReplacement(summary) {
      const isNamed = ({ tags, name }) => summary.includes(tags[0]) || summary.includes(`${name} `);
      const draft = shopify.all("DraftOrder").find(isNamed);
      return Boolean(draft && (draft.order ?? shopify.pay(draft)));
    },
    moveOn() {
      shopify.catchUp();
      const refund = random.pick(withStatus(random.chance(0.6) ? "PENDING" : "SUCCESS"));
      if (refund)
        shopify.settle(refund, refund.paid[0].status === "PENDING" && random.chance(0.7) ? "SUCCESS" : "FAILURE");
    },
    catchUp: () => shopify.catchUp(),
    recover() {
      shopify.fault = () => undefined;
      shopify.catchUp();
      for (const refund of withStatus("PENDING")) shopify.settle(refund, "SUCCESS");
    },
    webhooks: () =>
      shopify.events.splice(0).map((event) => {
        const { body, headers } = shopify.signed(event);
        return { request: () => ({ body, headers: new Headers(headers) }), isOnlyWord: false };
      }),
    refunds: () =>
      paying().map(({ id, note, order, paid: [{ amount, status }] }) => {
        return { id, ours: note.replace("Guichet ", ""), order: orderOf(order), amount, status: STATUSES[status] };
      }),
    payments: () =>
      shopify
        .all("Order")
        .filter((order) => order.tags.length > 0 && !isFree(order))
        .map((order) => ({ order: orderOf(order), amount: shopify.received(order) })),
  };
};
