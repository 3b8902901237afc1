// What code shows beneath a reply, straight from the shop's records and help pages.
import type { OrderCard, Source } from "../api.ts";
import { fill, type Phrases } from "../language.ts";
import { timeText } from "./common.ts";
import { Icon } from "./icon.tsx";
import { Link } from "./link.tsx";

/** A date without a time has no zone, and must not slip to the day before. */
const DAY = { dateStyle: "medium", timeZone: "UTC" } as const;

export function OrderStatus({ order, t }: { order: OrderCard; t: Phrases }) {
  const { order: labels, locale } = t;
  const { order_id: id, status, placed_on: placedOn, currency } = order;
  const money = (decimal: string | undefined) => {
    const minimumFractionDigits = decimal?.split(".")[1]?.length ?? 0;
    return decimal && Number(decimal).toLocaleString(locale, { style: "currency", currency, minimumFractionDigits });
  };
  const facts = [
    [labels.placedOn, placedOn && timeText(placedOn, t, DAY)],
    [labels.total, money(order.total)],
    [labels.refunded, money(order.refunded)],
    [labels.refundPending, money(order.refund_pending)],
  ].filter(([, value]) => value);

  return (
    <div class="lookup order">
      <p class="origin">
        <Icon name="check" />
        {labels.origin}
      </p>
      <h3>
        <span>{fill(labels.title, "number", id)}</span>{" "}
        <span class="status" data-status={status}>
          {labels.statuses[status]}
        </span>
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
      </dl>
    </div>
  );
}

interface CitationProps {
  source: Source;
  /** Whether the message is the passage itself. */
  isQuoted: boolean;
  isBest: boolean;
  t: Phrases;
}

export function Citation({ source: { source, url, text }, isQuoted, isBest, t }: CitationProps) {
  if (isQuoted) {
    return (
      <p class="source">
        {t.source} {url ? <Link href={url}>{source}</Link> : source}
      </p>
    );
  }
  return (
    <details class="lookup passage" open={isBest}>
      <summary class="origin">
        {t.source} {source}
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long passage scrolls, so the keyboard must reach it */}
      <blockquote tabIndex={0}>{text}</blockquote>
      {url && <Link href={url}>{t.readPage}</Link>}
    </details>
  );
}
