// Goods are set aside in chat before they are paid for, so a customer may hold only so many orders of them.

import type { StockMove } from "../entry.ts";
import { netMoves, type PresentOrder, unsettled } from "../ledger.ts";
import type { Policy } from "../policy.ts";
import type { ItemChange } from "./items.ts";

/** The code of the refusal, by which the desk knows to tell staff. */
export const UNPAID_LIMIT = "unpaid_limit";

/** Whether one more order may hold unpaid goods, beside these others of the same customer. */
export function hasRoomForUnpaid(others: readonly PresentOrder[], policy: Policy): boolean {
  return others.filter(holdsUnpaidGoods).length < policy.orders.max_unpaid;
}

export function takesUnpaidGoods(order: PresentOrder, { stock, difference }: ItemChange): boolean {
  return takesStock(stock) && (order.paid === 0 || difference > 0);
}

/** Of an order that has been paid, only a later change of its items can still be unpaid. */
function holdsUnpaidGoods({ status, paid, entries }: PresentOrder): boolean {
  if (status !== "pending" && status !== "processing") return false;
  const unpaid = paid === 0 ? entries : unsettled(entries);
  return takesStock(netMoves(unpaid.flatMap((entry) => entry.stock)));
}

function takesStock(moves: readonly StockMove[]): boolean {
  return moves.some(({ change }) => change < 0);
}
