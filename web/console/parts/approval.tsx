import { useState } from "preact/hooks";
import type { Schemas } from "../../api-types.ts";
import { api, explain, isProblem } from "../lib/api.ts";
import { useDesk } from "../lib/desk.ts";
import { money, nameOf, relative } from "../lib/format.ts";
import { href } from "../lib/route.ts";
import type { Approval } from "../lib/types.ts";
import { t, wordFor } from "../words/index.ts";
import { isCode, ruleName } from "../words/rules.ts";
import { Attachments } from "./attachments.tsx";
import { Avatar } from "./avatar.tsx";
import { Dialog } from "./dialog.tsx";
import { Icon } from "./icon.tsx";
import { Ago, Chip } from "./layout.tsx";
import { toast } from "./toasts.tsx";

type Verdict = "approve" | "reject";

const TONES = { approved: "good", rejected: "bad", expired: "plain", void: "plain" } as const;

/** The server answers `conflict` when an earlier action, whose outcome is unknown, holds a lock that this one needs. */
function describeFailure(error: unknown): string {
  return isProblem(error, "conflict") ? t.approvals.blocked : explain(error);
}

/** Within its own conversation it is `brief`: the customer is known. */
export function ApprovalCard({ approval, brief }: { approval: Approval; brief?: boolean }) {
  const { currency } = useDesk().overview;
  const [verdict, ask] = useState<Verdict>();
  const { id, customer, status, summary, total, reason, decided_by: staff, decided_at: decidedAt } = approval;
  const tone = status === "waiting" ? "warn" : "plain";
  // Staff can start a refund themselves, and the customer then hears nothing of it.
  const final = approval.tool === "process_refund" ? t.approvals.finalRefund : t.approvals.final;

  async function decide() {
    const decision = await api<Schemas["Decision"]>("POST", `/approvals/${id}/${verdict}`);
    // A colleague may have got there first, or the terms may have changed.
    toast(wordFor(t.approvals.outcomes, decision.status));
  }

  return (
    <article class="card request">
      {!brief && (
        <header>
          <Avatar name={customer && nameOf(customer)} />
          <div>
            <h2>{nameOf(customer)}</h2>
            <small>
              <Ago time={approval.asked_at} /> ·{" "}
              <a href={href("inbox", "all", approval.conversation_id)}>{t.common.seeConversation}</a>
            </small>
          </div>
          {total && <strong class="amount">{money(total, approval.currency ?? currency)}</strong>}
        </header>
      )}
      <p class="said">{summary}</p>
      {approval.note && <p class="muted">{t.approvals.note(approval.note)}</p>}
      <Attachments conversation={approval.conversation_id} files={approval.attachments} />
      {!isCode(reason) && <p class="muted">{t.approvals.why(reason)}</p>}
      <footer>
        {isCode(reason) && <Chip tone={tone}>{ruleName(reason)}</Chip>}
        {status === "waiting" ? (
          <>
            <small>{t.approvals.lapses(relative(approval.expires_at))}</small>
            <div class="actions">
              <button type="button" class="button" onClick={() => ask("reject")}>
                {t.approvals.reject}
              </button>
              <button type="button" class="button primary" onClick={() => ask("approve")}>
                <Icon name="check" />
                {t.approvals.approve}
              </button>
            </div>
          </>
        ) : (
          <div class="actions">
            <Chip tone={TONES[status]}>{t.approvals.statuses[status]}</Chip>
            <small>
              {staff && `${t.common.by(staff)} · `}
              {decidedAt && <Ago time={decidedAt} />}
            </small>
          </div>
        )}
      </footer>
      {verdict && (
        <Dialog
          title={t.approvals.ask[verdict]}
          verb={t.approvals[verdict]}
          danger={verdict === "reject"}
          act={decide}
          describe={describeFailure}
          onClose={() => ask(undefined)}
        >
          <blockquote class="said">{summary}</blockquote>
          <p>{final(nameOf(customer))}</p>
        </Dialog>
      )}
    </article>
  );
}
