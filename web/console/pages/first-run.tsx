// The checklist from an empty desk to a first answer.
import { useState } from "preact/hooks";
import type { Body, Schemas } from "../../api-types.ts";
import { useAction } from "../lib/action.ts";
import { API, api } from "../lib/api.ts";
import { useLoad } from "../lib/data.ts";
import { useDesk } from "../lib/desk.ts";
import { href } from "../lib/route.ts";
import { Icon } from "../parts/icon.tsx";
import { Card } from "../parts/layout.tsx";
import { Complaint } from "../parts/states.tsx";
import { t } from "../words/index.ts";
import "../styles/first-run.css";

type Done = Schemas["FirstRun"]["done"];

interface Step {
  name: keyof Done;
  /** Where it is done. One that needs the server's environment has `variables` instead. */
  link?: string;
  variables?: string;
}

const NEEDED: Step[] = [
  { name: "name", link: href("settings", "shop") },
  { name: "products", link: href("import") },
  { name: "orders", link: href("import") },
  { name: "policy", link: href("settings", "policy") },
  { name: "help", link: href("help") },
  { name: "widget", link: href("settings", "widget") },
  { name: "answer", link: `${API}/widget-preview` },
];

const OPTIONAL: Step[] = [
  { name: "model", variables: "GUICHET_MODEL" },
  { name: "mail", variables: "GUICHET_SMTP_URL, GUICHET_MAIL_FROM, GUICHET_URL" },
  { name: "second_factor", link: href("settings", "account") },
  { name: "colleague", link: href("settings", "team") },
  { name: "rehearsal", link: href("rehearsal") },
];

const words = t.firstRun;

export function FirstRun() {
  return useDesk().isAdmin ? <Checklist /> : null;
}

function Checklist() {
  const { data } = useLoad<Schemas["FirstRun"]>("/first-run");
  const [hasJustHidden, setJustHidden] = useState(false);
  const action = useAction();
  const mark = (marks: Body<"PUT /v1/admin/first-run">) => action.run(() => api("PUT", "/first-run", marks));
  if (!data || Object.values(data.done).every(Boolean)) return null;

  const { done, dismissed } = data;
  const toggle = (
    <button
      type="button"
      class="button quiet"
      onClick={() => {
        setJustHidden(true);
        mark({ dismissed: !dismissed });
      }}
    >
      {dismissed ? words.showAgain : words.hide}
    </button>
  );
  if (dismissed)
    return hasJustHidden ? (
      <p class="row muted">
        {words.hidden} {toggle}
      </p>
    ) : null;

  const count = NEEDED.filter(({ name }) => done[name]).length;
  const isReady = count === NEEDED.length;
  const rows = (steps: Step[]) => (
    <ol class="first-run">
      {steps.map((step) => (
        <StepRow key={step.name} step={step} done={done} onAccept={() => mark({ policy_reviewed: true })} />
      ))}
    </ol>
  );
  return (
    <Card title={isReady ? words.ready : words.title} lead={words.progress(count, NEEDED.length)} tools={toggle}>
      <progress value={count} max={NEEDED.length} aria-label={words.title} />
      {!isReady && rows(NEEDED)}
      <details open={isReady}>
        <summary>{words.optional}</summary>
        {rows(OPTIONAL)}
      </details>
      <Complaint text={action.failure} />
    </Card>
  );
}

function StepRow({ step: { name, link, variables }, done, onAccept }: { step: Step; done: Done; onAccept(): void }) {
  const { title, text } = words.steps[name];
  const isDone = done[name];
  return (
    <li data-step={name} data-done={isDone || undefined}>
      <span class="tick">{isDone && <Icon name="check" />}</span>
      <div>
        {link ? (
          <a href={link} target={link.startsWith("#") ? undefined : "_blank"} rel="noopener">
            {title}
          </a>
        ) : (
          <strong>{title}</strong>
        )}
        <span class="unseen"> {isDone ? words.done : words.toDo}</span>
        {!isDone && <p class="muted">{text}</p>}
        {!isDone && variables && (
          <p class="muted">
            {words.needsVariables} <code>{variables}</code>
          </p>
        )}
        {!isDone && name === "policy" && (
          <button type="button" class="button" onClick={onAccept}>
            {words.acceptPolicy}
          </button>
        )}
      </div>
    </li>
  );
}
