// The small shop that is explored. It is cut to the policy, so that a few calls fall on each side of every limit.
import type { Policy } from "../../shop/policy.ts";

export const START = Date.parse("2026-01-05T09:00:00Z");
export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Amounts are in cents throughout this folder. */
export const cents = (amount: unknown) => Math.round(Number(amount) * 100);
export const decimal = (amount: number) => (amount / 100).toFixed(2);

export const CUSTOMERS = {
  ann: { street: "1 Elm Row", methods: { "ann-card": "card", "ann-paypal": "paypal", "ann-gift": "gift_card" } },
  ben: { street: "7 Quay Side", methods: { "ben-card": "card" } },
};

/** Enough for one dearer mug, and not for two or for a whole order. */
export const GIFT_BALANCE = 500;

export interface SampleProduct {
  sku: string;
  price: number;
  stock: number | null;
  family: string | null;
}

/** Paid in full, by its customer's card. It has one unit of each SKU in `prices`. */
export interface SampleOrder {
  id: string;
  customer: keyof typeof CUSTOMERS;
  status: "pending" | "processing" | "shipped" | "delivered";
  placedAt: number;
  deliveredAt: number | null;
  prices: Record<string, number>;
}

export interface Sample {
  policy: Policy;
  products: SampleProduct[];
  orders: SampleOrder[];
  /** The most that goes back without staff, or a cent if nothing does. */
  lowestLimit: number;
  /** What each delivered order cost: more than any limit on refunds. */
  largeTotal: number;
}

const MUG = 1200;

export function sampleFor(policy: Policy): Sample {
  const { orders, changes, returns, refunds } = policy;
  const limits = Object.values(refunds.approve_above).map(cents);
  const large = { "MUG-M": MUG, MACHINE: Math.max(...limits) + 100 };
  const isShippedFree = orders.free_shipping_from !== null && orders.free_shipping_from <= orders.max_total;
  const dearest = Math.max(1, cents(orders.max_total) - (isShippedFree ? 0 : cents(orders.shipping_fee)));
  const delivered = { status: returns.statuses.at(-1) ?? "delivered", prices: large };
  const deliveredAt = START - (returns.within_days ?? 0) * DAY;

  return {
    policy,
    products: [
      { sku: "MUG-S", price: MUG - 200, stock: 1, family: "MUG" },
      { sku: "MUG-M", price: MUG, stock: 1, family: "MUG" },
      { sku: "MUG-L", price: MUG + 400, stock: 1, family: "MUG" },
      { sku: "PIN", price: 1, stock: null, family: null },
      { sku: "MACHINE", price: dearest, stock: null, family: null },
    ],
    // Ann's orders are at the very end of the policy's time limits, so that any wait takes them past.
    orders: [
      {
        id: "A-1",
        customer: "ann",
        status: changes.statuses[0] ?? "pending",
        placedAt: START - (changes.within_hours ?? 0) * HOUR,
        deliveredAt: null,
        prices: { "MUG-M": MUG },
      },
      {
        id: "A-2",
        customer: "ann",
        ...delivered,
        placedAt: Math.min(deliveredAt, START - refunds.approve_after_days * DAY),
        deliveredAt,
      },
      { id: "B-1", customer: "ben", ...delivered, placedAt: START, deliveredAt: START },
      { id: "B-2", customer: "ben", ...delivered, placedAt: START, deliveredAt: START },
    ],
    lowestLimit: Math.max(1, Math.min(...limits)),
    largeTotal: total(Object.values(large)),
  };
}

export function addressAt(street: string) {
  return { line1: street, city: "Leith", postal_code: "EH6 6QQ", country: "UK" };
}

/** The sample as a shop file holds it. */
export function fileOf({ products, orders }: Sample) {
  return {
    customers: Object.entries(CUSTOMERS).map(([id, { street, methods }]) => ({
      id,
      name: id,
      email: `${id}@example.com`,
      plan: id === "ann" ? "pro" : undefined,
      address: addressAt(street),
      payment_methods: Object.entries(methods).map(([method, kind]) => ({
        id: method,
        kind,
        balance: kind === "gift_card" ? decimal(GIFT_BALANCE) : null,
      })),
    })),
    products: products.map((product) => ({ ...product, name: product.sku, price: decimal(product.price) })),
    orders: orders.map(({ id, customer, status, placedAt, deliveredAt, prices }) => ({
      id,
      customer_id: customer,
      status,
      paid: decimal(total(Object.values(prices))),
      placed_at: new Date(placedAt).toISOString(),
      delivered_at: deliveredAt === null ? null : new Date(deliveredAt).toISOString(),
      payment_method: `${customer}-card`,
      address: addressAt(CUSTOMERS[customer].street),
      lines: Object.entries(prices).map(([sku, price]) => ({
        sku,
        name: sku,
        quantity: 1,
        unit_price: decimal(price),
      })),
    })),
  };
}

export function total(amounts: readonly number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}
