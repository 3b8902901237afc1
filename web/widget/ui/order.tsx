// An order as the shop's records have it, beneath a reply.
import type { OrderCard } from "../api.ts";
import { fill, type Phrases } from "../language.ts";
import { moneyText, timeText } from "./common.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";

/** A date without a time has no zone, and must not slip to the day before. */
const DAY = { dateStyle: "medium", timeZone: "UTC" } as const;
const MAX_TO_COME = 10;

/** Something that is to follow the order: goods, a refund, a return or a replacement. */
interface Sequel {
  label: string;
  what: string;
  state?: string;
  on?: string;
}

export function OrderStatus({ order, t }: { order: OrderCard; t: Phrases }) {
  const { order: labels } = t;
  const day = (date: string | undefined) => date && timeText(date, t, DAY);
  const money = (decimal: string | undefined) => decimal && moneyText(decimal, order.currency, t);
  // Cards from before refunds were listed one by one have only their sums.
  const sums = order.refunds?.length ? undefined : order;
  const facts = [
    [labels.placedOn, day(order.placed_on)],
    [labels.shippedOn, day(order.shipped_on)],
    [labels.expectedBy, day(order.expected_by)],
    [labels.deliveredOn, day(order.delivered_on)],
    [labels.total, money(order.total)],
    [labels.refunded, money(sums?.refunded)],
    [labels.refundPending, money(sums?.refund_pending)],
  ].filter(([, value]) => value);

  return (
    <div class="lookup order">
      <p class="origin">
        <Icon name="check" />
        {labels.origin}
      </p>
      <h3>
        <span class="number">{fill(labels.title, "number", order.order_id)}</span>{" "}
        <span class="status" data-status={order.status}>
          {labels.statuses[order.status]}
        </span>{" "}
        {order.late && <span class="status bad">{labels.late}</span>}
      </h3>
      {order.cancellation_requested && <p>{labels.cancellationRequested}</p>}
      <dl>
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
        {order.tracking.map(({ carrier, number, url }) => (
          <div key={number}>
            <dt>{labels.tracking}</dt>
            <dd>
              {carrier} {url ? <Link href={url}>{number}</Link> : number}
            </dd>
          </div>
        ))}
        {sequelsOf(order, t).map(({ label, what, state, on }, index) => (
          <div key={index} class="sequel">
            <dt>
              {label} {on && <small>{day(on)}</small>}
            </dt>
            <dd>
              {what} {state && <small>{state}</small>}
            </dd>
          </div>
        ))}
      </dl>
      {order.invoice_url && <Link href={order.invoice_url}>{labels.invoice}</Link>}
    </div>
  );
}

function sequelsOf(order: OrderCard, t: Phrases): Sequel[] {
  const { to_come: toCome = [], returns = [], replacements = [], refunds = [], currency } = order;
  const { requests, returnStates, replacementStates, refundStates } = t.order;
  const awaited = toCome.slice(0, MAX_TO_COME).map(({ quantity, name }) => `${quantity} × ${name}`);
  if (toCome.length > MAX_TO_COME) awaited.push(`… +${toCome.length - MAX_TO_COME}`);
  return [
    ...(awaited.length > 0 ? [{ label: t.order.toCome, what: awaited.join("\n") }] : []),
    ...returns.map(({ kind, items, state, on }) => ({
      label: requests[kind],
      what: items,
      state: returnStates[state],
      on,
    })),
    ...replacements.map(({ items, state, on }) => ({
      label: requests.replacement,
      what: items,
      state: replacementStates[state],
      on,
    })),
    ...refunds.map(({ amount, state, on }) => ({
      label: requests.refund,
      what: moneyText(amount, currency, t),
      state: refundStates[state],
      on,
    })),
  ];
}
