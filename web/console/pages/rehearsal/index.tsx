import { usePages } from "../../lib/data.ts";
import { number } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import { Ago, Page } from "../../parts/layout.tsx";
import { List } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import "../../styles/rehearsal.css";
import { costText, StatusChip, type Summary, titleOf, useProgress } from "./common.tsx";
import { OneRehearsal } from "./one.tsx";
import { Prepare } from "./prepare.tsx";
import { OutcomeBar } from "./totals.tsx";

export function Rehearsal({ path: [id, outcome, intent] }: { path: string[] }) {
  return id ? <OneRehearsal key={id} id={id} outcome={outcome} intent={intent} /> : <AllRehearsals />;
}

function AllRehearsals() {
  const rehearsals = usePages<Summary>("/rehearsals?limit=20");
  const shown = rehearsals.data?.items ?? [];
  useProgress(shown.some(({ status }) => status === "running"));
  return (
    <Page title={t.pages.rehearsal} lead={t.rehearsal.lead}>
      <Prepare />
      {shown.length > 0 && <h2>{t.rehearsal.earlier}</h2>}
      <List paged={rehearsals} class="card entries" empty={null}>
        {(rehearsal) => <Entry of={rehearsal} />}
      </List>
    </Page>
  );
}

function Entry({ of }: { of: Summary }) {
  const facts = [
    t.rehearsal.progress(number(of.played), number(of.tickets)),
    of.played > 0 && (of.uses_model || of.cost.tokens > 0 ? costText(of.cost) : t.speakers.guide),
    t.common.by(of.author),
  ];
  return (
    <a class="entry" href={href("rehearsal", of.id)}>
      <div>
        <div class="row">
          <strong class="clipped">{titleOf(of)}</strong>
          <small class="end">
            <Ago time={of.created_at} />
          </small>
        </div>
        <p>{facts.filter(Boolean).join(" · ")}</p>
        {of.played > 0 && <OutcomeBar counts={of.outcomes} />}
        <StatusChip status={of.status} />
      </div>
    </a>
  );
}
