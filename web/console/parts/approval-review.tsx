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

export function Earlier({ earlier }: Pick<Review, "earlier">) {
  if (!earlier) return null;
  const { items, count } = earlier;
  if (count === 0) return <small>{words.nothingEarlier}</small>;
  return (
    <div class="review">
      <small>{words.earlier(count)}</small>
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
    </div>
  );
}
