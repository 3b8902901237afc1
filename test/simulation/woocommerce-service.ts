// Refunds are read from the gateway, since WooCommerce's books may show one that was not paid, or lack one that was.
import { vi } from "vitest";
import { syncWooCommerce, WEBHOOK_SECRET, woocommerceOn } from "../support/woocommerce/desk.ts";
import { type Fault, WooCommerceDouble } from "../support/woocommerce/double.ts";
import { needsPayment } from "../support/woocommerce/orders.ts";
import { START } from "./clock.ts";
import { CUSTOMERS, SKU } from "./people.ts";
import type { ServiceMaker } from "./service.ts";

const OF_READS: Fault[] = ["unreachable", "throttled", "maintenance", "error", "html", "notice", "lost_reply"];
const OF_WRITES: Fault[] = [...OF_READS, "slow"];
const OF_THE_GATEWAY: Fault[] = [
  "declined",
  "gateway_timeout",
  "gateway_timeout_booked",
  "died_unpaid",
  "died_paid",
  "slow_gateway",
  "slow_declined",
];

const markOn = ({ meta }) => meta.map(({ value }) => value).find((value) => /^guichet-/.test(value));
const idOf = (order) => /G-\d+/.exec(markOn(order))?.[0] ?? order.number;

export const woocommerceService: ServiceMaker = (random, count) => {
  const now = () => (vi.isFakeTimers() ? Date.now() : START);
  const shop = new WooCommerceDouble(now);
  const ofRead = random.faults(OF_READS, [0, 0.03, 0.1]);
  const ofWrite = random.faults(OF_WRITES, [0.1, 0.3, 0.6]);
  const ofGateway = random.faults(OF_THE_GATEWAY, [0.1, 0.5, 0.9]);
  shop.fault = (operation) => {
    const isRefund = operation === "POST orders/:id/refunds";
    const fault = operation.startsWith("GET") ? ofRead() : (ofWrite() ?? (isRefund ? ofGateway() : undefined));
    if (fault) count(`WooCommerce${isRefund ? ", at a refund" : ""}: ${fault}`);
    return fault;
  };
  for (const id of CUSTOMERS) shop.addCustomer(`Customer${id}`, { id: Number(id) });
  const product = shop.addProduct("Tea", { sku: SKU, price: 7_77, stock: 1_000 });

  const marked = () => [...shop.orders.values()].filter(markOn);
  const freeOrders = () => marked().filter(({ total }) => total === 0);
  const chatOrders = () => marked().filter(({ total }) => total > 0);

  return {
    module: (network, store) => woocommerceOn(store, { fetch: network(shop.fetch), now, url: shop.url }),
    sync: (desk) => syncWooCommerce(desk),
    product: { family: `woocommerce:${product.id}` },
    charge(number, price, { customer, status, units }) {
      const items = [{ product, quantity: units, price: price / units }];
      const order = shop.addOrder(shop.customers.get(Number(customer)), items, { number });
      if (status === "delivered") shop.ship(order);
      shop.events.length = 0;
      return { payment_ref: `woocommerce:${order.id}` };
    },
    payAt(link) {
      const order = shop.orderAt(link);
      if (needsPayment(order)) shop.pay(order);
    },
    collect(id) {
      const order = chatOrders().find((it) => idOf(it) === id);
      if (order && needsPayment(order)) shop.pay(order);
      return shop.charges.has(order?.id);
    },
    replacements: () => freeOrders().map(({ customerNote }) => /\d[a-z]/.exec(customerNote)[0]),
    findReplacement: (summary) => freeOrders().some((order) => summary.includes(markOn(order))),
    moveOn: () => shop.catchUp(),
    catchUp: () => shop.catchUp(),
    recover() {
      shop.fault = () => undefined;
      shop.catchUp();
    },
    webhooks: () =>
      shop.events.splice(0).map((event) => {
        const { body, headers } = shop.signed(event, WEBHOOK_SECRET);
        return { request: () => ({ body, headers: new Headers(headers) }), isOnlyWord: false };
      }),
    refunds: () =>
      shop.payouts.map(({ id, reason, order, amount }) => {
        return { id, ours: reason.replace("Guichet ", ""), order: idOf(order), amount, status: "paid" };
      }),
    payments: () =>
      chatOrders().flatMap((it) =>
        shop.charges.has(it.id) ? { order: idOf(it), amount: shop.charges.get(it.id) } : [],
      ),
    misuses: () => shop.invalid,
  };
};
