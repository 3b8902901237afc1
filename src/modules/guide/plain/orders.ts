// Whether an order's card is the whole answer to a plain question, and which order's.
import { DAY_MS } from "../../../base/time.ts";
import { listOrders } from "../../../shop/tools/orders.ts";
import type { Dialogue } from "../dialogue.ts";
import { lookUp, type Order } from "../orders.ts";
import type { PlainQuestion } from "./reading.ts";

/** Someone who asks after a longer wait than this is reporting a problem. */
const USUAL_WAIT_MS = 10 * DAY_MS;
const UNDER_WAY: readonly Order["status"][] = ["pending", "processing", "partly_shipped", "shipped"];

export async function orderThatAnswers(dialogue: Dialogue, question: PlainQuestion): Promise<Order | undefined> {
  const id = question.order ?? (await onlyOrderMeant(dialogue, question));
  const order = id === undefined ? undefined : await lookUp(dialogue, id);
  if (!order) return undefined;
  const now = dialogue.desk.now();
  if (question.kind === "refund") return isRefundOnTime(order, now) ? order : undefined;
  const lacksDate = question.kind === "arrival" && !order.expected_by;
  return isParcelOnTime(order, now) && !lacksDate ? order : undefined;
}

async function onlyOrderMeant({ turn }: Dialogue, { kind }: PlainQuestion): Promise<string | undefined> {
  const listed = await turn.call(listOrders, {});
  if (listed.status !== "ok") return undefined;
  const { orders } = listed.output;
  const [only, another] = orders.filter(({ status, refunded, refund_pending: pending }) =>
    kind === "refund" ? pending || Number(refunded) > 0 : UNDER_WAY.includes(status) || status === "unknown",
  );
  if (!only || another) return undefined;
  // A later order may be marked as delivered, and be the one that has not come.
  const isLatest = orders.every(({ placed_on: day = "" }) => day <= (only.placed_on ?? ""));
  return kind === "refund" || isLatest ? only.order_id : undefined;
}

function isParcelOnTime(order: Order, now: number): boolean {
  const isOrdinary = !order.requested_not_confirmed && !order.refunds && !order.replacements;
  // Only a shop that has stated its delivery times knows what is late.
  const isLate = order.late ?? isLongAgo(order.shipped_on ?? order.placed_on, now);
  return UNDER_WAY.includes(order.status) && isOrdinary && !isLate;
}

/** A refund with no date came with the shop's records, and may be of any age. */
function isRefundOnTime({ refunds }: Order, now: number): boolean {
  return refunds?.every(({ on }) => on !== undefined && !isLongAgo(on, now)) ?? false;
}

function isLongAgo(day: string | undefined, now: number): boolean {
  return day !== undefined && now - Date.parse(day) > USUAL_WAIT_MS;
}
