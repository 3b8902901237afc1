// Who does a task is settled as its entry is booked, so that the request is stored before any service is called.

import type { ShopRecords } from "../data.ts";
import { paymentFor } from "../decisions/payment.ts";
import type { Assignment, EntryKind, EntryOf, LedgerEntry } from "../entry.ts";
import { type PresentOrder, presentOrder, requestedEdit } from "../ledger.ts";
import type { Currency } from "../money.ts";
import type { StaffTask } from "../records.ts";
import type { Connector, ConnectorTask } from "./connector.ts";
import { entryStateIn, isSharedWithStaff } from "./states.ts";

/** The tasks of other entries stay with staff, because their answer decides what is booked next. */
const OFFERED_TO_CONNECTORS: readonly EntryKind[] = ["refund", "order", "cancellation", "address_change", "return"];

/** A task with the connector that took it, and its order as that is now. */
export interface AssignedTask extends ConnectorTask {
  assignment: Assignment;
}

/** Returns the entry with its task given to the first connector that plans a request for it, or left to staff. */
export async function assignTask(
  booking: LedgerEntry,
  connectors: readonly Connector[],
  data: ShopRecords,
): Promise<LedgerEntry> {
  const { opens } = booking;
  const isOffered = OFFERED_TO_CONNECTORS.includes(booking.kind) || booking.remedy === "replace";
  if (!opens || !isOffered || connectors.length === 0) return booking;
  const order = await orderBefore(booking, data);
  if (!order) return booking;

  const { kind, conversationId } = opens;
  const entry = booking.kind === "refund" ? withItsPayment(booking, order) : booking;
  const currency = order.currency ?? (await data.currency());
  const task = { id: entry.id, kind, amount: taskAmountOf(entry), currency, entry, order };
  for (const connector of connectors) {
    const request = connector.plan(task);
    if (!request) continue;
    const assignment: Assignment = { connector: connector.name, task: kind, conversationId, request, status: "open" };
    if (isSharedWithStaff(kind)) return { ...entry, errand: assignment };
    return { ...entry, errand: assignment, opens: undefined, state: entryStateIn("with_connector", kind) };
  }
  return booking;
}

export function isAssigned(entry: LedgerEntry): boolean {
  return entry.errand !== undefined;
}

/** Undefined unless a connector took the entry's task. */
export function assignedTaskOf(entry: LedgerEntry, order: PresentOrder, currency: Currency): AssignedTask | undefined {
  const { id, errand: assignment } = entry;
  if (!assignment) return undefined;
  const { task: kind, request, sent, ref } = assignment;
  return { id, kind, amount: taskAmountOf(entry), currency, entry, order, request, sent, ref, assignment };
}

/** Undefined unless the entry gives a task to staff. */
export function staffTaskOf(entry: LedgerEntry): StaffTask | undefined {
  const { id, at, orderId, opens } = entry;
  return opens && { ...opens, id, orderId, amount: taskAmountOf(entry), openedAt: at };
}

/** The task's entry, with its assignment changed. */
export function withAssignment({ entry, assignment }: AssignedTask, changes: Partial<Assignment>): LedgerEntry {
  return { ...entry, errand: { ...assignment, ...changes } };
}

function taskAmountOf({ placed, due, refunded }: LedgerEntry): number | null {
  return Math.abs(placed?.total ?? due ?? refunded) || null;
}

async function orderBefore({ placed, orderId, customerId, at }: LedgerEntry, data: ShopRecords) {
  if (placed) return presentOrder(placed, []);
  return orderId !== null && customerId !== null ? data.orderOf(customerId, orderId, at) : undefined;
}

/** Names the payment that the refund goes back on. The refund of a cancellation also waits for that to go through. */
function withItsPayment(refund: EntryOf<"refund">, order: PresentOrder): LedgerEntry {
  const requested = requestedEdit(order);
  const about = requested?.kind === "cancellation" ? requested.id : undefined;
  return { ...refund, paymentRef: paymentFor(order, refund), about };
}
