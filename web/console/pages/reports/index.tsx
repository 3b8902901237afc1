import { useDesk } from "../../lib/desk.ts";
import { href } from "../../lib/route.ts";
import { Page, Tabs } from "../../parts/layout.tsx";
import "../../styles/reports.css";
import { t } from "../../words/index.ts";
import { Assistant } from "./assistant.tsx";
import { Downloads } from "./downloads.tsx";
import { Money } from "./money.tsx";
import { Overview } from "./overview.tsx";
import { periodOf } from "./period.ts";
import { Ratings } from "./ratings.tsx";
import { Times } from "./times.tsx";

const PERIODS = ["7", "30", "90"];
const SECTIONS = { overview: Overview, times: Times, ratings: Ratings, assistant: Assistant, money: Money };
const NAMES = Object.keys(SECTIONS) as (keyof typeof SECTIONS)[];

export function Reports({ path }: { path: string[] }) {
  const { isAdmin } = useDesk();
  const words = t.reports;
  const days = PERIODS.find((it) => it === path[0]) ?? "30";
  const section = NAMES.find((it) => it === path[1]) ?? "overview";
  const Section = SECTIONS[section];
  const period = periodOf(Number(days));
  const periods = (
    <div class="periods">
      <Tabs
        label={words.period}
        tabs={Object.fromEntries(PERIODS.map((it) => [it, words.days(it)]))}
        current={days}
        hrefOf={(it) => href("reports", it, section)}
      />
    </div>
  );
  return (
    <Page title={t.pages.reports} lead={words.lead} tools={periods}>
      <div class="report-sections">
        <Tabs
          label={t.pages.reports}
          tabs={words.sections}
          current={section}
          hrefOf={(it) => href("reports", days, it)}
        />
      </div>
      <Section period={period} />
      {isAdmin && section === "overview" && <Downloads period={period} />}
    </Page>
  );
}
