import { useState } from "preact/hooks";
import type { Schemas } from "../../api-types.ts";
import { api, explain, isProblem } from "../lib/api.ts";
import { useLoad } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { money, nameOf, relative } from "../lib/format.ts";
import { href } from "../lib/route.ts";
import type { Approval } from "../lib/types.ts";
import { language, t, wordFor } from "../words/index.ts";
import { isCode, ruleName } from "../words/rules.ts";
import { Earlier, Evidence, type Review } from "./approval-review.tsx";
import { Avatar } from "./avatar.tsx";
import { Dialog } from "./dialog.tsx";
import type { Values } from "./form.tsx";
import { Icon } from "./icon.tsx";
import { Ago, Chip } from "./layout.tsx";
import { toast } from "./toasts.tsx";

type Verdict = "approve" | "reject";

/** Within its own conversation it is `brief`: the customer is known. */
type Props = { approval: Approval; brief?: boolean };

const words = t.approvals;

const TONES = { approved: "good", rejected: "bad", expired: "plain", void: "plain" } as const;

export function ApprovalCard(props: Props) {
  const { review, status } = props.approval;
  return review ? <Reviewed {...props} review={review} /> : <Unreviewed key={status} {...props} />;
}

/** A conversation's approvals come without their reviews. Meanwhile, the card shows what the customer was shown. */
function Unreviewed(props: Props) {
  const { id, summary, conversation_id, attachments } = props.approval;
  const { data } = useLoad<Approval>(`/approvals/${id}?locale=${language}`, { live: false });
  const meanwhile: Review = {
    summary,
    asked_by: { kind: "customer", name: null },
    is_customer_told: true,
    cannot_approve: null,
    evidence: { conversation_id, messages: [], attachments },
    earlier: null,
  };
  return <Reviewed {...props} review={data?.review ?? meanwhile} />;
}

function Reviewed({ approval, brief, review }: Props & { review: Review }) {
  const { currency } = useDesk().overview;
  const { customer, status, total, reason, decided_by: staff, decided_at: decidedAt } = approval;
  const { kind, name } = review.asked_by;
  const askedBy = kind === "customer" ? words.byCustomer : name ? words.byStaff(name) : words.byCommand;
  const conversation = review.evidence?.conversation_id;

  return (
    <article class="card request">
      {!brief && (
        <header>
          <Avatar name={customer && nameOf(customer)} />
          <div>
            <h2>{nameOf(customer)}</h2>
            <small>
              {askedBy} · <Ago time={approval.asked_at} /> ·{" "}
              {conversation || !customer ? (
                <a href={href("inbox", "all", conversation ?? approval.conversation_id)}>{t.common.seeConversation}</a>
              ) : (
                <a href={href("customers", customer.id)}>{t.tasks.customer}</a>
              )}
            </small>
          </div>
          {total && <strong class="amount">{money(total, approval.currency ?? currency)}</strong>}
        </header>
      )}
      <p class="said">{review.summary}</p>
      {approval.note && <p class="muted">{words.note(approval.note)}</p>}
      {!isCode(reason) && <p class="muted">{words.why(reason)}</p>}
      <Evidence evidence={review.evidence} withMessages={!brief && status === "waiting"} />
      {status === "waiting" && customer && <Earlier earlier={review.earlier} isOpen={!brief} />}
      {approval.rejection_reason && <p class="said">{words.rejectedBecause(approval.rejection_reason)}</p>}
      <footer>
        {isCode(reason) && <Chip tone={status === "waiting" ? "warn" : "plain"}>{ruleName(reason)}</Chip>}
        {status === "waiting" ? (
          <Verdicts approval={approval} review={review} />
        ) : (
          <div class="actions">
            <Chip tone={TONES[status]}>{words.statuses[status]}</Chip>
            <small>
              {staff && `${t.common.by(staff)} · `}
              {decidedAt && <Ago time={decidedAt} />}
            </small>
          </div>
        )}
      </footer>
    </article>
  );
}

function Verdicts({ approval, review }: { approval: Approval; review: Review }) {
  const [verdict, ask] = useState<Verdict>();
  const { summary, cannot_approve: obstacle, is_customer_told: isTold } = review;
  const customer = nameOf(approval.customer);

  async function decide({ reason }: Values) {
    const body = reason ? { reason } : undefined;
    const decision = await api<Schemas["Decision"]>("POST", `/approvals/${approval.id}/${verdict}`, body);
    // A colleague may have got there first, or the terms may have changed.
    toast(wordFor(words.outcomes, decision.status));
  }

  return (
    <>
      <small>{words.lapses(relative(approval.expires_at))}</small>
      <div class="actions">
        {obstacle && <small>{words.cannotApprove[obstacle]}</small>}
        <button type="button" class="button" onClick={() => ask("reject")}>
          {words.reject}
        </button>
        {!obstacle && (
          <button type="button" class="button primary" onClick={() => ask("approve")}>
            <Icon name="check" />
            {words.approve}
          </button>
        )}
      </div>
      {verdict && (
        <Dialog
          title={words.ask[verdict]}
          verb={words[verdict]}
          danger={verdict === "reject"}
          act={decide}
          describe={describeFailure}
          onClose={() => ask(undefined)}
        >
          <blockquote class="said">{summary}</blockquote>
          {verdict === "reject" && (
            <label class="field">
              <span>{words.reason}</span>
              <textarea name="reason" rows={3} maxLength={1000} />
              <small>{isTold ? words.reasonIsTold(customer) : words.reasonIsKept}</small>
            </label>
          )}
          <p>{isTold ? words.final(customer) : words.finalUntold(customer)}</p>
        </Dialog>
      )}
    </>
  );
}

/** The server answers `conflict` when an earlier action, whose outcome is unknown, holds a lock that this one needs. */
function describeFailure(error: unknown): string {
  return isProblem(error, "conflict") ? words.blocked : explain(error);
}
