// An order placed in chat is paid on the platform's own page. Staff keep the task of collecting, in case it is not.
import { isDeepStrictEqual } from "node:util";
import { isUnshipped } from "../../shop/records.ts";
import type { ConnectorTask } from "../../shop/tasks/connector.ts";

/** Only then may the customer be asked to pay what they confirmed. */
export function isAsPlaced({ entry, order }: ConnectorTask): boolean {
  return isUnshipped(order) && order.paid === 0 && isDeepStrictEqual(order.lines, entry.placed?.lines);
}

/** Where prices are shown without tax, the platform adds it on its page. Nothing else may be added. */
export function isDearer({ order }: ConnectorTask, asked: { total: number; addedTax?: number }): boolean {
  return asked.total - (asked.addedTax ?? 0) > order.total;
}
