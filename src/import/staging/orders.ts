import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../../base/group.ts";
import type { LedgerEntry } from "../../shop/entry.ts";
import { sum, toDecimal } from "../../shop/money.ts";
import { isFromPlatform, type Order } from "../../shop/records.ts";
import { badInput, type Place } from "../messages/index.ts";
import type { OrderPatch, Stated } from "../source.ts";
import { stageBuyers } from "./customers.ts";
import type { Included } from "./included.ts";
import { readLink } from "./links.ts";
import { mergeOrder } from "./merge.ts";
import { inCurrencyOf, withCurrency } from "./order-currency.ts";
import { completeOrder } from "./parts.ts";
import type { Stage } from "./stage.ts";
import { tally } from "./tally.ts";

export async function stageOrders(stage: Stage, batch: Stated<OrderPatch>[], included: Included): Promise<void> {
  const buyers = batch.flatMap(({ patch }) => patch.buyer ?? []);
  const idOf = await stageBuyers(stage, buyers, included);
  const ids = batch.map(({ patch }) => patch.id);
  const mirrored = await stage.draft.get("orders", ids);
  const booked = groupBy(await stage.draft.entriesOf(ids), (entry) => entry.orderId);

  const changed = batch.flatMap(({ where, patch, unread }) => {
    const ours = booked.get(patch.id) ?? [];
    const stored = mirrored.get(patch.id) ?? placedBy(ours);
    const known = stored && inCurrencyOf(patch, stored, stage.currency);
    if (patch.asOf !== undefined && known?.asOf !== undefined && known.paymentRef !== patch.paymentRef) {
      stage.warnings.add({ code: "order_left_out", id: patch.id, other: String(patch.paymentRef) }, where);
      return [];
    }
    const age = (known?.asOf ?? 0) - (patch.asOf ?? Number.NaN);
    if (age > 0) return [];
    const customerId = patch.buyer ? idOf(patch.buyer) : patch.customerId;
    const invoiceUrl = readLink(stage, patch.invoiceUrl, { noun: "order", id: patch.id, field: "invoice_url" });
    // A platform's order is known by its `paymentRef`, so a file must not cut it off, or hand its refunds to Stripe.
    const paymentRef = known && isFromPlatform(known) ? known.paymentRef : patch.paymentRef;
    const complete = { ...completeOrder(patch, known), customerId, invoiceUrl, paymentRef };
    const merged = mergeOrder({ where, unread, patch: complete }, known, included);
    const order = withCurrency(stage, merged, { where, patch, wasIn: stored && (stored.currency ?? stage.currency) });
    const { currency = stage.currency } = order;

    // A refund cannot be taken back, so a slip in a file that leaves out `paid` must not get in.
    const paid = order.paid + sum(ours.map((entry) => entry.charged));
    if (known && patch.paid === undefined && paid > 0 && order.refunded > Math.max(paid, known.refunded)) {
      const amount = (value: number) => toDecimal(value, currency);
      throw badInput(where, { code: "refunded_above_paid", amount: amount(order.refunded), other: amount(paid) });
    }

    // A connected shop's later word stands even if it is lower, as when a refund made there has failed.
    // So does its word in another currency, with which the earlier figure cannot be compared.
    const isLater = age < 0 || (age === 0 && patch.restatesRefunds);
    const isRestated = isLater || (patch.asOf !== undefined && order.currency !== stored?.currency);
    const before = isRestated ? Math.min(order.refunded, known?.refunded ?? 0) : (known?.refunded ?? 0);
    order.refunded = keepRefunded(stage, where, order, before);
    const rise = order.refunded - before;
    const canHaveRefundsHere = known !== undefined || ours.length > 0;
    if (canHaveRefundsHere && (rise > 0 || order.paid < (known?.paid ?? 0))) {
      const mayBeInFile = (entry: LedgerEntry) => !included.has(entry) && !isLeftOut(entry, patch);
      stage.reduced.push({ where, order, rise, mayBeInFile });
    }
    if (ours.length > 0 && known && known.customerId !== order.customerId) {
      const [id, name, other] = [order.id, order.customerId ?? "—", known.customerId];
      if (other === null) stage.warnings.add({ code: "order_of_erased", id, name }, where);
      else stage.warnings.add({ code: "order_changed_hands", id, name, other }, where);
    }
    const saysWhatLeft = order.lines.some((line) => line.shipped !== undefined || line.unreturnable === "not_shipped");
    if (patch.status === "partly_shipped" && order.lines.length > 0 && !saysWhatLeft) {
      stage.warnings.count(order.id, { code: "part_shipment_unstated" });
    }

    if (!tally(stage, "orders", stored, order)) return [];
    // An order placed in chat stays in its entry until a file has news of it.
    return !known && isDeepStrictEqual(order, placedBy(included.entriesOf(order.id))) ? [] : [order];
  });
  await stage.draft.put("orders", changed);
}

/** A file never lowers what was refunded. */
function keepRefunded(stage: Stage, where: Place, order: Order, before: number): number {
  if (order.refunded >= before) return order.refunded;
  const { currency = stage.currency } = order;
  const amount = toDecimal(before - order.refunded, currency);
  stage.warnings.add({ code: "refund_kept", id: order.id, amount }, where);
  return before;
}

/** Staff may have paid by hand what the connector has not got through, or has handed to them. */
function isLeftOut({ errand: assignment }: LedgerEntry, { leavesOutRefundsBy: connector }: OrderPatch): boolean {
  if (!assignment || assignment.connector !== connector) return false;
  // One that staff found at the payment provider is done with no `ref`, and the platform may yet list it as another's.
  return assignment.ref !== undefined && (assignment.status === "done" || assignment.status === "open");
}

function placedBy(entries: LedgerEntry[]): Order | undefined {
  return entries.find((entry) => entry.placed)?.placed;
}
