import { useState } from "preact/hooks";
import { api } from "../../lib/api.ts";
import { explainWith } from "../../lib/explain.ts";
import { dateTime } from "../../lib/format.ts";
import type { Conversation } from "../../lib/types.ts";
import { Dialog } from "../../parts/dialog.tsx";
import { Field, type Values } from "../../parts/form.tsx";
import { toast } from "../../parts/toasts.tsx";
import { t, wordFor } from "../../words/index.ts";
import { lastMessageId } from "./transcript.ts";

const HOUR_MS = 3_600_000;
const MORNING_HOUR = 9;
const OTHER = "other";
const words = t.teamwork.snooze;

/** By the browser's clock and zone. */
function usualTimes(): Record<keyof typeof words.choices, Date> {
  const now = new Date();
  const morningIn = (days: number) => new Date(now.getFullYear(), now.getMonth(), now.getDate() + days, MORNING_HOUR);
  const daysSinceMonday = (now.getDay() + 6) % 7;
  return {
    hour: new Date(now.getTime() + HOUR_MS),
    later: new Date(now.getTime() + 4 * HOUR_MS),
    tomorrow: morningIn(1),
    monday: morningIn(7 - daysSinceMonday),
  };
}

const explainRefusal = explainWith({
  unseen_message: words.unseen,
  conflict: t.teamwork.assignment.changed,
  bad_input: words.badTime,
});
const describe = (error: unknown) => (error instanceof RangeError ? words.badTime : explainRefusal(error));

export function SnoozeDialog({ conversation, onClose }: { conversation: Conversation; onClose(): void }) {
  const [times] = useState(() => new Map(Object.entries(usualTimes())));
  const [seen] = useState(lastMessageId(conversation));
  const [chosen, choose] = useState("hour");

  async function snooze({ time = "" }: Values) {
    const until = (times.get(chosen) ?? new Date(time)).toISOString();
    await api("PUT", `/conversations/${conversation.id}/snooze`, { until, seen });
    toast(t.inbox.standings.snoozed(dateTime(until)));
  }

  const choice = (name: string, label: string, time?: Date) => (
    <label key={name} class="row">
      <input type="radio" name="choice" checked={chosen === name} onChange={() => choose(name)} />
      {label}
      {time && <small class="end">{dateTime(time.toISOString())}</small>}
    </label>
  );
  return (
    <Dialog title={words.title} verb={words.verb} act={snooze} describe={describe} onClose={onClose}>
      <div class="times" role="radiogroup" aria-label={words.title}>
        {[...times].map(([name, time]) => choice(name, wordFor(words.choices, name), time))}
        {choice(OTHER, words.other)}
      </div>
      {chosen === OTHER && <Field label={words.when} name="time" type="datetime-local" />}
      <p class="muted">{words.text}</p>
    </Dialog>
  );
}
