// What a customer may send back. No money moves until staff have the goods.

import { DAY_MS } from "../../base/time.ts";
import type { Goods, StockMove } from "../entry.ts";
import { inForce, netMoves, type PresentOrder, promised, refundable, unsettled } from "../ledger.ts";
import { sum } from "../money.ts";
import type { Destinations } from "../policy.ts";
import type { Product } from "../records.ts";
import type { Situation } from "./change.ts";
import {
  type CostedLine,
  costedLines,
  costOf,
  type GoodsRefusal,
  goodsOf,
  keyOf,
  refuseItems,
  replaced,
  replacementsFor,
  type Swap,
  type SwapRefusal,
  split,
  stockFor,
} from "./goods.ts";
import { fullName, type Item } from "./order.ts";
import { chooseMethod, type MethodRefusal } from "./payment.ts";

type ReturnRefusal =
  | "order_cancelled"
  | "not_delivered"
  | "return_window_closed"
  | "already_returned"
  | "item_not_returnable"
  | "refund_in_progress"
  | "payment_outstanding";

export type SendingBack = {
  goods: Goods[];
  stock: StockMove[];
  /** Once the goods are received: to collect if positive, to give back if negative. */
  due: number;
  method: string | null;
};

/** What the units that go back cost, and what their replacements do. */
type Costs = { oldCost: number; newCost: number };

export function decideReturn(
  situation: Situation,
  { items, method }: { items: readonly Item[]; method: string | undefined },
  products: readonly Product[],
): SendingBack | ReturnRefusal | GoodsRefusal | MethodRefusal | "nothing_paid" | "already_refunded" {
  const { order, policy } = situation;
  const lines = stillWithCustomer(order);
  const refusal = refuseSendingBack(situation) ?? refuseUnreturnable(order, items) ?? refuseItems(lines, items);
  if (refusal) return refusal;
  if (order.paid === 0) return "nothing_paid";
  if (order.refunded >= order.paid) return "already_refunded";

  const cost = costOf(lines) - costOf(without(lines, items));
  const terms = settleOn(situation, 0 - cost, method, policy.refunds.returns_to);
  if (typeof terms === "string") return terms;
  const goods = items.map(({ sku: key, quantity }) => {
    const { sku = key, name = key } = lines.find((line) => keyOf(line) === key) ?? {};
    const options = products.find((product) => product.sku === sku)?.options ?? {};
    return { sku, name: fullName({ name, options }), quantity };
  });
  return { goods, stock: [], ...terms };
}

export function decideExchange(
  situation: Situation,
  { swaps, method }: { swaps: readonly Swap[]; method: string | undefined },
  products: readonly Product[],
): (SendingBack & Costs) | ReturnRefusal | SwapRefusal | MethodRefusal {
  const lines = stillWithCustomer(situation.order);
  const refusal = refuseSendingBack(situation) ?? refuseUnreturnable(situation.order, swaps);
  const replacements = refusal ?? replacementsFor(lines, swaps, products);
  if (typeof replacements === "string") return replacements;

  const costs = replacements.map((swap, index): Costs => {
    const old = split(without(lines, swaps.slice(0, index)), swap).map(({ taken }) => taken);
    return { oldCost: costOf(old), newCost: costOf(old.map((line) => replaced(line, swap.next))) };
  });
  const oldCost = sum(costs.map((it) => it.oldCost));
  const newCost = sum(costs.map((it) => it.newCost));
  const terms = settleOn(situation, newCost - oldCost, method, situation.policy.refunds.differences_to);
  if (typeof terms === "string") return terms;
  return { goods: replacements.map(goodsOf), stock: netMoves(replacements.map(stockFor)), ...terms, oldCost, newCost };
}

function refuseSendingBack({ order, policy, now }: Situation): ReturnRefusal | undefined {
  const { statuses, within_days: days = 30, once_per_order: once } = policy.returns;
  if (order.status === "cancelled") return "order_cancelled";
  if (!statuses.some((status) => status === order.status)) return "not_delivered";
  // Until a change is paid for, the order's items and payment method may yet go back to what they were.
  if (unsettled(order.entries).some((entry) => entry.edit)) return "payment_outstanding";
  const since = order.deliveredAt ?? order.placedAt;
  if (days !== null && since !== null && now - since > days * DAY_MS) return "return_window_closed";
  return once && inForce(order, "return", "exchange").length > 0 ? "already_returned" : undefined;
}

/** An item that is also on a line that did ship can go back, as far as that line's quantity. */
function refuseUnreturnable({ lines }: PresentOrder, items: readonly Item[]): ReturnRefusal | undefined {
  const isUnreturnable = ({ sku }: Item) => {
    const bought = lines.filter((line) => keyOf(line) === sku);
    return bought.length > 0 && bought.every((line) => line.unreturnable);
  };
  return items.some(isUnreturnable) ? "item_not_returnable" : undefined;
}

/** What goes back stops at what is left of the payment. It is not cut short for a refund that staff may yet reject. */
function settleOn(
  situation: Situation,
  difference: number,
  asked: string | undefined,
  destinations: Destinations,
): Pick<SendingBack, "due" | "method"> | MethodRefusal | "refund_in_progress" {
  const { order } = situation;
  const due = Math.max(difference, 0 - refundable(order));
  if (due !== difference && order.held > promised(order.entries)) return "refund_in_progress";
  const payment = chooseMethod(situation, asked, due, destinations);
  return typeof payment === "string" ? payment : { due, method: payment.method };
}

function stillWithCustomer(order: PresentOrder): CostedLine[] {
  const gone = inForce(order, "return", "exchange").flatMap((entry) => entry.goods ?? []);
  return without(
    costedLines(order).filter((line) => !line.unreturnable),
    gone.map((goods) => ({ sku: keyOf(goods), quantity: goods.quantity })),
  );
}

function without(lines: CostedLine[], items: readonly Item[]): CostedLine[] {
  return items.reduce((left, item) => split(left, item).map(({ rest }) => rest), lines);
}
