import { DAY_MS } from "../../src/base/time.ts";

const nameOf = (n) => (n === 299 ? "Teapot" : `Speckled stoneware bowl no. ${n}`);

/** Two of each of 300 products, at 1.00. Each has a large variant at 1.50. */
export const LINES = Array.from({ length: 300 }, (_, n) => ({
  sku: `S-${n}`,
  name: nameOf(n),
  quantity: 2,
  unit_price: 1,
}));

/** Its limits leave nothing for staff to approve. */
export const LONG_RULES = {
  problems: { damaged: {}, lost: {} },
  refunds: { approve_above: { per_order: 5000, per_customer_30_days: 5000, per_shop_day: 5000 } },
  withdrawal: { days: 14 },
};

/** Alice has paid for those lines twice: order 0100 is delivered, and 0102 has not left. */
export function longOrders(now = Date.now()) {
  const at = new Date(now - DAY_MS).toISOString();
  const order = { customer_id: "C001", total: 600, paid: 600, placed_at: at, lines: LINES };
  return {
    currency: "EUR",
    customers: [{ id: "C001", name: "Alice", email: "alice@example.com" }],
    products: LINES.flatMap(({ sku, name }, n) => [
      { sku, name, price: 1, stock: 5, family: `F-${n}`, options: { size: "S" } },
      { sku: `L-${n}`, name, price: 1.5, stock: 5, family: `F-${n}`, options: { size: "L" } },
    ]),
    orders: [
      { ...order, id: "0100", status: "delivered", delivered_at: at },
      { ...order, id: "0102", status: "pending" },
    ],
  };
}
