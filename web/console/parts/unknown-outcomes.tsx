// Actions that went to another service and got no clear answer. The API calls them intents.
import { useId, useState } from "preact/hooks";
import type { Answer, Schemas } from "../../api-types.ts";
import { api } from "../lib/api.ts";
import { useLoad } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { dateTime, money, nameOf } from "../lib/format.ts";
import { href } from "../lib/route.ts";
import type { Intent } from "../lib/types.ts";
import { t } from "../words/index.ts";
import { Avatar } from "./avatar.tsx";
import { Dialog } from "./dialog.tsx";
import type { Values } from "./form.tsx";
import { Failure, Warning } from "./states.tsx";
import { toast } from "./toasts.tsx";

const MAX_RECEIPT_CHARS = 2000;

const words = t.unknownOutcomes;

type Finding = "done" | "notDone";
type Asked = { intent: Intent; finding: Finding };

export function UnknownOutcomes() {
  const { data, error, reload } = useLoad<Answer<"GET /v1/admin/intents">>("/intents");
  // The dialog outlives its card, so that someone whose colleague answers first is told what stands.
  const [asked, ask] = useState<Asked>();
  const titleId = useId();
  return (
    <>
      {!data && error !== undefined && <Failure error={error} retry={reload} />}
      {data && data.items.length > 0 && (
        <section class="stack" aria-labelledby={titleId}>
          <h2 id={titleId}>{words.title}</h2>
          <Warning text={words.lead} />
          <ul class="stack">
            {data.items.map((intent) => (
              <li key={intent.id}>
                <OutcomeCard intent={intent} onAnswer={(finding) => ask({ intent, finding })} />
              </li>
            ))}
          </ul>
          {data.more && <p class="muted">{words.more}</p>}
        </section>
      )}
      {asked && <FindingDialog {...asked} onClose={() => ask(undefined)} />}
    </>
  );
}

function OutcomeCard({ intent, onAnswer }: { intent: Intent; onAnswer(finding: Finding): void }) {
  const { currency } = useDesk().overview;
  const { id, customer, summary, total, started_at: startedAt } = intent;
  return (
    <article class="card request">
      <header>
        <Avatar name={customer && nameOf(customer)} />
        <div>
          <h3>{nameOf(customer)}</h3>
          <small>
            {/* The exact time and the reference are what staff look for in the other service. */}
            <time dateTime={startedAt}>{dateTime(startedAt)}</time> ·{" "}
            <a href={href("inbox", "all", intent.conversation_id)}>{t.common.seeConversation}</a>
          </small>
        </div>
        {total && <strong class="amount">{money(total, currency)}</strong>}
      </header>
      <p class="said">{summary}</p>
      <footer>
        <small>
          {words.reference} <code>{id}</code>
        </small>
        <div class="actions">
          {(["notDone", "done"] as const).map((finding) => (
            <button key={finding} type="button" class="button" onClick={() => onAnswer(finding)}>
              {words[finding].verb}
            </button>
          ))}
        </div>
      </footer>
    </article>
  );
}

function FindingDialog({ intent, finding, onClose }: Asked & { onClose(): void }) {
  const { ask, verb, consequence } = words[finding];

  async function settle({ receipt }: Values) {
    const settlement = await api<Schemas["Settlement"]>("POST", `/intents/${intent.id}/settle`, {
      conversation_id: intent.conversation_id,
      took_effect: finding === "done",
      receipt: receipt?.trim() || undefined,
    });
    const { outcome } = words[settlement.took_effect ? "done" : "notDone"];
    toast(settlement.already_settled ? words.tooLate(outcome, settlement.settled_by) : words.recorded(outcome));
  }

  return (
    <Dialog title={ask} verb={verb} act={settle} onClose={onClose}>
      <blockquote class="said">{intent.summary}</blockquote>
      {finding === "done" && (
        <label class="field">
          <span>{words.receipt}</span>
          <textarea name="receipt" rows={3} maxLength={MAX_RECEIPT_CHARS} />
          <small>{words.receiptHint}</small>
        </label>
      )}
      <p>
        {consequence(nameOf(intent.customer))} {t.tasks.final}
      </p>
    </Dialog>
  );
}
