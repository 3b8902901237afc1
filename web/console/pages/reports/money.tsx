import type { Schemas } from "../../../api-types.ts";
import { withQuery } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { compact, dollars, money, number } from "../../lib/format.ts";
import type { Stats } from "../../lib/types.ts";
import { Card, Totals } from "../../parts/layout.tsx";
import { When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { Columns } from "./charts.tsx";
import { type SectionProps, useReport } from "./period.ts";
import { SpendCard } from "./spend.tsx";

const words = t.reports;

export function Money({ period }: SectionProps) {
  const { isAdmin } = useDesk();
  const stats = useReport<Stats>("/stats", period);
  return (
    <>
      {isAdmin && <ResolutionCost period={period} />}
      {isAdmin && <SpendCard path={withQuery("/spend", period)} />}
      <Card title={words.refunded} lead={words.refundedLead}>
        <When loaded={stats}>{(loaded) => <Refunded stats={loaded} />}</When>
      </Card>
    </>
  );
}

function ResolutionCost({ period }: SectionProps) {
  const cost = useReport<Schemas["ResolutionCost"]>("/resolution-cost", period);
  return (
    <Card title={words.cost.title} lead={words.cost.lead}>
      <When loaded={cost}>
        {({ resolved, usd, tokens }) =>
          tokens === null ? (
            <p class="muted">{words.cost.nothing}</p>
          ) : (
            <Totals
              of={[
                [words.cost.each, dollars(usd)],
                [words.cost.tokens, compact(tokens)],
                [words.cost.resolved, number(resolved)],
              ]}
            />
          )
        }
      </When>
    </Card>
  );
}

function Refunded({ stats: { days, currency, refunded_in_other_currencies: abroad } }: { stats: Stats }) {
  const total = days.reduce((sum, { refunded }) => sum + Number(refunded), 0);
  const amounts = [money(total, currency), ...abroad.map((it) => money(it.amount, it.currency))];
  return (
    <>
      <Totals of={[[words.total, amounts.join(" + ")]]} />
      {total > 0 && (
        <Columns
          title={words.refunded}
          series={[{ tone: "money", label: words.refunded }]}
          days={days.map(({ date, refunded }) => ({ date, values: [Number(refunded)] }))}
          format={(amount) => money(amount, currency, { trailingZeroDisplay: "stripIfInteger" })}
        />
      )}
    </>
  );
}
