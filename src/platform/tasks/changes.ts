// A cancellation or a new address is sent only if the order is still as it was when the shop's rules allowed it.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { MINUTE_MS } from "../../base/time.ts";
import { countryCode } from "../../shop/countries.ts";
import { type Address, isUnshipped, ORDER_STATUSES, type OrderStatus } from "../../shop/records.ts";
import type { NewTask, TaskReport } from "../../shop/tasks/connector.ts";
import { awaiting, giveUp, type LinkedTask, NOW_UNKNOWN, OPEN, withoutOrder } from "./send.ts";

/** Other tasks go to staff after a day without an answer. These go sooner, since the parcel may leave meanwhile. */
const URGENT_MS = 15 * MINUTE_MS;

const requestSchema = z.object({ order: z.string(), status: z.enum(ORDER_STATUSES), paid: z.int() });
type ChangeRequest = z.output<typeof requestSchema>;

/** An order as the platform has just shown it, with the calls that would change it. Each of those takes the task's mark. */
export interface Changeable {
  status: OrderStatus;
  /** An order that staff have only emptied has the status of a cancelled one, and is not. */
  isCancelled: boolean;
  /** In the task's currency. */
  paid: number;
  address: Address | null;
  /** For an order that is cancelled, on a platform that will cancel one whose parcel has gone. */
  hasLeft?: boolean;
  cancel(): Promise<TaskReport>;
  /** `confirm` gives the report once the platform has accepted the address. */
  move(to: Address, confirm: () => Promise<TaskReport>): Promise<TaskReport>;
  /** Asks after a cancellation that the platform does in the background, by the `ref` that `cancel` reported. */
  followCancellation?(ref: string): Promise<TaskReport>;
}

type Read = (order: string) => Promise<Changeable | undefined>;

export function planChange(order: string, { entry: { edit }, order: before }: NewTask): ChangeRequest {
  // A chat order that was cancelled here may have been paid since, which moves it on without sending it.
  const wasPaidSince = before.status === "cancelled" && isUnshipped({ status: before.statusInFiles });
  const status = wasPaidSince ? before.statusInFiles : (edit?.from.status ?? before.status);
  return { order, status, paid: before.paid };
}

export async function attemptChange(task: LinkedTask, read: Read): Promise<TaskReport> {
  const { link, entry } = task;
  const isLate = link.now() - entry.at >= URGENT_MS;
  try {
    const request = requestSchema.parse(task.request);
    const order = await read(request.order);
    if (!order) return await withoutOrder(task);
    return await (entry.kind === "cancellation" ? cancel(task, order, request) : move(task, order, request, read));
  } catch (error) {
    if (isLate && error instanceof Error) return { status: "unknown", cause: error.message };
    throw error;
  }
}

/** Undefined unless the order is cancelled. */
export function cancellationReport(
  { link }: LinkedTask,
  { isCancelled, hasLeft }: Pick<Changeable, "isCancelled" | "hasLeft">,
): TaskReport | undefined {
  if (!isCancelled) return undefined;
  if (!hasLeft) return { status: "done" };
  return { status: "unknown", cause: `${link.title} shows it as cancelled, but its parcel may have left` };
}

async function cancel(task: LinkedTask, order: Changeable, request: ChangeRequest): Promise<TaskReport> {
  const report = cancellationReport(task, order);
  if (report) return report;
  if (task.ref && order.followCancellation) return order.followCancellation(task.ref);
  if (task.sent) return awaiting(task);
  if (order.status !== request.status) return giveUp(task, `it was not sent, since ${standing(order)}`);
  if (order.paid !== request.paid) return giveUp(task, "it was not sent, since what is paid on the order has changed");
  return order.cancel();
}

async function move(task: LinkedTask, order: Changeable, request: ChangeRequest, read: Read): Promise<TaskReport> {
  const { link, entry } = task;
  const [from, to, present] = [entry.edit?.from.address, entry.edit?.to.address, order.address];
  if (!to) return { status: "unknown", cause: "the customer was erased, and the address with them" };
  const hasMoved = !isDeepStrictEqual(present, from);
  if (task.sent) return hasMoved && present && isSamePlace(present, to) ? inTime(order) : awaiting(task);
  if (order.status !== request.status) return giveUp(task, `it was not sent, since ${standing(order)}`);
  if (hasMoved) return giveUp(task, `it was not sent, since the address has changed in ${link.title}`);
  // Another country means other taxes and shipping rates, which the platform would not work out again.
  if (!present || countryCode(to.country) !== countryCode(present.country))
    return giveUp(task, "it was not sent, since the order was not placed for that country");
  return order.move(to, async () => {
    const after = await read(request.order);
    const isTaken = after?.address && (isSamePlace(after.address, to) || !isDeepStrictEqual(after.address, from));
    return isTaken ? inTime(after) : OPEN;
  });

  /** A platform takes a new address even for a parcel that has left. */
  function inTime(moved: Changeable): TaskReport {
    if (moved.status === request.status) return { status: "done" };
    return { status: "unknown", cause: `${link.title} has it, but perhaps too late: ${standing(moved)}` };
  }
}

function standing({ status }: Changeable): string {
  return status === "unknown" ? NOW_UNKNOWN : `the order is now ${status.replace("_", " ")}`;
}

/** A platform may tidy the case and the spacing of what it is given. */
function isSamePlace(a: Address, b: Address): boolean {
  const bare = (it: Address) =>
    [it.line1, it.line2, it.postalCode, it.city].join("").replace(/[\s-]/g, "").toLowerCase();
  return bare(a) === bare(b);
}
