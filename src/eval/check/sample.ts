// The small shop that is explored. It is cut to the policy, so that a few calls fall on each side of every limit.
import { USUAL_WINDOW_DAYS } from "../../shop/decisions/return.ts";
import type { Policy } from "../../shop/policy.ts";
import { casesFor } from "./cases.ts";
import { cents, DAY, decimal, HOUR, MUG, START, total } from "./measures.ts";

export const CUSTOMERS = {
  ann: { street: "1 Elm Row", methods: { "ann-card": "card", "ann-paypal": "paypal", "ann-gift": "gift_card" } },
  ben: { street: "7 Quay Side", methods: { "ben-card": "card" } },
  cat: { street: "4 Mill Yard", methods: { "cat-card": "card" } },
};

/** Enough for one dearer mug, and not for two or for a whole order. */
export const GIFT_BALANCE = 500;

export interface SampleProduct {
  sku: string;
  price: number;
  stock: number | null;
  family: string | null;
  name?: string;
  categories?: string[];
  /** It is made to fit one of the policy's exclusions. */
  isExcluded?: boolean;
}

/** Paid in full, by its customer's card. */
export interface SampleOrder {
  id: string;
  customer: keyof typeof CUSTOMERS;
  status: "pending" | "processing" | "partly_shipped" | "shipped" | "delivered";
  placedAt: number;
  shippedAt?: number;
  deliveredAt: number | null;
  /** By SKU, what each of its units cost. */
  costs: Record<string, number[]>;
  shipping?: number;
  /** Of an order that has left in part, how many units of each SKU have. */
  shipped?: Record<string, number>;
  /** Unless it is the shop's. */
  currency?: string;
}

export interface Sample {
  policy: Policy;
  products: SampleProduct[];
  orders: SampleOrder[];
  /** Where every customer lives. */
  country: string;
  /** The most that goes back without staff, or a cent if nothing does. */
  lowestLimit: number;
  /** What each delivered order cost: more than any limit on refunds. */
  largeTotal: number;
}

export function sampleFor(policy: Policy): Sample {
  const { orders, delivery, changes, returns, refunds } = policy;
  const limits = Object.values(refunds.approve_above).map(cents);
  const large = { "MUG-M": [MUG], MACHINE: [Math.max(...limits) + 100] };
  const [country = "GB"] = Object.keys(delivery.countries ?? {});
  const fee = delivery.countries?.[country]?.fee ?? orders.shipping_fee;
  const cases = casesFor(policy);
  const isShippedFree = orders.free_shipping_from !== null && orders.free_shipping_from <= orders.max_total;
  const dearest = Math.max(1, cents(orders.max_total) - (isShippedFree ? 0 : cents(fee)));
  const delivered = { status: returns.statuses.at(-1) ?? "delivered", costs: large };
  const { within_days: returnDays = USUAL_WINDOW_DAYS } = returns;
  const deliveredAt = START - (returnDays ?? 0) * DAY;

  return {
    policy,
    country,
    products: [
      { sku: "MUG-S", price: MUG - 200, stock: 1, family: "MUG" },
      { sku: "MUG-M", price: MUG, stock: 1, family: "MUG" },
      { sku: "MUG-L", price: MUG + 400, stock: 1, family: "MUG" },
      { sku: "PIN", price: 1, stock: null, family: null },
      { sku: "MACHINE", price: dearest, stock: null, family: null },
      ...cases.products,
    ],
    // Ann's orders are at the very end of the policy's time limits, so that any wait takes them past.
    orders: [
      {
        id: "A-1",
        customer: "ann",
        status: changes.statuses[0] ?? "pending",
        placedAt: START - (changes.within_hours ?? 0) * HOUR,
        deliveredAt: null,
        costs: { "MUG-M": [MUG] },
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
      ...cases.orders,
    ],
    lowestLimit: Math.max(1, Math.min(...limits)),
    largeTotal: total(Object.values(large).flat()),
  };
}

export function addressAt(street: string, country: string) {
  return { line1: street, city: "Leith", postal_code: "EH6 6QQ", country };
}

export function totalOf({ costs, shipping = 0 }: SampleOrder): number {
  return total(Object.values(costs).flat()) + shipping;
}

/** The sample as a shop file holds it. */
export function fileOf({ products, orders, country }: Sample) {
  return {
    customers: Object.entries(CUSTOMERS).map(([id, { street, methods }]) => ({
      id,
      name: id,
      email: `${id}@example.com`,
      plan: id === "ann" ? "pro" : undefined,
      address: addressAt(street, country),
      payment_methods: Object.entries(methods).map(([method, kind]) => ({
        id: method,
        kind,
        balance: kind === "gift_card" ? decimal(GIFT_BALANCE) : null,
      })),
    })),
    products: products.map(({ isExcluded: _isExcluded, ...product }) => ({
      name: product.sku,
      ...product,
      price: decimal(product.price),
    })),
    orders: orders.map((order) => ({
      id: order.id,
      customer_id: order.customer,
      status: order.status,
      currency: order.currency ?? "EUR",
      total: decimal(totalOf(order)),
      paid: decimal(totalOf(order)),
      shipping: decimal(order.shipping ?? 0),
      placed_at: isoTime(order.placedAt),
      shipped_at: isoTime(order.shippedAt),
      delivered_at: isoTime(order.deliveredAt),
      payment_method: `${order.customer}-card`,
      address: addressAt(CUSTOMERS[order.customer].street, country),
      lines: Object.entries(order.costs).map(([sku, units]) => ({
        sku,
        name: sku,
        quantity: units.length,
        unit_price: decimal(units[0] ?? 0),
        shipped: order.shipped?.[sku],
      })),
    })),
  };
}

function isoTime(time: number | null = null): string | null {
  return time === null ? null : new Date(time).toISOString();
}
