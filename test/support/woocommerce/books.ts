// What customers, staff and the payment gateway do in the double's shop. Amounts are minor units of the order's currency.
// `charges` and `payouts` are the money that really moved, which WooCommerce's own books may not show.
import { address, LYON } from "./catalog.ts";
import { booked, Orders } from "./orders.ts";
import { gmt, metaOf, slugOf, sum } from "./site.ts";

export { LYON };

interface Purchase {
  /** A simple product or a variation. */
  product;
  quantity?: number;
  /** Of one unit. It and the line's `discount` include tax if the catalogue's prices do. */
  price?: number;
  discount?: number;
}

interface Checkout {
  /** By default the customer pays by card. "cod" leaves the order `processing` and "bacs" `on-hold`, both unpaid. */
  gateway?: string;
  /** False leaves it `pending`, as when the customer has not finished paying. */
  isPaid?: boolean;
  /** Staff then set this one. A "checkout-draft" is never paid. */
  status?: string;
  /** Before tax, as is each fee. A fee may be negative. */
  shipping?: number;
  fees?: Record<string, number>;
  /** Where it goes. Null leaves that blank, as for a download or a collection. */
  address?: object | null;
  /** The billing address's. A customer who has an account may type any. */
  email?: string;
  currency?: string;
  number?: string;
}

const MANUAL_STATUSES = { cod: "processing", bacs: "on-hold", cheque: "on-hold" };
const GUEST = { first_name: "Gaston", last_name: "Petit", ...LYON };

export class Books extends Orders {
  /** By id. Delete one to play a plugin that has been removed since an order was paid with it. */
  readonly gateways = {
    bacs: { title: "Direct bank transfer", enabled: true, supports: ["products"] },
    cheque: { title: "Check payments", enabled: false, supports: ["products"] },
    cod: { title: "Cash on delivery", enabled: true, supports: ["products"] },
    stripe: { title: "Credit card", enabled: true, supports: ["products", "refunds", "tokenization"] },
  };
  /** Where staff put tracking numbers: core's fulfillments, or one of two plugins. The others' routes do not exist. */
  tracking: "none" | "fulfillments" | "shipment-tracking" | "ast" = "none";
  /** By the id of the order, what the gateway took from the customer. */
  readonly charges = new Map<number, number>();
  /** What the gateway has paid back. */
  readonly payouts: { id: string; order: { id: number }; amount: number; reason: string }[] = [];

  /** A customer checks out. `customer` is null for a guest. */
  addOrder(customer, purchases: Purchase[], checkout: Checkout = {}) {
    const { gateway = "stripe", isPaid = true, status, shipping = 0, fees = {}, ...rest } = checkout;
    const { address: place, email = customer?.email ?? "guest@example.com", ...fields } = rest;
    const billing = address({ ...(customer?.billing ?? GUEST), email });
    const order = this.newOrder({
      ...{ customerId: customer?.id ?? 0, billing, gateway, gatewayTitle: this.gateways[gateway]?.title ?? gateway },
      shipping: address(place === null ? {} : { ...(customer?.shipping ?? GUEST), ...place }),
      lines: purchases.map((purchase) => this.#line(purchase)),
      shippingLines: shipping ? [this.newItem({ name: "Flat rate", method: "flat_rate", total: shipping })] : [],
      fees: Object.entries(fees).map(([name, total]) => this.newItem({ name, total })),
      coupons: purchases.some(({ discount }) => discount) ? [this.newItem({ code: "welcome" })] : [],
      ...fields,
    });
    this.calculateTotals(order);
    if (status === "checkout-draft") return this.save(order, { status });
    this.save(order);
    if (isPaid) this.pay(order, gateway);
    return status ? this.setStatus(order, status) : order;
  }

  /** The customer pays, at the checkout or at the order's `payment_url`. */
  pay(order, gateway = "stripe") {
    Object.assign(order, { gateway, gatewayTitle: this.gateways[gateway]?.title ?? gateway });
    if (gateway in MANUAL_STATUSES) return this.setStatus(order, MANUAL_STATUSES[gateway]);
    if (order.total > 0) this.charges.set(order.id, (this.charges.get(order.id) ?? 0) + order.total);
    this.completePayment(order, order.total > 0 ? `ch_${order.id}` : "");
    return order;
  }

  /** The order whose `payment_url` this is. */
  orderAt(link: string) {
    return this.orders.get(Number(/order-pay[/=](\d+)/.exec(link)?.[1]));
  }

  /** `units` has how many of each line leave. Default: all that are still to go. Staff complete it with the last. */
  ship(order, { number = "6A0001", carrier = "Colissimo", units = this.#unsent(order), completes = true } = {}) {
    const url = `https://tracking.example/${number}`;
    order.parcels.push({ id: this.nextId("parcel"), number, carrier, url, units, at: this.time(), hasLeft: true });
    const isWhole = this.#unsent(order).every((left) => left <= 0);
    if (this.tracking === "fulfillments")
      this.setMeta(order, "_fulfillment_status", isWhole ? "fulfilled" : "partially_fulfilled");
    else if (this.tracking !== "none") this.#listParcel(order, order.parcels.at(-1));
    return isWhole && completes ? this.setStatus(order, "completed") : this.save(order);
  }

  /** Staff save a fulfillment as a draft. It has a tracking number, but has not left. */
  draftParcel(order, { number = "6A0002", carrier = "Colissimo", units = this.#unsent(order) } = {}) {
    order.parcels.push({ id: this.nextId("parcel"), number, carrier, url: "", units, at: this.time(), hasLeft: false });
    if (!metaOf(order, "_fulfillment_status")) this.setMeta(order, "_fulfillment_status", "unfulfilled");
    return this.save(order);
  }

  /** Staff refund from the order's page. `items` are `{ line, quantity }`. With `pays: false` only the books change. */
  refund(order, amount: number, { reason = "", items = [], pays = true, restock = false } = {}) {
    if (amount > order.total - booked(order)) throw new Error(`Order ${order.number} has less than ${amount} left`);
    if (pays && !this.payOut(order, amount, reason)) throw new Error(`The gateway cannot pay ${amount} back`);
    const shares = items.map(({ line, quantity }) => {
      const share = (whole) => this.round((whole * quantity) / line.quantity, order.currency);
      return { item: line, quantity, total: share(line.total), tax: share(line.tax) };
    });
    const refund = Object.assign(this.openRefund(order, { amount, reason, items: shares }), { isPaid: pays });
    this.closeRefund(order, refund, { restock });
    return refund;
  }

  /** The gateway pays, unless that is more than is left of its charge. WooCommerce is not told. */
  payOut(order, amount: number, reason = "") {
    if (amount <= 0 || amount > (this.charges.get(order.id) ?? 0) - this.paidBack(order)) return undefined;
    this.payouts.push({ id: `re_${this.payouts.length + 1}`, order, amount, reason });
    return this.payouts.at(-1);
  }

  /** The gateway's own webhook books a payout that WooCommerce has no record of. `refunded_payment` stays false. */
  bookPayout({ order, amount }): void {
    if (amount > order.total - booked(order)) return;
    this.closeRefund(order, this.openRefund(order, { amount, reason: "Refunded via Stripe Dashboard" }));
  }

  paidBack(order): number {
    return sum(this.payouts.filter((it) => it.order === order).map(({ amount }) => amount));
  }

  /** It leaves the lists, but can still be read and changed by its id. */
  trashOrder(order): void {
    Object.assign(order, { status: "trash", modified: this.time() });
    this.announce("order.deleted", order);
  }

  /** For good. Only the trash sends a webhook. */
  deleteOrder(order): void {
    this.orders.delete(order.id);
  }

  #line({ product, quantity = 1, price, discount = 0 }: Purchase) {
    const line = this.newLine(product, quantity, price);
    line.total -= discount / (this.pricesIncludeTax ? 1 + this.taxRate : 1);
    return line;
  }

  #unsent(order): number[] {
    const sent = order.parcels.filter(({ hasLeft }) => hasLeft);
    return order.lines.map(({ quantity }, index) => quantity - sum(sent.map(({ units }) => units[index] ?? 0)));
  }

  /** Both plugins keep this in the order's meta: a slug for the carrier, no link, and midnight of the day in seconds. */
  #listParcel(order, { id, number, carrier, at }): void {
    const entry = {
      ...{ tracking_provider: slugOf(carrier), custom_tracking_provider: "", custom_tracking_link: "" },
      ...{ tracking_number: number, tracking_id: String(id).padStart(32, "0") },
      date_shipped: String(Date.parse(gmt(at).slice(0, 10)) / 1000),
    };
    const key = "_wc_shipment_tracking_items";
    this.setMeta(order, key, [...(metaOf(order, key) ?? []), entry]);
  }
}
