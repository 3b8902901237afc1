import { z } from "zod";
import { lostAtOf } from "../decisions/claim.ts";
import { isExcluded } from "../decisions/exclusions.ts";
import { keyOf } from "../decisions/goods.ts";
import { productsBySku } from "../decisions/order.ts";
import { refuseRefund } from "../decisions/refund.ts";
import { labelsFor } from "../labels.ts";
import { refundable } from "../ledger.ts";
import { toDecimal } from "../money.ts";
import { type Policy, parsePolicy } from "../policy.ts";
import { describeAddress } from "./address.ts";
import { itemLists } from "./item-lists.ts";
import { defineRead, id, paragraph, touchedOrder } from "./kit.ts";
import { dayOf, deliveryOf, factsOf, requestsOn, summarize, unitsRemedied, unitsToCome } from "./order-facts.ts";
import { countThatFit, jsonLength, RESULT_CHARS } from "./room.ts";
import { readSituation } from "./situation.ts";

const MAX_LISTED = 20;

const OLDER_ORDERS = `Only the ${MAX_LISTED} latest orders are listed. lookup_order finds an older one by its id.`;
const CUT_ITEMS = "Where items_left_out is given, the items are cut short. lookup_order gives them all.";

const lookupInput = z.object({
  order_id: id,
  from_line: z.int().min(0).nullish().describe("Only if a result gave it"),
});

export function orderLookup(policy: Policy) {
  return defineRead({
    name: "lookup_order",
    description: "Give one of the customer's orders: status, dates, tracking, invoice, lines, refunds and returns.",
    input: lookupInput,
    touches: touchedOrder,
    async run({ order_id, from_line }, context) {
      const situation = await readSituation(context, order_id, policy);
      if ("code" in situation) return situation;
      const { order, currency, shopCurrency, now } = situation;
      const decimal = (amount: number) => toDecimal(amount, currency);
      const labels = await labelsFor(context.data, [
        ...order.lines,
        ...order.entries.flatMap(({ goods = [] }) => goods),
      ]);
      const delivery = deliveryOf(order, policy, now);
      const requests = requestsOn(order, currency, labels, context.language);
      const awaitsItems = requests.returns?.some(({ state }) => state === "awaiting_items");
      const mayBeLost = policy.problems.lost && delivery.late && order.status === "shipped";
      const facts = {
        ...summarize(order, shopCurrency),
        ...delivery,
        counts_as_lost_from: mayBeLost ? dayOf(lostAtOf(situation)) : undefined,
        currency,
        paid: decimal(order.paid),
        refundable: decimal(refuseRefund(order, 1) ? 0 : refundable(order)),
        shipping: order.shipping > 0 ? decimal(order.shipping) : undefined,
        invoice_url: order.invoiceUrl,
        address: describeAddress(order.address),
        payment_method: order.paymentMethod ?? undefined,
        payment_method_name: order.paymentMethod ? situation.method(order.paymentMethod) : undefined,
        line_count: order.lines.length,
        ...requests,
        how_to_return: awaitsItems ? situation.howToReturn(order.id, policy.returns) : undefined,
      };
      const first = from_line || 1;
      const [toCome, remedied] = [unitsToCome(order), unitsRemedied(order)];
      const catalogue = productsBySku(labels.products);
      const lines = order.lines.slice(first - 1).map((line) => ({
        sku: line.sku,
        name: labels.name(line),
        quantity: line.quantity,
        still_to_come: line.unreturnable || line.shipped !== undefined ? toCome.get(keyOf(line)) : undefined,
        already_remedied: remedied.get(keyOf(line)),
        unit_price: decimal(line.unitPrice),
        unreturnable: isExcluded(policy, line, catalogue.get(line.sku))
          ? "excluded"
          : line.shipped
            ? undefined
            : line.unreturnable,
      }));
      // The lines come last, so that they are all that a model loses of a long order.
      return { ...facts, note: noteOnLines(lines, first, RESULT_CHARS - jsonLength(facts)), lines };
    },
    shows: factsOf,
  });
}

/** For code that calls the tool, and needs its name and types. The door runs the agent's own, under the shop's policy. */
export const lookupOrder = orderLookup(parsePolicy({}));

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

/** Tells a model which of the lines it can count on seeing, and how to get the others. `first` counts from 1. */
function noteOnLines(lines: readonly unknown[], first: number, room: number): string | undefined {
  const fitting = Math.max(1, countThatFit(lines, room));
  const start = first > 1 && `The lines start at line ${first}.`;
  const rest = fitting < lines.length && `If the lines are cut short, call again with from_line ${first + fitting}.`;
  return paragraph(start, rest) || undefined;
}
