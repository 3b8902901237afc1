import { platformOn, smallShop, WEBHOOK_SECRET } from "../support/woocommerce/desk.ts";
import { needsPayment } from "../support/woocommerce/orders.ts";
import { testConformance } from "./support.ts";

// WooCommerce has no returns. Whatever it has done shows on the order, so a lost reply needs nobody.
testConformance(harness, { skipped: /^a return/, unaided: /a reply is lost/ });

async function harness() {
  const { shop, alice, bob, coffee } = smallShop(undefined, { taxRate: 0.2 });
  const count = (isCounted) => [...shop.orders.values()].filter(isCounted).length;
  const withTax = ({ total, tax }) => total + tax;
  // A full refund hides the status "cancelled", but only a cancellation gives the stock back.
  const statusOf = ({ parcels, holdsStock }) =>
    !holdsStock ? "cancelled" : parcels.length > 0 ? "shipped" : "unshipped";

  return {
    url: await shop.listen(),
    connect: (url) => ({ extensions: [{ name: "shop", platform: platformOn({ url }) }] }),
    customers: [String(alice.id), String(bob.id)],
    lagMs: 0,
    pageSize: 100,
    placeOrder: (customer) =>
      shop.addOrder(shop.customers.get(Number(customer)), [{ ...coffee, quantity: 2, discount: 3_00 }], {
        shipping: 5_00,
      }),
    ship: (order) => shop.ship(order),
    refund: (order, amount) => shop.refund(order, amount),
    read: (order) => ({
      status: statusOf(order),
      currency: order.currency,
      total: order.total,
      shipping: withTax(order.shippingLines[0]),
      lines: order.lines.map((line) => ({ sku: line.article.sku, quantity: line.quantity, cost: withTax(line) })),
      paidBack: shop.paidBack(order),
      street: order.shipping.address_1,
    }),
    webhook: ({ id }) => shop.signed({ topic: "order.updated", id }, WEBHOOK_SECRET),
    countOrders: () => ({ free: count(({ total }) => total === 0), unpaid: count(needsPayment) }),
  };
}
