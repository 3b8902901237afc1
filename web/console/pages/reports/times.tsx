import type { Schemas } from "../../../api-types.ts";
import { number } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import { Icon } from "../../parts/icon.tsx";
import { Card } from "../../parts/layout.tsx";
import { t } from "../../words/index.ts";
import { channelName } from "../../words/names.ts";
import { Counted } from "./counted.tsx";
import { span } from "./format.ts";
import type { OutcomeFigures, SectionProps } from "./period.ts";

const words = t.reports.times;

export function Times({ period }: SectionProps) {
  return (
    <Counted period={period}>
      {({ all: { first_response: first, resolution, handoffs }, channels }) => (
        <>
          <p class="muted">{words.lead}</p>
          <Card title={words.first} lead={words.firstLead}>
            <Table
              rows={[
                [words.assistant, first.assistant],
                [words.staff, first.staff],
              ]}
            />
            <Unanswered handoffs={handoffs} />
          </Card>
          <Card title={words.resolution} lead={words.resolutionLead}>
            <Table
              rows={[
                [t.reports.resolution.short.by_assistant, resolution.by_assistant],
                [t.reports.resolution.short.with_staff, resolution.with_staff],
              ]}
            />
          </Card>
          {channels.length > 1 && (
            <Card title={words.byChannel}>
              <Table rows={channels.map((it) => [channelName(it.name), it.first_response.staff])} />
            </Card>
          )}
        </>
      )}
    </Counted>
  );
}

function Table({ rows }: { rows: [name: string, times: Schemas["Times"]][] }) {
  return (
    <table class="times">
      <thead>
        <tr>
          <td />
          <th scope="col">{words.median}</th>
          <th scope="col">{words.p90}</th>
          <th scope="col">{words.count}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, { median_ms: median, p90_ms: p90, count }]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{span(median)}</td>
            <td>{span(p90)}</td>
            <td>{number(count)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** They are in no median, which would look better than it is if they went unmentioned. */
function Unanswered({ handoffs }: Pick<OutcomeFigures, "handoffs">) {
  const { waiting, waiting_since: since, unanswered } = handoffs;
  return (
    <>
      {since === null ? (
        <p class="muted">{words.nobodyWaits}</p>
      ) : (
        <p class="notice warn">
          <Icon name="clock" />
          <span>
            {words.waiting(waiting, span(Math.max(Date.now() - Date.parse(since), 0)))}{" "}
            <a href={href("inbox", "open")}>{words.openInbox}</a>
          </span>
        </p>
      )}
      {unanswered > 0 && <p class="muted">{words.unanswered(unanswered)}</p>}
    </>
  );
}
