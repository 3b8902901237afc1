// The double's records, in the shape of Shopify's types, and what a merchant or a buyer does to them. Amounts are cents.
import { connection } from "./search.ts";

export const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);
export const cents = (decimal) => Math.round(Number(decimal) * 100);
export const numberOf = ({ id }) => Number(id.split("/").at(-1));

export const LYON = { address1: "3 rue des Lilas", city: "Lyon", zip: "69003", countryCodeV2: "FR" };
const money = (amount) => ({ amount: String(amount / 100) });
export const bag = (shop, presented = shop) => ({ shopMoney: money(shop), presentmentMoney: money(presented) });
const listed = (records) => (args) => connection(records, args);
export const WAREHOUSE = { id: "gid://shopify/Location/1" };
const isLive = ({ status }) => status !== "FAILURE";

export class Books {
  currency = "EUR";
  /** Added at checkout, when prices do not include it. */
  taxRate = 0;
  /** Shopify does not document whether a cancellation that pays nothing takes the items off the order. */
  cancellationRemovesItems = true;
  readonly records = new Map();
  /** The webhooks that are due, whether or not anyone has subscribed. */
  readonly events: { topic: string; body: object }[] = [];
  readonly now: () => number;
  /** Deleted ones count too, so that no two drafts share a name. */
  draftsMade = 0;
  #ids = 7_000_000_000_000;
  #orders = 1000;

  constructor(now = Date.now) {
    this.now = now;
  }

  all(type: string) {
    return [...this.records.values()].filter(({ __typename }) => __typename === type);
  }

  add(type: string, fields) {
    const record = { __typename: type, id: this.#id(type), ...fields };
    this.records.set(record.id, record);
    return record;
  }

  /** Shopify's times stop at the second. */
  time(): string {
    return new Date(this.now()).toISOString().replace(/\.\d+/, "");
  }

  change(record, changes = {}, verb = record.__typename === "Order" ? "updated" : "update") {
    Object.assign(record, changes, { updatedAt: this.time() });
    this.events.push({ topic: `${record.__typename.toLowerCase()}s/${verb}`, body: { id: numberOf(record) } });
    return record;
  }

  remove(record): void {
    this.records.delete(this.change(record, {}, "delete").id);
  }

  addCustomer(firstName: string, address = LYON) {
    const name = { firstName, lastName: "Martin" };
    const email = { emailAddress: `${firstName.toLowerCase()}@example.com` };
    const fields = { ...name, displayName: `${firstName} Martin`, defaultEmailAddress: email };
    return this.change(this.add("Customer", { ...fields, defaultAddress: { ...name, ...address } }), {}, "create");
  }

  addProduct(title: string, specs: { sku: string | null; price: number; stock?: number; size?: string }[]) {
    const product = this.add("Product", { title, description: "", status: "ACTIVE", publishedAt: this.time() });
    Object.assign(product, { isGiftCard: false, productType: "", tags: [] });
    const variants = specs.map(({ sku, price, stock, size = "Default Title" }) => {
      const variant = this.add("ProductVariant", { sku, title: size, price: money(price).amount, product });
      const inventoryItem = this.add("InventoryItem", {
        tracked: stock !== undefined,
        duplicateSkuCount: () =>
          this.all("ProductVariant").filter((it) => sku && it.sku === sku && it !== variant).length,
        variants: listed([variant]),
      });
      const selectedOptions = [{ name: "Size", value: size }];
      return Object.assign(variant, {
        inventoryItem,
        inventoryQuantity: stock,
        inventoryPolicy: "DENY",
        selectedOptions,
      });
    });
    return this.change(product, { variants: listed(variants), hasOnlyDefaultVariant: !specs[0].size }, "create");
  }

  variant(sku: string) {
    return this.all("ProductVariant").find((variant) => variant.sku === sku);
  }

  /** The product's own time does not move. */
  moveStock(variant, change: number): void {
    if (!variant.inventoryItem.tracked) return;
    variant.inventoryQuantity += change;
    this.events.push({
      topic: "inventory_levels/update",
      body: { inventory_item_id: numberOf(variant.inventoryItem) },
    });
  }

  /** `paidIn` is the buyer's currency, and `payments` what each gateway took of the total. */
  addOrder(customer, items: { variant; quantity?: number; price?: number; discount?: number }[], options = {}) {
    const { shipping = 0, paidIn = { currency: this.currency, rate: 1 }, payments, ...fields } = options;
    const both = (amount) => bag(amount, Math.round(amount * paidIn.rate));
    const lines = items.map(({ variant, quantity = 1, price = cents(variant.price), discount = 0 }) => {
      this.moveStock(variant, -quantity);
      const tax = Math.round((quantity * price - discount) * this.taxRate);
      return {
        ...{ id: this.#id("LineItem"), sku: variant.sku, name: variant.product.title, variant },
        ...{
          quantity,
          currentQuantity: quantity,
          unfulfilledQuantity: quantity,
          tax,
          cost: quantity * price - discount + tax,
        },
        isGiftCard: variant.product.isGiftCard,
        originalUnitPriceSet: both(price),
        discountAllocations: discount ? [{ allocatedAmountSet: both(discount) }] : [],
        taxLines: [{ priceSet: both(tax) }],
      };
    });
    const total = shipping + sum(lines.map(({ cost }) => cost));
    const order = this.add("Order", {
      ...{ name: `#${++this.#orders}`, tags: [], processedAt: this.time(), cancelledAt: null, customer, lines },
      ...{ currencyCode: this.currency, presentmentCurrencyCode: paidIn.currency, rate: paidIn.rate },
      ...{ fulfillments: [], transactions: [], refunds: [], sentBack: [], displayFulfillmentStatus: "UNFULFILLED" },
      taxesIncluded: this.taxRate === 0,
      shippingAddress: customer?.defaultAddress,
      totalPriceSet: both(total),
      shipping,
      currentShippingPriceSet: () => both(order.shipping),
      totalReceivedSet: () => bag(sum(this.#sales(order).map((it) => it.inShopMoney)), this.received(order)),
      suggestedRefund: ({ refundLineItems = [] }) => ({
        maximumRefundableSet: bag(0, this.received(order) - this.refunded(order, isLive)),
        refundLineItems: refundLineItems.map(({ lineItemId, restockType }) => {
          const lineItem = lines.find(({ id }) => id === lineItemId);
          const canRestock = restockType !== "NO_RESTOCK" && lineItem.variant?.inventoryItem.tracked;
          return { lineItem, location: canRestock ? WAREHOUSE : null };
        }),
      }),
      lineItems: listed(lines),
      returnStatus: () =>
        order.sentBack.some(({ status }) => status === "REQUESTED") ? "RETURN_REQUESTED" : "NO_RETURN",
      returns: (args) => connection(order.sentBack, args),
      ...fields,
    });
    for (const [gateway, amount] of Object.entries(payments ?? (total > 0 ? { shopify_payments: total } : {}))) {
      const sale = { kind: "SALE", gateway, manualPaymentGateway: gateway === "manual", inShopMoney: amount };
      this.#transact(order, { ...sale, amount: Math.round(amount * paidIn.rate) });
    }
    return this.change(order, {}, "create");
  }

  /** `units` has how many of each line leave. Default: all that are still to go. */
  ship(
    order,
    { number = "6A0001", isDelivered = false, units = order.lines.map((it) => it.unfulfilledQuantity) } = {},
  ) {
    const trackingInfo = [{ number, company: "Colissimo", url: `https://tracking.example/${number}` }];
    const items = order.lines.map((lineItem, index) => {
      lineItem.unfulfilledQuantity -= units[index];
      return { id: this.#id("FulfillmentLineItem"), lineItem, quantity: units[index] };
    });
    const times = { createdAt: this.time(), deliveredAt: isDelivered ? this.time() : null };
    const fulfillments = [...order.fulfillments, { status: "SUCCESS", ...times, trackingInfo, items }];
    const isWhole = order.lines.every((it) => it.unfulfilledQuantity === 0);
    return this.change(order, {
      fulfillments,
      displayFulfillmentStatus: isWhole ? "FULFILLED" : "PARTIALLY_FULFILLED",
    });
  }

  /** In the buyer's currency, as are the two below. */
  received(order): number {
    return sum(this.#sales(order).map(({ amount }) => amount));
  }

  refunded(order, counts = ({ status }) => status === "SUCCESS"): number {
    return sum(order.transactions.filter((it) => it.kind === "REFUND" && counts(it)).map(({ amount }) => amount));
  }

  leftOn(order, sale): number {
    return sale.amount - this.refunded(order, (it) => isLive(it) && it.parentTransaction === sale);
  }

  /**
   * What Shopify's reports count for the order, in the shop's currency. `adjustment` is money that was paid back for
   * no item or shipping, or if negative, their value that was not paid back.
   */
  report(order) {
    const stillSold = (field) => sum(order.lines.map((it) => (it[field] * it.currentQuantity) / it.quantity));
    const kept = (this.received(order) - this.refunded(order)) / order.rate;
    const units = order.lines.map(({ currentQuantity }) => currentQuantity);
    const adjustment = Math.round(stillSold("cost") + order.shipping - kept) || 0;
    return { units, tax: stillSold("tax"), shipping: order.shipping, adjustment };
  }

  /** `parts` is an amount, for the first payment, or an amount for each. */
  refund(order, parts, { note = null, status = "SUCCESS", items = [], sentBack = null } = {}) {
    const each = typeof parts === "number" ? [[this.#sales(order)[0], parts]] : parts;
    const paid = each.map(([parentTransaction, amount]) =>
      this.#transact(order, { kind: "REFUND", gateway: parentTransaction.gateway, parentTransaction, amount, status }),
    );
    const nodes = items.map(({ line, quantity, restockType = "NO_RESTOCK" }) => {
      line.currentQuantity -= quantity;
      // A refund that restocks nothing is taken to stop what has not left, which is the worse reading for the customer.
      if (restockType !== "RETURN") line.unfulfilledQuantity = Math.max(0, line.unfulfilledQuantity - quantity);
      if (restockType !== "NO_RESTOCK") this.moveStock(line.variant, quantity);
      return { id: this.#id("RefundLineItem"), lineItem: line, quantity, restockType };
    });
    const isRestStopped = order.fulfillments.length > 0 && order.lines.every((it) => it.unfulfilledQuantity === 0);
    if (nodes.length > 0 && isRestStopped) order.displayFulfillmentStatus = "FULFILLED";
    const details = { createdAt: this.time(), return: sentBack, refundLineItems: listed(nodes) };
    const refund = this.add("Refund", { note, order, paid, transactions: listed(paid), ...details });
    order.refunds.push(refund);
    this.change(order);
    this.events.push({ topic: "refunds/create", body: { id: numberOf(refund), order_id: numberOf(order) } });
    return refund;
  }

  settle({ order, paid }, status: "SUCCESS" | "FAILURE"): void {
    for (const transaction of paid) transaction.status = status;
    this.change(order);
  }

  /** Restocking shows as a refund that has no transactions. */
  cancel(order): void {
    for (const line of order.lines) this.moveStock(line.variant, line.currentQuantity);
    if (this.cancellationRemovesItems) for (const line of order.lines) line.currentQuantity = 0;
    this.refund(Object.assign(order, { cancelledAt: this.time() }), []);
  }

  /** Each of `items` is a `quantity` of an `item` of a parcel. */
  requestReturn(order, items, fields = {}) {
    const nodes = items.map((it) => ({
      __typename: "ReturnLineItem",
      id: this.#id("ReturnLineItem"),
      refundedQuantity: 0,
      fulfillmentLineItem: it.item,
      ...it,
    }));
    const lists = { returnLineItems: listed(nodes), refunds: { nodes: [] } };
    const sentBack = this.add("Return", {
      status: "REQUESTED",
      createdAt: this.time(),
      order,
      items,
      ...lists,
      ...fields,
    });
    order.sentBack.push(sentBack);
    return sentBack;
  }

  /** `refunded` is what the merchant pays back as they close it. */
  endReturn(sentBack, status: "CLOSED" | "DECLINED", refunded = 0): void {
    sentBack.status = status;
    if (refunded > 0) {
      const items = sentBack.items.map(({ item, quantity }) => ({ line: item.lineItem, quantity }));
      sentBack.refunds.nodes.push(this.refund(sentBack.order, refunded, { items, sentBack }));
    }
    const body = { id: numberOf(sentBack), order: { id: numberOf(sentBack.order) } };
    this.events.push({ topic: status === "CLOSED" ? "returns/close" : "returns/decline", body });
  }

  /** Returns the order, if the draft was still there to pay. */
  pay(draft) {
    if (!this.records.has(draft.id) || draft.order) return undefined;
    if (draft.holdsStock) for (const { variant, quantity } of draft.items) this.moveStock(variant, quantity);
    const { customer, items, shipping, tags, shippingAddress } = draft;
    draft.order = this.addOrder(customer, items, { shipping, tags: [...tags], shippingAddress });
    return draft.order;
  }

  #sales(order) {
    return order.transactions.filter(({ kind }) => kind === "SALE");
  }

  #transact(order, fields) {
    const amountSet = bag(Math.round(fields.amount / order.rate), fields.amount);
    const transaction = { id: this.#id("OrderTransaction"), status: "SUCCESS", manualPaymentGateway: false, amountSet };
    order.transactions.push(Object.assign(transaction, fields));
    return transaction;
  }

  #id(type: string): string {
    return `gid://shopify/${type}/${++this.#ids}`;
  }
}
