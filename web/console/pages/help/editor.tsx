import { useState } from "preact/hooks";
import type { Answer } from "../../../api-types.ts";
import { useAction } from "../../lib/action.ts";
import { api, isProblem } from "../../lib/api.ts";
import { useLoad } from "../../lib/data.ts";
import { explainWith } from "../../lib/explain.ts";
import { dateTime } from "../../lib/format.ts";
import { go, href } from "../../lib/route.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { submitted } from "../../parts/form.tsx";
import { Icon } from "../../parts/icon.tsx";
import { Page } from "../../parts/layout.tsx";
import { Complaint, Warning, When } from "../../parts/states.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t } from "../../words/index.ts";
import { type Draft, startOfPage, useStoredDrafts } from "./draft.ts";
import { PageFields } from "./fields.tsx";
import { Conflict, History } from "./history.tsx";
import type { Content, Version } from "./types.ts";

const words = t.help.editor;
const describe = explainWith(words.problems);

export function Editor({ id }: { id: string }) {
  const path = `/help/pages/${encodeURIComponent(id)}`;
  const loaded = useLoad<Answer<"GET /v1/admin/help/pages/{id}">>(path, { live: false });
  const isNew = isProblem(loaded.error, "not_found");
  const back = (
    <a class="button" href={href("help")}>
      <Icon name="back" />
      {words.back}
    </a>
  );
  return (
    <Page title={isNew ? t.help.write : words.title} tools={back}>
      <When loaded={{ ...loaded, data: isNew ? [] : loaded.data?.versions }}>
        {(versions) => <PageForm id={id} path={path} versions={versions} reload={loaded.reload} />}
      </When>
    </Page>
  );
}

function PageForm({ id, path, versions, reload }: { id: string; path: string; versions: Version[]; reload(): void }) {
  const [start] = useState(startOfPage);
  const drafts = useStoredDrafts();
  const [draft, setDraft] = useState(() => drafts.get(id));
  const [isKept, setKept] = useState(true);
  const [asking, ask] = useState<"discard" | "delete">();
  const saving = useAction(describe);

  const [latest] = versions;
  const version = latest?.version ?? 0;
  const saved = versions.find(({ content }) => content)?.content ?? start.content;
  const { content, base } = draft ?? { content: saved, base: version };
  const isDeleted = latest?.content === null;
  const rival = base === version ? undefined : latest;

  function keep(next: Draft | undefined): void {
    setDraft(next);
    setKept(drafts.set(id, next));
  }

  function edit(change: Partial<Content>): void {
    const next = { ...content, ...change };
    const isAsSaved = Object.entries(next).every(([field, value]) => Reflect.get(saved, field) === value);
    keep(isAsSaved ? undefined : { content: next, base });
  }

  async function finish(request: Promise<unknown>, done: string): Promise<void> {
    await request.catch((error) => {
      if (isProblem(error, "conflict")) reload();
      throw error;
    });
    drafts.set(id, undefined);
    toast(done);
    go("help");
  }

  const save = (page: Content, after: number) => finish(api("PUT", path, { ...page, version: after }), words.saved);
  const remove = () => finish(api("DELETE", `${path}?version=${version}`), words.deleted);

  return (
    <>
      {isDeleted && !rival && <Warning text={words.wasDeleted(latest.author, dateTime(latest.saved_at))} />}
      <form class="card" onSubmit={submitted(() => saving.run(() => save(content, base)))}>
        <PageFields content={content} questions={start.questions} readOnly={saving.busy} onEdit={edit} />
        {rival && <Conflict theirs={rival} onOverrule={() => saving.run(() => save(content, version))} />}
        <Complaint text={rival && saving.failure === words.problems.conflict ? undefined : saving.failure} />
        <div class="row wrapped">
          <small role="status">{draft && (isKept ? words.unsaved : words.notKept)}</small>
          <div class="actions">
            {latest?.content && (
              <button type="button" class="button quiet" onClick={() => ask("delete")}>
                {words.delete.verb}
              </button>
            )}
            {draft && (
              <button type="button" class="button" onClick={() => ask("discard")}>
                {words.discard.verb}
              </button>
            )}
            {!rival && (
              <button type="submit" class="button primary" aria-busy={saving.busy}>
                {isDeleted ? words.restorePage : t.common.save}
              </button>
            )}
          </div>
        </div>
      </form>
      {latest && (
        <History versions={versions} hasDraft={!!draft} describe={describe} restore={(page) => save(page, version)} />
      )}
      {asking && (
        <Dialog
          title={words[asking].ask}
          verb={words[asking].verb}
          danger
          act={asking === "delete" ? remove : async () => keep(undefined)}
          describe={describe}
          onClose={() => ask(undefined)}
        >
          <p>{words[asking].text}</p>
          {asking === "delete" && saved.replaces && <p>{words.comesBack(saved.replaces)}</p>}
        </Dialog>
      )}
    </>
  );
}
