// A cancellation or a new address is sent only if the order is still as it was when the shop's rules allowed it.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { countryCode } from "../../../shop/countries.ts";
import { type Address, ORDER_STATUSES } from "../../../shop/records.ts";
import type { NewTask, TaskReport } from "../../../shop/tasks/connector.ts";
import { amountIn } from "../money.ts";
import { CANCEL, UPDATE_ORDER } from "../mutations.ts";
import { CANCELLATION, type OrderNode } from "../queries.ts";
import { addressOf } from "../sync/customers.ts";
import { refreshOrder } from "../sync/orders.ts";
import { noteFor } from "../sync/payments.ts";
import { statusOf } from "../sync/status.ts";
import { addressInput } from "./address-input.ts";
import { awaiting, giveUp, HIDDEN, OPEN, type ShopifyTask, sendOnce } from "./send.ts";

/** Other tasks go to staff after a day without an answer. These go sooner, since the parcel may leave meanwhile. */
const URGENT_MS = 15 * 60_000;

const requestSchema = z.object({ order: z.string(), status: z.enum(ORDER_STATUSES), paid: z.int() });
type ChangeRequest = z.output<typeof requestSchema>;

export function planChange(id: string, { entry: { edit }, order }: NewTask): ChangeRequest {
  return { order: id, status: edit?.from.status ?? order.status, paid: order.paid };
}

export async function attemptChange(task: ShopifyTask): Promise<TaskReport> {
  const { shopify, entry } = task;
  const isLate = shopify.now() - entry.at >= URGENT_MS;
  try {
    const request = requestSchema.parse(task.request);
    const { order } = await refreshOrder(shopify, request.order);
    if (!order) return task.sent ? { status: "unknown", cause: HIDDEN } : await giveUp(task, HIDDEN);
    return await (entry.kind === "cancellation" ? cancel(task, order, request) : move(task, order, request));
  } catch (error) {
    if (isLate && error instanceof Error) return { status: "unknown", cause: error.message };
    throw error;
  }
}

async function cancel(task: ShopifyTask, order: OrderNode, request: ChangeRequest): Promise<TaskReport> {
  const { shopify, entry, sent, ref } = task;
  if (order.cancelledAt) return { status: "done" };
  if (ref) {
    const { node: job } = await shopify.api.run(CANCELLATION, { id: ref });
    const cause = job?.errors.map(({ message }) => message).join(" ") || "Shopify could not cancel it";
    return job?.status === "FAILED" ? { status: "failed", cause } : awaiting(task, "Shopify is still working on it");
  }
  if (sent) return awaiting(task);
  if (statusOf(order) !== request.status) return giveUp(task, movedOn(order));
  if (amountIn(task.currency, order, order.totalReceivedSet) !== request.paid)
    return giveUp(task, "it was not sent, since what is paid on the order has changed");
  return sendOnce(task, [CANCEL, { id: order.id, note: noteFor(entry) }], ({ jobResult }) => ({
    ...OPEN,
    ref: jobResult?.id,
  }));
}

async function move(task: ShopifyTask, order: OrderNode, request: ChangeRequest): Promise<TaskReport> {
  const { edit } = task.entry;
  const [from, to, present] = [edit?.from.address, edit?.to.address, addressOf(order.shippingAddress)];
  if (!to) return { status: "unknown", cause: "the customer was erased, and the address with them" };
  const hasMoved = !isDeepStrictEqual(present, from);
  if (task.sent) return hasMoved && present && isSamePlace(present, to) ? inTime(order) : awaiting(task);
  if (statusOf(order) !== request.status) return giveUp(task, movedOn(order));
  if (hasMoved) return giveUp(task, "it was not sent, since the address has changed in Shopify");
  // Another country means other taxes and shipping rates, which Shopify would not work out again.
  if (!present || countryCode(to.country) !== present.country)
    return giveUp(task, "it was not sent, since the order was not placed for that country");

  // The address is replaced whole, so who it is for is sent again.
  const { firstName, lastName, company, phone } = order.shippingAddress ?? {};
  const place = addressInput(to, order.shippingAddress);
  if (!place) return giveUp(task, "it was not sent, since Shopify needs a code for its region");
  const input = { id: order.id, shippingAddress: { ...place, firstName, lastName, company, phone } };
  return sendOnce(task, [UPDATE_ORDER, { input }], async () =>
    inTime((await refreshOrder(task.shopify, order.id)).order ?? order),
  );

  /** Shopify takes a new address even for a parcel that has left. */
  function inTime(moved: OrderNode): TaskReport {
    if (statusOf(moved) === request.status) return { status: "done" };
    return { status: "unknown", cause: `Shopify has it, but perhaps too late: ${standing(moved)}` };
  }
}

function movedOn(order: OrderNode): string {
  return `it was not sent, since ${standing(order)}`;
}

function standing(order: OrderNode): string {
  return `the order is now ${statusOf(order).replace("_", " ")}`;
}

/** Shopify may tidy the case and the spacing of what it is given. */
function isSamePlace(a: Address, b: Address): boolean {
  const bare = (it: Address) =>
    [it.line1, it.line2, it.postalCode, it.city].join("").replace(/[\s-]/g, "").toLowerCase();
  return bare(a) === bare(b);
}
