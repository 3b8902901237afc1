import { useDesk } from "../../lib/desk.ts";
import { money, number, percent } from "../../lib/format.ts";
import { Headlines } from "../../parts/headlines.tsx";
import { Card } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";
import { actionName, intentName } from "../../words/names.ts";
import { costText, OUTCOMES, type Rehearsal } from "./common.tsx";

export function Figures({ of: { outcomes, played, cost, money_back: moneyBack } }: { of: Rehearsal }) {
  const { currency } = useDesk().overview;
  const words = t.rehearsal;
  const sums = [
    { name: words.moneyBack, value: moneyText(moneyBack) || money(0, currency) },
    { name: words.cost, value: costText(cost) },
    { name: words.costEach, value: costText(cost, 1 / played) },
  ];
  return (
    <>
      <dl class="figures rehearsal-figures">
        {OUTCOMES.map((outcome) => (
          <div key={outcome} class="card">
            <dt>
              <span data-outcome={outcome} />
              {words.outcomes[outcome]}
            </dt>
            <dd>
              {number(outcomes[outcome])} <small>{percent(outcomes[outcome] / played)}</small>
            </dd>
          </div>
        ))}
      </dl>
      <Headlines of={sums} />
    </>
  );
}

export function Breakdown({ of: { intents, actions } }: { of: Rehearsal }) {
  const words = t.rehearsal;
  return (
    <div class="columns">
      <Card title={words.byIntent}>
        <ul class="stack">
          {intents.map(({ intent, tickets, outcomes }) => (
            <li key={intent}>
              <div class="row">
                {intentName(intent)}
                <strong class="end">{number(tickets)}</strong>
              </div>
              <OutcomeBar counts={outcomes} />
              <small>{countsText(outcomes)}</small>
            </li>
          ))}
        </ul>
      </Card>
      <Card title={words.byAction} lead={actions.length > 0 ? words.byActionLead : words.noAction}>
        <ul class="stack">
          {actions.map(({ tool, count, money }) => (
            <li key={tool} class="row">
              <span>
                {actionName(tool)} <small>× {number(count)}</small>
              </span>
              <strong class="end">{moneyText(money)}</strong>
            </li>
          ))}
        </ul>
      </Card>
    </div>
  );
}

export function OutcomeBar({ counts }: { counts: Rehearsal["outcomes"] }) {
  return (
    <span class="outcome-bar" title={countsText(counts)}>
      {OUTCOMES.filter((it) => counts[it] > 0).map((outcome) => (
        <span key={outcome} data-outcome={outcome} style={{ flexGrow: counts[outcome] }} />
      ))}
    </span>
  );
}

function countsText(counts: Rehearsal["outcomes"]): string {
  const found = OUTCOMES.filter((outcome) => counts[outcome] > 0);
  return found.map((outcome) => `${t.rehearsal.outcomes[outcome]} (${number(counts[outcome])})`).join(" · ");
}

function moneyText(sums: Rehearsal["money_back"]): string {
  return sums.map(({ amount, currency }) => money(amount, currency)).join(" + ");
}
