// Tells colleagues that one is in a conversation, and shows which of them are.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Schemas } from "../../../api-types.ts";
import { api } from "../../lib/api.ts";
import { useDesk } from "../../lib/desk.ts";
import { useIsVisible, usePresent } from "../../lib/live.ts";
import { Icon } from "../../parts/icon.tsx";
import { t } from "../../words/index.ts";

export type Activity = Schemas["Presence"]["activity"];

/** The server forgets someone after 25 seconds, so one beat may be lost. */
const BEAT_MS = 10_000;
const TYPING_MS = 6000;

/** One after another, so that a leaving is not overtaken by the beat before it. */
let told: Promise<unknown> = Promise.resolve();

function tell(method: "PUT" | "DELETE", conversation: string, body?: object): void {
  // The next beat, or the server's forgetting, makes up for one that fails.
  told = told.then(() => api(method, `/presence/${conversation}`, body)).catch(() => {});
}

/** Returns what to call at each key that is typed. */
export function useOwnPresence(conversation: string): (activity: Activity) => void {
  const [activity, setActivity] = useState<Activity>("viewing");
  const isVisible = useIsVisible();
  const pause = useRef<number>(undefined);

  useEffect(() => {
    if (!isVisible) return;
    const beat = () => tell("PUT", conversation, { activity });
    beat();
    const timer = setInterval(beat, BEAT_MS);
    return () => clearInterval(timer);
  }, [conversation, activity, isVisible]);
  useEffect(() => (isVisible ? () => tell("DELETE", conversation) : undefined), [conversation, isVisible]);

  return (typing) => {
    setActivity(typing);
    clearTimeout(pause.current);
    pause.current = setTimeout(() => setActivity("viewing"), TYPING_MS);
  };
}

export function Others({ conversation }: { conversation: string }) {
  const { session } = useDesk();
  const others = usePresent(conversation).filter(({ colleague }) => colleague.id !== session.id);
  return (
    <div class="others" role="status">
      {others.map(({ colleague: { id, name }, activity }) => (
        <small key={id} data-activity={activity}>
          <Icon name={activity === "viewing" ? "eye" : "pencil"} />
          <span class="clipped">{t.teamwork.presence[activity](name)}</span>
        </small>
      ))}
    </div>
  );
}
