// An order placed in chat becomes one of the platform's. It keeps its id here, so there is still one.
import type { Link } from "../link.ts";
import { chatOrderIn, chatOrderMark } from "../marks.ts";
import type { Identity } from "./orders.ts";

/** Our ids for those of the orders that were placed in chat, by their refs. */
export async function chatOrderIds(link: Link, orders: readonly Identity[]): Promise<Map<string, string>> {
  const keyOf = ({ ref }: Identity) => `${link.name} ${ref}`;
  // The pairing is stored, since staff can remove a mark.
  const stored = await link.state.recall(orders.map(keyOf));
  const ids = new Map<string, string>();
  for (const order of orders) {
    const id = stored.get(keyOf(order)) ?? (await claimedBy(link, order));
    if (typeof id !== "string" || [...ids.values()].includes(id)) continue;
    if (!stored.has(keyOf(order))) await link.state.remember(keyOf(order), id);
    ids.set(order.ref, id);
  }
  return ids;
}

/** An order that staff duplicate has the mark too, so it counts only for the first. */
async function claimedBy({ entriesOf, data, now }: Link, { ref, marks, customerId }: Identity) {
  const named = await entriesOf(marks.flatMap((mark) => chatOrderIn(mark) ?? []));
  const sale = named.find((entry) => entry.placed && marks.includes(chatOrderMark(entry)));
  const order = sale && (await data.assignedTask(sale.id, now()))?.order;
  if (!order || customerId === null || customerId !== order.customerId) return undefined;
  return (order.paymentRef ?? ref) === ref ? order.id : undefined;
}
