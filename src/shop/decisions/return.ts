// What a customer may send back. No money moves until staff have the goods.

import { groupBy } from "../../base/group.ts";
import { type Goods, inForce, type LedgerEntry, type StockMove } from "../entry.ts";
import { netMoves, type PresentOrder, promised, refundable, unsettled } from "../ledger.ts";
import { sum } from "../money.ts";
import type { Destinations } from "../policy.ts";
import type { Product } from "../records.ts";
import { windowOf } from "./delivery.ts";
import { isExcluded } from "./exclusions.ts";
import {
  costOf,
  fraction,
  type GoodsRefusal,
  goodsOf,
  keyOf,
  replaced,
  replacementsFor,
  type Swap,
  type SwapRefusal,
  stockFor,
  takeItems,
} from "./goods.ts";
import { type Item, productsBySku } from "./order.ts";
import { chooseMethod, type MethodRefusal } from "./payment.ts";
import { type NothingLeft, whyNothingLeft } from "./refund.ts";
import { type Doubt, feeIn, isForeign, type Situation } from "./situation.ts";
import { isShipmentUnknown, openUnits, refuseUnits, shippedOf, takeUnits } from "./units.ts";

export const USUAL_WINDOW_DAYS = 30;

type ReturnRefusal =
  | GoodsRefusal
  | MethodRefusal
  | NothingLeft
  | "order_cancelled"
  | "change_in_progress"
  | "not_delivered"
  | "return_window_closed"
  | "already_returned"
  | "item_not_returnable"
  | "item_excluded"
  | "payment_outstanding";

export type SendingBack = {
  goods: Goods[];
  stock: StockMove[];
  /** Once the goods are received: to collect if positive, to give back if negative. */
  due: number;
  method: string | null;
  fee?: number;
};

/** What the units that go back cost, and what their replacements do. */
export type Costs = { oldCost: number; newCost: number };

export function decideReturn(
  situation: Situation,
  { items, method }: { items: readonly Item[]; method: string | undefined },
  products: readonly Product[],
): (SendingBack & Doubt) | ReturnRefusal {
  const { order, policy } = situation;
  const refusal = refuseSendingBack(situation) ?? refuseGoods(situation, items, products);
  if (refusal) return refusal;
  if (order.refunded >= order.paid) return whyNothingLeft(order);

  const { goods, taken } = takeUnits(withCustomer(order), items, products);
  const fee = Math.min(costOf(taken), feeIn(situation, policy.returns.fee));
  const terms = settleOn(situation, fee - costOf(taken), method, policy.refunds.returns_to);
  if (typeof terms === "string") return terms;
  return { goods, stock: [], fee: fee || undefined, ...terms, ...doubtAbout(situation) };
}

export function decideExchange(
  situation: Situation,
  { swaps, method }: { swaps: readonly Swap[]; method: string | undefined },
  products: readonly Product[],
): (SendingBack & Costs & Doubt) | ReturnRefusal | SwapRefusal {
  const { order, policy } = situation;
  const units = withCustomer(order);
  const refusal = refuseSendingBack(situation) ?? refuseGoods(situation, swaps, products);
  const replacements = refusal ?? replacementsFor(units, swaps, products, isForeign(situation));
  if (typeof replacements === "string") return replacements;

  const costed = takeItems(units, replacements).byItem.map(({ item: swap, units: old }) => {
    return { swap, oldCost: costOf(old), newCost: costOf(old.map((line) => replaced(line, swap.next))) };
  });
  const oldCost = sum(costed.map((it) => it.oldCost));
  const newCost = sum(costed.map((it) => it.newCost));
  const fee = feeIn(situation, policy.returns.exchange_fee);
  const terms = settleOn(situation, newCost - oldCost + fee, method, policy.refunds.differences_to);
  if (typeof terms === "string") return terms;

  const goods = costed.map((it) => ({ ...goodsOf(it.swap), value: it.oldCost - it.newCost }));
  const stock = netMoves(replacements.map(stockFor));
  return { goods, stock, fee: fee || undefined, ...terms, oldCost, newCost, ...doubtAbout(situation) };
}

function withCustomer(order: PresentOrder) {
  return openUnits(order).filter(({ hasLeft }) => hasLeft);
}

function refuseSendingBack(situation: Situation): ReturnRefusal | undefined {
  const { order, policy } = situation;
  const { statuses, once_per_order: once } = policy.returns;
  if (order.status === "cancelled") return "order_cancelled";
  const statusOfGoods = order.status === "partly_shipped" ? "shipped" : order.status;
  if (!statuses.some((status) => status === statusOfGoods)) return "not_delivered";
  if (hasUnpaidChange(order)) return "payment_outstanding";
  if (returnWindow(situation) === "closed") return "return_window_closed";
  return once && inForce(order, "return", "exchange").length > 0 ? "already_returned" : undefined;
}

/** Until a change is paid for, the order's items and payment method may yet go back to what they were. */
export function hasUnpaidChange({ entries }: PresentOrder): boolean {
  return unsettled(entries).some((entry) => entry.edit);
}

function returnWindow({ order, policy, now }: Situation) {
  const { within_days: days } = policy.returns;
  const hasNoDate = (order.deliveredAt ?? order.shippedAt ?? order.placedAt) === null;
  if (days === undefined && hasNoDate) return "open";
  return windowOf(order, days === undefined ? USUAL_WINDOW_DAYS : days, now);
}

function doubtAbout(situation: Situation): Doubt {
  if (returnWindow(situation) === "unknown") return { approval: "delivery_date_unknown" };
  return isShipmentUnknown(situation.order) ? { approval: "shipment_unknown" } : {};
}

function refuseGoods({ order, policy }: Situation, items: readonly Item[], products: readonly Product[]) {
  const [linesOf, catalogue] = [groupBy(order.lines, keyOf), productsBySku(products)];
  for (const { sku } of items) {
    const bought = linesOf.get(sku) ?? [];
    // An item that is also on a line that did ship can go back, as far as that line's quantity.
    const hasNeverLeft = bought.every((line) => line.unreturnable === "not_goods" || shippedOf(order, line) === 0);
    if (bought.length > 0 && hasNeverLeft) return "item_not_returnable";
    if (bought.some((line) => isExcluded(policy, line, catalogue.get(line.sku)))) return "item_excluded";
  }
  return refuseUnits(order, withCustomer(order), items);
}

function settleOn(
  situation: Situation,
  difference: number,
  asked: string | undefined,
  destinations: Destinations,
): Pick<SendingBack, "due" | "method"> | MethodRefusal | "refund_in_progress" {
  const back = cappedRefund(situation.order, -difference);
  if (typeof back === "string") return back;
  const payment = chooseMethod(situation, asked, 0 - back, destinations);
  return typeof payment === "string" ? payment : { due: 0 - back, method: payment.method };
}

/** What goes back stops at what is left of the payment. It is not cut short for a refund that staff may yet reject. */
export function cappedRefund(order: PresentOrder, amount: number, most = refundable(order)) {
  if (amount <= most) return amount;
  return order.held > promised(order.entries) ? "refund_in_progress" : most;
}

/** Whether staff can accept part of it. That needs each item's value, which format 1 did not keep. */
export function isDivisible({ goods = [] }: LedgerEntry): boolean {
  return sum(goods.map(({ quantity }) => quantity)) > 1 && goods.every(({ value }) => value !== undefined);
}

/** A return or an exchange, when staff accept only `items`. The fee stays whole, and delivery is not refunded. */
export function acceptedPart({ kind, goods = [], due = 0, fee = 0 }: LedgerEntry, items: readonly Item[]) {
  const wanted = new Map(items.map(({ sku, quantity }) => [sku, quantity]));
  const [accepted, refused]: [Goods[], Goods[]] = [[], []];
  for (const item of goods) {
    const left = wanted.get(keyOf(item)) ?? 0;
    const quantity = Math.min(left, item.quantity);
    const value = fraction(item.value ?? 0, quantity, item.quantity);
    wanted.set(keyOf(item), left - quantity);
    if (quantity > 0) accepted.push({ ...item, quantity, value });
    if (quantity < item.quantity) refused.push({ ...item, quantity: item.quantity - quantity, value: undefined });
  }
  if (refused.length === 0) return { accepted, refused, due };

  // No more moves, either way, than the customer agreed to and the order has set aside.
  const most = kind === "exchange" ? Math.max(0, due) : 0;
  const owed = fee - sum(accepted.map(({ value = 0 }) => value));
  return { accepted, refused, due: Math.min(most, Math.max(owed, Math.min(0, due))) };
}
