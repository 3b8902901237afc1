import { useEffect, useRef } from "preact/hooks";
import { notify } from "../../lib/preferences.ts";
import type { Overview } from "../../lib/types.ts";
import { t } from "../../words/index.ts";

/**
 * Notifies of a new mention, of one more conversation of one's own, and of the first limit that is reached since the
 * team last looked. It belongs in the shell, to work on every page.
 */
export function useTeamAlerts(overview: Overview | undefined): void {
  const last = useRef(overview);
  useEffect(() => {
    const before = last.current;
    last.current = overview;
    if (!before || !overview) return;
    const latestOf = ({ unread_mentions: [latest] }: Overview) => latest?.at ?? "";
    if (latestOf(overview) > latestOf(before)) notify(t.teamwork.notes.alert(overview.unread_mentions.length));
    else if (overview.views.mine > before.views.mine) notify(t.teamwork.assignment.alert(overview.views.mine));
    else if (overview.share_alerts > 0 && before.share_alerts === 0) notify(t.fairUse.alert);
  }, [overview]);
}
