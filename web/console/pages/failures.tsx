// The jobs that are failing, and those that were given up.

import { useEffect, useState } from "preact/hooks";
import type { Answer } from "../../api-types.ts";
import { useAction } from "../lib/action.ts";
import { api } from "../lib/api.ts";
import { useLoad } from "../lib/data.ts";
import { dateTime, money } from "../lib/format.ts";
import { changed } from "../lib/live.ts";
import { href } from "../lib/route.ts";
import type { FailedJob } from "../lib/types.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Facts } from "../parts/facts.tsx";
import { Icon } from "../parts/icon.tsx";
import { Page } from "../parts/layout.tsx";
import { Complaint, Empty, When } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { t, wordFor } from "../words/index.ts";

type Jobs = Answer<"GET /v1/admin/failed-jobs">;
/** It names both the words and the routes. */
type State = "failing" | "failed";

const words = t.failures;

/** An attempt tells the console nothing, so the page looks again this often around the time of one. */
const WATCH_MS = 2_000;

export function Failures() {
  const failing = useLoad<Jobs>("/failing-jobs");
  const failed = useLoad<Jobs>("/failed-jobs");
  const waits = failing.data?.items.map(({ next_attempt_at: next }) => (next ? Date.parse(next) - Date.now() : 0));
  useEffect(() => {
    if (!waits?.length) return undefined;
    const timer = setTimeout(changed, Math.max(0, Math.min(...waits)) + WATCH_MS);
    return () => clearTimeout(timer);
  }, [failing.data]);

  return (
    <Page title={t.pages.failures} lead={words.lead}>
      <When loaded={failing}>{(jobs) => <JobList state="failing" jobs={jobs} />}</When>
      <When loaded={failed}>{(jobs) => <JobList state="failed" jobs={jobs} />}</When>
      {failing.data?.items.length === 0 && failed.data?.items.length === 0 && (
        <Empty icon="send" title={words.empty.title}>
          {words.empty.text}
        </Empty>
      )}
    </Page>
  );
}

function JobList({ state, jobs: { items, more } }: { state: State; jobs: Jobs }) {
  if (items.length === 0) return null;
  const { title, lead } = words[state];
  return (
    <section class="stack" aria-label={title}>
      <div class="heading">
        <div>
          <h2>{title}</h2>
          <p>{lead}</p>
        </div>
        {items.length > 1 && <Retry state={state} />}
      </div>
      <ul class="stack">
        {items.map((job) => (
          <li key={job.id}>
            <JobCard state={state} job={job} />
          </li>
        ))}
      </ul>
      {more && <p class="muted">{words.more}</p>}
    </section>
  );
}

function JobCard({ state, job }: { state: State; job: FailedJob }) {
  const { id, kind, attempts, error, about } = job;
  const [asking, ask] = useState(false);
  return (
    <article class="card request">
      <header>
        <div>
          <h3>{about.task ? wordFor(t.tasks.kinds, about.task) : wordFor(words.kinds, withoutPlatform(kind))}</h3>
          <small class="row">
            {attempts > 0 && <span>{words.attempts(attempts)}</span>}
            {about.conversation_id && (
              <a href={href("inbox", "all", about.conversation_id)}>{t.common.seeConversation}</a>
            )}
          </small>
        </div>
      </header>
      <Facts facts={whatAndWho(job)} />
      {about.text && <blockquote class="muted">{about.text}</blockquote>}
      <Facts facts={when(job, state)} />
      {error && (
        <p class="notice bad code" lang="en">
          {error}
        </p>
      )}
      <div class="actions">
        {state === "failed" && kind !== "errand" && (
          <button type="button" class="button quiet" onClick={() => ask(true)}>
            {words.discard.verb}
          </button>
        )}
        <Retry state={state} id={id} />
      </div>
      {asking && (
        <Dialog
          title={words.discard.ask}
          verb={words.discard.verb}
          danger
          act={() => api("DELETE", `/failed-jobs/${encodeURIComponent(id)}`)}
          onClose={() => ask(false)}
        >
          <p>{words.discard.text}</p>
        </Dialog>
      )}
    </article>
  );
}

function whatAndWho({ about: { to, from, subject, event, order_id: order, amount, currency } }: FailedJob) {
  const { facts } = words;
  return [
    [facts.to, to],
    [facts.from, from],
    [facts.subject, subject],
    [facts.event, event],
    [facts.order, order],
    [facts.amount, amount && currency && money(amount, currency)],
  ];
}

function when({ first_failed_at: first, last_failed_at: last, next_attempt_at: next }: FailedJob, state: State) {
  const coming = next && Date.parse(next) > Date.now() ? dateTime(next) : words.underWay;
  return [
    [words.facts.first, first && dateTime(first)],
    [words.facts.last, last && dateTime(last)],
    [words.facts.next, state === "failing" ? coming : undefined],
  ];
}

/** Without `id`, it is for all the jobs in that state. */
function Retry({ state, id }: { state: State; id?: string }) {
  const action = useAction();
  const path = `/${state}-jobs/${id ? `${encodeURIComponent(id)}/` : ""}retry`;
  const retry = async () => {
    const { retried } = await api<Answer<"POST /v1/admin/failed-jobs/retry">>("POST", path);
    toast(words[state].retried(retried));
  };
  return (
    <div class="stack">
      <button
        type="button"
        class={id ? "button" : "button primary"}
        aria-busy={action.busy}
        onClick={() => action.run(retry)}
      >
        <Icon name="again" />
        {id ? words[state].retry : words[state].retryAll}
      </button>
      <Complaint text={action.failure} />
    </div>
  );
}

/** A platform's jobs have kinds such as `woocommerce:refresh`. */
function withoutPlatform(kind: string): string {
  return kind.slice(kind.indexOf(":") + 1);
}
