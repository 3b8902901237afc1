// The JSON in which the double gives an order and a refund. `dp` is how many decimals the request asked for.
import { skuOf } from "./catalog.ts";
import { imageOf } from "./catalog-routes.ts";
import { itemsOf, needsPayment } from "./orders.ts";
import { decimal, digitsOf, escaped, sum } from "./site.ts";

const total = (items, field) => sum(items.map((item) => item[field]));

function lineJson(shop, order, line) {
  // An order keeps no SKU. It shows the product's of today, and none once that is deleted.
  const article = shop.products.get(line.article.id);
  const product = shop.products.get((line.article.parent ?? line.article).id);
  const image = article && imageOf(shop, article);
  return {
    ...{ name: escaped(line.name), product_id: product?.id ?? 0, variation_id: article?.parent ? article.id : 0 },
    ...{ quantity: line.quantity, tax_class: "", sku: article ? skuOf(article) : null },
    // Unlike every other amount, this is a number and is not rounded. It is after discount and before tax.
    price: line.quantity ? line.total / line.quantity / 10 ** digitsOf(order.currency) : 0,
    image: { id: image ? String(image.id) : "", src: image?.src ?? "" },
    parent_name: article?.parent ? escaped(article.parent.name) : null,
  };
}

/** The lists that an order and a refund both have. */
function itemsJson(shop, order, record, money) {
  const common = (item, subtotal = "") => ({
    ...{ id: item.id, total: money(item.total), total_tax: money(item.tax) },
    taxes: order.tax ? [{ id: order.tax.id, total: money(item.tax), subtotal }] : [],
    meta_data: item.meta.map((it) => ({ ...it, display_key: it.key, display_value: it.value })),
  });
  const taxLine = ({ id, rate, country }) => ({
    ...{ id: record.id + 1_000_000, rate_code: `${country}-VAT-1`, rate_id: id, label: "VAT", compound: false },
    tax_total: money(total([...record.lines, ...record.fees], "tax")),
    shipping_tax_total: money(total(record.shippingLines, "tax")),
    ...{ rate_percent: rate * 100, meta_data: [] },
  });
  return {
    line_items: record.lines.map((line) => ({
      ...common(line, money(line.subtotalTax)),
      ...{ subtotal: money(line.subtotal), subtotal_tax: money(line.subtotalTax) },
      ...lineJson(shop, order, line),
    })),
    tax_lines: order.tax && itemsOf(record).length > 0 ? [taxLine(order.tax)] : [],
    shipping_lines: record.shippingLines.map((it) => ({ ...common(it), method_title: it.name, method_id: it.method })),
    fee_lines: record.fees.map((it) => ({ ...common(it), name: it.name, tax_class: "", tax_status: "taxable" })),
  };
}

export function orderJson(shop, order, dp = shop.decimals) {
  const money = (amount) => decimal(amount, order.currency, dp);
  const { id, number, status, currency, billing, shipping, lines } = order;
  const discount = money(shop.round(total(lines, "subtotal") - total(lines, "total"), currency));
  const discountTax = money(total(lines, "subtotalTax") - total(lines, "tax"));
  const key = `wc_order_k${id}`;
  return {
    ...{ id, parent_id: 0, number, status, currency, version: shop.version, order_key: key, billing, shipping },
    ...{ prices_include_tax: order.pricesIncludeTax, created_via: order.createdVia },
    ...shop.dates("date_created", order.created),
    ...shop.dates("date_modified", order.modified),
    ...shop.dates("date_paid", order.paidAt),
    ...shop.dates("date_completed", order.completedAt),
    ...{ discount_total: discount, discount_tax: discountTax },
    shipping_total: money(total(order.shippingLines, "total")),
    shipping_tax: money(total(order.shippingLines, "tax")),
    cart_tax: money(total([...lines, ...order.fees], "tax")),
    ...{ total: money(order.total), total_tax: money(total(itemsOf(order), "tax")) },
    ...{ customer_id: order.customerId, customer_note: order.customerNote, meta_data: order.meta },
    ...{ payment_method: order.gateway, payment_method_title: order.gatewayTitle, transaction_id: order.transactionId },
    ...itemsJson(shop, order, order, money),
    coupon_lines: order.coupons.map(({ id, code }) => ({ id, code, discount, discount_tax: discountTax })),
    // Newest first, with no date and no word on whether it was paid.
    refunds: order.refunds.toReversed().map(({ id, reason, amount }) => ({ id, reason, total: `-${money(amount)}` })),
    // Every order has this link, even one that cannot be paid.
    payment_url: `${shop.url}/checkout/order-pay/${id}/?pay_for_order=true&key=${key}`,
    is_editable: ["pending", "on-hold"].includes(status),
    needs_payment: needsPayment(order),
    needs_processing: lines.length > 0,
  };
}

/** The amount is positive, while the quantities and totals of its lines are negative. */
export function refundJson(shop, order, refund, dp = shop.decimals) {
  const money = (amount) => decimal(amount, order.currency, dp);
  return {
    ...{ id: refund.id, ...shop.dates("date_created", refund.created), amount: money(refund.amount) },
    ...{ reason: refund.reason, refunded_by: 1, refunded_payment: refund.isPaid, meta_data: refund.meta },
    ...itemsJson(shop, order, refund, money),
  };
}
