// A return is requested in Shopify, where staff accept, receive and refund it. The errand follows it until it ends.
import type { Report } from "../../../shop/errands/connector.ts";
import type { Goods } from "../../../shop/ledger.ts";
import { sum } from "../../../shop/money.ts";
import { REQUEST_RETURN } from "../mutations.ts";
import { type LineNode, RETURNABLE, RETURNS, type Returnable } from "../queries.ts";
import { moneyRequestSchema } from "../requests.ts";
import { readLines, unitsOf } from "../sync/lines.ts";
import { refreshOrder } from "../sync/orders.ts";
import { noteFor } from "../sync/payments.ts";
import { isRefundedSince } from "./refund.ts";
import { awaiting, giveUp, HIDDEN, OPEN, sendOnce, type Visit } from "./send.ts";

export async function carryReturn(visit: Visit): Promise<Report> {
  const { link, entry } = visit;
  const { sent, ref } = entry.errand;
  const asked = moneyRequestSchema.parse(entry.errand.request);
  const id = asked.order;
  if (!sent) return request(visit, id);

  const returns = (await link.api.run(RETURNS, { id })).order?.returns.nodes ?? [];
  const ours = returns.find((it) => it.id === ref || it.returnLineItems.nodes[0]?.customerNote === noteFor(entry));
  if (!ours) return awaiting(visit);
  if (ours.status === "DECLINED" || ours.status === "CANCELED")
    return { status: "done", ref: ours.id, isDeclined: true };
  if (ours.status !== "CLOSED") return { ...OPEN, ref: ours.id };

  // Read after the return, so that the mirror has its refund before the amount stops being held.
  const { order } = await refreshOrder(link, id);
  // A refund made from the order's page names no return, and among several it could be for another.
  const mayBeForIt = ours.refunds.nodes.length > 0 || returns.length === 1;
  if (order && (entry.due === 0 || (mayBeForIt && (await isRefundedSince(visit, order, asked)))))
    return { status: "done", ref: ours.id };
  return { status: "failed", ref: ours.id, cause: "the return was closed in Shopify with no refund of its own" };
}

async function request(visit: Visit, id: string): Promise<Report> {
  const { link, entry } = visit;
  const { order } = await refreshOrder(link, id);
  if (!order) return giveUp(visit, HIDDEN);
  const { returnableFulfillments: shipments } = await link.api.run(RETURNABLE, { id });
  const returnable = shipments.nodes.flatMap((shipment) => shipment.returnableFulfillmentLineItems.nodes);
  const items = itemsFor(entry.goods ?? [], await readLines(link, order, visit.order.entries), returnable);
  if (!items) return giveUp(visit, "it was not sent, since Shopify does not list all of these items as returnable");
  const input = { orderId: id, returnLineItems: items.map((item) => ({ ...item, customerNote: noteFor(entry) })) };
  return sendOnce(visit, [REQUEST_RETURN, { input }], (result) => ({ ...OPEN, ref: result.return?.id }));
}

/** Undefined unless every unit is returnable. */
function itemsFor(goods: readonly Goods[], lines: readonly LineNode[], returnable: readonly Returnable[]) {
  const take = unitsOf(goods);
  const items = returnable.flatMap(({ quantity: most, fulfillmentLineItem: { id, lineItem } }) => {
    const line = lines.find((it) => it.id === lineItem.id);
    const quantity = line ? take(line, most) : 0;
    return quantity > 0 ? { fulfillmentLineItemId: id, quantity } : [];
  });
  return sum(items.map(({ quantity }) => quantity)) === sum(goods.map(({ quantity }) => quantity)) ? items : undefined;
}
