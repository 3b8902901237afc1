// A customer and their latest orders, beside a conversation or on their own page.

import { useDesk } from "../lib/desk.ts";
import { date, money } from "../lib/format.ts";
import type { Order, Profile } from "../lib/types.ts";
import { t, wordFor } from "../words/index.ts";
import { Facts } from "./facts.tsx";
import { Chip, type Tone } from "./layout.tsx";
import { RefundButton } from "./refund.tsx";

const TONES: Partial<Record<Order["status"], Tone>> = {
  delivered: "good",
  shipped: "info",
  partly_shipped: "info",
  cancelled: "bad",
};

/** Only to leave out a button that would be of no use: the server decides. */
function mayBeRefunded({ status, paid, refunded }: Order): boolean {
  return (status === "shipped" || status === "delivered") && Number(paid) > Number(refunded);
}

export function Details({ customer }: Pick<Profile, "customer">) {
  if (!customer) return <p class="muted">{t.customers.notInFiles}</p>;
  const { line1, line2, postal_code, city, region, country } = customer.address ?? {};
  const town = [postal_code, city].filter(Boolean).join(" ");
  const facts = [
    [t.common.email, customer.email],
    [t.customers.id, customer.id],
    [t.customers.plan, customer.plan],
    [t.customers.address, [line1, line2, town, region, country].filter(Boolean).join(", ")],
  ];
  return <Facts facts={facts} />;
}

export function Orders({ orders }: { orders: Order[] }) {
  const {
    isAdmin,
    overview: { currency },
  } = useDesk();
  if (orders.length === 0) return <p class="muted">{t.customers.noOrders}</p>;
  return (
    <ul class="orders">
      {orders.map((order) => (
        <li key={order.id}>
          <div class="row">
            <strong>{order.id}</strong>
            <Chip tone={TONES[order.status]}>{wordFor(t.orderStatuses, order.status)}</Chip>
            <strong class="end">{money(order.total, order.currency ?? currency)}</strong>
          </div>
          <p>{order.lines.map(({ quantity, name }) => `${quantity} × ${name}`).join(", ")}</p>
          <div class="row">
            <small>
              {[
                order.placed_at && date(order.placed_at),
                ...order.parcels.map(({ carrier, number }) => [carrier, number].filter(Boolean).join(" ")),
                Number(order.refunded) > 0 && t.customers.refunded(money(order.refunded, order.currency ?? currency)),
              ]
                .filter(Boolean)
                .join(" · ")}
            </small>
            {isAdmin && order.customer_id !== null && mayBeRefunded(order) && (
              <RefundButton order={order} customerId={order.customer_id} />
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
