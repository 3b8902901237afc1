// A task is worded when it is read, so that it can say what has happened to its order since it was opened.

import type { StaffPhrases } from "../../lang/staff.ts";
import { inForce, type LedgerEntry } from "../entry.ts";
import { awaitsStaff, type PresentOrder, partInFiles, refundedOutside, requestedEdit, unsettled } from "../ledger.ts";
import { hasLeft, type TaskKind } from "../records.ts";
import { amountOf, isPaidInFull, mayBeRefundedInShop, type TaskDetails } from "./kinds.ts";

interface Warning {
  text: string;
  /** What the task asked for must not be done any more, so the warning takes its place. */
  replacesInstruction: boolean;
}

/** The tasks that make sense only while their order is still to be shipped. */
const BEFORE_SHIPPING: readonly TaskKind[] = ["fulfil_order", "collect_payment", "update_order", "ship_order"];

type Money = (amount: number) => string;

export function warningFor(task: TaskDetails, money: Money, phrases: StaffPhrases): Warning | undefined {
  const { order } = task;
  if (task.done || !order) return undefined;
  if (task.kind === "pay_refund" || task.kind === "settle_refund") return beforePaying(task, order, money, phrases);
  const instead = whyObsolete(task, order, money(amountOf(task) ?? 0), phrases);
  const text =
    instead ??
    whyDoubtful(task, order, phrases) ??
    refundHasGone(task, order, phrases) ??
    (mayBeRefundedInShop(task) ? phrases.warnings.returnMayBeRefunded(money(refundedOutside(order))) : undefined);
  return text === undefined ? undefined : { text, replacesInstruction: instead !== undefined };
}

function beforePaying(
  task: TaskDetails,
  order: PresentOrder,
  money: Money,
  { warnings }: StaffPhrases,
): Warning | undefined {
  // A `settle_refund` task says where to look for the refund, which still helps when nothing is to be paid.
  const replacesInstruction = task.kind === "pay_refund";
  const whole = task.entry?.refunded ?? 0;
  if (order.overRefunded > 0)
    return { text: warnings.overRefunded(order.id, money(whole), money(order.overRefunded)), replacesInstruction };
  const inFiles = task.entry ? partInFiles(order, task.entry) : 0;
  if (inFiles > 0 && inFiles === whole)
    return { text: warnings.allInFiles(order.id, money(whole)), replacesInstruction };
  if (inFiles > 0) return { text: warnings.partInFiles(money(inFiles), money(whole)), replacesInstruction: false };
  const request = order.entries.find(({ id }) => id === task.entry?.about);
  const isStillAsked = request && (request.state === "pending" || awaitsStaff(order, request));
  if (isStillAsked) return { text: warnings.stopFirst, replacesInstruction: false };
  const outside = refundedOutside(order);
  return outside > 0 ? { text: warnings.refundedOutside(money(outside)), replacesInstruction: false } : undefined;
}

/** The answer that the goods have left drops only a refund that is still to be paid. */
function refundHasGone({ entry }: TaskDetails, order: PresentOrder, { warnings }: StaffPhrases): string | undefined {
  const refunds = order.entries.filter(({ kind, about }) => kind === "refund" && about === entry?.id);
  const isPaid = (refund: LedgerEntry) => refund.state === "done" && !awaitsStaff(order, refund);
  return entry && refunds.some(isPaid) ? warnings.refundHasGone : undefined;
}

function whyObsolete({ kind }: TaskDetails, order: PresentOrder, amount: string, { warnings }: StaffPhrases) {
  if (order.status === "cancelled") {
    if (kind === "fulfil_order" || kind === "collect_payment") return warnings.doNotCollect(order.id, amount);
    if (kind === "ship_order") return warnings.doNotShip(order.id);
    return kind === "update_order" ? warnings.doNotChange(order.id) : undefined;
  }
  if (kind === "fulfil_order" && isPaidInFull(order)) return warnings.alreadyPaid(order.id);
  const hasAllLeft = order.status === "shipped" || order.status === "delivered";
  return kind === "ship_order" && hasAllLeft ? warnings.alreadyShipped(order.id) : undefined;
}

function whyDoubtful({ kind, entry, awaitingApproval }: TaskDetails, order: PresentOrder, { warnings }: StaffPhrases) {
  if (kind === "stop_order") return hasLeft({ status: order.statusInFiles }) ? warnings.shippedSince : undefined;
  if (kind === "receive_return" && entry?.ground === "withdrawal" && order.status === "partly_shipped")
    return warnings.holdBackWithdrawn;
  const isWithdrawnFrom = inForce(order, "return").some(({ ground }) => ground === "withdrawal");
  if (kind === "ship_replacement" && isWithdrawnFrom) return warnings.withdrawnSince;
  // Staff are asked to hold back the rest of an order that has left in part.
  if (entry?.kind === "claim" && order.status === "partly_shipped") return undefined;
  if (order.status === "cancelled")
    return kind === "receive_return" || kind === "ship_exchange" ? warnings.cancelledSince : undefined;
  if (!BEFORE_SHIPPING.includes(kind)) return undefined;
  if (hasLeft(order)) return warnings.shippedSince;

  if (awaitingApproval.includes("cancel_order")) return warnings.cancellationAwaitsApproval;
  if (awaitingApproval.length > 0) return warnings.changeAwaitsApproval;
  const requested = requestedEdit(order);
  if (requested) return requested.kind === "cancellation" ? warnings.cancellationPending : warnings.addressPending;
  const hasUnpaidChange = unsettled(order.entries).some((entry) => entry.edit);
  return kind === "ship_order" && hasUnpaidChange ? warnings.changeUnpaid : undefined;
}
