// The orders that Guichet makes: the free one of a replacement, and an unpaid one for an order placed in chat.
import { z } from "zod";
import { messageOf } from "../../../base/errors.ts";
import { PlatformError } from "../../../platform/error.ts";
import type { NewOrder, NewReplacement } from "../../../platform/platform.ts";
import { sum, toDecimal } from "../../../shop/money.ts";
import { type Api, parsed } from "../api.ts";
import { META, orderSchema } from "../read/order-schema.ts";
import { ORDER_QUERY, type WooOrder, wholeOrder } from "../read/orders.ts";
import { type Listed, listSchema } from "../read/paging.ts";
import type { Shop } from "../read/shop.ts";
import { beforeSending } from "./before-sending.ts";
import { placeOf } from "./changes.ts";

export async function replace(shop: Shop, { source }: WooOrder, asked: NewReplacement): Promise<WooOrder> {
  const line_items = asked.items.map(({ line, quantity }) => {
    const item = source.line_items.find(({ id }) => String(id) === line);
    if (!item?.product_id || typeof item.sku !== "string")
      throw new PlatformError("refused", "it was not ordered, since WooCommerce no longer has one of the products");
    // These hold what the customer chose, such as a size or an engraving.
    const meta_data = item.meta_data.filter(({ key, value }) => !key.startsWith("_") && typeof value === "string");
    const { product_id, variation_id } = item;
    return { product_id, variation_id, quantity, subtotal: "0", total: "0", meta_data };
  });
  const { email, ...billing } = source.billing;
  const carriers = source.shipping_lines.filter(({ method_id }) => method_id).slice(0, 1);
  return make(shop, asked.mark, {
    status: "processing",
    currency: source.currency,
    customer_id: source.customer_id,
    customer_note: asked.note,
    billing: { ...billing, ...(email && { email }) },
    shipping: source.shipping,
    line_items,
    shipping_lines: carriers.map(({ method_id, method_title }) => ({ method_id, method_title, total: "0" })),
  });
}

/** WooCommerce takes amounts before tax. Where prices include it, it is left to price the lines as its checkout does. */
export async function createOrder(shop: Shop, order: NewOrder): Promise<WooOrder> {
  const { customer, currency } = order;
  const [first_name = "", ...rest] = customer.name === customer.email ? [] : customer.name.split(" ");
  const addressee = { first_name, last_name: rest.join(" "), ...(order.address && placeOf(order.address)) };
  const includesTax = await beforeSending(pricesIncludeTax(shop.api));
  const line_items = order.lines.map(({ product, variant, quantity, unitPrice }) => {
    const total = toDecimal(unitPrice * quantity, currency);
    const ids = { product_id: Number(product), variation_id: variant === product ? 0 : Number(variant) };
    return { ...ids, quantity, ...(!includesTax && { subtotal: total, total }) };
  });
  const delivery = { method_id: "flat_rate", method_title: "Shipping", total: toDecimal(order.shipping, currency) };
  const body = {
    status: "pending",
    currency,
    customer_id: Number(customer.ref ?? 0),
    billing: { ...addressee, ...(customer.email && { email: customer.email }) },
    shipping: addressee,
    line_items,
    shipping_lines: order.shipping > 0 ? [delivery] : [],
  };
  return make(shop, order.mark, body, includesTax ? takeTaxOutOfDelivery : undefined);
}

async function make(shop: Shop, mark: string, body: object, finish?: typeof takeTaxOutOfDelivery): Promise<WooOrder> {
  const meta_data = [{ key: META.mark, value: mark }];
  const answer = await shop.api.write("POST", "orders", { ...body, meta_data }, ORDER_QUERY);
  try {
    const made = parsed(listSchema.element, answer, "new order");
    return await wholeOrder(shop, finish ? await finish(shop.api, made) : made);
  } catch (cause) {
    // The order exists, so no later failure may pass for a call that did not run.
    throw new Error(`the order was made, but then ${messageOf(cause)}`, { cause });
  }
}

/** The fee that the customer confirmed included tax. Its rate is known only once WooCommerce has applied it. */
async function takeTaxOutOfDelivery(api: Api, made: Listed): Promise<Listed> {
  const { shipping_lines, tax_lines } = parsed(orderSchema, made, "new order");
  const [line] = shipping_lines;
  if (!line?.total_tax) return made;
  const applied = tax_lines.filter(({ rate_id }) => line.taxes.some(({ id, total }) => id === rate_id && total > 0));
  const rate = sum(applied.map(({ rate_percent }) => rate_percent)) / 100 || line.total_tax / line.total;
  const changes = { shipping_lines: [{ id: line.id, total: (line.total / (1 + rate)).toFixed(6) }] };
  return parsed(listSchema.element, await api.write("PUT", `orders/${made.id}`, changes, ORDER_QUERY), "new order");
}

async function pricesIncludeTax(api: Api): Promise<boolean> {
  const { value } = await api.get("settings/tax/woocommerce_prices_include_tax", z.object({ value: z.string() }));
  return value === "yes";
}
