// A customer and their orders, beside a conversation or on their own page.

import type { Order, Profile } from "../lib/types.ts";
import { t } from "../words/index.ts";
import { Facts } from "./facts.tsx";
import { addressLine } from "./order/address.ts";
import { OrderList } from "./order/list.tsx";

/** With more orders than this, one can be looked for by its number. */
const FEW_ORDERS = 5;

export function Details({ customer }: Pick<Profile, "customer">) {
  if (!customer) return <p class="muted">{t.customers.notInFiles}</p>;
  const facts = [
    [t.common.email, customer.email],
    [t.customers.id, customer.id],
    [t.customers.plan, customer.plan],
    [t.customers.address, addressLine(customer.address)],
  ];
  return <Facts facts={facts} />;
}

/** `orders` are the profile's latest. Beside a `conversation`, its customer can be told there of what staff do. */
export function Orders({ orders, conversation }: { orders: Order[]; conversation?: string }) {
  const customer = orders[0]?.customer_id;
  if (!customer) return <p class="muted">{t.customers.noOrders}</p>;
  return (
    <OrderList key={customer} customer={customer} conversation={conversation} isLong={orders.length > FEW_ORDERS} />
  );
}
