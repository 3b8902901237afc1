// A customer's orders, newest first. Some are in the mirror, and those placed in chat may be only in the ledger.
import { type Page, type Paging, pageOf } from "../../db/paging.ts";
import type { Desk } from "../../desk/desk.ts";
import { GuichetError } from "../../runtime/index.ts";
import type { PresentOrder } from "../../shop/ledger.ts";
import { orderKey } from "../../shop/records.ts";

/** `search` is all or part of an order's number, however it is typed. Only the page's own orders are read whole. */
export async function pageOfOrders(
  desk: Desk,
  customer: string,
  { search = "", limit, after }: Paging & { search?: string },
): Promise<Page<PresentOrder>> {
  const wanted = orderKey(search);
  const fitting = (await listedOrders(desk, customer)).filter(({ keys }) => keys.some((key) => key.includes(wanted)));
  const start = fitting.findIndex(({ id }) => id === after) + 1;
  if (after !== undefined && start === 0)
    throw new GuichetError("bad_input", "after: it must be the next of an earlier page");

  const { items, next } = pageOf(fitting.slice(start, start + limit + 1), limit, ({ id }) => id);
  const ids = items.map(({ id }) => id);
  const orders = await desk.store.data.orders(ids, desk.now());
  return { items: ids.flatMap((id) => orders.find((order) => order.id === id) ?? []), next };
}

async function listedOrders({ store }: Desk, customer: string) {
  const db = store.database.sql;
  const mirrored = await db
    .selectFrom("orders")
    .select(["id", "placed_at", "order_key", "alias_key"])
    .where("customer_id", "=", customer)
    .execute();
  const onlyInLedger = await db
    .selectFrom("ledger")
    .select(["order_id", "at"])
    .where("customer_id", "=", customer)
    .where("kind", "=", "order")
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom("orders").select("orders.id").whereRef("orders.id", "=", "ledger.order_id"))),
    )
    .execute();
  return [
    ...mirrored.map((row) => ({ id: row.id, at: row.placed_at ?? 0, keys: [row.order_key, row.alias_key ?? ""] })),
    ...onlyInLedger.flatMap(({ order_id: id, at }) => (id === null ? [] : { id, at, keys: [orderKey(id)] })),
  ].sort((a, b) => b.at - a.at || (a.id < b.id ? 1 : -1));
}
