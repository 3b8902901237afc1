// What an approval's card shows to help staff decide: the customer's own words and files, and what they have had before.
import type { Schemas } from "../../api-types.ts";
import { date, money } from "../lib/format.ts";
import { t } from "../words/index.ts";
import { Attachments } from "./attachments.tsx";
import "../styles/orders.css";

export type Review = Schemas["ApprovalReview"];

const words = t.approvals;

/** Within the conversation itself, the messages are in sight already. */
export function Evidence({ evidence, withMessages }: Pick<Review, "evidence"> & { withMessages: boolean }) {
  if (!evidence) return null;
  const { conversation_id: conversation, messages, attachments } = evidence;
  return (
    <>
      {withMessages && messages.length > 0 && (
        <div class="review">
          <small>{words.ownWords}</small>
          {messages.map((text, index) => (
            <blockquote key={index} class="said" dir="auto">
              {text}
            </blockquote>
          ))}
        </div>
      )}
      <Attachments conversation={conversation} files={attachments} />
    </>
  );
}

/** It takes one line while it loads, so that the card's buttons stay where they are. */
export function Earlier({ earlier, isOpen }: Pick<Review, "earlier"> & { isOpen: boolean }) {
  if (!earlier?.count) return <small>{earlier ? words.nothingEarlier : "\u00a0"}</small>;
  const { items, count } = earlier;
  return (
    <details open={isOpen}>
      <summary>
        <small>{words.earlier(count)}</small>
      </summary>
      <ul>
        {items.map(({ kind, ground, order_id: order, amount, currency, at }, index) => (
          <li key={index}>
            {[
              words.remedies[kind](money(amount, currency)),
              ground && words.grounds[ground],
              order && t.tasks.order(order),
              at ? date(at) : words.inShopRecords,
            ]
              .filter(Boolean)
              .join(" · ")}
          </li>
        ))}
      </ul>
      {count > items.length && <small>{words.andOlder(count - items.length)}</small>}
    </details>
  );
}
