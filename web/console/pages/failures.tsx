// The outbox's dead letters.

import { useState } from "preact/hooks";
import type { Answer } from "../../api-types.ts";
import { useAction } from "../lib/action.ts";
import { api } from "../lib/api.ts";
import { useLoad } from "../lib/data.ts";
import { href } from "../lib/route.ts";
import type { FailedJob } from "../lib/types.ts";
import { Dialog } from "../parts/dialog.tsx";
import { Icon } from "../parts/icon.tsx";
import { Page } from "../parts/layout.tsx";
import { Complaint, Empty, When } from "../parts/states.tsx";
import { toast } from "../parts/toasts.tsx";
import { t, wordFor } from "../words/index.ts";

const words = t.failures;

export function Failures() {
  const jobs = useLoad<Answer<"GET /v1/admin/failed-jobs">>("/failed-jobs");
  const retryAll = (jobs.data?.items.length ?? 0) > 1 && (
    <Retry path="/failed-jobs/retry" class="button primary">
      {words.retryAll}
    </Retry>
  );
  return (
    <Page title={t.pages.failures} lead={words.lead} tools={retryAll}>
      <When loaded={jobs}>
        {({ items, more }) =>
          items.length === 0 ? (
            <Empty icon="send" title={words.empty.title}>
              {words.empty.text}
            </Empty>
          ) : (
            <>
              <ul class="stack">
                {items.map((job) => (
                  <li key={job.id}>
                    <JobCard job={job} />
                  </li>
                ))}
              </ul>
              {more && <p class="muted">{words.more}</p>}
            </>
          )
        }
      </When>
    </Page>
  );
}

function JobCard({ job: { id, kind, attempts, error, conversation_id: conversation } }: { job: FailedJob }) {
  const [asking, ask] = useState(false);
  const path = `/failed-jobs/${encodeURIComponent(id)}`;
  return (
    <article class="card request">
      <header>
        <div>
          <h2>{wordFor(words.kinds, kind)}</h2>
          <small>
            {words.attempts(attempts)}
            {conversation && (
              <>
                {" · "}
                <a href={href("inbox", "all", conversation)}>{t.common.seeConversation}</a>
              </>
            )}
          </small>
        </div>
      </header>
      {error && (
        <p class="notice bad code" lang="en">
          {error}
        </p>
      )}
      <div class="actions">
        {kind !== "errand" && (
          <button type="button" class="button quiet" onClick={() => ask(true)}>
            {words.discard.verb}
          </button>
        )}
        <Retry path={`${path}/retry`} class="button">
          {t.common.retry}
        </Retry>
      </div>
      {asking && (
        <Dialog
          title={words.discard.ask}
          verb={words.discard.verb}
          danger
          act={() => api("DELETE", path)}
          onClose={() => ask(false)}
        >
          <p>{words.discard.text}</p>
        </Dialog>
      )}
    </article>
  );
}

function Retry({ path, class: style, children }: { path: string; class: string; children: string }) {
  const action = useAction();
  const retry = async () => {
    const { retried } = await api<Answer<"POST /v1/admin/failed-jobs/retry">>("POST", path);
    toast(words.retried(retried));
  };
  return (
    <div class="stack">
      <button type="button" class={style} aria-busy={action.busy} onClick={() => action.run(retry)}>
        <Icon name="again" />
        {children}
      </button>
      <Complaint text={action.failure} />
    </div>
  );
}
