// A refund is looked for by its note, sent under one key for as long as that lives, then left to a person.

import { HOUR_MS } from "../../../base/time.ts";
import { noteFor } from "../../../platform/marks.ts";
import { moneyRequestSchema, overtaken, refundedSince } from "../../../platform/tasks/money.ts";
import { awaiting, giveUp, OPEN, withoutOrder } from "../../../platform/tasks/send.ts";
import type { TaskReport } from "../../../shop/tasks/connector.ts";
import { Denied } from "../api.ts";
import { REFUND, refusalIn } from "../mutations.ts";
import type { OrderNode } from "../queries.ts";
import { type RefundInput, refundInputSchema } from "../requests.ts";
import { refreshOrder } from "../sync/orders.ts";
import { refundedElsewhere, refundReport } from "../sync/payments.ts";
import { refundInput } from "./refund-input.ts";
import type { ShopifyTask } from "./send.ts";

/** Shopify keeps a key for 24 hours, after which the same request would take effect again. */
const KEY_LIFE_MS = 23 * HOUR_MS;
/** Other attempts wait this long after the first. If Shopify refuses the first within that time, nothing was paid. */
const FIRST_TRY_MS = 15_000;

export async function isRefundedInShopify(task: ShopifyTask, order: OrderNode): Promise<boolean> {
  return (await refundedSince(task, (ours) => refundedElsewhere(order, ours, task.currency))) > 0;
}

export async function attemptRefund(task: ShopifyTask): Promise<TaskReport> {
  const { link: shopify, sent, markSent } = task;
  const request = moneyRequestSchema.parse(task.request);
  const { order } = await refreshOrder(shopify, request.order);
  if (!order) return withoutOrder(task);
  const found = await reportOn(task, order);
  if (found) return found;
  // Staff may have made the same refund by hand, before the first try or between two.
  const isOvertaken = await isRefundedInShopify(task, order);

  if (sent) {
    const age = shopify.now() - sent.at;
    if (age < FIRST_TRY_MS) return OPEN;
    const input = refundInputSchema.safeParse(sent.request).data;
    if (!input || age >= KEY_LIFE_MS) return awaiting(task, "no answer came, and Shopify lists no such refund");
    if (isOvertaken) return awaiting(task, `no answer came, and it was not sent again, since ${overtaken(task)}`);
    // A refusal has no code here, and may only mean that another try is still running.
    return send(task, order.id, input, (cause) => awaiting(task, cause));
  }

  if (isOvertaken) return giveUp(task, `it was not sent, since ${overtaken(task)}`);
  const input = await refundInput(task, order, request);
  if (typeof input === "string") return giveUp(task, input);
  const since = shopify.now();
  if (!(await markSent(input))) return OPEN;
  return send(task, order.id, input, (cause) =>
    shopify.now() - since < FIRST_TRY_MS ? { status: "failed", cause } : OPEN,
  );
}

/** The entry is read again, since what was sent may have been stored after this attempt began. */
async function reportOn(
  { link: shopify, id, order: ours }: ShopifyTask,
  order: OrderNode,
): Promise<TaskReport | undefined> {
  const entry = (await shopify.entriesOf([ours.id])).find((it) => it.id === id);
  return entry && refundReport(order, entry);
}

async function send(
  task: ShopifyTask,
  orderId: string,
  input: RefundInput,
  refused: (cause: string) => TaskReport,
): Promise<TaskReport> {
  const { link: shopify, entry } = task;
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
