import { date } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import { Chip } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";
import { actionName, intentName } from "../../words/names.ts";
import { ruleName } from "../../words/rules.ts";
import { costText, OutcomeChip, type Ticket } from "./common.tsx";

/** A longer text is shown in part until it is opened. */
const SHOWN_CHARS = 500;

type Result = NonNullable<Ticket["result"]>;

export function PlayedTicket({ of }: { of: Ticket }) {
  const { result, actual, conversation_id: conversation, customer_id: customer } = of;
  const words = t.rehearsal.ticket;
  const facts = [
    customer === null ? of.sender && t.common.guest : of.customer_name && of.sender,
    of.reference && words.reference(of.reference),
    of.written_at && date(of.written_at),
  ];
  return (
    <article class="card rehearsed">
      <header class="row wrapped">
        <h3>{of.customer_name ?? of.sender ?? customer ?? t.common.guest}</h3>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {result && (
          <span class="end">
            <Chip>{intentName(result.intent)}</Chip> <OutcomeChip outcome={result.outcome} />
          </span>
        )}
      </header>
      <div class="columns">
        <div class="written">
          {of.subject && <strong>{of.subject}</strong>}
          <Words text={of.message} />
        </div>
        {result && <Answer of={result} />}
      </div>
      {actual && conversation && (
        <div class="actual">
          <div class="row wrapped">
            <strong>{words.actual}</strong>
            <Chip>{words.actualOutcomes[actual.outcome]}</Chip>
            {actual.actions
              .filter((tool) => tool !== "transfer_to_human")
              .map((tool) => (
                <Chip key={tool}>{words.tookEffect(actionName(tool))}</Chip>
              ))}
            <a class="end" href={href("inbox", "all", conversation)}>
              {t.common.seeConversation}
            </a>
          </div>
          <Words text={actual.reply} />
        </div>
      )}
    </article>
  );
}

function Answer({ of }: { of: Result }) {
  const { reply, recap, approval, handoff_reason: reason, unanswered, calls, cost, played_by: player } = of;
  const words = t.rehearsal.ticket;
  return (
    <div class="answer">
      <small>{[words.players[player], cost.tokens > 0 && costText(cost)].filter(Boolean).join(" · ")}</small>
      {reply && <Words text={reply} />}
      {recap && <p class="said recap">{recap}</p>}
      {approval && <p class="notice warn">{words.approval(ruleName(approval))}</p>}
      {of.outcome === "handed_off" && <p class="muted">{reason ? words.handedOff(reason) : words.askedForPerson}</p>}
      {unanswered && <p class="notice bad">{words.unanswered[unanswered]}</p>}
      {calls.length > 0 && (
        <details>
          <summary>{words.calls([...new Set(calls.map(({ tool }) => tool))].join(", "))}</summary>
          <ol>
            {calls.map(({ tool, args, refusal }, index) => (
              <li key={index}>
                <code>
                  {tool} {args}
                </code>{" "}
                {refusal && <Chip tone="bad">{ruleName(refusal)}</Chip>}
              </li>
            ))}
          </ol>
        </details>
      )}
    </div>
  );
}

function Words({ text }: { text: string }) {
  if (text.length <= SHOWN_CHARS) return <p class="said">{text}</p>;
  return (
    <div class="long">
      <p class="said">{text.slice(0, SHOWN_CHARS).replace(/\s+\S{0,30}$/, "")}…</p>
      <details>
        <summary>{t.rehearsal.ticket.whole}</summary>
        <p class="said">{text}</p>
      </details>
    </div>
  );
}
