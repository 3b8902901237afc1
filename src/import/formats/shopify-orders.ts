// Shopify's order export: a row for each line, and the order's own values on the first of them.

import { sum } from "../../shop/money.ts";
import type { OrderStatus } from "../../shop/records.ts";
import type { Counted, Warnings } from "../messages/index.ts";
import type { LinePart, OrderPatch } from "../source.ts";
import { defineFormat, type Rows } from "../table/format.ts";
import { type Row, vocabulary } from "../table/row.ts";
import { fold } from "../text.ts";
import { readAddress } from "./address.ts";
import { isNamedAsCharge } from "./charges.ts";
import { type Item, shopifyCosts, type Totals } from "./shopify-costs.ts";

const COLUMNS = {
  id: ["Name"],
  email: ["Email"],
  payment_status: ["Financial Status"],
  status: ["Fulfillment Status"],
  currency: ["Currency"],
  subtotal: ["Subtotal"],
  discount: ["Discount Amount"],
  shipping: ["Shipping"],
  taxes: ["Taxes"],
  duties: ["Duties"],
  total: ["Total"],
  refunded: ["Refunded Amount"],
  outstanding: ["Outstanding Balance"],
  placed_at: ["Created at"],
  shipped_at: ["Fulfilled at"],
  cancelled_at: ["Cancelled at"],
  payment_ref: ["Payment Reference", "Payment ID"],
  billing_name: ["Billing Name"],
  shipping_name: ["Shipping Name"],
  address: ["Shipping Address1", "Shipping Street"],
  address2: ["Shipping Address2"],
  city: ["Shipping City"],
  region: ["Shipping Province"],
  postal_code: ["Shipping Zip"],
  country: ["Shipping Country"],
  tax1: ["Tax 1 Name"],
  tax2: ["Tax 2 Name"],
  tax3: ["Tax 3 Name"],
  tax4: ["Tax 4 Name"],
  tax5: ["Tax 5 Name"],
  sku: ["Lineitem sku"],
  item: ["Lineitem name"],
  quantity: ["Lineitem quantity"],
  unit_price: ["Lineitem price"],
  line_discount: ["Lineitem discount"],
  taxable: ["Lineitem taxable"],
  requires_shipping: ["Lineitem requires shipping"],
  line_status: ["Lineitem fulfillment status"],
};
type Field = keyof typeof COLUMNS;

const FULFILMENT = vocabulary<OrderStatus>([
  ["pending", "unfulfilled, pending, on hold, scheduled, open"],
  ["processing", "in progress"],
  ["partly_shipped", "partial, partially fulfilled"],
  ["shipped", "fulfilled"],
  ["cancelled", "restocked"],
]);

const PAYMENT = vocabulary([
  ["nothing", "pending, authorized, voided, expired, unpaid, due"],
  ["part", "partially paid"],
  ["all", "paid, partially refunded"],
  ["refunded", "refunded"],
]);

/** Counts the order among those that have this fault. */
type Warn = (fault: Counted) => void;

export const shopifyOrders = defineFormat({
  kind: "shopify_orders",
  holds: "orders",
  specificity: 2,
  columns: COLUMNS,
  needs: [["id"], ["payment_status"], ["total"], ["item"], ["quantity"], ["unit_price"]],
  signature: "item",
  numbers: ["subtotal", "shipping", "taxes", "total", "refunded", "outstanding", "unit_price"],
  dates: ["placed_at", "shipped_at", "cancelled_at"],
  key: (row) => row.id("id") ?? row.missing("id"),
  reader: ({ warnings }) => ({
    read(rows) {
      const [head = rows[0], again] = rows.filter((row) => row.text("total"));
      if (again) throw again.error("id", { code: "order_twice", earlier: head.number });
      return [{ kind: "orders", where: head.where, patch: readOrder(head, rows, warnings) }];
    },
  }),
});

function readOrder(head: Row<Field>, rows: Rows<Field>, warnings: Warnings): OrderPatch {
  const id = head.id("id") ?? head.missing("id");
  const warn: Warn = (fault) => warnings.count(id, fault);
  const total = head.amount("total") ?? head.missing("total");
  const email = head.email("email");
  if (!email) warn({ code: "no_email" });
  const name = head.text("billing_name") ?? head.text("shipping_name") ?? undefined;
  const fulfilment = head.word("status", FULFILMENT, { code: "not_a_shopify_fulfilment" });
  const progress = fulfilment === null ? "pending" : fulfilment;
  const status = head.date("cancelled_at") ? "cancelled" : progress;

  const { lines, shipping } = readLines(rows, status, readTotals(head, total), warn);
  return {
    id,
    buyer: email ? { email, name } : undefined,
    status,
    stopsAtShipped: true,
    total,
    shipping: head.has("shipping") ? shipping : undefined,
    ...readPayment(head, total, warn),
    placedAt: head.date("placed_at"),
    shippedAt: head.date("shipped_at"),
    paymentRef: head.id("payment_ref"),
    parts: { address: readAddress(head), lines },
  };
}

function readPayment(head: Row<Field>, total: number, warn: Warn) {
  const payment = head.word("payment_status", PAYMENT, { code: "not_a_shopify_payment" });
  const refunded = head.amount("refunded") ?? undefined;
  if (!refunded && /^partially.refunded$/i.test(head.text("payment_status") ?? "")) {
    if (!head.has("refunded")) throw head.error("payment_status", { code: "needs_column", header: "Refunded Amount" });
    warn({ code: "part_refund_unstated" });
  }
  const balance = head.signedAmount("outstanding");
  if (!payment) warn({ code: "no_financial_status" });
  if (payment === "part" && !balance) warn({ code: "no_balance" });
  if (payment === "all" && balance && balance > 0) warn({ code: "balance_outstanding" });

  // A negative balance is owed to the customer.
  const outstanding = Math.max(0, balance || (payment === "part" ? total : 0));
  const paid = Math.max(!payment || payment === "nothing" ? 0 : total - outstanding, refunded ?? 0);
  return { paid, refunded: payment === "refunded" ? paid : refunded };
}

function readLines(rows: Rows<Field>, status: OrderStatus | undefined, totals: Totals, warn: Warn) {
  const read = rows.map((row) => readLine(row, status));
  const items = read.map(({ item }) => item);
  const costs = shopifyCosts(items, totals);
  const lines = read.map(({ line }, index): LinePart => {
    const { cost, isCharge } = costs.lines[index] ?? {};
    return { ...line, cost, unreturnable: isCharge ? "not_goods" : line.unreturnable };
  });
  for (const gap of costs.gaps) warn({ code: `${gap}_gap` });
  if (status === "shipped" && lines.some((line) => line.unreturnable === "not_shipped")) {
    warn({ code: "line_not_shipped" });
  }
  return { lines, shipping: costs.shipping };
}

function readLine(row: Row<Field>, orderStatus: OrderStatus | undefined): { line: LinePart; item: Item } {
  const quantity = row.integer("quantity") ?? row.missing("quantity");
  if (quantity < 0) throw row.error("quantity", { code: "below_zero" });
  const unitPrice = row.amount("unit_price") ?? row.missing("unit_price");
  const line = { sku: row.id("sku"), name: row.text("item") ?? row.missing("item"), quantity, unitPrice };

  const status = fold(row.text("line_status") ?? "");
  const needsShipping = row.flag("requires_shipping");
  const mayBeCharge = !line.sku && needsShipping === false;
  const isCharge = (isNamedAsCharge(line) && !needsShipping) || (mayBeCharge && status === "noteligible");
  // Until an order leaves, all of its lines are pending, and staff may yet ship it from here.
  const hasLeft = orderStatus === "shipped" || orderStatus === "partly_shipped";
  const isUnshipped = hasLeft && status !== "" && status !== "fulfilled";
  const shipment = isUnshipped ? "not_shipped" : null;
  const unreturnable = isCharge ? "not_goods" : row.has("line_status") ? shipment : undefined;
  const shipped = row.has("line_status") ? unitsShipped(status, quantity, orderStatus) : undefined;

  const discount = row.amount("line_discount") ?? 0;
  const worth = Math.max(0, quantity * unitPrice - discount);
  const item = { worth, discount, isTaxable: row.flag("taxable") ?? true, isCharge, mayBeCharge, isUnshipped };
  return { line: { ...line, unreturnable, shipped }, item };
}

/** Only a part shipment needs counts. The export does not say how much of a "partial" line has left. */
function unitsShipped(lineStatus: string, quantity: number, orderStatus: OrderStatus | undefined): number | null {
  if (orderStatus !== "partly_shipped" || lineStatus === "" || lineStatus.startsWith("partial")) return null;
  return lineStatus === "fulfilled" ? quantity : 0;
}

function readTotals(head: Row<Field>, total: number): Totals {
  const amount = (field: Field) => head.amount(field) ?? 0;
  const [shipping, duties] = [amount("shipping"), amount("duties")];
  // Only the subtotal shows a discount on the whole order, which a return must not give back.
  const stated = head.has("subtotal") ? (head.amount("subtotal") ?? head.missing("subtotal")) : undefined;
  const subtotal = stated ?? Math.max(0, total - shipping - duties);
  return {
    subtotal,
    discount: amount("discount"),
    shipping,
    taxes: amount("taxes"),
    taxRate: taxRate(head),
    duties,
    total,
  };
}

/** From names such as "FR TVA 20%". It tells the tax on goods from the tax on shipping. */
function taxRate(head: Row<Field>): number {
  const percents = ([1, 2, 3, 4, 5] as const).map((n) => /([\d.,]+) ?%/.exec(head.text(`tax${n}`) ?? "")?.[1] ?? "0");
  return sum(percents.map((percent) => Number(percent.replace(",", ".")) || 0)) / 100;
}
