// A refund is looked for by its note, sent under one key for as long as that lives, then left to a person.

import { HOUR_MS } from "../../../base/time.ts";
import type { LedgerEntry } from "../../../shop/entry.ts";
import { awaitsStaff, type PresentOrder, refundedOutside } from "../../../shop/ledger.ts";
import type { NewTask, TaskReport } from "../../../shop/tasks/connector.ts";
import { Denied } from "../api.ts";
import { REFUND, refusalIn } from "../mutations.ts";
import type { OrderNode } from "../queries.ts";
import { type MoneyRequest, moneyRequestSchema, type RefundInput, refundInputSchema } from "../requests.ts";
import { refreshOrder } from "../sync/orders.ts";
import { noteFor, refundedElsewhere, refundReport } from "../sync/payments.ts";
import { refundInput } from "./refund-input.ts";
import { awaiting, giveUp, HIDDEN, OPEN, type ShopifyTask } from "./send.ts";

/** Shopify keeps a key for 24 hours, after which the same request would take effect again. */
const KEY_LIFE_MS = 23 * HOUR_MS;
/** Other attempts wait this long after the first. If Shopify refuses the first within that time, nothing was paid. */
const FIRST_TRY_MS = 15_000;
export const OVERTAKEN = "Shopify shows another refund made in the meantime";

export function moneyRequest(id: string, order: PresentOrder): MoneyRequest {
  return { order: id, elsewhere: refundedOutside(order) };
}

/** The ledger is read after the order, or another refund of ours could pass for one that staff made. */
export async function isRefundedSince(task: ShopifyTask, order: OrderNode, request: MoneyRequest) {
  return refundedElsewhere(order, await task.shopify.entriesOf([task.order.id]), task.currency) > request.elsewhere;
}

export function planRefund(id: string, { entry, order }: NewTask): MoneyRequest | undefined {
  // It is for a gift card or another way of paying, which only a file can have brought.
  if (entry.method !== undefined) return undefined;
  if (mayStopGoods(entry, order)) return { ...moneyRequest(id, order), stopsAsOf: order.asOf };
  // Staff's answer that the goods have come is booked just before their refund, in the same commit.
  const received = order.entries.at(-1);
  const isForGoods = received?.kind === "goods_received" && received.at === entry.at;
  const sentBack = isForGoods ? order.entries.find(({ id }) => id === received.settles) : undefined;
  if (!received || sentBack?.kind !== "return") return moneyRequest(id, order);
  // Staff may have refunded the return in Shopify before they marked it received here.
  const request = sentBack.errand ? moneyRequestSchema.parse(sentBack.errand.request) : moneyRequest(id, order);
  return { ...request, received: received.id };
}

/** Whether staff have just been asked to keep its goods from leaving, and have no earlier change to make first. */
function mayStopGoods({ at, goods }: LedgerEntry, order: PresentOrder): boolean {
  const changes = order.entries.filter((entry) => entry.opens?.kind === "update_order" && awaitsStaff(order, entry));
  return goods !== undefined && changes[0]?.at === at;
}

export async function attemptRefund(task: ShopifyTask): Promise<TaskReport> {
  const { shopify, sent, markSent } = task;
  const request = moneyRequestSchema.parse(task.request);
  const { order } = await refreshOrder(shopify, request.order);
  if (!order) return sent ? { status: "unknown", cause: HIDDEN } : giveUp(task, HIDDEN);
  const found = await reportOn(task, order);
  if (found) return found;
  // Staff may have made the same refund by hand, before the first try or between two.
  const isOvertaken = await isRefundedSince(task, order, request);

  if (sent) {
    const age = shopify.now() - sent.at;
    if (age < FIRST_TRY_MS) return OPEN;
    const input = refundInputSchema.safeParse(sent.request).data;
    if (!input || age >= KEY_LIFE_MS) return awaiting(task, "no answer came, and Shopify lists no such refund");
    if (isOvertaken) return awaiting(task, `no answer came, and it was not sent again, since ${OVERTAKEN}`);
    // A refusal has no code here, and may only mean that another try is still running.
    return send(task, order.id, input, (cause) => awaiting(task, cause));
  }

  if (isOvertaken) return giveUp(task, `it was not sent, since ${OVERTAKEN}`);
  const input = await refundInput(task, order, request);
  if (typeof input === "string") return giveUp(task, input);
  const since = shopify.now();
  if (!(await markSent(input))) return OPEN;
  return send(task, order.id, input, (cause) =>
    shopify.now() - since < FIRST_TRY_MS ? { status: "failed", cause } : OPEN,
  );
}

/** The entry is read again, since what was sent may have been stored after this attempt began. */
async function reportOn({ shopify, id, order: ours }: ShopifyTask, order: OrderNode): Promise<TaskReport | undefined> {
  const entry = (await shopify.entriesOf([ours.id])).find((it) => it.id === id);
  return entry && refundReport(order, entry);
}

async function send(
  task: ShopifyTask,
  orderId: string,
  input: RefundInput,
  refused: (cause: string) => TaskReport,
): Promise<TaskReport> {
  const { shopify, entry } = task;
  const transactions = input.transactions.map((it) => ({ ...it, orderId, kind: "REFUND" }));
  const variables = { key: entry.id, input: { ...input, orderId, transactions, note: noteFor(entry), notify: true } };
  const answer = await shopify.api.run(REFUND, variables).catch((error) => {
    if (error instanceof Denied) return error;
    throw error;
  });
  if (answer instanceof Denied) return refused(answer.message);
  const cause = refusalIn(answer.result);
  const { order } = await refreshOrder(shopify, orderId);
  return (order && (await reportOn(task, order))) ?? (cause ? refused(cause) : OPEN);
}
