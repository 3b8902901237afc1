// The shop's own records. Amounts are minor units of the shop's currency, or of an order's own if it has one. Times are
// milliseconds since 1970.

import type { Currency } from "./money.ts";

export type Address = {
  line1: string;
  line2: string;
  city: string;
  region: string;
  postalCode: string;
  country: string;
};

export type PaymentMethod = {
  id: string;
  kind: "card" | "paypal" | "gift_card" | "other";
  /** What the customer knows it by, such as "visa 4242". */
  label: string | null;
  /** Only a gift card has one. */
  balance: number | null;
};

export type Customer = {
  id: string;
  name: string;
  email: string | null;
  plan: string | null;
  address: Address | null;
  paymentMethods: PaymentMethod[];
};

/** One thing that can be bought. The variants of a product share a `family` and differ in their `options`. */
export type Product = {
  sku: string;
  name: string;
  price: number;
  /** Null when the shop does not count it. */
  stock: number | null;
  /** False when the shop has stopped selling it, whatever the stock. */
  available: boolean;
  family: string | null;
  options: Record<string, string>;
  description: string | null;
  /** What the shop's platform knows it by, which stays the same when its SKU changes. */
  listing?: string;
  /** Its categories, its type and its tags, as the shop writes them. */
  categories?: string[];
  /** The http or https addresses of its picture and of its page. */
  image?: string;
  url?: string;
};

/** Why a line cannot be sent back: it is not known to have left whole, or it is a charge such as a tip. */
export const UNRETURNABLE = ["not_shipped", "not_goods"] as const;

export type OrderLine = {
  sku: string | null;
  name: string;
  quantity: number;
  unitPrice: number;
  /** What the whole line cost, after discount and with tax. Null when the shop did not say. */
  cost: number | null;
  unreturnable?: (typeof UNRETURNABLE)[number];
  /** How many of its units have left, where the shop says so of a line that has not left whole. */
  shipped?: number;
};

export type Parcel = { number: string; carrier: string | null; url: string | null };

/** `unknown` is a status of the shop's platform that nobody has told Guichet the meaning of. It allows no change. */
export const ORDER_STATUSES = [
  "pending",
  "processing",
  "partly_shipped",
  "shipped",
  "delivered",
  "cancelled",
  "unknown",
] as const;
export type OrderStatus = (typeof ORDER_STATUSES)[number];

export type Order = {
  id: string;
  /** The number that the shop's own system gave to an order placed in chat. Customers may use either. */
  alias?: string;
  /** When a connected shop last changed it, so that an older reading never replaces a newer one. */
  asOf?: number;
  customerId: string | null;
  status: OrderStatus;
  /** Of all its amounts. Left out, it is the shop's. */
  currency?: Currency;
  total: number;
  /** The part of the total that pays for shipping. */
  shipping: number;
  paid: number;
  refunded: number;
  placedAt: number | null;
  /** When its latest parcel left. */
  shippedAt?: number;
  deliveredAt: number | null;
  /** The http or https address at which the customer gets the invoice. */
  invoiceUrl?: string;
  /** The payment service's id for the payment. */
  paymentRef: string | null;
  /** Its platform cannot pay this order's refunds, as after a bank transfer, so they are staff's from the start. */
  isRefundedByHand?: true;
  /** The id of the customer's payment method that paid. */
  paymentMethod: string | null;
  address: Address | null;
  parcels: Parcel[];
  lines: OrderLine[];
};

export function isUnshipped({ status }: Pick<Order, "status">): boolean {
  return status === "pending" || status === "processing";
}

/** In whole or in part. */
export function hasLeft({ status }: Pick<Order, "status">): boolean {
  return status === "partly_shipped" || status === "shipped" || status === "delivered";
}

/** Only a connected platform says when it last changed an order. */
export function isFromPlatform({ asOf }: Order): boolean {
  return asOf !== undefined;
}

export const PROBLEMS = ["damaged", "wrong_item", "missing", "lost"] as const;
export type Problem = (typeof PROBLEMS)[number];

export const REMEDIES = ["refund", "replace"] as const;
export type Remedy = (typeof REMEDIES)[number];

export type Ticket = {
  id: string;
  conversationId: string;
  customerId: string | null;
  reason: string;
  status: "open" | "resolved";
  openedAt: number;
};

export const TASK_KINDS = [
  "pay_refund",
  /** A connector's refund failed, or its outcome is unknown. */
  "settle_refund",
  /** A connector's cancellation or change of address failed, or its outcome is unknown. */
  "settle_change",
  "collect_payment",
  "fulfil_order",
  "ship_order",
  "stop_order",
  "update_order",
  "update_customer",
  "receive_return",
  "ship_exchange",
  "ship_replacement",
  "check_refund_overlap",
] as const;
export type TaskKind = (typeof TASK_KINDS)[number];

/** A task that staff have, because no connector took it or a connector handed it back. */
export type StaffTask = {
  id: string;
  kind: TaskKind;
  orderId: string | null;
  conversationId: string | null;
  amount: number | null;
  openedAt: number;
};

/** What is left of an order number however it is typed: `#1004`, `n° 1004` and `1004` give the same key. */
export function orderKey(typed: string): string {
  return typed
    .toLowerCase()
    .replace(/^\s*(?:(?:order|commande)\s+)?(?:n[°º]|(?:no|number|num[ée]ro)[.\s])?/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}
