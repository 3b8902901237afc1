import { useState } from "preact/hooks";
import { useAction } from "../../lib/action.ts";
import { api } from "../../lib/api.ts";
import { dollars, number } from "../../lib/format.ts";
import { Field, Select, submitted, type Values } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Card } from "../../parts/layout.tsx";
import { Complaint, Warning } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { explainRefusal, type Rehearsal } from "./common.tsx";

const USUAL_CAP_USD = 2;
const MAX_CAP_USD = 1000;

export function Start({ of }: { of: Rehearsal }) {
  const words = t.rehearsal.start;
  const isNew = of.status === "ready";
  const [useModel, setUseModel] = useState(of.has_model && (isNew || of.uses_model));
  const [cap, setCap] = useState(String(of.cap_usd ?? USUAL_CAP_USD));
  const action = useAction(explainRefusal);
  const start = (values: Values) =>
    api("POST", `/rehearsals/${of.id}/start`, { use_model: useModel, cap_usd: Number(values.cap ?? USUAL_CAP_USD) });

  return (
    <Card title={words.title(of.tickets - of.played, number(of.tickets - of.played))} lead={words.noEffect}>
      <Warning text={of.stopped_by && words.stoppedBy[of.stopped_by]} />
      <form class="stack" onSubmit={submitted((values) => action.run(() => start(values)))}>
        {of.has_model && (
          <div class="fields">
            <Select
              label={words.player}
              value={useModel ? "model" : "guide"}
              options={{ model: t.speakers.model, guide: t.speakers.guide }}
              onPick={(player) => setUseModel(player === "model")}
            />
            {useModel && (
              <Field
                label={words.cap}
                name="cap"
                type="number"
                inputMode="decimal"
                min={0.01}
                max={MAX_CAP_USD}
                step={0.01}
                value={cap}
                onInput={(event) => setCap(event.currentTarget.value)}
              />
            )}
          </div>
        )}
        <p>{costNote(of, useModel)}</p>
        <Complaint text={action.failure} />
        <div class="actions">
          <button type="submit" class="button primary" aria-busy={action.busy}>
            <Icon name="play" />
            {isNew ? words.start : words.resume}
          </button>
        </div>
      </form>
    </Card>
  );
}

function costNote({ has_model: hasModel, estimate_usd: estimate }: Rehearsal, useModel: boolean): string {
  const words = t.rehearsal.start;
  if (!useModel) return hasModel ? words.free : words.noModel;
  return `${estimate === null ? words.noEstimate : words.estimate(dollars(estimate))} ${words.capNote}`;
}

export function Progress({ of: { id, played, tickets, cap_usd: cap } }: { of: Rehearsal }) {
  const words = t.rehearsal.start;
  const action = useAction();
  const progress = t.rehearsal.progress(number(played), number(tickets));
  const stop = (
    <button
      type="button"
      class="button"
      aria-busy={action.busy}
      onClick={() => action.run(() => api("POST", `/rehearsals/${id}/stop`))}
    >
      <Icon name="pause" />
      {words.stop}
    </button>
  );
  return (
    <Card title={progress} lead={[words.background, cap && words.capped(dollars(cap))].join(" ").trim()} tools={stop}>
      <progress aria-label={progress} value={played} max={tickets} />
      <Complaint text={action.failure} />
    </Card>
  );
}
