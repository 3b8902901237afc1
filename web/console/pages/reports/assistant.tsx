// What the assistant did, and where it fell short.

import { useDesk } from "../../lib/desk.ts";
import { number } from "../../lib/format.ts";
import { OUTCOMES, type Stats } from "../../lib/types.ts";
import { Headlines } from "../../parts/headlines.tsx";
import { Card } from "../../parts/layout.tsx";
import { When } from "../../parts/states.tsx";
import { t, wordFor } from "../../words/index.ts";
import { ruleName } from "../../words/rules.ts";
import { Unanswered } from "../help/unanswered.tsx";
import { Columns, Ranking } from "./charts.tsx";
import { Drafts } from "./drafts.tsx";
import { share } from "./format.ts";
import { type SectionProps, useReport } from "./period.ts";

const words = t.reports;

export function Assistant({ period }: SectionProps) {
  const { isAdmin } = useDesk();
  const stats = useReport<Stats>("/stats", period);
  return (
    <When loaded={stats}>
      {(loaded) => (
        <>
          <Volume stats={loaded} />
          <Causes stats={loaded} />
          <Drafts period={period} />
          {isAdmin && <Unanswered />}
        </>
      )}
    </When>
  );
}

function Volume({ stats: { days } }: { stats: Stats }) {
  const counts = OUTCOMES.map((it) => ({ it, count: days.reduce((total, day) => total + day[it], 0) }));
  const all = counts.reduce((total, { count }) => total + count, 0);
  return (
    <>
      <Headlines
        of={counts.map(({ it, count }) => ({
          name: words.outcomes[it],
          value: number(count),
          note: share(count, all),
        }))}
      />
      <Card title={words.volume} lead={words.volumeLead}>
        <Columns
          title={words.volume}
          series={OUTCOMES.map((tone) => ({ tone, label: words.outcomes[tone] }))}
          days={days.map((day) => ({ date: day.date, values: OUTCOMES.map((outcome) => day[outcome]) }))}
          format={number}
        />
      </Card>
    </>
  );
}

function Causes({ stats: { handoffs, rules } }: { stats: Stats }) {
  return (
    <div class="columns">
      <Card title={words.handoffs} lead={words.handoffsLead}>
        <Ranking
          tone="handoff"
          rows={handoffs.map(({ reason, count }) => ({ label: wordFor(words.topics, reason), count }))}
        />
      </Card>
      <Card title={words.rules} lead={words.rulesLead}>
        <Ranking
          tone="money"
          rows={rules.map(({ kind, rule, count }) => {
            return { label: ruleName(rule), note: wordFor(words.ruleKinds, kind), count };
          })}
        />
      </Card>
    </div>
  );
}
