// A task is worded when it is read, so that it can say what has happened to its order since it was opened.
import { type PresentOrder, requestedEdit, unsettled } from "../ledger.ts";
import type { StaffPhrases } from "../phrases/staff.ts";
import { isUnshipped, type StaffTask } from "../records.ts";
import { isPaidInFull, type TaskFile } from "./kinds.ts";

interface Warning {
  text: string;
  /** What the task asked for must not be done any more, so the warning takes its place. */
  replacesInstruction: boolean;
}

/** The tasks that make sense only while their order is still to be shipped. */
const BEFORE_SHIPPING: readonly StaffTask["kind"][] = ["fulfil_order", "collect_payment", "update_order", "ship_order"];

/** `amount` is the task's, formatted. */
export function warningFor(task: TaskFile, amount: string, phrases: StaffPhrases): Warning | undefined {
  const { order } = task;
  if (task.done || !order) return undefined;
  const instead = whyObsolete(task, order, amount, phrases);
  const text = instead ?? whyDoubtful(task, order, phrases);
  return text === undefined ? undefined : { text, replacesInstruction: instead !== undefined };
}

function whyObsolete({ kind }: TaskFile, order: PresentOrder, amount: string, { warnings }: StaffPhrases) {
  if (order.status === "cancelled") {
    if (kind === "fulfil_order" || kind === "collect_payment") return warnings.doNotCollect(order.id, amount);
    if (kind === "ship_order") return warnings.doNotShip(order.id);
    return kind === "update_order" ? warnings.doNotChange(order.id) : undefined;
  }
  if (kind === "fulfil_order" && isPaidInFull(order)) return warnings.alreadyPaid(order.id);
  const hasLeft = order.status === "shipped" || order.status === "delivered";
  return kind === "ship_order" && hasLeft ? warnings.alreadyShipped(order.id) : undefined;
}

function whyDoubtful({ kind, awaitingApproval }: TaskFile, order: PresentOrder, { warnings }: StaffPhrases) {
  if (order.status === "cancelled")
    return kind === "receive_return" || kind === "ship_exchange" ? warnings.cancelledSince : undefined;
  if (!BEFORE_SHIPPING.includes(kind)) return undefined;
  if (!isUnshipped(order)) return warnings.shippedSince;

  if (awaitingApproval.includes("cancel_order")) return warnings.cancellationAwaitsApproval;
  if (awaitingApproval.length > 0) return warnings.changeAwaitsApproval;
  const requested = requestedEdit(order);
  if (requested) return requested.kind === "cancellation" ? warnings.cancellationPending : warnings.addressPending;
  const hasUnpaidChange = unsettled(order.entries).some((entry) => entry.edit);
  return kind === "ship_order" && hasUnpaidChange ? warnings.changeUnpaid : undefined;
}
