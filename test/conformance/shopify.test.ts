import { cents, numberOf } from "../support/shopify/books.ts";
import { smallShop } from "../support/shopify/desk.ts";
import { APP } from "../support/shopify/double.ts";
import { testConformance } from "./support.ts";

// A refund has an idempotency key, so it can always be sent again.
testConformance(harness, { unaided: /^a refund .* when|a reply is lost/ });

async function harness() {
  const { shopify, alice, bob, coffee } = smallShop();
  const accounts = new Map([alice, bob].map((it) => [String(numberOf(it)), it]));
  // Shopify cancels in the background, which here takes until the next request.
  shopify.fault = () => void shopify.catchUp();
  const totalOf = (order) => cents(order.totalPriceSet.shopMoney.amount);
  const statusOf = ({ cancelledAt, fulfillments }) =>
    cancelledAt ? "cancelled" : fulfillments.length > 0 ? "shipped" : "unshipped";

  return {
    url: await shopify.listen(),
    connect: (url) => ({
      env: {
        GUICHET_SHOPIFY_URL: url,
        GUICHET_SHOPIFY_SHOP: APP.shop,
        GUICHET_SHOPIFY_CLIENT_ID: APP.clientId,
        GUICHET_SHOPIFY_CLIENT_SECRET: APP.clientSecret,
      },
    }),
    customers: [...accounts.keys()],
    lagMs: 0,
    pageSize: 100,
    placeOrder(customer) {
      const items = [{ ...coffee, quantity: 2, discount: 3_00 }];
      const order = shopify.addOrder(accounts.get(customer), items, { shipping: 5_00 });
      return { number: order.name, order };
    },
    ship: ({ order }) => shopify.ship(order),
    refund: ({ order }, amount) => shopify.refund(order, amount),
    read: ({ order }) => ({
      status: statusOf(order),
      currency: order.currencyCode,
      total: totalOf(order),
      shipping: 5_00,
      lines: order.lines.map(({ sku, quantity, cost }) => ({ sku, quantity, cost })),
      paidBack: shopify.refunded(order),
      street: order.shippingAddress.address1,
      returns: order.sentBack.length,
    }),
    webhook: ({ order }) => shopify.signed({ topic: "orders/updated", body: { id: numberOf(order) } }),
    countOrders: () => ({
      free: shopify.all("Order").filter((order) => totalOf(order) === 0).length,
      unpaid: shopify.all("DraftOrder").filter(({ order }) => !order).length,
    }),
  };
}
