// Orders as their cards show them: the record, how far each request has got, and what can still be done.
import type { Desk } from "../../desk/desk.ts";
import { writeOrder } from "../../import/shop-file/write.ts";
import { staffLanguage } from "../../lang/languages.ts";
import type { Approval, Locale } from "../../runtime/index.ts";
import { itemOf, keyOf, unitsBySku } from "../../shop/decisions/goods.ts";
import type { Situation } from "../../shop/decisions/situation.ts";
import type { Goods } from "../../shop/entry.ts";
import { type Labels, labelsFor } from "../../shop/labels.ts";
import { type PresentOrder, refundable } from "../../shop/ledger.ts";
import { type Currency, toDecimal } from "../../shop/money.ts";
import type { StaffRole } from "../../shop/policy.ts";
import { confirmedStatus, unconfirmedEdit } from "../../shop/progress.ts";
import { availableActions, freeUnits } from "../../shop/staff/available.ts";
import { staffPolicy } from "../../shop/staff/policy.ts";
import { deliveryOf, requestsOn } from "../../shop/tools/order-facts.ts";
import { wordingFor } from "../../shop/wording.ts";
import type { Card } from "./card-schemas.ts";

type Reader = { role: StaffRole; locale: Locale };

export async function cardsOf(desk: Desk, customerId: string, orders: PresentOrder[], reader: Reader): Promise<Card[]> {
  if (orders.length === 0) return [];
  const { data } = desk.store;
  const goods = orders.flatMap(({ lines, entries }): Goods[] => [...lines, ...entries.flatMap((it) => it.goods ?? [])]);
  const labels = await labelsFor(data, goods);
  const [customer, shopCurrency] = [await data.customer(customerId), await data.currency()];
  const waitingOn = await waitingWork(desk, orders, shopCurrency);
  const shared = { customer, shopCurrency, policy: staffPolicy(desk.config, reader.role), now: desk.now() };
  return orders.map((order) => ({
    ...cardOf({ ...shared, order, currency: order.currency ?? shopCurrency }, labels, reader.locale),
    ...waitingOn(order),
    customer_id: customerId,
  }));
}

function cardOf(situation: Situation, labels: Labels, locale: Locale) {
  const { order, customer, currency, policy, now } = situation;
  const { id, alias, total, paid, placed_at, delivered_at, address, parcels } = writeOrder(order, currency);
  const { method, knownMethod } = wordingFor(staffLanguage(locale), currency, customer);
  const { refunds = [], returns = [], replacements = [] } = requestsOn(order, currency, labels, staffLanguage(locale));
  const { expected_by, late = false } = deliveryOf(order, policy, now);
  const unconfirmed = unconfirmedEdit(order)?.kind;
  const otherMethods = customer?.paymentMethods.filter((it) => it.id !== order.paymentMethod) ?? [];
  return {
    ...{ id, alias, total, paid, placed_at, delivered_at, address, parcels },
    ...{ currency, expected_by, refunds, returns, replacements },
    status: confirmedStatus(order),
    is_late: late,
    refundable: toDecimal(refundable(order), currency),
    payment_method: knownMethod(order.paymentMethod) ?? order.paymentMethod,
    other_payment_methods: otherMethods.map((it) => ({ id: it.id, name: method(it.id) })),
    items: itemsOf(order, labels),
    unconfirmed: unconfirmed === "cancellation" || unconfirmed === "address_change" ? unconfirmed : null,
    actions: availableActions(situation, labels.products),
  };
}

/** One for each SKU, since that is how actions name them. */
function itemsOf(order: PresentOrder, labels: Labels): Card["items"] {
  const countsOf = (goods: readonly Goods[]) => unitsBySku(goods.map(itemOf));
  const units = freeUnits(order);
  const [bought, free] = [countsOf(order.lines), countsOf(units)];
  const shipped = countsOf(units.filter(({ hasLeft }) => hasLeft));
  const withVariants = new Set(labels.products.flatMap(({ sku, family }) => (family === null ? [] : sku)));
  return [...new Map(order.lines.map((line) => [keyOf(line), line]))].map(([sku, line]) => ({
    sku,
    name: labels.name(line),
    quantity: bought.get(sku) ?? 0,
    free: free.get(sku) ?? 0,
    free_and_shipped: shipped.get(sku) ?? 0,
    has_variants: withVariants.has(sku),
  }));
}

/** Fetches the open tasks and the waiting approvals of these orders, and returns how to look up each order's. */
async function waitingWork({ store, now }: Desk, orders: PresentOrder[], shopCurrency: Currency) {
  const db = store.database.sql;
  const ids = orders.map(({ id }) => id);
  const tasks = await db
    .selectFrom("staff_tasks")
    .select(["id", "kind", "order_id"])
    .where("done_at", "is", null)
    .where("order_id", "in", ids)
    .orderBy("opened_at")
    .orderBy("id")
    .execute();
  // An approval does not name its order. Its hold does, and has the same id.
  const held = await db
    .selectFrom("holds")
    .innerJoin("approvals", "approvals.id", "holds.id")
    .select(["holds.order_id", "holds.amount", "approvals.body"])
    .where("holds.order_id", "in", ids)
    .where("holds.until", ">", now())
    .orderBy("approvals.asked_at")
    .execute();

  return ({ id, currency = shopCurrency }: PresentOrder): Pick<Card, "tasks" | "approvals"> => ({
    tasks: tasks.filter((row) => row.order_id === id).map(({ id, kind }) => ({ id, kind })),
    approvals: held
      .filter((row) => row.order_id === id)
      .map(({ amount, body }) => {
        const { id, tool }: Approval = JSON.parse(body);
        return { id, tool, held: toDecimal(amount, currency) };
      }),
  });
}
