import { withQuery } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { useDesk } from "../../lib/desk.ts";
import { money, number, percent } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import { OUTCOMES, type Stats } from "../../lib/types.ts";
import { Card, Download, Page, Tabs } from "../../parts/layout.tsx";
import { Empty, When } from "../../parts/states.tsx";
import { t, wordFor } from "../../words/index.ts";
import { ruleName } from "../../words/rules.ts";
import { Columns, Ranking } from "./charts.tsx";
import { SpendCard } from "./spend.tsx";

const PERIODS = ["7", "30", "90"];

export function Reports({ path }: { path: string[] }) {
  const { isAdmin } = useDesk();
  const days = PERIODS.find((it) => it === path[0]) ?? "30";
  const period = { days, utc_offset: -new Date().getTimezoneOffset() };
  const stats = useLoad<Stats>(withQuery("/stats", period), { live: false });
  const tabs = Object.fromEntries(PERIODS.map((it) => [it, t.reports.days(it)]));
  const downloads = (
    <div class="row wrapped">
      <Download path={withQuery("/stats.csv", period)}>{t.reports.dailyCsv}</Download>
      <Download path="/conversations.csv">{t.reports.conversationsCsv}</Download>
    </div>
  );
  return (
    <Page title={t.pages.reports} lead={t.reports.lead} tools={isAdmin && downloads}>
      <Tabs label={t.reports.period} tabs={tabs} current={days} hrefOf={(it) => href("reports", it)} />
      <When loaded={stats}>{(loaded) => <Charts stats={loaded} />}</When>
      {isAdmin && stats.data && <SpendCard path={withQuery("/spend", period)} />}
    </Page>
  );
}

function Charts({ stats: { days, handoffs, rules, refunded_in_other_currencies: abroad } }: { stats: Stats }) {
  const { currency } = useDesk().overview;
  const words = t.reports;
  const sum = (field: Exclude<keyof Stats["days"][number], "date">) =>
    days.reduce((total, day) => total + Number(day[field]), 0);
  const conversations = OUTCOMES.reduce((total, outcome) => total + sum(outcome), 0);
  if (conversations + sum("refunded") + handoffs.length + rules.length + abroad.length === 0) {
    return (
      <Empty icon="chart" title={words.nothing}>
        {words.nothingHint}
      </Empty>
    );
  }

  return (
    <>
      <dl class="figures">
        <Figure name={words.conversations} value={number(conversations)} />
        {OUTCOMES.map((outcome) => (
          <Figure
            key={outcome}
            name={words.outcomes[outcome]}
            value={number(sum(outcome))}
            note={percent(sum(outcome) / (conversations || 1))}
          />
        ))}
        <Figure
          name={words.refunded}
          value={money(sum("refunded"), currency)}
          note={abroad.map((it) => `+ ${money(it.amount, it.currency)}`).join(" ") || undefined}
        />
      </dl>
      <Card title={words.volume} lead={words.volumeLead}>
        <Columns
          title={words.volume}
          series={OUTCOMES.map((tone) => ({ tone, label: words.outcomes[tone] }))}
          days={days.map((day) => ({ date: day.date, values: OUTCOMES.map((outcome) => day[outcome]) }))}
          format={number}
        />
      </Card>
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
      <Card title={words.refunded} lead={words.refundedLead}>
        <Columns
          title={words.refunded}
          series={[{ tone: "money", label: words.refunded }]}
          days={days.map(({ date, refunded }) => ({ date, values: [Number(refunded)] }))}
          format={(amount) => money(amount, currency, { trailingZeroDisplay: "stripIfInteger" })}
        />
      </Card>
    </>
  );
}

function Figure({ name, value, note }: { name: string; value: string; note?: string }) {
  return (
    <div class="card">
      <dt>{name}</dt>
      <dd>
        {value} <small>{note}</small>
      </dd>
    </div>
  );
}
