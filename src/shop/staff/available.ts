// Which actions could apply to an order. This only keeps useless buttons off its card: each request is decided in full.
import { decideCancellation, decidePaymentChange, refuseChange, refuseWhileUnsettled } from "../decisions/change.ts";
import { isExcluded } from "../decisions/exclusions.ts";
import { itemOf, without } from "../decisions/goods.ts";
import { productsBySku } from "../decisions/order.ts";
import { refuseRefund } from "../decisions/refund.ts";
import { decideReturn, hasUnpaidChange } from "../decisions/return.ts";
import type { Situation } from "../decisions/situation.ts";
import { openUnits, type Units } from "../decisions/units.ts";
import { decideWithdrawal } from "../decisions/withdrawal.ts";
import { inForce } from "../entry.ts";
import { type PresentOrder, refundable } from "../ledger.ts";
import { isUnshipped, type Product } from "../records.ts";
import { ORDER_ACTIONS, type OrderAction } from "./request.ts";

/** The units that have had no remedy, and that no waiting request is about. */
export function freeUnits(order: PresentOrder): Units[] {
  const held = order.requests.flatMap(({ goods }) => goods.map(itemOf));
  return without(openUnits(order), held).filter(({ quantity }) => quantity > 0);
}

/** `products` are those of the order's lines. */
export function availableActions(situation: Situation, products: readonly Product[]): OrderAction[] {
  const { order, customer, policy } = situation;
  if (order.status === "unknown") return [];
  const isAllowed = (decision: unknown) => typeof decision !== "string";
  const catalogue = productsBySku(products);
  const hasVariants = ({ sku }: Units) => (catalogue.get(sku)?.family ?? null) !== null;

  const units = freeUnits(order);
  const returnable = units.filter((it) => it.hasLeft && !isExcluded(policy, it, catalogue.get(it.sku)));
  const oneUnit = returnable.slice(0, 1).map((it) => ({ ...itemOf(it), quantity: 1 }));
  const mayReturn =
    oneUnit.length > 0 && isAllowed(decideReturn(situation, { items: oneUnit, method: undefined }, products));
  const mayChange = refuseChange(situation) === undefined;
  const mayChangeItems = mayChange && refuseWhileUnsettled(situation) === undefined;
  const hasMoneyLeft = order.status !== "cancelled" && refundable(order) > 0;
  const isAllRefunded = order.paid > 0 && order.refunded >= order.paid;

  const applies: Record<OrderAction, boolean> = {
    process_refund: refuseRefund(order, 1) === undefined,
    return_items: mayReturn,
    exchange_items: mayReturn && returnable.some(hasVariants),
    report_problem: hasMoneyLeft && !isUnshipped(order) && !hasUnpaidChange(order) && units.length > 0,
    change_order_address: mayChange,
    change_order_items: mayChangeItems && units.some(hasVariants),
    add_or_remove_items: mayChangeItems,
    change_order_payment: (customer?.paymentMethods ?? []).some(({ id }) =>
      isAllowed(decidePaymentChange(situation, id)),
    ),
    cancel_order: isAllowed(decideCancellation(situation, undefined)),
    goodwill_refund: hasMoneyLeft && !inForce(order, "claim").some(({ ground }) => ground === "goodwill"),
    withdraw_order:
      policy.withdrawal !== undefined && !isAllRefunded && isAllowed(decideWithdrawal(situation, undefined, products)),
  };
  return ORDER_ACTIONS.filter((action) => applies[action]);
}
