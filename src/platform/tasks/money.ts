// What the ledger keeps of a refund, a return or a replacement, so that every try sends the same, and what it is for.
import { z } from "zod";
import type { Goods, LedgerEntry } from "../../shop/entry.ts";
import { awaitsStaff, type PresentOrder, refundedOutside } from "../../shop/ledger.ts";
import { isUnshipped } from "../../shop/records.ts";
import type { NewTask } from "../../shop/tasks/connector.ts";
import type { LinkedTask } from "./send.ts";

/** Fixed when the entry is booked. */
export const moneyRequestSchema = z.object({
  order: z.string(),
  /** What had been refunded other than through Guichet when the customer asked. */
  elsewhere: z.int(),
  /** For the refund of a return, the entry with which staff received its goods. */
  received: z.string().optional(),
  /** For the refund of units that are to be kept from leaving, when the platform had last changed the order. */
  stopsAsOf: z.number().optional(),
});
export type MoneyRequest = z.output<typeof moneyRequestSchema>;

export function moneyRequest(id: string, order: PresentOrder): MoneyRequest {
  return { order: id, elsewhere: refundedOutside(order) };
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
  // Staff may have refunded the return on the platform before they marked it received here.
  const request = moneyRequestSchema.safeParse(sentBack.errand?.request).data ?? moneyRequest(id, order);
  return { ...request, received: received.id };
}

/** Whether staff have just been asked to keep its goods from leaving, and have no earlier change to make first. */
function mayStopGoods({ at, goods }: LedgerEntry, order: PresentOrder): boolean {
  const changes = order.entries.filter((entry) => entry.opens?.kind === "update_order" && awaitsStaff(order, entry));
  return goods !== undefined && changes[0]?.at === at;
}

/**
 * What staff have refunded by hand since the customer asked, which may be the same remedy. `elsewhere` is what the
 * order, as it was just read, shows as refunded apart from those entries. The ledger is read after the order, or a
 * refund of ours could pass for staff's.
 */
export async function refundedSince(task: LinkedTask, elsewhere: (ours: LedgerEntry[]) => number): Promise<number> {
  const before = moneyRequestSchema.parse(task.request).elsewhere;
  return Math.max(0, elsewhere(await task.link.entriesOf([task.order.id])) - before);
}

export function overtaken({ link }: LinkedTask): string {
  return `${link.title} shows another refund made in the meantime`;
}

interface Purpose {
  goods: Goods[] | undefined;
  /** Staff have the goods back, and want them on sale again. */
  isRestocked: boolean;
  /** Staff were asked, as it was booked, to keep the goods from leaving. */
  asksToStop: boolean;
}

export function purposeOf({ entry, order }: LinkedTask, request: MoneyRequest): Purpose {
  const received = order.entries.find(({ id }) => id === request.received);
  return {
    // Before format 4, a return's refund did not name its goods.
    goods: entry.goods ?? received?.goods,
    isRestocked: received !== undefined && received.stock.length > 0,
    asksToStop: order.entries.some(({ at, opens }) => at === entry.at && opens?.kind === "update_order"),
  };
}

/** Giving back all the money leaves the sale standing if part of the price is still owed, or the goods are still to go. */
export function endsTheSale(task: LinkedTask, shown: { isCancelled: boolean; paid: number; total: number }): boolean {
  return shown.isCancelled || (shown.paid >= shown.total && !isUnshipped(task.order));
}
