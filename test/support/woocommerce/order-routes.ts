// The double's routes that list, read, create and change orders, and those of their notes.
import { z } from "zod";
import { address } from "./catalog.ts";
import { orderJson } from "./order-json.ts";
import { needsPayment } from "./orders.ts";
import {
  badParameter,
  badRequest,
  boolean,
  fields,
  found,
  integer,
  listOf,
  mentions,
  metaData,
  POST_PAGING,
  page,
  RestError,
} from "./rest.ts";
import { gmt, minor } from "./site.ts";

const texts = (names) => Object.fromEntries(names.map((name) => [name, z.string()]));
const ADDRESS = texts(Object.keys(address()));
/** An amount has to be a string, and is always before tax. */
const amount = z.string().regex(/^-?\d+(\.\d+)?$/);

const CHANGES = {
  ...texts(["status", "customer_note", "payment_method", "payment_method_title", "transaction_id"]),
  ...{ currency: z.string().regex(/^[A-Z]{3}$/), customer_id: integer, set_paid: boolean, manual_update: boolean },
  // A blank e-mail address is refused, though that is what an order with none shows.
  billing: fields({ ...ADDRESS, email: z.email().nullable() }),
  shipping: fields(ADDRESS),
  ...{ meta_data: metaData, dp: integer },
};
const LINE = { product_id: integer, variation_id: integer, quantity: integer, total: amount, subtotal: amount };
const NEW_ORDER = {
  ...CHANGES,
  created_via: z.string(),
  line_items: z.array(fields({ ...LINE, ...texts(["sku", "name"]), meta_data: metaData })),
  shipping_lines: z.array(fields({ ...texts(["method_id", "method_title"]), total: amount })),
  fee_lines: z.array(fields({ name: z.string(), total: amount })),
};

/** The API's names for the fields that are copied as they come. */
const PLAIN_FIELDS = {
  ...{ currency: "currency", customer_id: "customerId", customer_note: "customerNote" },
  ...{ payment_method: "gateway", payment_method_title: "gatewayTitle", transaction_id: "transactionId" },
};
/** WooCommerce keeps these for itself. Any other key, with an underscore or not, is stored and shown. */
const INTERNAL_KEY = /^_(billing_|shipping_|order_|payment_method|transaction_id|customer_user|created_via|date_paid)/;

function checkStatuses(shop, statuses, alsoAllowed = []) {
  const unknown = statuses.find((it) => !(it in shop.statuses) && !alsoAllowed.includes(it));
  if (unknown !== undefined) throw badParameter("status", `${unknown} is not one of the statuses.`);
}

function checkChanges(shop, { status, customer_id }) {
  checkStatuses(shop, status === undefined ? [] : [status]);
  if (customer_id && !shop.customers.has(customer_id))
    throw new RestError(400, "woocommerce_rest_invalid_customer_id", "Customer ID is invalid.");
}

/** The fields of an address that are left out keep what they had. */
function copyFields(shop, order, { params, ignore }) {
  for (const [name, field] of Object.entries(PLAIN_FIELDS)) order[field] = params[name] ?? order[field];
  Object.assign(order.billing, params.billing, { email: params.billing?.email ?? order.billing.email });
  Object.assign(order.shipping, params.shipping);
  order.billing.email ||= shop.customers.get(order.customerId)?.email ?? "";
  for (const { key, value } of params.meta_data ?? [])
    if (INTERNAL_KEY.test(key)) ignore(`meta_data.${key}`);
    else shop.setMeta(order, key, value);
}

/** Nothing checks that it is on sale or in stock. A SKU wins over the ids, and a parent's SKU finds the parent. */
function newLine(shop, currency, { sku, product_id, variation_id, quantity = 1, name, total, subtotal, meta_data }) {
  if (!sku && !product_id && !variation_id)
    throw badRequest("woocommerce_rest_required_product_reference", "Product ID or SKU is required.");
  const article = sku ? shop.product(sku) : shop.products.get(variation_id || product_id);
  // A product that does not exist makes a nameless line that costs nothing.
  const line = shop.newLine(article ?? { id: 0, name: "", price: 0 }, quantity);
  // The catalogue's figure is taken as it stands, whatever the order's currency.
  const catalogue = line.total * (minor(1, currency) / minor(1, shop.currency));
  line.name = name ?? line.name;
  line.total = total === undefined ? catalogue : minor(total, currency);
  line.subtotal = subtotal === undefined ? Math.max(catalogue, line.total) : minor(subtotal, currency);
  for (const { key, value } of meta_data ?? []) shop.setMeta(line, key, value);
  return line;
}

function newItems(shop, { currency = shop.currency, line_items = [], shipping_lines = [], fee_lines = [] }) {
  if (shipping_lines.some((it) => !it.method_id))
    throw badRequest("woocommerce_rest_invalid_shipping_item", "Shipping method ID is required.");
  if (fee_lines.some((it) => !it.name)) throw badRequest("woocommerce_rest_invalid_fee_item", "Fee name is required.");
  const item = (name, total = "0", more = {}) => shop.newItem({ name, total: minor(total, currency), ...more });
  return {
    lines: line_items.map((it) => newLine(shop, currency, it)),
    shippingLines: shipping_lines.map((it) => item(it.method_title ?? "", it.total, { method: it.method_id })),
    fees: fee_lines.map((it) => item(it.name, it.total)),
  };
}

/** It looks in addresses, names of items and the id, but not in meta. Most plugins that number orders add theirs. */
function isFoundBy(shop, order, search) {
  const addresses = [order.billing, order.shipping].map((it) => Object.values(it).join(" "));
  const number = shop.searchFindsNumbers ? order.number : "";
  const texts = [...addresses, number, order.transactionId, ...order.lines.map(({ name }) => name)];
  return String(order.id) === search || mentions(texts, search);
}

export const orderOf = (shop, id) =>
  found(shop.orders.get(id), "woocommerce_rest_order_invalid_id", { message: "Invalid order ID." });

/** Staff see a note as HTML. The double takes the worse reading, that it is cleaned as a post is when it is saved. */
const cleaned = (html) =>
  html.replace(/<(?!\/?(a|b|i|p|br|em|strong|img|div|span|h\d)\b)[^<>]*>/gi, "").replace(/&(?!#?\w+;)/g, "&amp;");

const noteJson = (shop, { id, author, created, note, forCustomer }) => ({
  ...{ id, author, date_created: gmt(created + shop.gmtOffset * 3_600_000), date_created_gmt: gmt(created) },
  ...{ note, customer_note: forCustomer },
});

export const orderRoutes = {
  "GET orders": {
    takes: fields({
      ...POST_PAGING,
      ...{ status: listOf(z.string()), created_via: listOf(z.string()), customer: integer, dp: integer },
    }),
    run(shop, { params }) {
      const { status = ["any"], customer, created_via, search, dp } = params;
      checkStatuses(shop, status, ["any", "trash"]);
      // `any` has drafts but not the trash, even if that is asked for beside it. Customer 0 is every guest.
      const wanted = new Set(status.includes("any") ? Object.keys(shop.statuses) : status);
      const orders = [...shop.orders.values()].filter(
        (order) =>
          wanted.has(order.status) &&
          (customer === undefined || order.customerId === customer) &&
          (!created_via || created_via.includes(order.createdVia)) &&
          (!search || isFoundBy(shop, order, search)),
      );
      return page(shop, orders, params, (order) => orderJson(shop, order, dp));
    },
  },
  "GET orders/:id": {
    takes: fields({ dp: integer }),
    run: (shop, { ids: [id], params }) => ({
      body: orderJson(shop, found(shop.orders.get(id), "woocommerce_rest_shop_order_invalid_id"), params.dp),
    }),
  },
  "POST orders": {
    takes: fields(NEW_ORDER),
    run(shop, request) {
      const { params } = request;
      checkChanges(shop, params);
      // The customer's saved addresses are not filled in.
      const order = shop.newOrder({ createdVia: params.created_via ?? "rest-api", ...newItems(shop, params) });
      copyFields(shop, order, request);
      shop.calculateTotals(order);
      shop.save(order);
      shop.setStatus(order, params.status ?? "pending");
      if (params.set_paid) shop.completePayment(order);
      return { status: 201, body: orderJson(shop, order, params.dp) };
    },
  },
  "PUT orders/:id": {
    takes: fields({ ...CHANGES, shipping_lines: z.array(z.object({ id: integer, total: amount })) }),
    run(shop, request) {
      const { ids, params } = request;
      const missing = { status: 400, message: "ID is invalid." };
      const order = found(shop.orders.get(ids[0]), "woocommerce_rest_shop_order_invalid_id", missing);
      checkChanges(shop, params);
      copyFields(shop, order, request);
      for (const { id, total } of params.shipping_lines ?? []) {
        const line = order.shippingLines.find((it) => it.id === id);
        if (!line) throw badRequest("woocommerce_rest_invalid_item_id", "Order item ID is not associated with order.");
        line.total = minor(total, order.currency);
      }
      // So a change of address can change the total of an order that has been paid.
      if (params.billing || params.shipping || params.shipping_lines) shop.calculateTotals(order);
      shop.setStatus(order, params.status ?? order.status);
      if (params.set_paid && needsPayment(order)) shop.completePayment(order);
      return { body: orderJson(shop, order, params.dp) };
    },
  },
  // All of them at once, newest first: this list has no pages.
  "GET orders/:id/notes": {
    takes: fields({ type: z.enum(["any", "customer", "internal"]) }),
    run(shop, { ids: [id], params: { type = "any" } }) {
      const notes = orderOf(shop, id).notes.filter((it) => type === "any" || it.forCustomer === (type === "customer"));
      return { body: notes.toReversed().map((note) => noteJson(shop, note)) };
    },
  },
  "POST orders/:id/notes": {
    takes: fields({ customer_note: boolean, added_by_user: boolean }).extend({ note: z.string() }),
    run(shop, { ids: [id], params: { note, customer_note, added_by_user } }) {
      const about = { forCustomer: customer_note, author: added_by_user ? "owner" : "WooCommerce" };
      return { status: 201, body: noteJson(shop, shop.addNote(orderOf(shop, id), cleaned(note), about)) };
    },
  },
};
