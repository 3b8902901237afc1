// A conversation's notices of withdrawal, and the orders to which staff can match one.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { useAction } from "../../lib/action.ts";
import { api, Problem, withQuery } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { date, dateTime, money, nameOf } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import type { Page } from "../../lib/types.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Facts } from "../../parts/facts.tsx";
import { Field, Search, type Values } from "../../parts/form.tsx";
import { Chip } from "../../parts/layout.tsx";
import { Complaint, When } from "../../parts/states.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t, wordFor } from "../../words/index.ts";

type Notice = Schemas["WithdrawalNotice"];
type Candidate = Schemas["WithdrawalCandidate"];

const words = t.withdrawals;
const TONES = {
  unmatched: "warn",
  awaiting_approval: "warn",
  accepted: "good",
  rejected: "bad",
  lapsed: "warn",
} as const;

export function Withdrawals({ conversation }: { conversation: string }) {
  const { data } = useLoad<Page<Notice>>(withQuery("/withdrawals", { conversation_id: conversation }));
  return (
    <>
      {data?.items.toReversed().map((notice) => (
        <NoticeCard key={notice.id} notice={notice} />
      ))}
    </>
  );
}

function NoticeCard({ notice }: { notice: Notice }) {
  const { status, matched_by: staff, order_id: order } = notice;
  const facts = [
    [words.received, dateTime(notice.given_at)],
    [words.name, notice.name],
    [words.address, notice.email],
    [words.order, notice.order_number],
    [words.items, notice.items ?? words.wholeOrder],
    [words.matchedTo, staff && `${order} · ${t.common.by(staff)}`],
  ];
  // Staff who have turned down a customer's own request have no order left to find.
  const needsOrder = status === "unmatched" || status === "lapsed" || (status === "rejected" && staff !== null);

  return (
    <article class="card request">
      <div class="row wrapped">
        <h3>{words.title}</h3>
        <Chip tone={TONES[status]}>{words.statuses[status]}</Chip>
        <Acknowledgement notice={notice} />
      </div>
      <Facts facts={facts} />
      {status === "awaiting_approval" && staff && <a href={href("approvals")}>{words.seeApprovals}</a>}
      {needsOrder && <Candidates notice={notice} />}
    </article>
  );
}

function Acknowledgement({ notice: { acknowledged_at: at, acknowledgement_failure: failure } }: { notice: Notice }) {
  if (at) return <Chip tone="good">{words.acknowledged(dateTime(at))}</Chip>;
  return <Chip tone={failure ? "bad" : "plain"}>{failure ? words.failures[failure] : words.beingAcknowledged}</Chip>;
}

function Candidates({ notice }: { notice: Notice }) {
  const [number, search] = useState("");
  const found = useLoad<{ items: Candidate[] }>(withQuery(`/withdrawals/${notice.id}/orders`, { number }), {
    live: false,
  });
  // The orders arrive after the conversation has scrolled to its end.
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (found.data) list.current?.scrollIntoView({ block: "nearest" });
  }, [found.data]);

  return (
    <div ref={list} class="stack">
      {!notice.verified && <p class="muted">{words.unverified}</p>}
      <When loaded={found}>
        {({ items }) =>
          items.length === 0 ? (
            <p class="muted">{words.noOrder}</p>
          ) : (
            <ul class="orders">
              {items.map((it) => (
                <CandidateRow key={it.order.id} notice={notice} candidate={it} />
              ))}
            </ul>
          )
        }
      </When>
      <Search label={words.search} onSearch={search} />
    </div>
  );
}

function CandidateRow({ notice, candidate }: { notice: Notice; candidate: Candidate }) {
  const { order, customer, fits_number: fitsNumber, fits_address: fitsAddress } = candidate;
  const action = useAction();
  const [isAsking, ask] = useState(false);
  const isDivisible = notice.items !== null && order.items.length > 0 && order.items.every(({ sku }) => sku !== null);
  // One press is enough only where there is nothing to doubt and nothing to choose.
  const isPlain = fitsNumber && fitsAddress && notice.items === null;

  async function match(values: Values) {
    const chosen = order.items.map(({ sku }, index) => ({ sku, quantity: Number(values[`item ${index}`]) }));
    const items = isDivisible ? chosen.filter(({ quantity }) => quantity > 0) : undefined;
    if (items?.length === 0) throw new Problem({ code: "no_items", detail: words.noItems });
    const body = { customer_id: customer?.id, order_id: order.id, items };
    const { status } = await api<Notice>("POST", `/withdrawals/${notice.id}/match`, body);
    toast(words.statuses[status]);
  }

  return (
    <li>
      <div class="row wrapped">
        <strong>{order.id}</strong>
        <Chip>{wordFor(t.orderStatuses, order.status)}</Chip>
        <Chip tone={fitsNumber ? "good" : "warn"}>{fitsNumber ? words.sameNumber : words.otherNumber}</Chip>
        {!notice.verified && (
          <Chip tone={fitsAddress ? "good" : "warn"}>{fitsAddress ? words.sameAddress : words.otherAddress}</Chip>
        )}
        <strong class="end">{money(order.total, order.currency)}</strong>
      </div>
      <p>{order.items.map(({ quantity, name }) => `${quantity} × ${name}`).join(", ")}</p>
      <small>
        {[customer ? nameOf(customer) : words.noCustomer, customer?.email, order.placed_at && date(order.placed_at)]
          .filter(Boolean)
          .join(" · ")}
      </small>
      {customer && order.status !== "cancelled" && (
        <div class="actions">
          <button
            type="button"
            class={fitsNumber && fitsAddress ? "button primary" : "button"}
            aria-busy={action.busy}
            onClick={() => (isPlain ? action.run(() => match({})) : ask(true))}
          >
            {words.match(order.id)}
          </button>
        </div>
      )}
      <Complaint text={action.failure} />
      {isAsking && (
        <Dialog title={words.ask(order.id)} verb={words.match(order.id)} act={match} onClose={() => ask(false)}>
          {!fitsAddress && <p>{words.checkAddress}</p>}
          {!fitsNumber && <p>{words.checkNumber(notice.order_number)}</p>}
          {notice.items && <blockquote class="said">{notice.items}</blockquote>}
          {isDivisible ? (
            order.items.map(({ sku, name, quantity }, index) => (
              <Field
                key={sku}
                label={words.howMany(name, quantity)}
                name={`item ${index}`}
                type="number"
                min={0}
                max={quantity}
              />
            ))
          ) : (
            <p>{words.takenWhole}</p>
          )}
        </Dialog>
      )}
    </li>
  );
}
