import type { Schemas } from "../../../api-types.ts";
import { number, percent } from "../../lib/format.ts";
import { Card } from "../../parts/layout.tsx";
import { When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { channelName, intentName } from "../../words/names.ts";
import "../../styles/assist.css";
import { type SectionProps, useReport } from "./period.ts";

type Outcomes = Schemas["DraftOutcomes"];

const words = t.drafts.report;

export function Drafts({ period }: SectionProps) {
  const outcomes = useReport<Outcomes>("/draft-outcomes", period);
  return (
    <Card title={words.title} lead={words.lead}>
      <When loaded={outcomes}>
        {({ all, channels, intents }) =>
          all.drafts === 0 ? (
            <p class="muted">{words.empty}</p>
          ) : (
            <>
              <strong>{words.headline(percent(all.unchanged / all.drafts), words.count(all.drafts))}</strong>
              <div class="columns">
                <Counts by="channels" rows={channels} nameOf={channelName} />
                <Counts by="intents" rows={intents} nameOf={intentName} />
              </div>
            </>
          )
        }
      </When>
    </Card>
  );
}

function Counts({
  by,
  rows,
  nameOf,
}: {
  by: keyof typeof words.by;
  rows: Outcomes["intents"];
  nameOf(name: string): string;
}) {
  return (
    <table class="draft-counts">
      <thead>
        <tr>
          {[words.by[by], ...words.columns].map((title) => (
            <th key={title} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, unchanged, edited, replaced, unused }) => (
          <tr key={name}>
            <th scope="row">{nameOf(name)}</th>
            <td>{number(unchanged)}</td>
            <td>{number(edited)}</td>
            <td>{number(replaced + unused)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
