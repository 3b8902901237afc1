import { z } from "zod";
import { iso } from "../../base/time.ts";
import type { Fact } from "../../runtime/index.ts";
import { refuseRefund } from "../decisions/refund.ts";
import { type Labels, labelsFor } from "../labels.ts";
import { inForce, type PresentOrder, refundable, requestedEdit, unsettled } from "../ledger.ts";
import { type Currency, toDecimal } from "../money.ts";
import { describeAddress } from "./address.ts";
import { itemLists } from "./item-lists.ts";
import { defineRead, id, ownOrder, paragraph, touchedOrder } from "./kit.ts";
import { countThatFit, jsonLength, RESULT_CHARS } from "./room.ts";
import { wordingOf } from "./situation.ts";

const MAX_LISTED = 20;

const OLDER_ORDERS = `Only the ${MAX_LISTED} latest orders are listed. lookup_order finds an older one by its id.`;
const CUT_ITEMS = "Where items_left_out is given, the items are cut short. lookup_order gives them all.";

export const lookupOrder = defineRead({
  name: "lookup_order",
  description: "Give one of the customer's orders: status, tracking, lines, and what is paid and refundable.",
  input: z.object({ order_id: id, from_line: z.int().min(0).nullish().describe("Only if a result gave it") }),
  touches: touchedOrder,
  async run({ order_id, from_line }, context) {
    const order = await ownOrder(context, order_id);
    if ("code" in order) return order;
    const currency = await context.data.currency();
    const decimal = (amount: number) => toDecimal(amount, currency);
    const labels = await labelsFor(context.data, [...order.lines, ...order.entries.flatMap(({ goods = [] }) => goods)]);
    const facts = {
      ...summarize(order, currency),
      currency,
      paid: decimal(order.paid),
      refund_pending: order.held > 0 ? decimal(order.held) : undefined,
      refundable: decimal(refuseRefund(order, 1) ? 0 : refundable(order)),
      shipping: order.shipping > 0 ? decimal(order.shipping) : undefined,
      address: describeAddress(order.address),
      payment_method: order.paymentMethod ?? undefined,
      payment_method_name: order.paymentMethod ? (await wordingOf(context)).method(order.paymentMethod) : undefined,
      requested_not_confirmed: requestedEdit(order)?.kind,
      line_count: order.lines.length,
      tracking: order.parcels.length > 0 ? order.parcels : undefined,
      changes: changesTo(order, labels),
    };
    const first = from_line || 1;
    const lines = order.lines.slice(first - 1).map((line) => ({
      sku: line.sku,
      name: labels.name(line),
      quantity: line.quantity,
      unit_price: decimal(line.unitPrice),
      unreturnable: line.unreturnable,
    }));
    // The lines come last, so that they are all that a model loses of a long order.
    return { ...facts, note: noteOnLines(lines, first, RESULT_CHARS - jsonLength(facts)), lines };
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
  async run(_input, context) {
    const { data, user, now } = context;
    const currency = await data.currency();
    const latest = await data.ordersOf(user, now, MAX_LISTED + 1);
    const hasOlder = latest.length > MAX_LISTED;
    const orders = latest.slice(0, MAX_LISTED);
    const room = RESULT_CHARS - jsonLength(orders.map((order) => summarize(order, currency)));
    const listed = await itemLists(orders, room, context);
    const isCut = listed.some(({ list }) => list.items_left_out);
    return {
      currency,
      has_older_orders: hasOlder || undefined,
      note: paragraph(hasOlder && OLDER_ORDERS, isCut && CUT_ITEMS) || undefined,
      orders: listed.map(({ order, list }) => ({ ...summarize(order, currency), ...list })),
    };
  },
  shows: ({ orders }) => orders.flatMap(factsOf),
});

function summarize({ id, alias, status, placedAt, deliveredAt, total, refunded }: PresentOrder, currency: Currency) {
  const dayOf = (time: number | null) => (time === null ? undefined : iso(time).slice(0, 10));
  return {
    order_id: id,
    other_order_id: alias,
    status,
    placed_on: dayOf(placedAt),
    delivered_on: dayOf(deliveredAt),
    total: toDecimal(total, currency),
    refunded: toDecimal(refunded, currency),
  };
}

function changesTo(order: PresentOrder, labels: Labels) {
  const waiting = unsettled(order.entries);
  const changes = inForce(order, "address_change", "item_change", "payment_change", "return", "exchange")
    .filter(({ state }) => state === "done")
    .map((entry) => ({
      kind: entry.kind,
      items: entry.goods?.map(labels.goods).join(", "),
      waits_for: waiting.includes(entry) ? (entry.edit ? "payment" : "the items") : undefined,
    }));
  return changes.length > 0 ? changes : undefined;
}

/** Tells a model which of the lines it can count on seeing, and how to get the others. `first` counts from 1. */
function noteOnLines(lines: readonly unknown[], first: number, room: number): string | undefined {
  const fitting = Math.max(1, countThatFit(lines, room));
  const start = first > 1 && `The lines start at line ${first}.`;
  const rest = fitting < lines.length && `If the lines are cut short, call again with from_line ${first + fitting}.`;
  return paragraph(start, rest) || undefined;
}

function factsOf({ order_id: subject, status, refunded }: ReturnType<typeof summarize>): Fact[] {
  const facts: Fact[] = [{ claim: "order", subject }];
  if (Number(refunded) > 0) facts.push({ claim: "refund", subject, amount: refunded });
  if (status === "cancelled") facts.push({ claim: "cancellation", subject });
  if (["partly_shipped", "shipped", "delivered"].includes(status)) facts.push({ claim: "shipment", subject });
  if (status === "delivered") facts.push({ claim: "delivery", subject });
  return facts;
}
