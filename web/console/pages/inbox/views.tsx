import { useDesk } from "../../lib/desk.ts";
import { number } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import { t } from "../../words/index.ts";
import { ASIDE } from "./set-aside.tsx";

/** Those that the server knows as a `view`. The others go by status. */
const TEAM_VIEWS = ["open", "mine", "unassigned", "mentions", "snoozed"] as const;
export const VIEWS = [...TEAM_VIEWS, "assistant", "resolved", "all", ASIDE] as const;
export type View = (typeof VIEWS)[number];

/** The server counts mentions and what is set aside no further than one more. */
const MOST_COUNTED = 99;

export function queryOf(view: View): { view?: string; status?: string } {
  if (TEAM_VIEWS.some((it) => it === view)) return { view };
  return view === "all" ? {} : { status: view };
}

export function ViewLinks({ current }: { current: View }) {
  const { views, unread_mentions: unread } = useDesk().overview;
  const labels = { ...t.inbox.views, [ASIDE]: t.mail.aside.view };
  const counts: Partial<Record<View, number>> = { ...views, mentions: unread.length, [ASIDE]: views.set_aside };
  return (
    <nav class="views" aria-label={t.common.show}>
      {VIEWS.map((view) => {
        const count = counts[view] ?? 0;
        const isCut = (view === "mentions" || view === ASIDE) && count > MOST_COUNTED;
        return (
          <a
            key={view}
            class="pill"
            href={href("inbox", view)}
            data-view={view}
            aria-current={view === current || undefined}
          >
            {labels[view]} {count > 0 && <b>{isCut ? `${MOST_COUNTED}+` : number(count)}</b>}
          </a>
        );
      })}
    </nav>
  );
}
