// What surrounds every page once someone is signed in.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLoad } from "./lib/data.ts";
import { DeskContext, useDesk } from "./lib/desk.ts";
import { clock, dateTime, number } from "./lib/format.ts";
import { useLiveUpdates } from "./lib/live.ts";
import { notify } from "./lib/preferences.ts";
import { href, usePath } from "./lib/route.ts";
import type { Overview, Session } from "./lib/types.ts";
import logo from "./logo.svg";
import { useTeamAlerts } from "./pages/inbox/alerts.ts";
import { PAGES, type PageEntry } from "./pages/index.ts";
import { Avatar } from "./parts/avatar.tsx";
import { Icon } from "./parts/icon.tsx";
import { Failure, Loading } from "./parts/states.tsx";
import { t } from "./words/index.ts";

export function Shell({ session }: { session: Session }) {
  const connected = useLiveUpdates();
  const { data: overview, error, reload } = useLoad<Overview>("/overview");
  const [name, ...path] = usePath();
  const isAdmin = session.role === "admin";
  const pages = PAGES.filter((page) => isAdmin || !page.adminsOnly);
  const page = pages.find((it) => it.name === name) ?? PAGES[0];
  const main = useRef<HTMLElement>(null);
  const announcement = useAlerts(overview, t.pages[page.name]);
  useTeamAlerts(overview);
  // A screen reader would otherwise stay in the menu, and say nothing of the new page.
  useEffect(() => main.current?.focus(), [page]);
  useLayoutEffect(() => main.current?.scrollTo(0, 0), [page, path[0]]);

  if (!overview) return <main class="centred">{error ? <Failure error={error} retry={reload} /> : <Loading />}</main>;
  return (
    <DeskContext.Provider value={{ session, isAdmin, overview }}>
      <div class="shell">
        <header class="rail">
          <button type="button" class="button skip" onClick={() => main.current?.focus()}>
            {t.shell.skip}
          </button>
          <a class="brand" href={href("inbox")}>
            <img src={logo} alt="" width="28" height="28" />
            Guichet
          </a>
          <Menu group="daily" pages={pages} current={page} />
          <FoldedOnPhones
            key={page.name}
            hasNews={pages.some((it) => it.group === "occasional" && it.badge?.(overview))}
          >
            <Menu group="occasional" pages={pages} current={page} />
          </FoldedOnPhones>
          <a class="me" href={href("settings", "account")}>
            <Avatar name={session.name} />
            <div>
              <strong>{session.name}</strong>
              <small>{t.roles[session.role]}</small>
            </div>
          </a>
        </header>
        <main ref={main} tabIndex={-1} aria-label={t.pages[page.name]}>
          <div role="status">
            {!connected && <p class="banner bad">{t.shell.offline}</p>}
            {overview.is_demo && <p class="banner info demo">{t.shell.demo}</p>}
            {overview.paused && (
              <p class="banner warn">
                <Icon name="pause" />
                {t.shell.paused(overview.paused.by, dateTime(overview.paused.since))}
              </p>
            )}
            {overview.over_budget && (
              <p class="banner warn">
                <Icon name="pause" />
                {t.shell.overBudget(clock(new Date(new Date().setUTCHours(24, 0)).toISOString()))}
              </p>
            )}
            <p class="unseen">{announcement}</p>
          </div>
          <page.view path={page.name === name ? path : []} />
        </main>
      </div>
    </DeskContext.Provider>
  );
}

function Menu({ group, pages, current }: { group: PageEntry["group"]; pages: PageEntry[]; current: PageEntry }) {
  const { overview } = useDesk();
  return (
    <nav class={group} aria-label={t.shell[group]}>
      {pages
        .filter((page) => page.group === group)
        .map(({ name, icon, badge }) => (
          <a key={name} href={href(name)} aria-current={name === current.name ? "page" : undefined}>
            <Icon name={icon} />
            <span class="label">{t.pages[name]}</span>
            {badge && badge(overview) > 0 && <span class="badge">{number(badge(overview))}</span>}
          </a>
        ))}
    </nav>
  );
}

/** A phone has no room for a second bar, so these pages wait behind a button there. */
function FoldedOnPhones({ hasNews, children }: { hasNews: boolean; children: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    if (!isOpen) return undefined;
    const close = (event: Event) => (!(event instanceof KeyboardEvent) || event.key === "Escape") && setOpen(false);
    const listening = new AbortController();
    for (const type of ["click", "keydown"]) addEventListener(type, close, { signal: listening.signal });
    return () => listening.abort();
  }, [isOpen]);
  return (
    <div class="folded" data-open={isOpen || undefined}>
      <button type="button" class="button quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name={hasNews ? "alert" : "sliders"} />
        {t.shell.occasional}
      </button>
      {children}
    </div>
  );
}

/** Counts in the tab's title the customers who wait, and notifies of one more. Returns what to tell screen readers. */
function useAlerts(overview: Overview | undefined, title: string): string {
  const waiting = overview && overview.waiting.unanswered + overview.waiting.approvals;
  const before = useRef(waiting);
  useEffect(() => {
    document.title = `${waiting ? `(${waiting}) ` : ""}${title} · Guichet`;
    if (waiting && before.current !== undefined && waiting > before.current) notify(t.shell.waiting(waiting));
    before.current = waiting;
  }, [waiting, title]);
  return waiting ? t.shell.waiting(waiting) : "";
}
