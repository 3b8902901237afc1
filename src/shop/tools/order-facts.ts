// An order as a model, guided mode and the order's card read it, and what that lets a reply say.
import { iso } from "../../base/time.ts";
import type { Language } from "../../lang/language.ts";
import type { Fact } from "../../runtime/index.ts";
import { expectedAt, isLate } from "../decisions/delivery.ts";
import { itemOf, unitsBySku } from "../decisions/goods.ts";
import { isShipmentUnknown, openUnits } from "../decisions/units.ts";
import { type Goods, inForce } from "../entry.ts";
import { type Labels, shortList } from "../labels.ts";
import { type PresentOrder, unsettled } from "../ledger.ts";
import { type Currency, sum, toDecimal } from "../money.ts";
import type { Policy } from "../policy.ts";
import {
  confirmedStatus,
  type RefundProgress,
  refundsOf,
  replacementsOf,
  returnsOf,
  unconfirmedEdit,
} from "../progress.ts";
import { hasLeft } from "../records.ts";
import { remediesOf } from "../remedied.ts";

export function dayOf(time: number | null | undefined): string | undefined {
  return time === null || time === undefined ? undefined : iso(time).slice(0, 10);
}

/** `refunded` is only what has been paid back. */
export function summarize(order: PresentOrder, shopCurrency: Currency) {
  const { id, alias, placedAt, deliveredAt, total, currency = shopCurrency } = order;
  const refunds = refundsOf(order);
  const amountOf = (some: RefundProgress[]) => sum(some.map(({ amount }) => amount));
  const pending = amountOf(refunds.filter(({ state }) => state !== "paid"));
  return {
    order_id: id,
    other_order_id: alias,
    status: confirmedStatus(order),
    requested_not_confirmed: unconfirmedEdit(order)?.kind,
    placed_on: dayOf(placedAt),
    delivered_on: dayOf(deliveredAt),
    currency: order.currency,
    total: toDecimal(total, currency),
    refunded: toDecimal(amountOf(refunds) - pending, currency),
    refund_pending: pending > 0 ? toDecimal(pending, currency) : undefined,
  };
}

export function deliveryOf(order: PresentOrder, policy: Policy, now: number) {
  const expected = expectedAt(order, policy);
  return {
    shipped_on: dayOf(order.shippedAt),
    expected_by: dayOf(expected),
    late: expected === undefined ? undefined : isLate(order, policy, now),
    tracking: order.parcels.length > 0 ? order.parcels : undefined,
  };
}

/** By line, how many units are still to come. Empty unless the order has left in part, and the shop says which. */
export function unitsToCome(order: PresentOrder): Map<string, number> {
  if (order.status !== "partly_shipped" || isShipmentUnknown(order)) return new Map();
  const waiting = openUnits(order).filter(({ hasLeft }) => !hasLeft);
  return unitsBySku(waiting.map(itemOf));
}

/** By line, how many units have had their one remedy. */
export function unitsRemedied(order: PresentOrder): Map<string, number> {
  return unitsBySku(remediesOf(order).flatMap((remedy) => remedy.goods.map(itemOf)));
}

/** What has been asked about the order, and how far each thing has got. A list with nothing in it is left out. */
export function requestsOn(order: PresentOrder, currency: Currency, labels: Labels, language: Language) {
  const items = (goods: Goods[] = []) => shortList(goods.map(labels.goods), language).join(", ");
  const waiting = unsettled(order.entries);
  const changes = inForce(order, "address_change", "item_change", "payment_change")
    .filter((entry) => entry.state === "done" && entry !== unconfirmedEdit(order))
    .map((entry) => ({
      kind: entry.kind,
      items: items(entry.goods) || undefined,
      waits_for: waiting.includes(entry) ? "payment" : undefined,
    }));
  const refunds = refundsOf(order).map(({ amount, state, at }) => {
    return { amount: toDecimal(amount, currency), state, on: dayOf(at) };
  });
  const returns = returnsOf(order).map(({ entry, goods, state, at }) => {
    const kind = entry.ground === "withdrawal" ? entry.ground : entry.kind === "exchange" ? entry.kind : "return";
    return { kind, items: items(goods), state, on: dayOf(at) } as const;
  });
  const replacements = replacementsOf(order).map(({ goods, state, at }) => ({
    items: items(goods),
    state,
    on: dayOf(at),
  }));
  const awaiting = order.requests.flatMap(({ goods }) => goods);
  return {
    changes: ifAny(changes),
    refunds: ifAny(refunds),
    returns: ifAny(returns),
    replacements: ifAny(replacements),
    items_awaiting_approval: items(awaiting) || undefined,
  };
}

function ifAny<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

type Described = ReturnType<typeof summarize> & Partial<ReturnType<typeof requestsOn>>;

export function factsOf(order: Described): Fact[] {
  const { order_id: subject, status, refunded, refund_pending: pending, requested_not_confirmed: requested } = order;
  const facts: Omit<Fact, "subject">[] = [{ claim: "order" }];
  if (status === "cancelled") facts.push({ claim: "cancellation" });
  if (requested) facts.push({ claim: requested === "cancellation" ? requested : "change", stage: "requested" });
  if (hasLeft({ status })) facts.push({ claim: "shipment" });
  if (status === "delivered") facts.push({ claim: "delivery" });

  if (Number(refunded) > 0) facts.push({ claim: "refund", amount: refunded });
  if (pending) facts.push({ claim: "refund", amount: pending, stage: "requested" });
  for (const { amount, state } of order.refunds ?? []) {
    const stage = state === "paid" ? undefined : state === "requested" ? state : "approved";
    facts.push({ claim: "refund", amount, stage });
  }
  if (order.changes) facts.push({ claim: "change" });
  for (const { kind, state } of order.returns ?? [])
    if (state !== "refused") facts.push({ claim: kind === "exchange" ? kind : "return" });
  if (order.replacements?.some(({ state }) => state !== "not_sent")) facts.push({ claim: "exchange" });
  return facts.map((fact) => ({ ...fact, subject }));
}
