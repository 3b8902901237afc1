// A platform's records, as Guichet needs them. A `ref` is the platform's own id. Amounts are whole minor units, of
// which `decimalsOf` gives the size, and times are milliseconds since 1970.
import type { Address, OrderStatus, Parcel } from "../shop/records.ts";

export type { Address };

export interface PlatformProduct {
  ref: string;
  /** Those that are on sale. A product with no options has one, and a draft has none. */
  variants: PlatformVariant[];
}

export interface PlatformVariant {
  ref: string;
  /** No other variant in the shop may have it. Make one up from the `ref` if need be, the same here and in orders. */
  sku: string;
  name: string;
  /** In the shop's currency. */
  price: number;
  /** Null if it is not counted, or can be sold beyond what is there. */
  stock: number | null;
  options?: Record<string, string>;
  /** As plain text. */
  description?: string | null;
  categories?: string[];
  /** The http or https addresses of its picture and of its page. */
  image?: string | null;
  url?: string | null;
}

/** Someone who has an account. The `ref` is their id in Guichet too, and so the `sub` of their token. */
export interface PlatformCustomer {
  ref: string;
  name: string;
  email: string | null;
  address?: Address | null;
}

export interface PlatformOrder {
  ref: string;
  /** What the customer knows it by. */
  number: string;
  /** With no `ref`, it is a guest's, and goes to whoever proves that they have the address. */
  customer: { ref: string | null; name: string; email: string | null };
  /** `unknown` allows no change. */
  status: OrderStatus;
  placedAt: number;
  /**
   * When it last changed. An older reading never replaces a newer one, so this must never go back, as the time of a
   * refund that is deleted again would. It may stay the same across a change.
   */
  updatedAt: number;
  /** When its latest parcel left. */
  shippedAt?: number | null;
  deliveredAt?: number | null;
  currency: string;
  /** As it was sold, whatever has been refunded or returned since. So are `shipping`, `paid` and the lines. */
  total: number;
  shipping: number;
  paid: number;
  address: Address | null;
  parcels?: Parcel[];
  lines: PlatformLine[];
  /** The platform cannot pay its refunds, as after a bank transfer. Staff get them, and `refund` is not called. */
  isRefundedByHand?: boolean;
  /** All of them, whoever made them. */
  refunds: PlatformRefund[];
  returns?: PlatformReturn[];
  /** What `replace` or `createOrder` was given. Keep it where a customer cannot write. */
  mark?: string | null;
  /** Where the customer can pay, for as long as the order waits for that. */
  paymentLink?: string | null;
  /** The part of the total that is tax on top of the catalogue's prices. */
  addedTax?: number;
}

export interface PlatformLine {
  ref: string;
  /** Null if its product is gone. */
  sku: string | null;
  name: string;
  quantity: number;
  unitPrice: number;
  /** What the whole line cost, after discount and with tax. */
  cost: number;
  /** For an order that is `partly_shipped`, how many of its units have left, if the platform says. */
  shipped?: number;
}

export interface PlatformRefund {
  ref: string;
  at: number;
  amount: number;
  /** `booked` is in the platform's books, with no word that money has moved. `pending` has been accepted for payment. */
  status: "paid" | "pending" | "booked" | "failed";
  /** A refund of Guichet's has its mark as the first line of this. */
  note: string | null;
  /** The platform makes it by itself as it cancels the order, so it has no mark. Say so while it is `booked` too. */
  byCancellation?: boolean;
  /** The units that it takes off the order. Leave out any that a return lists. */
  items?: { line: string; quantity: number }[];
}

export interface PlatformReturn {
  ref: string;
  at: number;
  /** `unfinished` is for a return that takes several calls to open, and has not had the last. */
  status: "unfinished" | "open" | "received" | "declined";
  /** Give it if staff refund a return in a step of its own. They then have a day for that before they get a task. */
  receivedAt?: number | null;
  /** A return of Guichet's has its mark as the first line of this. */
  note: string | null;
  items: { line: string; quantity: number }[];
}
