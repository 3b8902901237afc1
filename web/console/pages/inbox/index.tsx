import { useEffect, useMemo, useState } from "preact/hooks";
import { withQuery } from "../../lib/api.ts";
import { usePages } from "../../lib/data.ts";
import { href } from "../../lib/route.ts";
import type { Summary } from "../../lib/types.ts";
import { ConversationLink } from "../../parts/conversation-link.tsx";
import { Search } from "../../parts/form.tsx";
import { Empty, List } from "../../parts/states.tsx";
import { WriteFirst } from "../../parts/write-first.tsx";
import { t } from "../../words/index.ts";
import { FirstRun } from "../first-run.tsx";
import { SearchResults } from "../search-results.tsx";
import { ConversationView } from "./conversation.tsx";
import { useListKeys } from "./list-keys.ts";
import { ASIDE, AsideList, AsideView } from "./set-aside.tsx";
import { ShortcutList } from "./shortcuts.tsx";
import { TagButton, TagFilter } from "./tags.tsx";
import { queryOf, VIEWS, type View, ViewLinks } from "./views.tsx";
import "../../styles/teamwork.css";

export function Inbox({ path: [named, id, tab] }: { path: string[] }) {
  const view = VIEWS.find((it) => it === named) ?? "open";
  const [search, setSearch] = useState("");
  const [tag, setTag] = useState("");
  const listKeys = useListKeys();
  const isOneColumn = useIsOneColumn();
  const takesTag = !search && view !== ASIDE;

  return (
    <div class="inbox" data-reading={id ? "" : undefined}>
      <section class="threads" aria-label={t.customers.conversations} {...listKeys}>
        <header>
          <div class="row">
            <h1>{t.pages.inbox}</h1>
            <ShortcutList />
            {takesTag && <TagFilter onPick={setTag} />}
            <WriteFirst label={t.mail.letter.short} />
          </div>
          <Search label={t.inbox.search} onSearch={setSearch} />
          {!search && <ViewLinks current={view} />}
          {takesTag && tag && (
            <TagButton tag={tag} label={t.teamwork.tags.stopFiltering(tag)} onRemove={() => setTag("")} />
          )}
        </header>
        <div class="scrolling">
          {search && (
            <SearchResults
              query={search}
              current={id}
              hrefOf={(it) => href("inbox", view === ASIDE ? "all" : view, it)}
            />
          )}
          {!search &&
            (view === ASIDE ? <AsideList current={id} /> : <Conversations view={view} tag={tag} current={id} />)}
          {!id && !search && isOneColumn && <FirstRun />}
        </div>
      </section>
      {!id && !isOneColumn && <NothingPicked view={view} />}
      {id && view === ASIDE && <AsideView key={id} id={id} />}
      {id && view !== ASIDE && <ConversationView key={id} id={id} view={view} tab={tab} />}
    </div>
  );
}

/** The same width as in inbox.css, below which the list has the screen to itself. */
function useIsOneColumn(): boolean {
  const query = useMemo(() => matchMedia("(max-width: 960px)"), []);
  const [matches, setMatches] = useState(query.matches);
  useEffect(() => {
    const follow = () => setMatches(query.matches);
    query.addEventListener("change", follow);
    return () => query.removeEventListener("change", follow);
  }, [query]);
  return matches;
}

interface ConversationsProps {
  view: Exclude<View, typeof ASIDE>;
  tag: string;
  current: string | undefined;
}

function Conversations({ view, tag, current }: ConversationsProps) {
  const conversations = usePages<Summary>(withQuery("/conversations", { ...queryOf(view), tag }));
  const { title, text } = tag ? { title: t.common.noMatch, text: t.teamwork.tags.noMatch(tag) } : t.inbox.empty[view];
  const empty = (
    <Empty icon={tag ? "tag" : "inbox"} title={title}>
      {text}
    </Empty>
  );
  return (
    <List paged={conversations} class="entries" empty={empty}>
      {(it) => <ConversationLink of={it} href={href("inbox", view, it.id)} current={it.id === current} />}
    </List>
  );
}

function NothingPicked({ view }: { view: View }) {
  const { title, text } = view === ASIDE ? t.mail.aside.pick : { title: t.inbox.pick, text: t.inbox.pickHint };
  return (
    <div class="reading unpicked">
      <FirstRun />
      <Empty icon={view === ASIDE ? "mail" : "message"} title={title}>
        {text}
      </Empty>
    </div>
  );
}
