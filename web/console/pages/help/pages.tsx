// The lists of pages: the console's own, and those of the folder and of each site.

import { useAction } from "../../lib/action.ts";
import { api, withQuery } from "../../lib/api.ts";
import { href } from "../../lib/route.ts";
import { Ago, Card, Chip } from "../../parts/layout.tsx";
import { Complaint, Empty } from "../../parts/states.tsx";
import { t } from "../../words/index.ts";
import { languageName } from "../../words/names.ts";
import { startPage, useStoredDrafts } from "./draft.ts";
import type { Content, Library, WrittenPage } from "./types.ts";

/** A longer list starts folded. */
const MAX_UNFOLDED = 15;

const words = t.help;

export function WrittenPages({ library: { pages, deleted, sources } }: { library: Library }) {
  const drafts = useStoredDrafts();
  const unsaved = drafts.ids().filter((id) => !pages.some((page) => page.id === id));
  const isEmpty = pages.length + unsaved.length === 0;
  return (
    <Card title={words.written.title} lead={isEmpty && sources.length > 0 ? words.written.noneBeside : undefined}>
      {isEmpty && sources.length === 0 && (
        <Empty icon="book" title={words.written.empty.title}>
          {words.written.empty.text}
        </Empty>
      )}
      {!isEmpty && (
        <ul class="help-list">
          {unsaved.map((id) => (
            <li key={id} class="row wrapped">
              <a href={href("help", id)}>{drafts.get(id)?.content.title.trim() || words.untitled}</a>
              <Chip tone="warn">{words.neverSaved}</Chip>
            </li>
          ))}
          {pages.toSorted(byTitle).map((page) => (
            <WrittenRow key={page.id} page={page} hasDraft={drafts.get(page.id) !== undefined} />
          ))}
        </ul>
      )}
      {deleted.length > 0 && (
        <details>
          <summary>{words.written.deleted(deleted.length)}</summary>
          <ul class="help-list">
            {deleted.map((page) => (
              <WrittenRow key={page.id} page={page} hasDraft={false} />
            ))}
          </ul>
        </details>
      )}
    </Card>
  );
}

function WrittenRow({ page, hasDraft }: { page: WrittenPage; hasDraft: boolean }) {
  return (
    <li>
      <div class="row wrapped">
        <a href={href("help", page.id)}>{page.title}</a>
        {page.replaces && <Chip tone="good">{words.inUseFor(page.replaces)}</Chip>}
        {hasDraft && <Chip tone="warn">{words.unsaved}</Chip>}
      </div>
      <small>
        {page.language && `${languageName(page.language)} · `}
        <Ago time={page.saved_at} /> {t.common.by(page.author)}
      </small>
    </li>
  );
}

export function SourcePages({ source, written }: { source: Library["sources"][number]; written: WrittenPage[] }) {
  const action = useAction();
  const { title, lead } = words.sources[source.kind];
  const replace = (location: string) =>
    action.run(async () => startPage(await api<Content>("GET", withQuery("/help/source-page", { location }))));
  return (
    <Card title={title} lead={lead(source.name)}>
      <Complaint text={source.failure ? words.sources.failed(source.failure) : undefined} />
      <Complaint text={action.failure} />
      <details open={source.pages.length <= MAX_UNFOLDED}>
        <summary>{words.sources.count(source.pages.length)}</summary>
        <ul class="help-list">
          {source.pages.map(({ title, location, replaced_by: id }) => (
            <li key={location} class="row">
              <div>
                <p>
                  {id ? <s>{title}</s> : title} {id && <Chip tone="warn">{words.sources.notUsed}</Chip>}
                </p>
                <small>
                  {location}
                  {id && ` · ${words.sources.replacedBy} `}
                  {id && <a href={href("help", id)}>{written.find((page) => page.id === id)?.title}</a>}
                </small>
              </div>
              {!id && (
                <button type="button" class="button end" onClick={() => replace(location)}>
                  {words.sources.replace}
                  <span class="unseen"> {location}</span>
                </button>
              )}
            </li>
          ))}
        </ul>
      </details>
    </Card>
  );
}

function byTitle(a: WrittenPage, b: WrittenPage): number {
  return a.title.localeCompare(b.title);
}
