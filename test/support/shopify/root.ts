// The queries and mutations, with the rules that Shopify documents for them.
import { isDeepStrictEqual } from "node:util";
import { getDirectiveValues } from "graphql";
import { bag, cents, sum, WAREHOUSE } from "./books.ts";
import type { ShopifyDouble } from "./double.ts";
import { schema } from "./schema.ts";
import { connection, matcher } from "./search.ts";

const DAY = 24 * 3_600_000;

const accepted = (fields = {}) => ({ ...fields, userErrors: [], orderCancelUserErrors: [] });
export const refused = (message) => ({ userErrors: [{ message }], orderCancelUserErrors: [{ message }] });

export function queries(shop: ShopifyDouble) {
  const isShown = (record) =>
    record.__typename !== "Order" ||
    shop.scopes.includes("read_all_orders") ||
    shop.now() - Date.parse(record.processedAt) < 60 * DAY;
  const one = ({ id }) => [shop.records.get(id)].find((record) => record && isShown(record));
  const list = (type) => (args) => {
    const fits = shop.search === "sound" || !args.query ? matcher(args.query) : () => shop.search === "sloppy";
    return connection(shop.all(type).filter(isShown).filter(fits), args);
  };
  const count = (type) => () => ({ count: shop.all(type).filter(isShown).length });

  return {
    ...{ node: one, order: one, customer: one, product: one, inventoryItem: one, draftOrder: one },
    ...{ orders: list("Order"), customers: list("Customer"), products: list("Product") },
    ...{ ordersCount: count("Order"), customersCount: count("Customer"), productsCount: count("Product") },
    nodes: ({ ids }) => ids.map((id) => one({ id })),
    draftOrders: list("DraftOrder"),
    webhookSubscriptions: list("WebhookSubscription"),
    shop: () => ({ name: "Grain", currencyCode: shop.currency, primaryDomain: { url: shop.site } }),
    currentAppInstallation: () => ({ accessScopes: shop.scopes.map((handle) => ({ handle })) }),
    ...{ refund: one, return: one },
    returnableFulfillments: (args) => connection(shipmentsOf(shop.records.get(args.orderId)), args),
    returnableFulfillment: ({ id }) =>
      shop
        .all("Order")
        .flatMap(shipmentsOf)
        .find((it) => it.id === id),
  };
}

function shipmentsOf(order) {
  return order.fulfillments.map(({ items }) => {
    const lines = items.map((item) => ({ id: item.id, quantity: returnable(order, item), fulfillmentLineItem: item }));
    const id = items[0].id.replace("FulfillmentLineItem", "ReturnableFulfillment");
    return { id, returnableFulfillmentLineItems: (args) => connection(lines, args) };
  });
}

function returnable({ sentBack }, item): number {
  const taken = sentBack.filter(({ status }) => status !== "DECLINED").flatMap(({ items }) => items);
  return item.quantity - sum(taken.filter((it) => it.item === item).map(({ quantity }) => quantity));
}

export function mutations(shop: ShopifyDouble) {
  const keys = new Map();

  function createRefund({ orderId, currency, transactions = [], note, refundLineItems = [], shipping }, fault) {
    const order = shop.records.get(orderId);
    if ((currency ?? order.currencyCode) !== order.presentmentCurrencyCode) return refused("Currency is invalid");
    const parts = transactions.map((it) => [order.transactions.find(({ id }) => id === it.parentId), cents(it.amount)]);
    if (fault === "refused" || parts.some(([sale, amount]) => !(amount > 0 && amount <= shop.leftOn(order, sale))))
      return refused("Refund amount is more than can be refunded");
    const items = refundLineItems.map((it) => ({ ...it, line: order.lines.find(({ id }) => id === it.lineItemId) }));
    if (items.some(({ line, quantity }) => !(quantity > 0 && quantity <= line?.currentQuantity)))
      return refused("Quantity cannot refund more items than were purchased");
    if (items.some(({ restockType, locationId }) => (restockType !== "NO_RESTOCK") !== (locationId === WAREHOUSE.id)))
      return refused("A location is needed to restock, and only then");
    if (
      items.some(({ line, quantity, restockType }) => restockType === "CANCEL" && quantity > line.unfulfilledQuantity)
    )
      return refused("Only units that have not been fulfilled can be cancelled");
    if (shipping)
      order.shipping -= shipping.fullRefund ? order.shipping : Math.round(cents(shipping.amount) / order.rate);
    const status = { pending: "PENDING", declined: "FAILURE" }[fault];
    return accepted({ refund: shop.refund(order, parts, { note, status, items }) });
  }

  const addressFrom = ({ countryCode, ...address }) => ({ ...address, countryCodeV2: countryCode });

  return {
    refundCreate({ input }, { fault }, { fieldNodes, variableValues }) {
      const { key } = getDirectiveValues(schema.getDirective("idempotent"), fieldNodes[0], variableValues) ?? {};
      if (!key) throw new Error("refundCreate needs the directive @idempotent");
      const earlier = keys.get(key);
      if (earlier && shop.now() - earlier.at < DAY) {
        if (!isDeepStrictEqual(earlier.input, input)) return refused("The key was used with other parameters");
        return earlier.answer ?? refused("This request is in progress");
      }
      const request = { input, at: shop.now(), answer: undefined };
      keys.set(key, request);
      const finish = () => (request.answer = createRefund(input, fault));
      if (fault !== "slow") return finish();
      shop.underWay.push(finish);
      return accepted();
    },

    orderCancel({ orderId, refundMethod }) {
      const order = shop.records.get(orderId);
      if (order.cancelledAt) return refused("The order is already cancelled");
      const jobResult = shop.add("OrderCancelJobResult", { status: "STARTED", errors: [] });
      shop.underWay.push(() => {
        const isTooLate = order.fulfillments.length > 0 || order.cancelledAt;
        jobResult.status = isTooLate ? "FAILED" : "SUCCEEDED";
        if (isTooLate) return jobResult.errors.push({ message: "The order has fulfillments that cannot be cancelled" });
        if (refundMethod?.originalPaymentMethodsRefund) shop.refund(order, shop.received(order) - shop.refunded(order));
        shop.cancel(order);
      });
      return accepted({ jobResult });
    },

    orderUpdate({ input: { id, shippingAddress: address } }) {
      if (!address.lastName) return refused("Enter a last name");
      shop.change(shop.records.get(id), {
        shippingAddress: addressFrom({ ...address, city: address.city.toUpperCase() }),
      });
      return accepted();
    },

    returnRequest({ input: { orderId, returnLineItems, returnShippingFee: fee } }) {
      const order = shop.records.get(orderId);
      const shipped = order.fulfillments.flatMap(({ items }) => items);
      const items = returnLineItems.map((it) => ({
        ...it,
        item: shipped.find(({ id }) => id === it.fulfillmentLineItemId),
      }));
      if (items.some(({ item, quantity }) => quantity > returnable(order, item))) return refused("Invalid quantity");
      if (items.some(({ customerNote = "" }) => [...customerNote].length > 300)) return refused("The note is too long");
      if (fee && fee.amount.currencyCode !== order.presentmentCurrencyCode) return refused("Currency is invalid");
      return accepted({ return: shop.requestReturn(order, items, { fee: cents(fee?.amount.amount ?? 0) }) });
    },

    draftOrderCreate({ input }) {
      if (input.tags.some((tag) => tag.length > 40)) return refused("A tag is too long");
      const holdsStock = input.reserveInventoryUntil !== undefined;
      const items = input.lineItems.map(({ variantId, quantity, priceOverride }) => {
        const variant = shop.records.get(variantId);
        if (holdsStock) shop.moveStock(variant, -quantity);
        const price = cents(priceOverride?.amount ?? variant.price);
        return { variant, quantity, price, discount: (quantity * price * (input.appliedDiscount?.value ?? 0)) / 100 };
      });
      const goods = sum(items.map(({ quantity, price, discount }) => quantity * price - discount));
      const [shipping, tax] = [cents(input.shippingLine.priceWithCurrency.amount), Math.round(goods * shop.taxRate)];
      const draftOrder = shop.add("DraftOrder", {
        ...{ items, shipping, tags: input.tags, order: null, taxesIncluded: shop.taxRate === 0 },
        ...{ name: `#D${++shop.draftsMade}`, ready: true, note: input.note, holdsStock },
        ...{ totalPriceSet: bag(goods + shipping + tax), totalTaxSet: bag(tax) },
        customer: shop.records.get(input.purchasingEntity.customerId),
        shippingAddress: input.shippingAddress && addressFrom(input.shippingAddress),
      });
      draftOrder.invoiceUrl = `https://grain.example/invoices/${draftOrder.id.split("/").at(-1)}`;
      return accepted({ draftOrder });
    },

    draftOrderComplete({ id }) {
      const draftOrder = shop.records.get(id);
      return draftOrder && shop.pay(draftOrder) ? accepted({ draftOrder }) : refused("This order has been paid");
    },

    draftOrderDelete({ input: { id } }) {
      const draft = shop.records.get(id);
      if (!draft) return refused("The draft order does not exist");
      if (draft.holdsStock && !draft.order)
        for (const { variant, quantity } of draft.items) shop.moveStock(variant, quantity);
      shop.records.delete(id);
      return accepted();
    },

    webhookSubscriptionCreate({ topic, webhookSubscription: { uri } }) {
      if (shop.all("WebhookSubscription").some((it) => it.topic === topic && it.uri === uri))
        return refused("Address for this topic has already been taken");
      shop.add("WebhookSubscription", { topic, uri });
      return accepted();
    },

    webhookSubscriptionUpdate({ id, webhookSubscription }) {
      Object.assign(shop.records.get(id), webhookSubscription);
      return accepted();
    },
  };
}
