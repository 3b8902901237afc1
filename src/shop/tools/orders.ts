import { z } from "zod";
import { iso } from "../../base/time.ts";
import type { Fact } from "../../runtime/index.ts";
import { fullName } from "../decisions/order.ts";
import { refuseRefund } from "../decisions/refund.ts";
import { inForce, type PresentOrder, refundable, requestedEdit, unsettled } from "../ledger.ts";
import { type Currency, toDecimal } from "../money.ts";
import { goodsText } from "../wording.ts";
import { describeAddress } from "./address.ts";
import { defineRead, id, ownOrder, touchedOrder } from "./kit.ts";

const MAX_LISTED = 20;

export const lookupOrder = defineRead({
  name: "lookup_order",
  description: "Give one of the customer's orders: status, tracking, lines, and what is paid and refundable.",
  input: z.object({ order_id: id }),
  touches: touchedOrder,
  async run({ order_id }, context) {
    const order = await ownOrder(context, order_id);
    if ("code" in order) return order;
    const currency = await context.data.currency();
    const products = await context.data.products(order.lines.flatMap((line) => line.sku ?? []));
    const decimal = (amount: number) => toDecimal(amount, currency);
    return {
      ...summarize(order, currency),
      currency,
      paid: decimal(order.paid),
      refund_pending: order.held > 0 ? decimal(order.held) : undefined,
      refundable: decimal(refuseRefund(order, 1) ? 0 : refundable(order)),
      lines: order.lines.map(({ sku, name, quantity, unitPrice, unreturnable }) => ({
        sku,
        name: fullName({ name, options: products.find((product) => product.sku === sku)?.options ?? {} }),
        quantity,
        unit_price: decimal(unitPrice),
        unreturnable,
      })),
      tracking: order.parcels.length > 0 ? order.parcels : undefined,
      shipping: order.shipping > 0 ? decimal(order.shipping) : undefined,
      address: describeAddress(order.address),
      payment_method: order.paymentMethod ?? undefined,
      changes: changesTo(order),
      requested_not_confirmed: requestedEdit(order)?.kind,
    };
  },
  shows: (order) => [
    ...factsOf(order),
    ...(order.changes ?? []).map(({ kind }): Fact => {
      return { claim: kind === "return" || kind === "exchange" ? kind : "change", subject: order.order_id };
    }),
  ],
});

export const listOrders = defineRead({
  name: "list_orders",
  description: "List the customer's latest orders.",
  input: z.object({}),
  async run(_input, { data, user, now }) {
    const currency = await data.currency();
    const orders = await data.ordersOf(user, now, MAX_LISTED + 1);
    return {
      currency,
      orders: orders.slice(0, MAX_LISTED).map((order) => ({ ...summarize(order, currency), items: itemsOf(order) })),
      has_older_orders: orders.length > MAX_LISTED || undefined,
    };
  },
  shows: ({ orders }) => orders.flatMap(factsOf),
});

function summarize({ id, alias, status, placedAt, total, refunded }: PresentOrder, currency: Currency) {
  return {
    order_id: id,
    other_order_id: alias,
    status,
    placed_on: placedAt === null ? undefined : iso(placedAt).slice(0, 10),
    total: toDecimal(total, currency),
    refunded: toDecimal(refunded, currency),
  };
}

function changesTo(order: PresentOrder) {
  const waiting = unsettled(order.entries);
  const changes = inForce(order, "address_change", "item_change", "payment_change", "return", "exchange")
    .filter(({ state }) => state === "done")
    .map((entry) => ({
      kind: entry.kind,
      items: entry.goods?.map(goodsText).join(", "),
      waits_for: waiting.includes(entry) ? (entry.edit ? "payment" : "the items") : undefined,
    }));
  return changes.length > 0 ? changes : undefined;
}

function itemsOf({ lines }: PresentOrder): string {
  const named = lines.slice(0, 3).map((line) => line.name);
  return [...named, ...(lines.length > named.length ? ["…"] : [])].join(", ");
}

function factsOf({ order_id: subject, status, refunded }: ReturnType<typeof summarize>): Fact[] {
  const facts: Fact[] = [{ claim: "order", subject }];
  if (Number(refunded) > 0) facts.push({ claim: "refund", subject, amount: refunded });
  if (status === "cancelled") facts.push({ claim: "cancellation", subject });
  if (["partly_shipped", "shipped", "delivered"].includes(status)) facts.push({ claim: "shipment", subject });
  if (status === "delivered") facts.push({ claim: "delivery", subject });
  return facts;
}
