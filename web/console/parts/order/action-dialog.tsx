// An action in two steps: a form, then the terms that the server works out from it, which staff confirm.
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { money } from "../../lib/format.ts";
import { t } from "../../words/index.ts";
import { ruleName } from "../../words/rules.ts";
import { submitted } from "../form.tsx";
import { Complaint, Warning } from "../states.tsx";
import { ActionFields, inputOf } from "./fields.tsx";
import { type Review, useSteps } from "./steps.ts";
import type { Action, StaffOrder } from "./types.ts";

const words = t.orders;

interface Props {
  order: StaffOrder;
  action: Action;
  /** Beside one, the customer can be told there. */
  conversation?: string;
  onClose(): void;
}

export function ActionDialog({ order, action, conversation, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useRef<HTMLHeadingElement>(null);
  const titleId = useId();
  const close = () => dialog.current?.close();
  const { review, preview, confirm, goBack } = useSteps(order, conversation, close);
  const work = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // New terms take the focus off the button, so that a second press of Enter confirms nothing unread.
  useLayoutEffect(() => review && title.current?.focus(), [review?.key]);

  const submit = submitted((values) =>
    work.run(async () =>
      review ? confirm(review, "tell" in values) : preview(action, inputOf(action, values, order)),
    ),
  );
  return (
    <dialog ref={dialog} class="order-action" aria-labelledby={titleId} onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id={titleId} ref={title} tabIndex={-1}>
          {words.title(words.names[review?.asked.action ?? action], order.id)}
        </h2>
        <fieldset hidden={review !== undefined} disabled={review !== undefined}>
          <p class="muted">{words.actions[action].hint}</p>
          <ActionFields action={action} order={order} />
        </fieldset>
        {review && <Terms review={review} order={order} canTell={conversation !== undefined} />}
        <Complaint text={work.failure} />
        <div class="actions">
          <button type="button" class="button" onClick={review ? () => work.run(async () => goBack()) : close}>
            {review ? words.back : t.common.close}
          </button>
          <button type="submit" class="button primary" aria-busy={work.busy} onClick={ignoreSecondClick}>
            {review ? (review.offer.approval ? words.askApproval : words.confirm) : words.next}
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** The terms can arrive between the two clicks of a double click, and the second would confirm them. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail > 1) event.preventDefault();
}

function Terms({ review, order, canTell }: { review: Review; order: StaffOrder; canTell: boolean }) {
  const { offer, sent, hasChanged } = review;
  const earlier = order.refunds.reduce((sum, { amount }) => sum + Number(amount), 0);
  const needsAdmin = offer.approval === "role_limit";
  return (
    <>
      <div role="alert">
        <Warning text={sent ? words.unanswered : hasChanged ? words.changed : undefined} />
      </div>
      <blockquote class="said">{offer.summary}</blockquote>
      {earlier > 0 && !sent && <p>{words.earlierRefunds(money(earlier, order.currency))}</p>}
      {offer.approval && (
        <p class="notice info">{needsAdmin ? words.needsAdmin : words.needsApproval(ruleName(offer.approval))}</p>
      )}
      {canTell ? (
        <label class="tick">
          <input type="checkbox" name="tell" defaultChecked={sent?.tell_customer ?? true} disabled={Boolean(sent)} />
          {words.tell}
        </label>
      ) : (
        <p class="muted">{words.notTold}</p>
      )}
    </>
  );
}
