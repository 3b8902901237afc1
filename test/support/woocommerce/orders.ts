// What WooCommerce itself does to an order: totals and tax, changes of status, stock, and the two halves of a refund.
// Nothing here moves money.
import { address, Catalog, priceOf } from "./catalog.ts";
import { metaOf, sum } from "./site.ts";

const HOLD_STOCK = ["processing", "completed", "on-hold"];
const RELEASE_STOCK = ["cancelled", "pending"];
const PAYABLE = ["on-hold", "pending", "failed", "cancelled"];

export const itemsOf = (record) => [...record.lines, ...record.shippingLines, ...record.fees];
export const needsPayment = (order) => ["pending", "failed"].includes(order.status) && order.total > 0;
/** What WooCommerce's books say has been refunded, whether or not it was paid. */
export const booked = (order) => sum(order.refunds.map(({ amount }) => amount));

export class Orders extends Catalog {
  /** By slug, with their labels. Add one to play a plugin: `statuses.shipped = "Shipped"`. */
  readonly statuses: Record<string, string> = {
    ...{ pending: "Pending payment", processing: "Processing", "on-hold": "On hold", completed: "Completed" },
    ...{ cancelled: "Cancelled", refunded: "Refunded", failed: "Failed", "checkout-draft": "Draft" },
  };
  /** A plugin numbers the orders from 1001. With no such plugin, an order's number is its id. */
  numberFor: (id: number) => string = () => String(++this.#lastNumber);
  /** By id. */
  readonly orders = new Map();
  #lastNumber = 1000;

  /** It is `pending`, and no webhook has told of it yet. */
  newOrder(fields = {}) {
    const id = this.nextId();
    const order = {
      ...{ id, number: fields.number ?? this.numberFor(id), status: "pending", currency: this.currency, total: 0 },
      ...{ customerId: 0, billing: address({ email: "" }), shipping: address(), customerNote: "" },
      ...{ gateway: "", gatewayTitle: "", transactionId: "", createdVia: "checkout" },
      ...{ created: this.time(), modified: this.time(), paidAt: null, completedAt: null },
      ...{ pricesIncludeTax: this.pricesIncludeTax, holdsStock: false, tax: null },
      ...{ lines: [], shippingLines: [], fees: [], coupons: [], refunds: [], notes: [], parcels: [], meta: [] },
      ...fields,
    };
    this.orders.set(id, order);
    return order;
  }

  newItem(fields) {
    return { id: this.nextId("item"), total: 0, tax: 0, meta: [], ...fields };
  }

  /** At the catalogue's price unless given one, and in either case with any included tax taken off. */
  newLine(article, quantity: number, price = priceOf(article) ?? 0) {
    const total = (price * quantity) / (this.pricesIncludeTax ? 1 + this.taxRate : 1);
    const line = this.newItem({ article, name: article.name, quantity, subtotal: total, subtotalTax: 0, total });
    for (const [name, option] of Object.entries(article.options ?? {})) this.setMeta(line, name.toLowerCase(), option);
    return line;
  }

  /** Works the tax out afresh, at today's rate for the order's address, whatever the customer has paid. */
  calculateTotals(order): void {
    const country = order.shipping.country || order.billing.country;
    const rate = this.taxRates[country] ?? this.taxRate;
    order.tax = rate > 0 ? { id: Object.keys(this.taxRates).indexOf(country) + 2, rate, country } : null;
    const taxOn = (amount) => this.round(amount * rate, order.currency, this.pricesIncludeTax);
    for (const item of itemsOf(order)) item.tax = taxOn(item.total);
    for (const line of order.lines) line.subtotalTax = taxOn(line.subtotal);
    order.total = sum(itemsOf(order).map(({ total, tax }) => this.round(total, order.currency) + tax));
  }

  save(order, changes = {}) {
    Object.assign(order, changes, { modified: this.time() });
    if (order.status === "checkout-draft") return order;
    this.announce(order.isAnnounced ? "order.updated" : "order.created", order);
    order.isAnnounced = true;
    return order;
  }

  /** Any status may follow any other. It sets the dates of payment and completion, though no money has moved. */
  setStatus(order, status: string) {
    const before = order.status;
    if (status === before) return this.save(order);
    order.status = status;
    if (status === "completed" || status === this.#statusOncePaid(order)) order.paidAt ??= this.time();
    if (status === "completed") order.completedAt = this.time();
    if (HOLD_STOCK.includes(status)) this.#takeStock(order);
    if (RELEASE_STOCK.includes(status)) this.#releaseStock(order);
    this.addNote(order, `Order status changed from ${this.statuses[before]} to ${this.statuses[status]}.`);
    if (status === "refunded" && booked(order) < order.total)
      this.openRefund(order, { amount: order.total - booked(order), reason: "Order fully refunded." });
    return this.save(order);
  }

  completePayment(order, transactionId = ""): void {
    if (!PAYABLE.includes(order.status)) return;
    order.transactionId = transactionId || order.transactionId;
    this.setStatus(order, this.#statusOncePaid(order));
  }

  /** A note neither moves the order's time nor sends a webhook. */
  addNote(order, note: string, { forCustomer = false, author = "WooCommerce" } = {}) {
    order.notes.push({ id: this.nextId("note"), note, forCustomer, author, created: this.time() });
    return order.notes.at(-1);
  }

  /**
   * Saves the record, as WooCommerce does before it calls the gateway. The order's own time does not move yet. `items`
   * are `{ item, quantity, total, tax }`, and nothing checks them against the amount or against earlier refunds.
   */
  openRefund(order, { amount, reason = "", items = [] }) {
    const copies = (originals) =>
      items
        .filter(({ item }) => originals.includes(item))
        .map(({ item, quantity = 0, total = 0, tax = 0 }) => {
          const negatives = { quantity: -quantity, total: -total, subtotal: -total, tax: -tax, subtotalTax: -tax };
          const copy = { ...item, id: this.nextId("item"), ...negatives, original: item, meta: [] };
          this.setMeta(copy, "_refunded_item_id", String(item.id));
          return copy;
        });
    const refund = {
      ...{ id: this.nextId(), created: this.time(), amount, reason, isPaid: false, meta: [] },
      ...{ lines: copies(order.lines), shippingLines: copies(order.shippingLines), fees: copies(order.fees) },
    };
    order.refunds.push(refund);
    return refund;
  }

  /** What follows once the gateway has paid, or at once if it was not asked. */
  closeRefund(order, refund, { restock = false } = {}): void {
    for (const { original, quantity } of restock ? refund.lines : []) {
      const taken = Number(metaOf(original, "_reduced_stock") ?? 0);
      if (taken !== 0 && this.moveStock(original.article, -quantity))
        this.setMeta(original, "_reduced_stock", String(taken + quantity));
    }
    const unitsLeft = sum([order, ...order.refunds].flatMap(({ lines }) => lines.map(({ quantity }) => quantity)));
    const keepsFreeItem = refund.lines.length > 0 && unitsLeft > 0 && order.lines.some(({ total }) => total === 0);
    if (booked(order) >= order.total && !keepsFreeItem) this.setStatus(order, "refunded");
    else this.save(order);
  }

  /** No money comes back, and the order's time does not move. */
  deleteRefund(order, refund): void {
    order.refunds = order.refunds.filter((it) => it !== refund);
  }

  /** Cash on delivery is `processing` while it is still unpaid, and counts as paid once it is `completed`. */
  #statusOncePaid(order): string {
    return order.gateway === "cod" ? "completed" : "processing";
  }

  #takeStock(order): void {
    if (order.holdsStock) return;
    order.holdsStock = true;
    for (const line of order.lines)
      if (this.moveStock(line.article, -line.quantity)) this.setMeta(line, "_reduced_stock", String(line.quantity));
  }

  #releaseStock(order): void {
    order.holdsStock = false;
    for (const line of order.lines) {
      const taken = Number(metaOf(line, "_reduced_stock") ?? 0);
      if (taken !== 0) this.moveStock(line.article, taken);
      this.setMeta(line, "_reduced_stock", null);
    }
  }
}
