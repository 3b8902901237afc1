// The orders that a notice may be about.

import type { Desk } from "../../desk/desk.ts";
import { type PresentOrder, presentOrder } from "../../shop/ledger.ts";
import { type Order, orderKey } from "../../shop/records.ts";
import type { Notice } from "./notices.ts";
import { offeredOrder } from "./orders.ts";

const MAX_BY_NUMBER = 5;
const MAX_BY_ADDRESS = 5;

/** An order that fits both leaves no room for others. Staff give `number` when the notice's own was mistyped. */
export async function candidatesFor(desk: Desk, notice: Notice, number = notice.order_number) {
  const { data } = desk.store;
  const writers = await writersOf(desk, notice);
  const byNumber = await ordersNumbered(desk, number);
  const byAddress: PresentOrder[] = [];
  for (const id of writers) {
    // This also finds an order that was placed in chat, which the shop's files may not have yet.
    const named = await data.orderOf(id, number, desk.now());
    if (named) byNumber.unshift(named);
    byAddress.push(...(await data.ordersOf(id, desk.now(), MAX_BY_ADDRESS)));
  }

  const isWriters = ({ customerId }: Order) => customerId !== null && writers.includes(customerId);
  const fitsBoth = byNumber.filter(isWriters);
  const partFits = notice.is_verified ? byAddress : [...byNumber, ...byAddress];
  const all = fitsBoth.length > 0 ? fitsBoth : partFits;
  const distinct = all.filter((order, index) => all.findIndex(({ id }) => id === order.id) === index);
  return Promise.all(
    distinct.map(async (order) => {
      const customer = order.customerId === null ? undefined : await data.customer(order.customerId);
      return {
        order: await offeredOrder(desk, order),
        customer:
          order.customerId === null
            ? null
            : { id: order.customerId, name: customer?.name ?? null, email: customer?.email ?? null },
        fits_number: [order.id, order.alias].some((id) => id && orderKey(id) === orderKey(notice.order_number)),
        fits_address: isWriters(order),
      };
    }),
  );
}

/** The customer who was signed in, or those who have the address that the guest gave. */
async function writersOf({ store }: Desk, notice: Notice): Promise<string[]> {
  if (notice.is_verified) return notice.customer_id === null ? [] : [notice.customer_id];
  const holders = store.database.sql.selectFrom("customers").select("id").where("email", "=", notice.email);
  return (await holders.limit(MAX_BY_ADDRESS).execute()).map(({ id }) => id);
}

async function ordersNumbered({ store, now }: Desk, number: string): Promise<PresentOrder[]> {
  const key = orderKey(number);
  const rows = await store.database.sql
    .selectFrom("orders")
    .select("record")
    .where((eb) => eb.or({ order_key: key, alias_key: key }))
    .limit(MAX_BY_NUMBER)
    .execute();
  const mirrored = rows.map((row): Order => JSON.parse(row.record));
  return Promise.all(
    mirrored.map(async (order) => {
      const present =
        order.customerId === null ? undefined : await store.data.orderOf(order.customerId, order.id, now());
      return present ?? presentOrder(order, []);
    }),
  );
}
