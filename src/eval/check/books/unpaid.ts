import type { Bookkeeper } from "./books.ts";
import type { OrderBook } from "./order.ts";

/** Call it once goods have been set aside for `order`. */
export function allowUnpaid(keeper: Bookkeeper, order: OrderBook): void {
  if (!holdsUnpaidGoods(order)) return;
  const most = keeper.policy.orders.max_unpaid;
  const own = Object.values(keeper.books.orders).filter(({ customer }) => customer === order.customer);
  const { length } = own.filter(holdsUnpaidGoods);
  keeper.require(length <= most, "order limit", `${order.customer} has ${length} unpaid orders, over ${most}`);
}

function holdsUnpaidGoods({ status, paid, taken, changes }: OrderBook): boolean {
  const unpaid = paid === 0 ? [taken] : changes.filter(({ isUndone }) => !isUndone).map((change) => change.taken);
  const hasGoods = unpaid.some((units) => Object.values(units).some((quantity) => quantity > 0));
  return hasGoods && ["pending", "processing"].includes(status);
}
