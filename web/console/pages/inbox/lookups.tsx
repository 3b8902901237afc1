// What the customer was shown beneath a reply, in staff's language.
import { calendarDay, money } from "../../lib/format.ts";
import type { OrderCard, Source } from "../../lib/types.ts";
import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";

export function OrderStatus({ order }: { order: OrderCard }) {
  const words = t.inbox.orderCard;
  const amount = (decimal: string | undefined) => decimal && money(decimal, order.currency);
  const facts = [
    [words.placedOn, order.placed_on && calendarDay(order.placed_on)],
    [order.late ? words.late : words.expectedBy, order.expected_by && calendarDay(order.expected_by)],
    [words.deliveredOn, order.delivered_on && calendarDay(order.delivered_on)],
    [words.total, amount(order.total)],
    [words.refunded, amount(order.refunded)],
    [words.refundPending, amount(order.refund_pending)],
    ...order.tracking.map(({ carrier = "", number }) => [words.tracking, `${carrier} ${number}`]),
  ].filter(([, value]) => value);
  return (
    <div class="lookup">
      <strong>
        {words.title(order.order_id)} · {t.orderStatuses[order.status]}
      </strong>
      {order.cancellation_requested && <small>{words.cancellationRequested}</small>}
      <dl>
        {facts.map(([label, value], index) => (
          <div key={index}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function Passage({ source, isQuoted, isBest }: { source: Source; isQuoted: boolean; isBest: boolean }) {
  if (isQuoted) {
    return (
      <small>
        <Icon name="file" />
        {source.source}
      </small>
    );
  }
  return (
    <details class="lookup" open={isBest}>
      <summary>{source.source}</summary>
      <blockquote class="said" dir="auto">
        {source.text}
      </blockquote>
    </details>
  );
}
