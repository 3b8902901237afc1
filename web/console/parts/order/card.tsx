import { useState } from "preact/hooks";
import { calendarDay, date, money } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import { t, wordFor } from "../../words/index.ts";
import { Chip, type Tone } from "../layout.tsx";
import { ActionDialog } from "./action-dialog.tsx";
import { addressLine } from "./address.ts";
import { FEW_ITEMS } from "./items.tsx";
import type { Action, StaffOrder } from "./types.ts";

const words = t.orders;

const TONES: Partial<Record<StaffOrder["status"], Tone>> = {
  delivered: "good",
  shipped: "info",
  partly_shipped: "info",
  cancelled: "bad",
};

export function OrderCard({ order, conversation }: { order: StaffOrder; conversation?: string }) {
  // The dialog outlasts its button, which goes as soon as the action no longer applies.
  const [action, choose] = useState<Action>();
  const dates = [
    order.alias,
    order.placed_at && words.placed(date(order.placed_at)),
    order.delivered_at && words.delivered(date(order.delivered_at)),
    order.expected_by && words.expected(calendarDay(order.expected_by)),
  ].filter(Boolean);

  return (
    <article class="order" aria-label={t.tasks.order(order.id)}>
      <div class="row wrapped">
        <strong>{order.id}</strong>
        <Chip tone={TONES[order.status]}>{wordFor(t.orderStatuses, order.status)}</Chip>
        {order.is_late && <Chip tone="warn">{words.late}</Chip>}
        <strong class="end">{money(order.total, order.currency)}</strong>
      </div>
      {dates.length > 0 && <small>{dates.join(" · ")}</small>}
      <Items order={order} />
      <Particulars order={order} />
      <UnderWay order={order} />
      {order.actions.length > 0 && (
        <details>
          <summary aria-label={words.actionsOn(order.id)}>{words.act}</summary>
          <div class="choices">
            {order.actions.map((it) => (
              <button key={it} type="button" class="button" onClick={() => choose(it)}>
                {words.actions[it].verb}
              </button>
            ))}
          </div>
        </details>
      )}
      {action && (
        <ActionDialog order={order} action={action} conversation={conversation} onClose={() => choose(undefined)} />
      )}
    </article>
  );
}

function Items({ order: { items } }: { order: StaffOrder }) {
  const lines = items.map(({ sku, name, quantity }) => (
    <p key={sku}>
      {quantity} × {name}
    </p>
  ));
  if (items.length <= FEW_ITEMS) return <div>{lines}</div>;
  return (
    <details>
      <summary>{words.allItems(items.length)}</summary>
      {lines}
    </details>
  );
}

function Particulars({ order }: { order: StaffOrder }) {
  const { paid, total, currency, payment_method: method, address, parcels } = order;
  const paidBack = order.refunds.filter(({ state }) => state === "paid");
  const refunded = paidBack.reduce((sum, { amount }) => sum + Number(amount), 0);
  const isOwed = order.status !== "cancelled" && Number(paid) < Number(total);
  const payment = [
    Number(paid) > 0 ? words.paid(money(paid, currency)) : words.unpaid,
    method,
    Number(paid) > 0 && isOwed && words.owed(money(Number(total) - Number(paid), currency)),
    refunded > 0 && words.refunded(money(refunded, currency)),
  ];
  return (
    <dl>
      <dt>{words.payment}</dt>
      <dd>{payment.filter(Boolean).join(" · ")}</dd>
      {address && <dt>{t.customers.address}</dt>}
      {address && <dd>{addressLine(address)}</dd>}
      {parcels.length > 0 && <dt>{words.tracking}</dt>}
      {parcels.map((parcel) => (
        <dd key={parcel.number}>
          <Parcel {...parcel} />
        </dd>
      ))}
    </dl>
  );
}

function Parcel({ number, carrier, url }: StaffOrder["parcels"][number]) {
  const name = [carrier, number].filter(Boolean).join(" ");
  // The address comes from the shop's files.
  if (!url || !/^https?:\/\//i.test(url)) return <>{name}</>;
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {name}
    </a>
  );
}

function UnderWay({ order }: { order: StaffOrder }) {
  const { unconfirmed, refunds, returns, replacements, approvals, tasks, currency } = order;
  // What is held for approval is said with its approval.
  const held = refunds.flatMap(({ state, amount }) =>
    state === "paid" || state === "requested" ? [] : words.held[state](money(amount, currency)),
  );
  const lines = [
    ...(unconfirmed ? [words.unconfirmed[unconfirmed]] : []),
    ...held,
    ...returns.map(({ kind, state, items }) => words.goods(words.returns[kind], words.goodsStates[state], items)),
    ...replacements.map(({ state, items }) => words.goods(words.replacement, words.goodsStates[state], items)),
  ];
  if (lines.length + approvals.length + tasks.length === 0) return null;
  return (
    <div class="under-way">
      {lines.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
      {approvals.map(({ id, tool, held }) => (
        <a key={id} href={href("approvals")}>
          {words.toApprove(wordFor(words.names, tool))}
          {Number(held) > 0 && ` (${words.held.requested(money(held, currency))})`}
        </a>
      ))}
      {tasks.map(({ id, kind }) => (
        <a key={id} href={href("tasks")}>
          {words.toDo(wordFor(t.tasks.kinds, kind))}
        </a>
      ))}
    </div>
  );
}
