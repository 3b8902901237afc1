import { useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { api, withQuery } from "../../lib/api.ts";
import { useLoad, usePages } from "../../lib/data.ts";
import { date, dateTime, number } from "../../lib/format.ts";
import { go, href } from "../../lib/route.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Facts } from "../../parts/facts.tsx";
import { Select } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Download, Page } from "../../parts/layout.tsx";
import { Complaint, Empty, List, Warning, When } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { intentName } from "../../words/names.ts";
import { explainRefusal, OUTCOMES, type Rehearsal, type Ticket, titleOf, useProgress } from "./common.tsx";
import { Progress, Start } from "./start.tsx";
import { PlayedTicket } from "./ticket.tsx";
import { Breakdown, Figures } from "./totals.tsx";

const ALL = "all";

interface Filter {
  outcome: string | undefined;
  intent: string | undefined;
}

export function OneRehearsal({ id, ...filter }: Filter & { id: string }) {
  const loaded = useLoad<Rehearsal>(`/rehearsals/${encodeURIComponent(id)}`);
  useProgress(loaded.data?.status === "running");
  return <When loaded={loaded}>{(rehearsal) => <Results of={rehearsal} filter={filter} />}</When>;
}

function Results({ of, filter }: { of: Rehearsal; filter: Filter }) {
  const words = t.rehearsal;
  const lead = words.prepared(dateTime(of.created_at), of.author, date(of.kept_until));
  return (
    <Page title={titleOf(of)} lead={lead} tools={<Tools of={of} />}>
      {of.status === "running" && <Progress of={of} />}
      {(of.status === "ready" || of.status === "stopped") && <Start of={of} />}
      <Warning text={of.model_failures > 0 ? words.modelFailed(number(of.model_failures)) : undefined} />
      {of.played > 0 && <Figures of={of} />}
      <p class="notice info">
        <Icon name="clock" />
        {words.movedOn}
      </p>
      {of.played > 0 && <Breakdown of={of} />}
      <Tickets of={of} filter={filter} />
    </Page>
  );
}

function Tools({ of: { id, status, played } }: { of: Rehearsal }) {
  const words = t.rehearsal;
  const [isDeleting, setDeleting] = useState(false);
  const again = useAction(explainRefusal);
  const playAgain = async () => go("rehearsal", (await api<Rehearsal>("POST", `/rehearsals/${id}/again`)).id);
  return (
    <div class="row wrapped">
      <a class="button" href={href("rehearsal")}>
        <Icon name="back" />
        {words.all}
      </a>
      {played > 0 && status !== "running" && (
        <button type="button" class="button" aria-busy={again.busy} onClick={() => again.run(playAgain)}>
          <Icon name="again" />
          {words.again}
        </button>
      )}
      <button type="button" class="button risky" onClick={() => setDeleting(true)}>
        <Icon name="trash" />
        {words.delete}
      </button>
      <Complaint text={again.failure} />
      {isDeleting && (
        <Dialog
          title={words.deleteTitle}
          verb={words.delete}
          danger
          act={() => api("DELETE", `/rehearsals/${id}`).then(() => go("rehearsal"))}
          onClose={() => setDeleting(false)}
        >
          <p>{words.deleteText}</p>
        </Dialog>
      )}
    </div>
  );
}

function Tickets({ of, filter }: { of: Rehearsal; filter: Filter }) {
  const words = t.rehearsal;
  const outcome = OUTCOMES.find((it) => it === filter.outcome);
  const intent = of.intents.find((it) => it.intent === filter.intent)?.intent;
  const path = `/rehearsals/${of.id}/tickets`;
  const tickets = usePages<Ticket>(withQuery(path, { outcome, intent }));
  const outcomes = OUTCOMES.map((it) => [it, words.outcomes[it]]);
  const intents = of.intents.map((it) => [it.intent, intentName(it.intent)]);
  const leftOut = of.left_out.map(({ reason, count }) => `${words.leftOut[reason]} (${number(count)})`);

  return (
    <>
      <h2>{words.tickets}</h2>
      <Facts
        facts={[
          [words.fromCustomers, words.fromCustomersCount(number(of.from_customers), number(of.tickets))],
          [words.columnsRead, of.columns?.join(", ")],
          [words.ownAddresses, of.own_addresses?.join(", ")],
          [words.leftOutTitle, leftOut.join(", ")],
        ]}
      />
      {of.played > 0 && (
        <div class="fields">
          <Select
            label={words.outcome}
            value={outcome ?? ALL}
            options={{ [ALL]: words.anyOutcome, ...Object.fromEntries(outcomes) }}
            onPick={(picked) => go("rehearsal", of.id, picked, intent ?? ALL)}
          />
          <Select
            label={words.intent}
            value={intent ?? ALL}
            options={{ [ALL]: words.anyIntent, ...Object.fromEntries(intents) }}
            onPick={(picked) => go("rehearsal", of.id, outcome ?? ALL, picked)}
          />
          <Download path={withQuery(`${path}.csv`, { outcome, intent })}>{t.common.csv}</Download>
        </div>
      )}
      <List paged={tickets} class="stack" empty={<Empty icon="search" title={t.common.noMatch} />}>
        {(ticket) => <PlayedTicket of={ticket} />}
      </List>
    </>
  );
}
