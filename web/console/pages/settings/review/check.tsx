// `guichet check`, on the policy as it is on the screen.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Body, Schemas } from "../../../../api-types.ts";
import { useAction } from "../../../lib/action.ts";
import { Problem, request } from "../../../lib/api.ts";
import { eventsIn } from "../../../lib/events.ts";
import { explainWith } from "../../../lib/explain.ts";
import { number } from "../../../lib/format.ts";
import { Card } from "../../../parts/layout.tsx";
import { Complaint, Warning } from "../../../parts/states.tsx";
import { t, wordFor } from "../../../words/index.ts";
import { actionName } from "../../../words/names.ts";
import { type Overrides, useDraft } from "../draft.ts";

type Endpoint = "POST /v1/admin/settings/check";
type Report = Schemas["PolicyCheck"];

const words = t.settings.check;

/** A result is about one policy, so it goes as soon as a setting changes. */
export function Check() {
  const { overrides } = useDraft();
  return <CheckOf key={JSON.stringify(overrides)} overrides={overrides} />;
}

function CheckOf({ overrides }: { overrides: Overrides }) {
  const [{ steps = 0, report, minutes }, show] = useState<{ steps?: number; report?: Report; minutes?: number }>({});
  const action = useAction(explainWith({ busy: words.busy, bad_input: t.settings.impact.mendFirst }));
  const running = useRef<AbortController>(undefined);
  // The server ends a check that nobody watches.
  const stop = () => running.current?.abort();
  useEffect(() => stop, []);

  async function check(search: Body<Endpoint>["search"]) {
    running.current = new AbortController();
    const { signal } = running.current;
    show({});
    const response = await request("POST", "/settings/check", { overrides, search });
    for await (const { event, data } of eventsIn<Endpoint>(response, signal)) {
      if (event === "progress") show({ steps: data.steps });
      if (event === "report") return show({ report: data });
      if (event === "timed_out") return show({ minutes: data.minutes });
      if (event === "problem") throw new Problem(data);
    }
    if (!signal.aborted) throw new Problem({ code: "offline", detail: "" });
  }

  return (
    <Card title={words.title} lead={words.lead}>
      {action.busy ? (
        <div class="row">
          <progress aria-label={words.title} />
          <span class="end">{words.progress(number(steps))}</span>
          <button type="button" class="button end" onClick={stop}>
            {words.stop}
          </button>
        </div>
      ) : (
        <div class="row wrapped">
          {(["quick", "thorough"] as const).map((search) => (
            <button key={search} type="button" class="button" onClick={() => action.run(() => check(search))}>
              {words[search]}
            </button>
          ))}
        </div>
      )}
      <Complaint text={action.failure} />
      <div role="status" class="stack verdict">
        {minutes !== undefined && <Warning text={words.timedOut(minutes)} />}
        {report && <Verdict {...report} />}
      </div>
    </Card>
  );
}

function Verdict({ steps, rules, violations, never_done: neverDone }: Report) {
  return (
    <>
      {violations.length === 0 ? (
        <p class="notice good">{words.passed(number(steps), rules)}</p>
      ) : (
        <Complaint text={words.failed(violations.length)} />
      )}
      {violations.map(({ rule, problem, story }) => (
        <details key={rule}>
          <summary>{wordFor(words.rules, rule, words.otherRule(rule))}</summary>
          <div lang="en" class="snippet code">
            {[problem, ...story.map((step, index) => `${index + 1}. ${step}`)].join("\n")}
          </div>
        </details>
      ))}
      {neverDone.length > 0 && (
        <p class="muted">{words.neverDone(neverDone.map((tool) => actionName(tool)).join(", "))}</p>
      )}
    </>
  );
}
