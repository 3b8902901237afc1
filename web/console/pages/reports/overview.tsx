import { number } from "../../lib/format.ts";
import { Headlines } from "../../parts/headlines.tsx";
import { Card } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";
import { channelName, intentName } from "../../words/names.ts";
import { Columns } from "./charts.tsx";
import { Counted } from "./counted.tsx";
import { share, span } from "./format.ts";
import type { OutcomeFigures, Outcomes, SectionProps } from "./period.ts";
import { goodShare } from "./ratings.tsx";

const words = t.reports.resolution;

/** Each outcome, with its colour. */
const TONES = { by_assistant: "action", with_staff: "money", open: "handoff", rated_bad: "upset", unknown: "silence" };
const OUTCOMES = Object.keys(TONES) as (keyof typeof TONES)[];

const resolvedIn = ({ outcomes }: OutcomeFigures) => outcomes.by_assistant + outcomes.with_staff;

export function Overview({ period }: SectionProps) {
  return (
    <Counted period={period}>
      {({ all, days, intents, channels }) => (
        <>
          <Summary all={all} />
          <Card title={words.byDay} lead={words.definition}>
            <Columns
              title={words.byDay}
              series={OUTCOMES.map((it) => ({ tone: TONES[it], label: words.outcomes[it] }))}
              days={days.map(({ name, outcomes }) => ({ date: name, values: OUTCOMES.map((it) => outcomes[it]) }))}
              format={number}
            />
          </Card>
          <div class="columns">
            <Card title={words.byIntent} lead={words.byIntentLead}>
              <Breakdown groups={intents} nameOf={intentName} />
            </Card>
            <Card title={words.byChannel} lead={words.byChannelLead}>
              <Breakdown groups={channels} nameOf={channelName} />
            </Card>
          </div>
        </>
      )}
    </Counted>
  );
}

function Summary({ all }: { all: OutcomeFigures }) {
  const { conversations, outcomes, handoffs } = all;
  const { times } = t.reports;
  const part = (name: string, count: number) => ({
    name,
    value: share(count, conversations),
    note: words.outOf(number(count), number(conversations)),
  });
  return (
    <div class="six">
      <Headlines
        of={[
          { name: t.reports.conversations, value: number(conversations), note: words.open(number(outcomes.open)) },
          part(words.outcomes.by_assistant, outcomes.by_assistant),
          part(words.outcomes.with_staff, outcomes.with_staff),
          part(words.outcomes.unknown, outcomes.unknown),
          {
            name: times.staffMedian,
            value: span(all.first_response.staff.median_ms),
            note: times.stillWaiting(number(handoffs.waiting)),
          },
          goodShare(all),
        ]}
      />
    </div>
  );
}

/** The bar only repeats the line beneath it, so nothing rests on its colours. */
function Breakdown({ groups, nameOf }: { groups: Outcomes["intents"]; nameOf(name: string): string }) {
  return (
    <ul class="breakdown">
      {groups.map((group) => {
        const { name, conversations, outcomes } = group;
        const present = OUTCOMES.filter((it) => outcomes[it] > 0);
        return (
          <li key={name}>
            <div class="row">
              <span>
                {nameOf(name)} <small>{number(conversations)}</small>
              </span>
              <strong class="end">{words.resolved(share(resolvedIn(group), conversations))}</strong>
            </div>
            <div class="parts">
              {present.map((it) => (
                <span key={it} data-tone={TONES[it]} style={{ flexGrow: outcomes[it] }} />
              ))}
            </div>
            <small>{present.map((it) => `${words.short[it]}\u00a0${number(outcomes[it])}`).join(" · ")}</small>
          </li>
        );
      })}
    </ul>
  );
}
