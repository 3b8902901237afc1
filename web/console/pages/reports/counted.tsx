import type { ComponentChildren } from "preact";
import { number } from "../../lib/format.ts";
import { Empty, Warning, When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { type Outcomes, type SectionProps, useReport } from "./period.ts";

/** Loads the period's outcomes, and says so if there are none, or if some are still being counted. */
export function Counted({ period, children }: SectionProps & { children(outcomes: Outcomes): ComponentChildren }) {
  const loaded = useReport<Outcomes>("/outcomes", period);
  const words = t.reports;
  return (
    <When loaded={loaded}>
      {(outcomes) => (
        <>
          <Warning text={outcomes.uncounted > 0 ? words.uncounted(number(outcomes.uncounted)) : null} />
          {outcomes.all.conversations > 0 ? (
            children(outcomes)
          ) : (
            <Empty icon="chart" title={words.nothing}>
              {words.nothingHint}
            </Empty>
          )}
        </>
      )}
    </When>
  );
}
